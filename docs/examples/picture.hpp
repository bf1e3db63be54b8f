// Draws a world as SVG. A game's renderer walks the bodies and their shapes in the same way.
#pragma once

#include <ostream>
#include <sstream>
#include <string_view>
#include <variant>

#include <cairn/cairn.hpp>

// A column of captioned panels, each showing the world from x = -20 to 28 and from y = -1 to 14.
class Picture {
public:
    void add_panel(const cairn::World& world, std::string_view caption) {
        svg_ << "<svg y='" << panel_height * panels_++ << "' width='" << panel_width << "' height='" << panel_height
             << "' viewBox='-20 -14 48 15'>\n<g transform='scale(1 -1)' stroke='#2b2d42' stroke-width='0.05'>\n";
        for (const cairn::BodyId body : world.bodies()) {
            for (const cairn::ShapeId shape : world[body].shapes()) draw(world[body], world[shape].geometry());
        }
        svg_ << "</g>\n<text x='-19' y='-12.5' font-size='0.9' font-family='sans-serif'>" << caption
             << "</text>\n</svg>\n";
    }

    void write(std::ostream& out) const {
        out << "<svg xmlns='http://www.w3.org/2000/svg' width='" << panel_width << "' height='"
            << panel_height * panels_ << "'>\n<rect width='100%' height='100%' fill='#f8f5ee'/>\n"
            << svg_.str() << "</svg>\n";
    }

private:
    static constexpr int panel_width = 960;
    static constexpr int panel_height = 300;

    static std::string_view color_of(const cairn::ConstBody& body) {
        if (body.type() == cairn::BodyType::Static) return "#6b705c";
        return body.awake() ? "#e9a23b" : "#9db4c0";
    }

    void draw(const cairn::ConstBody& body, const cairn::Geometry& geometry) {
        if (const auto* circle = std::get_if<cairn::Circle>(&geometry)) {
            const cairn::Vec2 center = body.world_point(circle->center);
            svg_ << "<circle cx='" << center.x << "' cy='" << center.y << "' r='" << circle->radius << "' fill='"
                 << color_of(body) << "'/>\n";
        } else if (const auto* polygon = std::get_if<cairn::Polygon>(&geometry)) {
            svg_ << "<polygon points='";
            for (const cairn::Vec2& vertex : polygon->vertices()) {
                const cairn::Vec2 corner = body.world_point(vertex);
                svg_ << corner.x << ',' << corner.y << ' ';
            }
            svg_ << "' fill='" << color_of(body) << "'/>\n";
        }
    }

    std::ostringstream svg_;
    int panels_ = 0;
};
