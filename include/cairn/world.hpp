#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <cairn/body.hpp>
#include <cairn/draw.hpp>
#include <cairn/events.hpp>
#include <cairn/geometry.hpp>
#include <cairn/id.hpp>
#include <cairn/joints.hpp>
#include <cairn/profile.hpp>
#include <cairn/queries.hpp>
#include <cairn/settings.hpp>
#include <cairn/shape.hpp>

namespace cairn {

/// Bodies, their shapes, and the step that moves them. Worlds share nothing, and const calls may run together.
/// Bad input throws `Error` and changes nothing.
class World {
public:
    World();
    /// Error for a field that is not finite or is out of its range.
    explicit World(const WorldDef& def);
    /// Views follow the world. The one that was moved from can be assigned or restored to; other calls are errors.
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World();

    /// Advances by `dt` seconds, which may differ from step to step. 0 only empties `events`.
    /// A step of over 0.1 s is taken in up to 64 equal parts: fewer with under 24 bodies awake, and one with 3.
    /// Error where it is negative or not finite; and, with no body moved, where millions of pairs of shapes overlap.
    void step(float dt);

    /// What happened in the last step. It is empty after `step(0)` and `restore`, and in a clone; ends that edits have
    /// caused are kept through all three, and arrive with the next step that is longer than 0.
    [[nodiscard]] Events events() const;
    /// Replaces `list` with the present poses of those of `events().bodies_moved` that still exist.
    void moved_bodies(std::vector<MovedBody>& list) const;

    /// Adds a body with no shapes. Error for a field that is not finite or is out of its range.
    BodyId create_body(const BodyDef& def = {});
    /// Adds a shape to a body, and its mass to the body's. Error for a stale or null id, bad geometry or a bad `def`.
    ShapeId create_shape(BodyId body, const Geometry& geometry, const ShapeDef& def = {});

    /// Adds a concave outline as convex pieces, or a chain as segments. Bodies cross their seams as one surface.
    std::vector<ShapeId> create_shapes(BodyId body, const Outline& outline, const ShapeDef& def = {});
    std::vector<ShapeId> create_shapes(BodyId body, const Chain& chain, const ShapeDef& def = {});
    /// As `create_shapes`, in place of all the shapes that the body has: for terrain that is dug away.
    /// A shape that is just as one of the new ones would be is kept, with its id, its contacts and its sleepers.
    std::vector<ShapeId> replace_shapes(BodyId body, const Outline& outline, const ShapeDef& def = {});
    std::vector<ShapeId> replace_shapes(BodyId body, const Chain& chain, const ShapeDef& def = {});
    /// For players' data: a bad outline or chain gives nothing and changes nothing, and `problem`, where given, is told
    /// why. A stale id or a bad `def` is still an error.
    std::optional<std::vector<ShapeId>> try_create_shapes(BodyId body, const Outline& outline, const ShapeDef& def = {},
                                                          std::string* problem = nullptr);
    std::optional<std::vector<ShapeId>> try_create_shapes(BodyId body, const Chain& chain, const ShapeDef& def = {},
                                                          std::string* problem = nullptr);
    std::optional<std::vector<ShapeId>> try_replace_shapes(BodyId body, const Outline& outline,
                                                           const ShapeDef& def = {}, std::string* problem = nullptr);
    std::optional<std::vector<ShapeId>> try_replace_shapes(BodyId body, const Chain& chain, const ShapeDef& def = {},
                                                           std::string* problem = nullptr);

    /// Joins two different bodies, and wakes them. The joint acts while both are enabled and one is dynamic.
    /// Error for a stale or null id, for one body twice, and for a field that is not finite or is out of its range.
    JointId create_joint(BodyId a, BodyId b, const AnyJoint& joint, const JointDef& def = {});

    /// Couples two joints, so that  a + ratio * b  stays as it is. Each stands for its `angle` if it is a revolute or
    /// wheel joint, and for its `travel` if it is a prismatic one. The gear's bodies are the joints' moving ends: B,
    /// unless only A is dynamic. It is destroyed with either joint, and acts while all their bodies are enabled.
    /// Error for a stale or null id, for one joint twice, for a joint of another type, and as for `create_joint`.
    JointId create_gear(JointId a, JointId b, const GearJoint& gear = {}, const JointDef& def = {});

    /// Destroys a body with its shapes and joints, and wakes what touched them. False for a stale or null id.
    bool destroy(BodyId body);
    /// Destroys a shape, updates its body's mass, and wakes what touched it. False for a stale or null id.
    bool destroy(ShapeId shape);
    /// Destroys a joint with the gears that couple it, and wakes its bodies. False for a stale or null id.
    bool destroy(JointId joint);

    /// Whether the object exists. False for a stale or null id.
    [[nodiscard]] bool contains(BodyId body) const;
    [[nodiscard]] bool contains(ShapeId shape) const;
    [[nodiscard]] bool contains(JointId joint) const;

