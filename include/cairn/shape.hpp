#pragma once

#include <cstdint>
#include <vector>

#include <cairn/filter.hpp>
#include <cairn/geometry.hpp>
#include <cairn/id.hpp>
#include <cairn/material.hpp>

namespace cairn {

/// What a shape starts with. `Shape` has a getter and a setter for each field.
struct ShapeDef {
    float density = 1; ///< Mass over area, in the user's units; not negative.
    Material material{};
    Filter filter{};
    /// A sensor has no mass and stops nothing. It reports the solid shapes of other bodies that overlap it, unless both
    /// bodies are static.
    bool sensor = false;
    /// Makes a one-way platform: the outward normal of its solid face, in the body's frame and of any length. Shapes
    /// pass through from every other side. Zero for a shape that is solid all round.
    Vec2 one_way{0, 0};
    bool hooked = false; ///< Has `ContactHooks::before_solve` called for the shape's contacts.
    std::uint64_t user_data = 0;
    bool sees_sensors = false; ///< A sensor reports other bodies' sensors too: for hit boxes.
    /// The ends of a one-way shape stop what comes from before its face, as the corners of a one-sided chain must.
    bool solid_ends = false;
};

/// A read-only view of a shape, from `world[id]`. It is cheap to copy and survives edits and moves of its world.
/// Every call but `id` is an error once the shape is destroyed.
class ConstShape {
public:
    [[nodiscard]] ShapeId id() const { return id_; }
    [[nodiscard]] BodyId body() const;
    /// A copy of the geometry, in the body's frame.
    [[nodiscard]] Geometry geometry() const;
    /// The same with no allocation but to make `points` grow: a circle's centre, a line's ends or a polygon's corners.
    void points(std::vector<Vec2>& points) const;
    /// How far the shape reaches beyond those.
    [[nodiscard]] float radius() const;

    /// The shapes that have entered this sensor and not left it, by `index`. Empty for a solid shape.
    [[nodiscard]] std::vector<ShapeId> visitors() const;
    void visitors(std::vector<ShapeId>& list) const;

    /// These are as in `ShapeDef`.
    [[nodiscard]] float density() const;
    [[nodiscard]] Material material() const;
    [[nodiscard]] Filter filter() const;
    [[nodiscard]] bool sensor() const;
    [[nodiscard]] CAIRN_ALWAYS_INLINE Vec2 one_way() const { return detail::to_vec2(read_one_way()); }
    [[nodiscard]] bool sees_sensors() const;
    [[nodiscard]] bool solid_ends() const;
    [[nodiscard]] bool hooked() const;
    [[nodiscard]] std::uint64_t user_data() const;

private:
    friend class World;
    friend class Shape;
    ConstShape(detail::Engine& engine, ShapeId id) : engine_(&engine), id_(id) {}

    [[nodiscard]] detail::Float2 read_one_way() const;

    detail::Engine* engine_;
    ShapeId id_;
};

/// A view that can also edit the shape. Edits wake the bodies that they affect.
/// Error, with nothing changed, for a value that `World::create_shape` would refuse.
class Shape : public ConstShape {
public:
    /// Replaces the geometry, and keeps the id. Updates the body's mass.
    void set_geometry(const Geometry& geometry) const;
    /// Updates the body's mass.
    void set_density(float density) const;
    /// Also applies to the contacts that the shape has now.
    void set_material(const Material& material) const;
    /// Contacts that it rules out end at once. Also asks `ContactHooks::should_meet` again, even for the same filter.
    void set_filter(const Filter& filter) const;
    /// A change ends the shape's contacts, and updates the body's mass.
    void set_sensor(bool sensor) const;
    /// A change ends a sensor's visits. Those that still hold begin again in the next step.
    void set_sees_sensors(bool sees) const;
    /// As `ShapeDef::one_way`; zero makes the shape solid all round.
    void set_one_way(const Vec2& normal) const;
    void set_solid_ends(bool solid) const;
    void set_hooked(bool hooked) const;
    void set_user_data(std::uint64_t user_data) const;

private:
    friend class World;
    Shape(detail::Engine& engine, ShapeId id) : ConstShape(engine, id) {}
};

} // namespace cairn
