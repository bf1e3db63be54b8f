// Keeps the broadphase's boxes in step with the shapes.
#pragma once

#include <span>

#include "world/editor.hpp"

namespace cairn::detail {

// Puts a shape of an enabled body into the broadphase, or into its body's tree; and takes it out of both.
void enter_shape(Editor& editor, ShapeIndex shape);
void remove_box(State& state, ShapeIndex shape);

// The shape's bounds in its body's frame.
[[nodiscard]] Aabb local_box(const State& state, ShapeIndex shape);
void add_to_tree(State& state, ShapeIndex shape);

// These give a shape its box in the broadphase, and take that from one that has no contacts.
void add_proxy(Editor& editor, ShapeIndex shape);
void remove_proxy(State& state, ShapeIndex shape);

// After an edit of its geometry or pose: renews its box, and makes its manifolds stale.
void refresh_shape(Editor& editor, ShapeIndex shape);

enum class Refit : std::uint8_t {
    Freely,
    GrowOnly, // So that no pair ends.
};

// Fits boxes to the sweeps of many bodies' shapes. Threads may `fit` at once, each with its own.
class BoxFitter {
public:
    explicit BoxFitter(Allocator allocator) : shapes_(allocator), misfits_(allocator), moves_(allocator) {}

    void fit(State& state, Simd simd, std::span<const BodyIndex> bodies, Refit refit);

    // Tells it of the boxes that have changed since the last call.
    void apply_to(Broadphase& broadphase);

private:
    struct Move {
        ShapeIndex shape{};
        bool in_its_leaf = false;
    };

    Array<ShapeIndex> shapes_;
    Array<ShapeIndex> misfits_;
    Array<Move> moves_;
};

} // namespace cairn::detail