    /// A view of the object. Error for a stale or null id.
    [[nodiscard]] Body operator[](BodyId body);
    [[nodiscard]] ConstBody operator[](BodyId body) const;
    [[nodiscard]] Shape operator[](ShapeId shape);
    [[nodiscard]] ConstShape operator[](ShapeId shape) const;
    [[nodiscard]] Joint operator[](JointId joint);
    [[nodiscard]] ConstJoint operator[](JointId joint) const;

    /// Every body or joint, by `index`.
    [[nodiscard]] IdRange<BodyId> bodies() const;
    [[nodiscard]] IdRange<JointId> joints() const;
    /// These count the disabled and the sleeping too.
    [[nodiscard]] std::size_t body_count() const;
    [[nodiscard]] std::size_t shape_count() const;
    [[nodiscard]] std::size_t joint_count() const;

    // Queries see every edit at once. A geometry is turned by `angle` about its origin, which is put at `position`.
    // Error for bad geometry, and for a number that is not finite or a coordinate beyond 1e18.
    // A form that takes a vector replaces its contents, and allocates only to make it grow.

    /// The first shape on the way from `origin` to `origin + translation`; of several at once, that of lowest `index`.
    /// A ray does not hit a shape that it starts inside, and hits a one-way shape only on its solid side.
    [[nodiscard]] std::optional<CastHit> cast_ray(const Vec2& origin, const Vec2& translation,
                                                  const QueryFilter& filter = {}) const {
        CastHit hit;
        return read_ray_hit(origin, translation, filter, hit) ? std::optional(hit) : std::nullopt;
    }
    /// Whether `cast_ray` would hit, at less cost: for lines of sight.
    [[nodiscard]] bool cast_ray_any(const Vec2& origin, const Vec2& translation, const QueryFilter& filter = {}) const;
    /// Where the ray enters each shape, by `fraction` and then by `index`.
    [[nodiscard]] std::vector<CastHit> cast_ray_all(const Vec2& origin, const Vec2& translation,
                                                    const QueryFilter& filter = {}) const;
    void cast_ray_all(const Vec2& origin, const Vec2& translation, std::vector<CastHit>& hits,
                      const QueryFilter& filter = {}) const;

    /// As `cast_ray`, for a geometry that moves without turning. A shape that it overlaps at the start is hit at
    /// fraction 0 if the move leads deeper, with the normal of the shortest way out; a one-way shape then is not.
    [[nodiscard]] std::optional<CastHit> cast_shape(const Geometry& geometry, const Vec2& position, float angle,
                                                    const Vec2& translation, const QueryFilter& filter = {}) const {
        CastHit hit;
        return read_shape_hit(geometry, position, angle, translation, filter, hit) ? std::optional(hit) : std::nullopt;
    }
    /// Where the geometry first meets each shape, by `fraction` and then by `index`.
    [[nodiscard]] std::vector<CastHit> cast_shape_all(const Geometry& geometry, const Vec2& position, float angle,
                                                      const Vec2& translation, const QueryFilter& filter = {}) const;
    void cast_shape_all(const Geometry& geometry, const Vec2& position, float angle, const Vec2& translation,
                        std::vector<CastHit>& hits, const QueryFilter& filter = {}) const;

    /// The shapes that hold the point, inside or on their surface, by `index`.
    [[nodiscard]] std::vector<ShapeId> overlap_point(const Vec2& point, const QueryFilter& filter = {}) const;
    void overlap_point(const Vec2& point, std::vector<ShapeId>& found, const QueryFilter& filter = {}) const;
    /// The shapes that themselves overlap or touch the box, by `index`. Error where `upper` is below `lower`.
    [[nodiscard]] std::vector<ShapeId> overlap_box(const Vec2& lower, const Vec2& upper,
                                                   const QueryFilter& filter = {}) const;
    void overlap_box(const Vec2& lower, const Vec2& upper, std::vector<ShapeId>& found,
                     const QueryFilter& filter = {}) const;
    /// The shapes that overlap or touch the geometry, by `index`.
    [[nodiscard]] std::vector<ShapeId> overlap_shape(const Geometry& geometry, const Vec2& position, float angle,
                                                     const QueryFilter& filter = {}) const;
    void overlap_shape(const Geometry& geometry, const Vec2& position, float angle, std::vector<ShapeId>& found,
                       const QueryFilter& filter = {}) const;

    /// From a shape, a point or a geometry, A, to the shape B, whatever their filters. Error for a stale or null id.
    template <std::same_as<ShapeId> IdType> // So that a list in braces is a point.
    [[nodiscard]] Separation distance(IdType a, ShapeId b) const {
        Separation separation;
        read_distance(a, b, separation);
        return separation;
    }
    [[nodiscard]] Separation distance(const Vec2& point, ShapeId b) const {
        Separation separation;
        read_distance(point, b, separation);
        return separation;
    }
    [[nodiscard]] Separation distance(const Geometry& geometry, const Vec2& position, float angle, ShapeId b) const {
        Separation separation;
        read_distance(geometry, position, angle, b, separation);
        return separation;
    }
    /// The smallest box that holds the shape. Error for a stale or null id.
    [[nodiscard]] Bounds bounds(ShapeId shape) const {
        Bounds box;
        read_bounds(shape, box);
        return box;
    }

