// Lengths are in the user's units, angles in radians from x toward y, and vectors in the world's frame unless stated.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include <cairn/contact.hpp>
#include <cairn/id.hpp>
#include <cairn/math.hpp>

namespace cairn {

/// How a body moves.
enum class BodyType : std::uint8_t {
    Static,    ///< Never moves by itself.
    Kinematic, ///< Moves at the velocity that it is given, and pushes dynamic bodies.
    Dynamic,   ///< Moved by gravity, forces and contacts.
};

/// Whether a force or an impulse counts against sleep.
enum class Wake : std::uint8_t {
    Yes, ///< It wakes the body, and starts its wait for sleep again.
    /// For wind, or a gravity of the game's own: the body sleeps on, or falls asleep, as under its weight. A sleeper
    /// ignores an impulse, and feels a force only if something else wakes it in time for the step.
    No,
};

/// A dynamic body's mass. `mass` and `inertia` must be positive, with finite inverses.
struct MassProperties {
    float mass = 1;
    Vec2 center{0, 0}; ///< In the body's frame.
    float inertia = 1; ///< About `center`.
};

/// What a body starts with. `Body` has a getter and a setter for each field.
struct BodyDef {
    BodyType type = BodyType::Dynamic;
    Vec2 position{0, 0}; ///< Of the body's origin.
    float angle = 0;
    Vec2 velocity{0, 0};        ///< Of the centre of mass. Must be zero for a static body.
    float angular_velocity = 0; ///< Must be zero for a static body, and with `fixed_rotation`.
    float linear_damping = 0;   ///< In 1/s: a step of dt divides the velocity by 1 + dt * damping.
    float angular_damping = 0;  ///< The same for the angular velocity.
    float gravity_scale = 1;
    bool fixed_rotation = false; ///< Nothing turns the body but `set_transform`.
    bool can_sleep = true;       ///< False keeps the body and its island awake.
    bool awake = true;
    bool enabled = true; ///< A disabled body keeps its state, and neither moves nor collides.
    /// Where set, stands in for the mass that would come from the shapes.
    std::optional<MassProperties> mass_properties = std::nullopt;
    std::uint64_t user_data = 0;
    /// Nothing but `set_transform` moves the centre of mass along the world's x axis; `velocity` must be zero along it.
    bool fixed_x = false;
    bool fixed_y = false; ///< The same along y.
    /// A dynamic body starts and ends each step no faster than this; positive.
    float max_speed = std::numeric_limits<float>::infinity();
    /// The body counts as still while no point of it is this fast; not negative. Unset, it is 1 cm/s, or more in a
    /// heap.
    std::optional<float> sleep_speed = std::nullopt;
    /// From -1,000 to 1,000. A dynamic body shoves those of lower dominance whatever their mass, and they hardly move
    /// it. They still bear its true weight, and stop it where they are stuck.
    int dominance = 0;
};

/// Where a body is, from `World::moved_bodies`.
struct MovedBody {
    BodyId body{};
    std::uint64_t user_data = 0;
    Vec2 position{0, 0}; ///< Of its origin.
    float angle = 0;
};

/// A read-only view of a body, from `world[id]`. It is cheap to copy and survives edits and moves of its world.
/// Every call but `id` is an error once the body is destroyed, and so is an argument that is not finite, or a
/// position beyond 1e18.
class ConstBody {
public:
    [[nodiscard]] BodyId id() const { return id_; }
    [[nodiscard]] BodyType type() const;

