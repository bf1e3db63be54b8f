#pragma once

#include "world/checks.hpp"
#include "world/engine.hpp"

namespace cairn::detail {

// A call on a view of a body, whose id has been checked.
struct BodyCall : Call {
    BodyCall(std::string_view name, Engine& engine, BodyId id)
        : Call(name), state(engine.state), body(checked(*this, state, id)) {}

    [[nodiscard]] BodyType type() const { return state.type_of(body); }
    [[nodiscard]] BodyRecord& record() const { return state.bodies[body]; }
    [[nodiscard]] Velocity& velocity() const { return state.motions.velocities[body]; }
    [[nodiscard]] Frame& frame() const { return state.motions.frames[body]; }
    [[nodiscard]] Load& load() const { return state.motions.loads[body]; }
    [[nodiscard]] const Bulk& bulk() const { return state.motions.bulks[body]; }

    State& state;
    BodyIndex body;
};

struct ShapeCall : Call {
    ShapeCall(std::string_view name, Engine& engine, ShapeId id)
        : Call(name), state(engine.state), shape(checked(*this, state, id)) {}

    [[nodiscard]] ShapeRecord& record() const { return state.shapes[shape]; }
    [[nodiscard]] BodyIndex body() const { return state.cores[shape].body; }

    State& state;
    ShapeIndex shape;
};

} // namespace cairn::detail