    // The fields of `WorldDef`, with its units. A setter refuses what the constructor would.

    [[nodiscard]] CAIRN_ALWAYS_INLINE Vec2 gravity() const { return detail::to_vec2(read_gravity()); }
    /// A change wakes every body.
    void set_gravity(const Vec2& gravity);
    [[nodiscard]] bool sleep() const;
    /// Turning sleep off wakes every body.
    void set_sleep(bool sleep);
    [[nodiscard]] float units_per_meter() const;
    /// Changes the tolerances, and rescales nothing. Error unless from 1e-9 to 1e9.
    void set_units_per_meter(float units_per_meter);
    [[nodiscard]] SolverSettings solver() const;
    void set_solver(const SolverSettings& solver);
    [[nodiscard]] std::optional<float> hit_speed() const;
    void set_hit_speed(std::optional<float> speed);
    [[nodiscard]] int threads() const;
    void set_threads(int threads);
    [[nodiscard]] JobSystem* job_system() const;
    void set_job_system(JobSystem* job_system);
    [[nodiscard]] Simd max_simd() const;
    void set_max_simd(Simd max_simd);
    /// The target that the world picked.
    [[nodiscard]] Simd simd() const;
    [[nodiscard]] std::pmr::memory_resource* memory() const;
    [[nodiscard]] ContactHooks* hooks() const;
    /// Pairs that are near each other already keep the last `should_meet`'s answer.
    void set_hooks(ContactHooks* hooks);

    /// Makes a point the world's origin, so that floats are precise round it: every position, and every pulley's
    /// wheels, lose `origin`. Nothing wakes. It takes time in proportion to the whole world.
    void shift_origin(const Vec2& origin);

    /// An independent copy, in which the same ids hold and the same calls give the same bits.
    /// It has the same settings and source of memory, and starts no thread until it is stepped.
    [[nodiscard]] World clone() const;
    /// Makes this world a copy of any other, but for its threads, memory, hooks, `max_simd` and profile.
    /// Its views stay usable.
    /// Allocates nothing where this world has been as large before, but for one copy of a large static level, which
    /// worlds with one source of memory then share. One that is only ever restored to or from holds no more of it.
    void restore(const World& snapshot);
    /// A hash of all that affects the future: equal on every CPU and compiler after the same calls, and in a clone or a
    /// loaded save. It differs between releases.
    [[nodiscard]] std::uint64_t state_hash() const;

    /// The world as bytes that this and every later release can load, on any CPU.
    [[nodiscard]] std::vector<std::byte> save() const;
    /// The world that was saved, in which the same ids hold. In the release that saved it, the same calls give the same
    /// bits and events. Error, saying which, where the bytes are truncated, corrupt, not a save, or of a newer format.
    [[nodiscard]] static World load(std::span<const std::byte> bytes, const LoadOptions& options = {});
    /// For players' data: bad bytes give nothing. `problem`, where given, receives what is wrong, or is emptied.
    /// Bad `options` are still an error.
    [[nodiscard]] static std::optional<World> try_load(std::span<const std::byte> bytes,
                                                       const LoadOptions& options = {}, std::string* problem = nullptr);

    /// Draws shapes, bounds, joints, contacts and centres of mass, in that order and each by `index`, for debugging.
    /// Error where an option is out of its range.
    void draw(Canvas& canvas, const DrawOptions& options = {}) const;

    /// Times and counts of the last step that was longer than 0.
    [[nodiscard]] const Profile& profile() const;

private:
    friend struct WorldAccess;
    friend struct ScratchAccess;

    [[nodiscard]] detail::Engine& engine(const detail::Call& call) const;
    [[nodiscard]] detail::Engine& engine_to_edit(const detail::Call& call);
    template <class View, class IdType>
    [[nodiscard]] View view(IdType id) const;
    [[nodiscard]] detail::Float2 read_gravity() const;
    [[nodiscard]] bool read_ray_hit(const Vec2& origin, const Vec2& translation, const QueryFilter& filter,
                                    CastHit& hit) const;
    [[nodiscard]] bool read_shape_hit(const Geometry& geometry, const Vec2& position, float angle,
                                      const Vec2& translation, const QueryFilter& filter, CastHit& hit) const;
    void read_distance(ShapeId a, ShapeId b, Separation& separation) const;
    void read_distance(const Vec2& point, ShapeId b, Separation& separation) const;
    void read_distance(const Geometry& geometry, const Vec2& position, float angle, ShapeId b,
                       Separation& separation) const;
    void read_bounds(ShapeId shape, Bounds& box) const;

    struct Deleter {
        void operator()(detail::Engine* engine) const;
    };

    std::unique_ptr<detail::Engine, Deleter> engine_;
};

} // namespace cairn
