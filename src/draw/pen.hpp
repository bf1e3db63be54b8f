#pragma once

#include <initializer_list>
#include <vector>

#include <cairn/draw.hpp>

#include "geometry/figure.hpp"

namespace cairn::detail {

// Makes figures and symbols out of a canvas's three primitives.
class Pen {
public:
    Pen(Canvas& canvas, float mark_size) : canvas_(canvas), mark_size_(mark_size) {}

    // Says what the next primitives belong to.
    void start(BodyId body, ShapeId shape = {}, JointId joint = {}) {
        style_.body = body;
        style_.shape = shape;
        style_.joint = joint;
    }
    // Also takes the role's colour.
    void set_role(DrawRole role);
    void set_color(std::uint32_t color) { style_.color = color; }

    [[nodiscard]] std::uint32_t color() const { return style_.color; }
    [[nodiscard]] float mark_size() const { return mark_size_; }

    void figure(const Figure& figure);
    void polygon(std::initializer_list<Vec> corners);
    void disc(Vec center, float radius);
    void line(Vec a, Vec b);
    void loop(std::initializer_list<Vec> corners);
    void arc(Vec center, float radius, float from, float to);
    void ring(Vec center, float radius);
    void arrow(Vec from, Vec to);
    void dashes(Vec a, Vec b);
    void coil(Vec a, Vec b);

private:
    [[nodiscard]] int chords_for(float radius, float angle) const;
    void add_corner(Vec corner) { corners_.emplace_back(corner.x, corner.y); }
    void add_round_corner(const Figure& figure, std::uint32_t index);

    Canvas& canvas_;
    float mark_size_;
    DrawStyle style_;
    std::vector<Vec2> corners_;
};

// Of unit length; along x for a vector of none.
[[nodiscard]] Vec direction_of(Vec vector);

} // namespace cairn::detail
