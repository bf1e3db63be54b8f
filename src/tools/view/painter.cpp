#include "tools/view/painter.hpp"

#include <cmath>
#include <numbers>

#include <glm/geometric.hpp>

namespace cairn::testbed {
namespace {

// In pixels.
constexpr float line_width = 1.5F;
constexpr float rim_width = 1.2F;
constexpr float mark_size = 8;
constexpr float overhang = 64; // What reaches farther off the screen is clipped, since renderers lose precision.

bool is_solid(DrawRole role) {
    return role == DrawRole::StaticShape || role == DrawRole::KinematicShape || role == DrawRole::DynamicShape ||
           role == DrawRole::SleepingShape;
}

// Keeps the part of a convex polygon where side * (coordinate - limit) is not positive.
void clip_side(std::span<const Vec2> from, int axis, float side, float limit, std::vector<Vec2>& to) {
    to.clear();
    for (std::size_t i = 0; i < from.size(); ++i) {
        const Vec2& a = from[i];
        const Vec2& b = from[(i + 1) % from.size()];
        const bool keeps_a = side * (a[axis] - limit) <= 0;
        if (keeps_a) to.push_back(a);
        if (keeps_a != (side * (b[axis] - limit) <= 0))
            to.push_back(a + (b - a) * ((limit - a[axis]) / (b[axis] - a[axis])));
    }
}

} // namespace

void Painter::start(const Camera& camera) {
    camera_ = camera;
    mesh_.vertices.clear();
    mesh_.indices.clear();
    mesh_.labels.clear();
}

void Painter::paint(const World& world, DrawOptions options, bool tinted) {
    tints_ = tinted && !options.islands ? &world : nullptr;
    options.view = camera_.view();
    options.mark_size = std::min(options.mark_size, mark_size / camera_.scale);
    world.draw(*this, options);
}

void Painter::stroke(const Vec2& a, const Vec2& b, Color color) {
    stroke_pixels(camera_.to_screen(a), camera_.to_screen(b), line_width, color);
}

void Painter::dot(const Vec2& center, float pixels, Color color) {
    trace_circle(camera_.to_screen(center), pixels);
    fill(path_, color);
}

void Painter::ring(const Vec2& center, float radius, Color color) {
    trace_circle(camera_.to_screen(center), radius * camera_.scale);
    outline_path(color);
}

void Painter::wash(std::span<const Vec2> corners, Color color) {
    trace(corners);
    wash_path(color);
}

// A circle whose halves are moved apart.
void Painter::wash(const Capsule& capsule, Color color) {
    const Vec2 a = camera_.to_screen(capsule.a);
    const Vec2 along = camera_.to_screen(capsule.b) - a;
    trace_circle(a, capsule.radius * camera_.scale);
    for (Vec2& pixel : path_) {
        if (glm::dot(pixel - a, along) > 0) pixel += along;
    }
    wash_path(color);
}

void Painter::polygon(std::span<const Vec2> vertices, const DrawStyle& style) {
    trace(vertices);
    paint_path(style);
}

void Painter::circle(const Vec2& center, float radius, const DrawStyle& style) {
    trace_circle(camera_.to_screen(center), radius * camera_.scale);
    paint_path(style);
}

void Painter::line(const Vec2& a, const Vec2& b, const DrawStyle& style) {
    const Vec2 from = camera_.to_screen(a);
    const Vec2 to = camera_.to_screen(b);
    if (is_solid(style.role)) return stroke_pixels(from, to, 2, blend(color_of(style), colors::white, 50));
    const bool is_fine = style.role == DrawRole::ShapeDetail || style.role == DrawRole::Bounds;
    if (is_fine && glm::dot(to - from, to - from) < 9) return;
    stroke_pixels(from, to, is_fine ? rim_width : line_width, style.color);
}

Color Painter::color_of(const DrawStyle& style) const {
    const auto tint = tints_ && style.shape ? static_cast<Color>((*tints_)[style.shape].user_data()) : 0;
    if (tint == 0) return style.color;
    return style.role == DrawRole::SleepingShape ? blend(tint, style.color, 130) : tint;
}

void Painter::trace(std::span<const Vec2> corners) {
    path_.resize(corners.size());
    for (std::size_t i = 0; i < corners.size(); ++i) path_[i] = camera_.to_screen(corners[i]);
}

// With sides enough to be true to a fifth of a pixel.
void Painter::trace_circle(const Vec2& pixel, float radius) {
    const float sides = 2 * std::ceil(std::clamp(2.5F * std::sqrt(radius), 3.0F, 128.0F));
    const float angle = 2 * std::numbers::pi_v<float> / sides;
    const Vec2 turn{std::cos(angle), -std::sin(angle)};
    path_.resize(static_cast<std::size_t>(sides));
    Vec2 arm{radius, 0};
    for (Vec2& corner : path_) {
        corner = pixel + arm;
        arm = {turn.x * arm.x - turn.y * arm.y, turn.y * arm.x + turn.x * arm.y};
    }
}

// Moves each side inward. False, with the path as it was, where too little would be left.
bool Painter::shrink_path(float width) {
    normals_.resize(path_.size());
    float perimeter = 0;
    float twice_area = 0;
    for (std::size_t i = 0; i < path_.size(); ++i) {
        const Vec2 side = path_[i + 1 == path_.size() ? 0 : i + 1] - path_[i];
        const float length = glm::length(side);
        normals_[i] = Vec2{side.y, -side.x} / std::max(length, 1e-6F);
        perimeter += length;
        twice_area += glm::dot(path_[0] - path_[i], normals_[i]) * length;
    }
    if (twice_area < 2.2F * width * perimeter) return false;
    Vec2 before = normals_.back();
    for (std::size_t i = 0; i < path_.size(); ++i) {
        path_[i] += (before + normals_[i]) * (width / std::max(1 + glm::dot(before, normals_[i]), 0.02F));
        before = normals_[i];
    }
    return true;
}

// A solid is a bright polygon under a smaller, darker one. Those too small for a rim are told apart by their shades.
void Painter::paint_path(const DrawStyle& style) {
    if (style.role == DrawRole::SensorShape) return wash_path(color_of(style));
    if (!is_solid(style.role)) return fill(path_, style.color);
    const Color color = color_of(style);
    const std::uint32_t shade = style.role == DrawRole::StaticShape ? 32 : style.body.index * 0x9E3779B1U >> 26U;
    fill(path_, blend(color, colors::background, shade));
    if (shrink_path(rim_width)) fill(path_, blend(color, colors::background, 100 + shade / 2));
}

void Painter::wash_path(Color color) {
    fill(path_, color, 56);
    outline_path(color);
}

void Painter::outline_path(Color color) {
    for (std::size_t i = 0; i < path_.size(); ++i)
        stroke_pixels(path_[i], path_[(i + 1) % path_.size()], rim_width, color);
}

void Painter::stroke_pixels(const Vec2& a, const Vec2& b, float width, Color color) {
    const float length = glm::distance(a, b);
    if (length < 0.01F) return;
    const Vec2 side = Vec2{a.y - b.y, b.x - a.x} * (width / 2 / length);
    fill(std::array{a - side, b - side, b + side, a + side}, color);
}

void Painter::fill(std::span<const Vec2> pixels, Color color, std::uint8_t alpha) {
    pixels = clipped(pixels);
    const auto byte_at = [&](std::uint32_t shift) { return static_cast<std::uint8_t>(color >> shift); };
    const std::array rgba{byte_at(16), byte_at(8), byte_at(0), alpha};
    const auto first = static_cast<std::uint32_t>(mesh_.vertices.size());
    for (const Vec2& pixel : pixels) mesh_.vertices.push_back({pixel, rgba});
    for (std::uint32_t corner = 2; corner < pixels.size(); ++corner) {
        for (const std::uint32_t index : {first, first + corner - 1, first + corner}) mesh_.indices.push_back(index);
    }
}

std::span<const Vec2> Painter::clipped(std::span<const Vec2> pixels) {
    const Vec2 lower = camera_.corner - overhang;
    const Vec2 upper = camera_.corner + camera_.size + overhang;
    const auto is_inside = [&](const Vec2& p) {
        return p.x >= lower.x && p.y >= lower.y && p.x <= upper.x && p.y <= upper.y;
    };
    if (std::ranges::all_of(pixels, is_inside)) return pixels;
    for (const int axis : {0, 1}) {
        clip_side(pixels, axis, -1, lower[axis], clip_room_[0]);
        clip_side(clip_room_[0], axis, 1, upper[axis], clip_room_[1]);
        pixels = clip_room_[1];
    }
    return pixels;
}

} // namespace cairn::testbed
