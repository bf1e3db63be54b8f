#pragma once

#include "api/engine.hpp"
#include "world/checks.hpp"

namespace cairn::detail {

// Error where an exception has left the world half changed.
inline Engine& sound(const Call& call, Engine& engine) {
    // A step's threads may be asking for memory, and a failure there ends it anyway.
    if (engine.phase == Phase::Broken || (engine.phase == Phase::Idle && engine.memory.has_failed())) {
        call.fail("an exception has left the world half changed: restore or destroy it");
    }
    return engine;
}

inline Engine& readable(const Call& call, Engine& engine) {
    sound(call, engine).snapshots.open();
    return engine;
}

inline void check_idle(const Call& call, const Engine& engine) {
    if (engine.phase == Phase::Stepping) call.fail("the world cannot be changed during its own step");
}

inline Engine& editable(const Call& call, Engine& engine) {
    check_idle(call, engine);
    return readable(call, engine);
}

// A call on a view of a body, whose id has been checked.
struct BodyCall : Call {
    template <class... Mode>
    BodyCall(std::string_view name, Engine& engine, BodyId id, Mode... mode)
        : Call(name, mode...), state(readable(*this, engine).state), body(checked(*this, state, id)) {}

    [[nodiscard]] BodyType type() const { return state.type_of(body); }
    [[nodiscard]] BodyRecord& record() const { return state.bodies[body]; }
    [[nodiscard]] Velocity& velocity() const { return state.motions.velocities[body]; }
    [[nodiscard]] const Restraints& restraints() const { return state.motions.restraints[body]; }
    [[nodiscard]] Frame& frame() const { return state.motions.frames[body]; }
    [[nodiscard]] AppliedForce& applied() const { return state.motions.forces[body]; }
    [[nodiscard]] const MassData& mass_data() const { return state.motions.mass_data[body]; }

    State& state;
    BodyIndex body;
};

// One that only copies a field.
struct BodyGet : BodyCall {
    BodyGet(std::string_view name, Engine& engine, BodyId id) : BodyCall(name, engine, id, FloatMode::Unneeded{}) {}
};

struct ShapeCall : Call {
    ShapeCall(std::string_view name, Engine& engine, ShapeId id)
        : Call(name), state(readable(*this, engine).state), shape(checked(*this, state, id)) {}

    [[nodiscard]] ShapeRecord& record() const { return state.shapes[shape]; }
    [[nodiscard]] BodyIndex body() const { return state.cores[shape].body; }

    State& state;
    ShapeIndex shape;
};

struct JointCall : Call {
    JointCall(std::string_view name, Engine& engine, JointId id)
        : Call(name), state(readable(*this, engine).state), joint(checked(*this, state, id)) {}

    [[nodiscard]] JointRecord& record() const { return state.joints.records[joint]; }
    [[nodiscard]] JointSettings& settings() const { return state.joints.settings[joint]; }
    [[nodiscard]] const Reaction& reaction() const { return state.joints.histories[joint].reaction; }

    State& state;
    JointIndex joint;
};

// The same, for a call that changes the world.
template <class ViewCall>
struct Edit : ViewCall {
    template <class IdType>
    Edit(std::string_view name, Engine& engine, IdType id) : ViewCall(name, engine, id) {
        check_idle(*this, engine);
        if constexpr (std::is_same_v<IdType, ShapeId>) this->state.touch(this->shape);
        if constexpr (std::is_same_v<IdType, BodyId>) {
            if (this->type() == BodyType::Static) this->state.touch(this->body);
        }
    }
};

using BodyEdit = Edit<BodyCall>;
using ShapeEdit = Edit<ShapeCall>;
using JointEdit = Edit<JointCall>;

} // namespace cairn::detail
