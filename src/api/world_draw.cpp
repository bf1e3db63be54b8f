// World: debug drawing.
#include <cairn/world.hpp>

#include "api/engine.hpp"
#include "draw/draw.hpp"
#include "geometry/extent.hpp"

namespace cairn {

using namespace detail;

namespace {

Aabb checked_view(const Call& call, const std::optional<Bounds>& view) {
    if (!view) return {{-Aabb::huge, -Aabb::huge}, {Aabb::huge, Aabb::huge}};
    const Aabb box{checked_point(call, "view.lower", view->lower), checked_point(call, "view.upper", view->upper)};
    call.require(box.lower.x <= box.upper.x && box.lower.y <= box.upper.y, "view.upper", "at least view.lower",
                 box.upper);
    return box;
}

} // namespace

void World::draw(Canvas& canvas, const DrawOptions& options) const {
    const Call call("World::draw");
    const Engine& self = engine(call);
    const Aabb view = checked_view(call, options.view);
    static_cast<void>(checked_radius(call, "mark_size", options.mark_size));
    call.not_negative("impulse_scale", options.impulse_scale);
    draw_world(self.state, self.simd, view, options, canvas);
}

} // namespace cairn
