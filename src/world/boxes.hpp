// Keeps the broadphase's boxes in step with the shapes.
#pragma once

#include <span>

#include "world/editor.hpp"

namespace cairn::detail {

// Puts a shape of an enabled body into the broadphase.
void enter_shape(Editor& editor, ShapeIndex shape);

// After an edit of its geometry or pose: renews its box, and makes its manifolds stale.
void refresh_shape(Editor& editor, ShapeIndex shape);

enum class Refit : std::uint8_t {
    Freely,
    GrowOnly, // So that no pair ends.
};

// Fits boxes to the sweeps of many bodies' shapes. Threads may `fit` at once, each with its own.
class BoxFitter {
public:
    explicit BoxFitter(Allocator allocator) : shapes_(allocator), misfits_(allocator), new_boxes_(allocator) {}

    void fit(State& state, Simd simd, std::span<const BodyIndex> bodies, Refit refit);

    // Gives it the boxes that have changed since the last call.
    void apply_to(Broadphase& broadphase);

private:
    struct NewBox {
        Aabb box;
        ShapeIndex shape{};
    };

    Array<ShapeIndex> shapes_;
    Array<ShapeIndex> misfits_;
    Array<NewBox> new_boxes_;
};

} // namespace cairn::detail
