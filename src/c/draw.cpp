// Debug drawing.
#include <vector>

#include "c/marshal/sized.hpp"

using namespace cairn;
using namespace cairn::capi;

namespace {

class CanvasAdapter final : public Canvas {
public:
    explicit CanvasAdapter(const cairn_canvas& table) : table_(table) {}

    void polygon(std::span<const Vec2> vertices, const DrawStyle& style) override {
        if (table_.polygon == nullptr) return;
        corners_.resize(vertices.size());
        for (std::size_t i = 0; i < vertices.size(); ++i) corners_[i] = to_c(vertices[i]);
        const cairn_draw_style look = to_c(style);
        table_.polygon(table_.context, corners_.data(), corners_.size(), &look);
    }

    void circle(const Vec2& center, float radius, const DrawStyle& style) override {
        if (table_.circle == nullptr) return;
        const cairn_vec2 middle = to_c(center);
        const cairn_draw_style look = to_c(style);
        table_.circle(table_.context, &middle, radius, &look);
    }

    void line(const Vec2& a, const Vec2& b, const DrawStyle& style) override {
        if (table_.line == nullptr) return;
        const cairn_vec2 start = to_c(a);
        const cairn_vec2 end = to_c(b);
        const cairn_draw_style look = to_c(style);
        table_.line(table_.context, &start, &end, &look);
    }

private:
    cairn_canvas table_;
    std::vector<cairn_vec2> corners_;
};

} // namespace

cairn_status cairn_world_draw(const cairn_world* world, const cairn_canvas* canvas, const cairn_draw_options* options) {
    return guard(__func__, [&](Entry& call) {
        CanvasAdapter adapter(read_plain(call, "canvas", canvas));
        call.read(world).draw(adapter, read_or_default<DrawOptions>(call, "options", options));
    });
}
