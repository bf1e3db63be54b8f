#include "step/lost.hpp"

#include <algorithm>
#include <cmath>

#include "world/lifetime.hpp"

namespace cairn::detail {

void catch_overflows(State& state, Array<BodyIndex>& bodies, Array<BodyIndex>& lost) {
    Motions& motions = state.motions;
    const float range = state.tolerances().range;
    std::erase_if(bodies, [&](BodyIndex body) {
        Drift& drift = motions.drifts[body];
        if (std::abs(drift.offset.x) + std::abs(drift.offset.y) < range && std::abs(drift.angle) < greatest_turn)
            return false;
        drift = {.cached_angle = drift.cached_angle};
        motions.velocities[body] = {};
        lost.push_back(body);
        return true;
    });
}

void remove_lost(Editor& editor, Array<BodyIndex>& lost, Array<BodyEvent>& events) {
    State& state = editor.state;
    std::ranges::sort(lost);
    for (const BodyIndex body : lost) {
        state.motions.velocities[body] = {};
        disable_body(editor, body);
        events.push_back({state.id_of(body), state.bodies[body].user_data});
    }
    lost.clear();
}

} // namespace cairn::detail
