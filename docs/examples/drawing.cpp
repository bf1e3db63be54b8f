#include <vector>

#include <cairn/cairn.hpp>

#include "check.hpp"

namespace {

// [canvas]
// Gathers outlines, for one draw call of a renderer that has only lines.
class Wireframe : public cairn::Canvas {
public:
    struct Line {
        cairn::Vec2 a, b;
        std::uint32_t color;
    };
    std::vector<Line> lines;

    void line(const cairn::Vec2& a, const cairn::Vec2& b, const cairn::DrawStyle& style) override {
        lines.push_back({a, b, style.color});
    }

    void polygon(std::span<const cairn::Vec2> vertices, const cairn::DrawStyle& style) override {
        for (std::size_t i = 0; i < vertices.size(); ++i) line(vertices[i], vertices[(i + 1) % vertices.size()], style);
    }

    void circle(const cairn::Vec2& center, float radius, const cairn::DrawStyle& style) override {
        const auto rim = [&](int sixteenths) {
            const float angle = 0.3927F * static_cast<float>(sixteenths);
            return center + radius * cairn::Vec2(cairn::trig::cos(angle), cairn::trig::sin(angle));
        };
        for (int i = 0; i < 16; ++i) line(rim(i), rim(i + 1), style);
    }
};
// [/canvas]

} // namespace

int main() {
    cairn::World world;
    for (const float x : {0.0F, 100.0F})
        world.create_shape(world.create_body({.position = {x, 0}}), cairn::Polygon::box({1, 1}));

    // [draw]
    Wireframe wireframe;
    world.draw(wireframe, {.view = cairn::Bounds{{-16, -9}, {16, 9}}, .contacts = true});
    // [/draw]
    check(wireframe.lines.size() == 4, "only the box in view is drawn");
}
