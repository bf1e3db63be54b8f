// What persists of each joint, in 16-byte records that kernels load whole.
#pragma once

#include <array>
#include <cstdint>
#include <limits>

#include <cairn/joints.hpp>

#include "body/motion.hpp"
#include "core/index_set.hpp"
#include "core/link_lists.hpp"
#include "core/slots.hpp"

namespace cairn::detail {

enum class JointIndex : std::uint32_t {};

// No joint has more rows than this.
inline constexpr std::size_t most_joint_rows = 6;

// Stands for no limit in a kernel, where an infinity would make NaNs.
inline constexpr float unbounded = 1e30F;

struct alignas(16) JointBodies {
    BodyIndex a{};
    BodyIndex b{};
    Vec axis{1, 0}; // In A's frame: (cos, sin) of `JointAngles::a`.

    [[nodiscard]] BodyIndex other(BodyIndex body) const { return body == a ? b : a; }
};

// Each in its body's frame.
struct alignas(16) JointAnchors {
    Vec a{0, 0};
    Vec b{0, 0};
};

struct alignas(16) JointAngles {
    float a = 0; // Of each end, in its body's frame.
    float b = 0;
    float rest = 0; // Or the length.
    float ratio = 1;
};

struct alignas(16) JointDrive {
    float speed = 0;
    float max_force = -1; // Negative for no motor.
    float lower = -unbounded;
    float upper = unbounded;
};

// 0 Hz for no spring.
struct alignas(16) JointSprings {
    float hertz = 0;
    float damping_ratio = 0;
    float linear_hertz = 0;
    float linear_damping_ratio = 0;
};

// A pulley's wheels, or a motor joint's velocity.
struct alignas(16) JointVectors {
    Vec first{0, 0};
    Vec second{0, 0};
};

struct alignas(16) JointStrength {
    float break_force = 0;
    float break_torque = 0;
    float max_force = 0; // Of a target or motor joint.
    float unused = 0;
};

struct alignas(16) JointCaps {
    float spring_force = std::numeric_limits<float>::infinity();
    float linear_spring_force = std::numeric_limits<float>::infinity();
    float overload_force = std::numeric_limits<float>::infinity();
    float overload_torque = std::numeric_limits<float>::infinity();
};

// What the user has set.
struct alignas(64) JointSettings {
    JointBodies bodies;
    JointAnchors anchors;
    JointAngles angles;
    JointDrive drive;
    JointSprings springs;
    JointVectors vectors;
    JointStrength strength;
    JointCaps caps;
};

// Each row's impulse over the time step, for the warm start.
struct alignas(16) FirstForces {
    std::array<float, 4> rows{};
};

struct alignas(16) LastForces {
    std::array<float, 2> rows{};
    float tension = 0; // The greatest of late, in a rod, rope or pulley.
    float unused = 0;
};

// What undid each row's error, to warm start the next correction.
struct alignas(16) FirstCorrections {
    std::array<float, 4> rows{};
};

struct alignas(16) LastCorrections {
    std::array<float, 2> rows{};
    float stamp = -1; // Of the substep. Older corrections count as zero.
    float unused = 0;
};

// |F| |r|: the torque, for each radian, with which the load turns each body back.
struct alignas(16) Stiffness {
    float of_a = 0;
    float of_b = 0;
    float last_of_a = 0; // As the step before used them.
    float last_of_b = 0;
};

// On B, at its anchor.
struct alignas(16) Reaction {
    Vec force{0, 0};
    float torque = 0;
    float motor_force = 0;
};

// At the start of the last substep. Poses hold angles within one turn, so whole turns are counted here.
struct alignas(16) Winding {
    float angle = 0;
    float phase = 0; // How far a gear has slipped.
    float of_a = 0;  // The bodies' own angles.
    float of_b = 0;
};

// Of a coupling, as the last substep's velocities left its two joints. An angle here is that between the bodies.
struct alignas(16) Meshing {
    float a = 0; // Each joint's angle or travel.
    float b = 0;
    float slip = 0;  // How far  a + ratio b  has grown.
    float known = 0; // 0 where it is to mesh anew, as the joints are.
};

struct alignas(64) JointHistory {
    FirstForces first_forces;
    LastForces last_forces;
    Stiffness stiffness;
    Reaction reaction;
    Winding winding;
    FirstCorrections first_corrections;
    LastCorrections last_corrections;
    Meshing meshing;
};

struct JointRecord {
    std::uint64_t user_data = 0;
    JointType type{};
    bool collide = false;
    std::array<JointIndex, 2> coupled{no_index<JointIndex>, no_index<JointIndex>};

    // A gear between two joints. Its bodies are one of each joint's.
    [[nodiscard]] bool is_coupling() const { return coupled[0] != no_index<JointIndex>; }
};

struct Joints {
    Allocator allocator;
    Slots<JointIndex> slots{allocator};
    Table<JointIndex, JointRecord> records{allocator};
    Table<JointIndex, JointSettings> settings{allocator};
    Table<JointIndex, JointHistory> histories{allocator};
    LinkLists<BodyIndex, JointIndex> lists{allocator};
    LinkLists<JointIndex, JointIndex> couplings{allocator};
    IndexSet<JointIndex> working{allocator}; // See `can_work`.
    IndexSet<JointIndex> active{allocator};  // Working and awake: these are solved.

    static auto fields(auto& self) {
        return std::tie(self.slots, self.records, self.settings, self.histories, self.lists, self.couplings,
                        self.working, self.active);
    }

    [[nodiscard]] const JointBodies& bodies_of(JointIndex joint) const { return settings[joint].bodies; }
};

} // namespace cairn::detail
