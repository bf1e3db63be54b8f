#pragma once

#include <algorithm>

#include <cairn/queries.hpp>

namespace cairn::testbed {

// Maps the world, where y points up, onto a rectangle of the screen, where it points down.
struct Camera {
    Vec2 center{0, 0};
    float scale = 1;   // Pixels for each unit.
    Vec2 corner{0, 0}; // Of the rectangle, in pixels.
    Vec2 size{1, 1};

    [[nodiscard]] Vec2 to_screen(const Vec2& point) const {
        return corner + size / 2.0F + (point - center) * Vec2{scale, -scale};
    }
    [[nodiscard]] Vec2 to_world(const Vec2& pixel) const {
        return center + (pixel - corner - size / 2.0F) / Vec2{scale, -scale};
    }
    [[nodiscard]] Bounds view() const { return {center - size / (2 * scale), center + size / (2 * scale)}; }

    void fit(const Bounds& box) {
        center = (box.lower + box.upper) / 2.0F;
        set_scale(std::min(size.x / (box.upper.x - box.lower.x), size.y / (box.upper.y - box.lower.y)));
    }
    // Keeps what is under the pixel there.
    void zoom(float factor, const Vec2& pixel) {
        const Vec2 point = to_world(pixel);
        set_scale(scale * factor);
        center += point - to_world(pixel);
    }
    void set_scale(float wanted) { scale = std::clamp(wanted, 1e-4F, 1e5F); }
};

} // namespace cairn::testbed
