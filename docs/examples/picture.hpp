// Draws a world as SVG, through Cairn's debug drawing.
#pragma once

#include <iomanip>
#include <ostream>
#include <sstream>
#include <string_view>

#include <cairn/cairn.hpp>

// A column of captioned panels, each showing the world from x = -20 to 28 and from y = -1 to 14.
class Picture : cairn::Canvas {
public:
    void add_panel(const cairn::World& world, std::string_view caption) {
        svg_ << "<svg y='" << panel_height * panels_++ << "' width='" << panel_width << "' height='" << panel_height
             << "' viewBox='-20 -14 48 15'>\n<g transform='scale(1 -1)' stroke='#1b1f27' stroke-width='0.05'>\n";
        world.draw(*this, {.view = cairn::Bounds{{-20, -1}, {28, 14}}});
        svg_ << "</g>\n<text x='-19' y='-12.5' font-size='0.9' font-family='sans-serif' fill='#dde3ec'>" << caption
             << "</text>\n</svg>\n";
    }

    void write(std::ostream& out) const {
        out << "<svg xmlns='http://www.w3.org/2000/svg' width='" << panel_width << "' height='"
            << panel_height * panels_ << "'>\n<rect width='100%' height='100%' fill='#1b1f27'/>\n"
            << svg_.str() << "</svg>\n";
    }

private:
    static constexpr int panel_width = 960;
    static constexpr int panel_height = 300;

    void polygon(std::span<const cairn::Vec2> vertices, const cairn::DrawStyle& style) override {
        svg_ << "<polygon points='";
        for (const cairn::Vec2& vertex : vertices) svg_ << vertex.x << ',' << vertex.y << ' ';
        finish("fill", style);
    }

    void circle(const cairn::Vec2& center, float radius, const cairn::DrawStyle& style) override {
        svg_ << "<circle cx='" << center.x << "' cy='" << center.y << "' r='" << radius;
        finish("fill", style);
    }

    void line(const cairn::Vec2& a, const cairn::Vec2& b, const cairn::DrawStyle& style) override {
        svg_ << "<line x1='" << a.x << "' y1='" << a.y << "' x2='" << b.x << "' y2='" << b.y;
        finish("stroke", style);
    }

    void finish(std::string_view paint, const cairn::DrawStyle& style) {
        svg_ << "' " << paint << "='#" << std::hex << std::setfill('0') << std::setw(6) << style.color << std::dec
             << "'/>\n";
    }

    std::ostringstream svg_;
    int panels_ = 0;
};