    /// Of the body's origin.
    [[nodiscard]] CAIRN_ALWAYS_INLINE Vec2 position() const { return detail::to_vec2(read_position()); }
    /// In radians, in (-pi, pi].
    [[nodiscard]] float angle() const;
    /// The centre of mass, in the world's frame. For a static or kinematic body it is the origin.
    [[nodiscard]] CAIRN_ALWAYS_INLINE Vec2 center() const { return detail::to_vec2(read_center()); }
    /// From the body's frame to the world's.
    [[nodiscard]] CAIRN_ALWAYS_INLINE Vec2 world_point(const Vec2& local) const {
        return detail::to_vec2(read_world_point(local));
    }
    /// From the world's frame to the body's.
    [[nodiscard]] CAIRN_ALWAYS_INLINE Vec2 local_point(const Vec2& point) const {
        return detail::to_vec2(read_local_point(point));
    }
    /// The same for a direction, which is only turned.
    [[nodiscard]] CAIRN_ALWAYS_INLINE Vec2 world_vector(const Vec2& local) const {
        return detail::to_vec2(read_world_vector(local));
    }
    [[nodiscard]] CAIRN_ALWAYS_INLINE Vec2 local_vector(const Vec2& vector) const {
        return detail::to_vec2(read_local_vector(vector));
    }

    /// Of the centre of mass.
    [[nodiscard]] CAIRN_ALWAYS_INLINE Vec2 velocity() const { return detail::to_vec2(read_velocity()); }
    /// In radians a second.
    [[nodiscard]] float angular_velocity() const;
    /// Of the body's material at a point of the world.
    [[nodiscard]] CAIRN_ALWAYS_INLINE Vec2 velocity_at(const Vec2& point) const {
        return detail::to_vec2(read_velocity_at(point));
    }

    /// 0 for a static or kinematic body, and 1 for a dynamic one with no massive shape.
    [[nodiscard]] float mass() const;
    /// About the centre of mass. 0 where contacts cannot turn the body: not dynamic, no massive shape, fixed rotation.
    [[nodiscard]] float inertia() const;
    /// What the user set, or nothing where the mass comes from the shapes.
    [[nodiscard]] std::optional<MassProperties> mass_properties() const {
        MassProperties properties;
        return read_mass_properties(properties) ? std::optional(properties) : std::nullopt;
    }

    /// These are as in `BodyDef`.
    [[nodiscard]] float linear_damping() const;
    [[nodiscard]] float angular_damping() const;
    [[nodiscard]] float gravity_scale() const;
    [[nodiscard]] bool fixed_rotation() const;
    [[nodiscard]] bool fixed_x() const;
    [[nodiscard]] bool fixed_y() const;
    [[nodiscard]] float max_speed() const;
    [[nodiscard]] std::optional<float> sleep_speed() const;
    [[nodiscard]] int dominance() const;
    [[nodiscard]] bool can_sleep() const;
    /// Whether steps move the body. Never for a static or disabled one; a kinematic one is awake while it has a
    /// velocity.
    [[nodiscard]] bool awake() const;
    [[nodiscard]] bool enabled() const;
    [[nodiscard]] std::uint64_t user_data() const;

    /// In the order of their creation.
    [[nodiscard]] IdRange<ShapeId> shapes() const;

    /// The joints that have this body at either end, by `index`.
    [[nodiscard]] std::vector<JointId> joints() const;
    /// A form that takes a vector replaces its contents, and allocates only to make it grow.
    void joints(std::vector<JointId>& list) const;

    /// The contacts that have begun and not ended. This body is B in each, so normals and impulses point toward it.
    [[nodiscard]] std::vector<Contact> contacts() const {
        std::vector<Contact> list;
        contacts(list);
        return list;
    }
    void contacts(std::vector<Contact>& list) const {
        list.assign(read_contacts({}), Contact{});
        read_contacts(list);
    }

private:
    friend class World;
    friend class Body;
    ConstBody(detail::Engine& engine, BodyId id) : engine_(&engine), id_(id) {}

    [[nodiscard]] detail::Float2 read_position() const;
    [[nodiscard]] detail::Float2 read_center() const;
    [[nodiscard]] detail::Float2 read_world_point(const Vec2& local) const;
    [[nodiscard]] detail::Float2 read_local_point(const Vec2& point) const;
    [[nodiscard]] detail::Float2 read_world_vector(const Vec2& local) const;
    [[nodiscard]] detail::Float2 read_local_vector(const Vec2& vector) const;
    [[nodiscard]] detail::Float2 read_velocity() const;
    [[nodiscard]] detail::Float2 read_velocity_at(const Vec2& point) const;
    std::size_t read_contacts(std::span<Contact> room) const; // NOLINT(modernize-use-nodiscard): gives their number
    [[nodiscard]] bool read_mass_properties(MassProperties& properties) const;

