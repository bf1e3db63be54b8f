#pragma once

#include <cstdint>

#include <cairn/geometry.hpp>
#include <cairn/id.hpp>
#include <cairn/material.hpp>

namespace cairn {

/// What a shape starts with. `Shape` has a getter and a setter for each field.
struct ShapeDef {
    float density = 1; ///< Mass over area, in the user's units; not negative.
    Material material{};
    std::uint64_t user_data = 0;
};

/// A read-only view of a shape, from `world[id]`. It is cheap to copy and survives edits and moves of its world.
/// Every call but `id` is an error once the shape is destroyed.
class ConstShape {
public:
    [[nodiscard]] ShapeId id() const { return id_; }
    [[nodiscard]] BodyId body() const;
    /// A copy of the geometry, in the body's frame.
    [[nodiscard]] Geometry geometry() const;
    [[nodiscard]] float density() const;
    [[nodiscard]] Material material() const;
    [[nodiscard]] std::uint64_t user_data() const;

private:
    friend class World;
    friend class Shape;
    ConstShape(detail::Engine& engine, ShapeId id) : engine_(&engine), id_(id) {}

    detail::Engine* engine_;
    ShapeId id_;
};

/// A view that can also edit the shape. Edits wake the bodies that they affect.
class Shape : public ConstShape {
public:
    /// Replaces the geometry, and keeps the id. Updates the body's mass.
    void set_geometry(const Geometry& geometry) const;
    /// Updates the body's mass.
    void set_density(float density) const;
    /// Also applies to the contacts that the shape has now.
    void set_material(const Material& material) const;
    void set_user_data(std::uint64_t user_data) const;

private:
    friend class World;
    Shape(detail::Engine& engine, ShapeId id) : ConstShape(engine, id) {}
};

} // namespace cairn
