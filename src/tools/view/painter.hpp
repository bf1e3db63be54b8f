#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include <cairn/world.hpp>

#include "tools/view/camera.hpp"
#include "tools/view/colors.hpp"

namespace cairn::testbed {

struct Label {
    Vec2 point{0, 0}; // Of its middle, in the world.
    std::string text{};
};

// A frame's triangles, in pixels, for one call to the renderer.
struct Mesh {
    struct Vertex {
        Vec2 pixel;
        std::array<std::uint8_t, 4> rgba;
    };

    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<Label> labels;
};

// Turns a world, and what a scene draws over it, into a mesh.
class Painter final : Canvas {
public:
    void start(const Camera& camera);
    // Marks are a few pixels in size, up to the options' own. Where `tinted`, a shape's user data is its colour, or 0.
    void paint(const World& world, DrawOptions options, bool tinted);

    void stroke(const Vec2& a, const Vec2& b, Color color);
    void dot(const Vec2& center, float pixels, Color color);
    void ring(const Vec2& center, float radius, Color color);
    void wash(std::span<const Vec2> corners, Color color); // A convex polygon that can be seen through.
    void wash(const Capsule& capsule, Color color);
    void label(const Label& label) { mesh_.labels.push_back(label); }

    [[nodiscard]] const Mesh& mesh() const { return mesh_; }

private:
    void polygon(std::span<const Vec2> vertices, const DrawStyle& style) override;
    void circle(const Vec2& center, float radius, const DrawStyle& style) override;
    void line(const Vec2& a, const Vec2& b, const DrawStyle& style) override;

    [[nodiscard]] Color color_of(const DrawStyle& style) const;

    // These make the path, which is convex and in pixels,
    void trace(std::span<const Vec2> corners);
    void trace_circle(const Vec2& pixel, float radius);
    [[nodiscard]] bool shrink_path(float width);
    // and these draw it.
    void paint_path(const DrawStyle& style);
    void wash_path(Color color);
    void outline_path(Color color);

    void stroke_pixels(const Vec2& a, const Vec2& b, float width, Color color);
    void fill(std::span<const Vec2> pixels, Color color, std::uint8_t alpha = 255);
    [[nodiscard]] std::span<const Vec2> clipped(std::span<const Vec2> pixels);

    Camera camera_;
    const World* tints_ = nullptr;
    Mesh mesh_;
    std::vector<Vec2> path_;
    std::vector<Vec2> normals_;
    std::array<std::vector<Vec2>, 2> clip_room_;
};

} // namespace cairn::testbed