    detail::Engine* engine_;
    BodyId id_;
};

/// A view that can also edit the body. Edits wake the body, and whatever rested on it; but not a pose or a velocity
/// that is the same as before.
/// Error, with nothing changed, for a value that `World::create_body` would refuse.
class Body : public ConstBody {
public:
    /// Teleports the origin. The velocity is kept, and nothing on the way is hit.
    void set_transform(const Vec2& position, float angle) const;
    /// With `Wake::No`, for a server's correction: sleepers sleep on, unless the next step finds them overlapping.
    void set_transform(const Vec2& position, float angle, Wake wake) const;
    /// Error for a static body, and along a fixed axis, unless zero.
    void set_velocity(const Vec2& velocity) const;
    /// Error for a static body or with fixed rotation, unless zero.
    void set_angular_velocity(float angular_velocity) const;
    /// Gives a kinematic body the velocities that reach this pose in `dt` seconds, turning the shorter way, so that it
    /// carries and pushes what it meets. They last until changed. Error for other types, and unless `dt` is positive.
    void drive_to(const Vec2& position, float angle, float dt) const;

    /// Forces and torques add up, and last for one step. With no `point`, a force or impulse acts at the centre of
    /// mass. These six do nothing to a disabled or non-dynamic body. Error where the result would overflow.
    void apply_force(const Vec2& force, Wake wake = Wake::Yes) const;
    void apply_force(const Vec2& force, const Vec2& point, Wake wake = Wake::Yes) const;
    void apply_torque(float torque, Wake wake = Wake::Yes) const;
    /// Impulses change the velocity at once.
    void apply_impulse(const Vec2& impulse, Wake wake = Wake::Yes) const;
    void apply_impulse(const Vec2& impulse, const Vec2& point, Wake wake = Wake::Yes) const;
    void apply_angular_impulse(float impulse, Wake wake = Wake::Yes) const;

    /// For the next step, a dynamic body has this much more mass at a point: its inertia, and its weight as the body's
    /// own. It is for a rider that is no body, such as a `Mover`. Loads add up. Error where `mass` is negative.
    void carry(float mass, const Vec2& point) const;

    /// Lets the body fall through the one-way platforms that it touches now.
    void drop_through() const;

    /// A body that becomes static loses its velocity.
    void set_type(BodyType type) const;
    /// Overrides the mass from the shapes; `std::nullopt` returns to it. Any change of mass keeps the origin where it
    /// is, and `velocity()` as it was.
    void set_mass_properties(const std::optional<MassProperties>& properties) const;
    /// In 1/s. Error where negative.
    void set_linear_damping(float damping) const;
    void set_angular_damping(float damping) const;
    void set_gravity_scale(float scale) const;
    /// Fixing the rotation stops the spin.
    void set_fixed_rotation(bool fixed) const;
    /// Fixing an axis stops the motion along it.
    void set_fixed_x(bool fixed) const;
    void set_fixed_y(bool fixed) const;
    void set_max_speed(float speed) const;
    void set_sleep_speed(std::optional<float> speed) const;
    void set_dominance(int dominance) const;
    void set_can_sleep(bool can_sleep) const;
    /// Wakes a dynamic body's whole island, or stops it and puts it to sleep, unless something in it cannot sleep.
    void set_awake(bool awake) const;
    /// Disabling ends the body's contacts, and suspends its joints.
    void set_enabled(bool enabled) const;
    void set_user_data(std::uint64_t user_data) const;

private:
    friend class World;
    Body(detail::Engine& engine, BodyId id) : ConstBody(engine, id) {}
};

} // namespace cairn
