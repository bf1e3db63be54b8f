#include "step/lost.hpp"

#include <algorithm>
#include <cmath>

#include "world/lifetime.hpp"

namespace cairn::detail {

void catch_overflows(Engine& engine, Array<BodyIndex>& bodies) {
    Motions& motions = engine.state.motions;
    const float range = engine.state.tolerances().range;
    std::erase_if(bodies, [&](BodyIndex body) {
        Drift& drift = motions.drifts[body];
        if (std::abs(drift.offset.x) + std::abs(drift.offset.y) < range && std::abs(drift.angle) < greatest_turn)
            return false;
        drift = {.anchor_angle = drift.anchor_angle};
        motions.velocities[body] = {};
        engine.scratch.workers[0].lost.push_back(body);
        return true;
    });
}

void remove_lost(Engine& engine) {
    State& state = engine.state;
    gather_lists(engine.scratch, &WorkerScratch::lost, engine.scratch.lost);
    std::ranges::sort(engine.scratch.lost);
    for (const BodyIndex body : engine.scratch.lost) {
        state.motions.velocities[body] = {};
        disable_body(engine, body);
        engine.events.lost.push_back({state.id_of(body), state.bodies[body].user_data});
    }
}

} // namespace cairn::detail
