// The model: what a world is, in the terms of the public API. Every later release must read these records, so they
// never change. A new version of the format adds sections, or records that are wider at the end.
#pragma once

#include "save/file.hpp"
#include "world/editor.hpp"

namespace cairn::detail {

struct SavedWorld {
    static constexpr std::string_view tag = "WRLD";
    enum Flag : std::uint32_t { Sleep = 1, Accelerate = 2, DirectSolve = 4, All = 7 };

    std::uint32_t flags;
    Vec gravity;
    float units_per_meter;
    std::int32_t iterations;
    std::int32_t substeps;
    float baumgarte;
    float warm_start;
    float max_impulse;
    std::int32_t extra_friction_iterations;
    float bounce_threshold;
    float impact_speed;
    float slop;
};

// Each kind of id has a section of every slot's generation, and one of the free slots.
struct SlotTags {
    std::string_view generations;
    std::string_view free;
};

inline constexpr SlotTags body_slot_tags{"BGEN", "BFRE"};
inline constexpr SlotTags shape_slot_tags{"SGEN", "SFRE"};
inline constexpr SlotTags joint_slot_tags{"JGEN", "JFRE"};

// By index.
struct SavedBody {
    static constexpr std::string_view tag = "BODY";
    enum Flag : std::uint32_t {
        FixedRotation = 1,
        CanSleep = 2,
        Enabled = 4,
        Awake = 8,
        KnownAsleep = 16,
        MassIsGiven = 32,
        All = 63
    };

    std::uint64_t user_data;
    std::uint32_t type;
    std::uint32_t flags;
    std::uint32_t shape_count;
    Vec center; // The pose is the sum of two parts, which holds more bits than a float.
    float angle;
    Vec center_rest;
    float angle_rest;
    Vec local_center;
    Vec velocity;
    float angular_velocity;
    float still_time;
    Vec force;
    float torque;
    float linear_damping;
    float angular_damping;
    float gravity_scale;
    float given_mass;
    Vec given_center;
    float given_inertia;
    std::uint32_t reserved;
};

// Body by body, in the order of their creation.
struct SavedShape {
    static constexpr std::string_view tag = "SHAP";
    enum Flag : std::uint32_t { Sensor = 1, Hooked = 2, HasStaticFriction = 4, All = 7 };

    std::uint64_t user_data;
    std::uint64_t category;
    std::uint64_t mask;
    std::int32_t group;
    std::uint32_t index;
    std::uint32_t flags;
    std::uint32_t kind;
    std::uint32_t point_count;
    float radius;
    float density;
    Vec one_way;
    float friction;
    float static_friction;
    float restitution;
    std::uint32_t friction_mix;
    std::uint32_t restitution_mix;
    float surface_speed;
    float rolling_resistance;
    std::uint32_t user_id;
    std::uint32_t reserved;
};

// Shape by shape.
struct SavedPoint {
    static constexpr std::string_view tag = "PNTS";

    Vec point;
};

// By index.
struct SavedJoint {
    static constexpr std::string_view tag = "JOIN";
    enum Flag : std::uint32_t { Collide = 1, HasLimits = 2, HasMotor = 4, All = 7 };

    std::uint64_t user_data;
    std::uint32_t type;
    std::uint32_t flags;
    std::uint32_t body_a;
    std::uint32_t body_b;
    Vec anchor_a;
    float angle_a;
    Vec anchor_b;
    float angle_b;
    float angle; // With its whole turns.
    float break_force;
    float break_torque;
    float lower;
    float upper;
    float motor_speed;
    float motor_max_force;
    float hertz; // 0 for no spring.
    float damping_ratio;
    float linear_hertz;
    float linear_damping_ratio;
    float rest_or_length;
    float ratio;
    float max_force;
    Vec velocity_or_wheel_a;
    Vec wheel_b;
};

// These four are from version 2 on, and in the order of the records that they add to. A negative speed stands for none.
struct SavedWorldExtras {
    static constexpr std::string_view tag = "WEXT";

    float hit_speed = -1;
};

struct SavedBodyExtras {
    static constexpr std::string_view tag = "BEXT";
    enum Flag : std::uint32_t { FixedX = 1, FixedY = 2, All = 3 };

    std::uint32_t flags = 0;
    std::int32_t dominance = 0;
    float max_speed = std::numeric_limits<float>::infinity();
    float sleep_speed = -1;
    float carried_mass = 0;
    float carried_inertia = 0;
};

struct SavedShapeExtras {
    static constexpr std::string_view tag = "SEXT";
    enum Flag : std::uint32_t { SeesSensors = 1, SolidEnds = 2, All = 3 };

    std::uint32_t flags = 0;
    float boost = 1;
};

struct SavedJointExtras {
    static constexpr std::string_view tag = "JEXT";

    float spring_max_force = std::numeric_limits<float>::infinity();
    float linear_spring_max_force = std::numeric_limits<float>::infinity();
    float overload_force = std::numeric_limits<float>::infinity();
    float overload_torque = std::numeric_limits<float>::infinity();
    std::array<std::uint32_t, 2> coupled{UINT32_MAX, UINT32_MAX}; // The indices of a gear's joints, or none.
};

// A contact or a sensor's overlap that has begun and not ended.
struct SavedTouch {
    static constexpr std::string_view tag = "TUCH";
    enum Flag : std::uint32_t { Dropping = 1, All = 1 };

    std::uint32_t shape_a;
    std::uint32_t shape_b;
    std::uint32_t flags;
};

// An event that waits for the next step: two bodies' ids, two shapes' ids, and the user data of the four.
struct SavedEnd {
    static constexpr std::string_view tag = "ENDS";
    static constexpr std::string_view sensor_tag = "EXIT";

    std::array<std::uint64_t, 4> ids;
    std::array<std::uint64_t, 4> user_data;
};

// The 64-bit fields come first, so only the end of a record could have padding.
static_assert(offsetof(SavedBody, reserved) == 4 * 27 && offsetof(SavedShape, reserved) == 4 * 23 &&
              offsetof(SavedJoint, wheel_b) == 4 * 28);
static_assert(sizeof(SavedBody) == 4 * 28 && sizeof(SavedShape) == 4 * 24 && sizeof(SavedJoint) == 4 * 30);

[[nodiscard]] SavedBody saved_body(const State& state, BodyIndex body);
[[nodiscard]] SavedShape saved_shape(const State& state, ShapeIndex shape);
[[nodiscard]] SavedBodyExtras saved_extras(const State& state, BodyIndex body);
[[nodiscard]] SavedShapeExtras saved_extras(const State& state, ShapeIndex shape);

// The bodies and shapes, and then the rest.
void write_objects(const State& state, RecordSink& sink);
void write_model(const State& state, RecordSink& sink);

// A section that version 1 lacks has a record for each of so many objects. Without it, all have the defaults.
template <class Record>
class Extras {
public:
    Extras(const Call& call, const File& file, std::uint32_t count, std::string_view problem)
        : records_(file.records<Record>()) {
        call.require(file.version() == 1 || (file.has<Record>() && records_.left() == count), problem);
    }

    [[nodiscard]] Record next() { return records_.left() > 0 ? records_.next() : Record{}; }

private:
    Records<Record> records_;
};

// These fill an empty world, and stop at the first problem that `call` notes.

// All but the touches. Bodies have no mass data yet, shapes no boxes, and joints no colours.
void read_model(const Call& call, const File& file, Editor& editor);
void read_joints(const Call& call, const File& file, State& state);

// Does without a history: the touches become contacts, and the solver starts cold.
void start_from_model(const Call& call, const File& file, Editor& editor);

} // namespace cairn::detail
