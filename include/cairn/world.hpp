#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <cairn/body.hpp>
#include <cairn/events.hpp>
#include <cairn/geometry.hpp>
#include <cairn/id.hpp>
#include <cairn/profile.hpp>
#include <cairn/settings.hpp>
#include <cairn/shape.hpp>

namespace cairn {

/// Bodies, their shapes, and the step that moves them. Worlds share nothing, and const calls may run together.
/// Bad input throws `Error` and changes nothing.
class World {
public:
    World();
    explicit World(const WorldDef& def);
    /// Views follow the world. The one that was moved from can be assigned or restored to; other calls are errors.
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World();

    /// Advances by `dt` seconds, which may differ from step to step. 0 only empties `events`.
    /// Error where it is negative or not finite.
    void step(float dt);

    /// What happened in the last step. It is empty after `step(0)` and `restore`, and in a clone; ends that edits have
    /// caused are kept through all three, and arrive with the next step that is longer than 0.
    [[nodiscard]] Events events() const;

    BodyId create_body(const BodyDef& def = {});
    /// Adds a shape to a body, and its mass to the body's.
    ShapeId create_shape(BodyId body, const Geometry& geometry, const ShapeDef& def = {});

    /// Adds a concave outline as convex pieces, or a chain as segments. Bodies cross their seams as one surface.
    std::vector<ShapeId> create_shapes(BodyId body, const Outline& outline, const ShapeDef& def = {});
    std::vector<ShapeId> create_shapes(BodyId body, const Chain& chain, const ShapeDef& def = {});
    /// As `create_shapes`, in place of all the shapes that the body has: for terrain that is dug away.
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

    /// Destroys a body with its shapes, and wakes what touched them. False for a stale or null id.
    bool destroy(BodyId body);
    /// Destroys a shape, updates its body's mass, and wakes what touched it. False for a stale or null id.
    bool destroy(ShapeId shape);

    [[nodiscard]] bool contains(BodyId body) const;
    [[nodiscard]] bool contains(ShapeId shape) const;

    /// A view of the object. Error for a stale or null id.
    [[nodiscard]] Body operator[](BodyId body);
    [[nodiscard]] ConstBody operator[](BodyId body) const;
    [[nodiscard]] Shape operator[](ShapeId shape);
    [[nodiscard]] ConstShape operator[](ShapeId shape) const;

    /// Every body, by `index`.
    [[nodiscard]] IdRange<BodyId> bodies() const;
    [[nodiscard]] std::size_t body_count() const;
    [[nodiscard]] std::size_t shape_count() const;

    [[nodiscard]] Vec2 gravity() const { return detail::to_vec2(read_gravity()); }
    /// A change wakes every body.
    void set_gravity(const Vec2& gravity);
    [[nodiscard]] bool sleep() const;
    /// Turning sleep off wakes every body.
    void set_sleep(bool sleep);
    [[nodiscard]] float units_per_meter() const;
    /// Changes the tolerances, and rescales nothing. Error unless positive.
    void set_units_per_meter(float units_per_meter);
    [[nodiscard]] SolverSettings solver() const;
    void set_solver(const SolverSettings& solver);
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

    /// An independent copy, in which the same ids hold and the same calls give the same bits.
    /// It has the same settings and source of memory, and starts no thread until it is stepped.
    [[nodiscard]] World clone() const;
    /// Makes this world a copy of any other, but for its threads, memory, hooks, `max_simd` and profile.
    /// Its views stay usable.
    /// Allocates nothing where this world has been as large before.
    void restore(const World& snapshot);
    /// A hash of all that affects the future: equal on every CPU and compiler after the same calls.
    [[nodiscard]] std::uint64_t state_hash() const;

    /// Times and counts of the last step that was longer than 0.
    [[nodiscard]] const Profile& profile() const;

private:
    [[nodiscard]] detail::Engine& engine(const detail::Call& call) const;
    [[nodiscard]] detail::Engine& engine_to_edit(const detail::Call& call);
    template <class View, class IdType>
    [[nodiscard]] View view(IdType id) const;
    [[nodiscard]] detail::Float2 read_gravity() const;

    struct Deleter {
        void operator()(detail::Engine* engine) const;
    };

    std::unique_ptr<detail::Engine, Deleter> engine_;
};

} // namespace cairn
