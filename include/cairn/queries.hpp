// What a world's queries take and give. Points and normals are in the world's frame.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>

#include <cairn/id.hpp>
#include <cairn/math.hpp>

namespace cairn {

/// A copy of a function or a lambda `bool(ShapeId)`, or nothing, which accepts all. It never allocates, so a lambda
/// may capture up to four references or other plain values of that size.
class ShapePredicate {
public:
    ShapePredicate() = default;

    template <class Test>
        requires(!std::is_same_v<Test, ShapePredicate> && std::is_invocable_r_v<bool, const Test&, ShapeId>)
    ShapePredicate(Test test)
        : call_([](const void* held, ShapeId shape) -> bool {
              return (*std::launder(static_cast<const Test*>(held)))(shape);
          }) {
        static_assert(std::is_trivially_copyable_v<Test> && sizeof(Test) <= sizeof(held_) &&
                          alignof(Test) <= alignof(std::uint64_t),
                      "Capture less, or by reference.");
        ::new (static_cast<void*>(held_.data())) Test(test);
    }

    [[nodiscard]] bool operator()(ShapeId shape) const { return call_ == nullptr || call_(held_.data(), shape); }

private:
    bool (*call_)(const void*, ShapeId) = nullptr;
    alignas(std::uint64_t) std::array<std::byte, 32> held_{};
};

/// Which shapes a query finds. It never finds those of a disabled body.
struct QueryFilter {
    std::uint64_t category = 0;             ///< Unless 0, a shape's `Filter::mask` must have one of these bits.
    std::uint64_t mask = ~std::uint64_t{0}; ///< A shape's `Filter::category` must have one of these bits.
    bool sensors = false;                   ///< Finds sensors too.
    bool two_sided = false;                 ///< Casts hit one-way shapes from every side.
    BodyId ignore{};                        ///< A body whose shapes are skipped. It may be null or stale.
    /// Has the last word. It is asked about shapes near the query in no fixed order, and must not edit the world.
    ShapePredicate accept{};
};

/// Where a ray or a moving geometry first meets a shape.
struct CastHit {
    ShapeId shape{};
    BodyId body{};
    Vec2 point{0, 0};   ///< On the shape's surface.
    Vec2 normal{0, 0};  ///< Of unit length, out of the shape.
    float fraction = 0; ///< The share of the translation before the hit, from 0 to 1.
};

/// How two things, A and B, lie to each other: `point_b` = `point_a` + `distance` * `normal`.
struct Separation {
    float distance = 0; ///< In an overlap, minus the length of the shortest move that parts them.
    Vec2 point_a{0, 0}; ///< On A's surface: the nearest to B, or the deepest in it.
    Vec2 point_b{0, 0}; ///< The same on B's.
    Vec2 normal{0, 0};  ///< Of unit length. Moving B this way adds the most to `distance`.
};

/// A box along the world's axes.
struct Bounds {
    Vec2 lower{0, 0};
    Vec2 upper{0, 0};
};

} // namespace cairn
