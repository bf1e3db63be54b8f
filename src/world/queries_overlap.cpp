// World: the shapes at a point, in a box, or under a geometry.
#include <algorithm>

#include <cairn/world.hpp>

#include "broadphase/tree_search.hpp"
#include "geometry/extent.hpp"
#include "geometry/separation.hpp"
#include "world/queries.hpp"

namespace cairn {

using namespace detail;

namespace {

// Whether the region that is searched is all of its bounds, so that a shape within those needs no test.
enum class Region : std::uint8_t { WholeBox, PartOfBox };

template <class Test>
class OverlapSearch final : BoxVisitor {
public:
    OverlapSearch(const Engine& engine, const QueryFilter& filter, Region region, Test test,
                  std::vector<ShapeId>& found)
        : engine_(engine), filter_(filter), region_(region), test_(test), found_(found) {}

    void run(const Aabb& bounds) {
        found_.clear();
        for_each_tree(engine_.state,
                      [&](const Tree& tree, float margin) { search_box(engine_.simd, tree, bounds, margin, *this); });
        std::ranges::sort(found_, [](ShapeId a, ShapeId b) { return a.index < b.index; });
    }

private:
    void visit(std::span<const ShapeIndex> within, std::span<const ShapeIndex> crossing) override {
        take(within, region_ == Region::WholeBox);
        take(crossing, false);
    }

    void take(std::span<const ShapeIndex> shapes, bool certain) {
        const State& state = engine_.state;
        for (const ShapeIndex shape : shapes) {
            if (passes(filter_, state, shape) && (certain || test_(figure_of(state, shape))))
                found_.push_back(state.id_of(shape));
        }
    }

    const Engine& engine_;
    const QueryFilter& filter_;
    Region region_;
    Test test_;
    std::vector<ShapeId>& found_;
};

void find_in_box(const Engine& engine, const Aabb& box, const QueryFilter& filter, std::vector<ShapeId>& found) {
    const auto test = [&](const Figure& figure) { return figure_overlaps_box(figure, box.lower, box.upper); };
    OverlapSearch(engine, filter, Region::WholeBox, test, found).run(box);
}

} // namespace

void World::overlap_point(const Vec2& point, std::vector<ShapeId>& found, const QueryFilter& filter) const {
    const Call call("World::overlap_point");
    const Vec at = checked_point(call, "point", point);
    find_in_box(engine(call), {at, at}, filter, found);
}

void World::overlap_box(const Vec2& lower, const Vec2& upper, std::vector<ShapeId>& found,
                        const QueryFilter& filter) const {
    const Call call("World::overlap_box");
    const Aabb box{checked_point(call, "lower", lower), checked_point(call, "upper", upper)};
    call.require(box.lower.x <= box.upper.x && box.lower.y <= box.upper.y, "upper", "at least lower", box.upper);
    find_in_box(engine(call), box, filter, found);
}

void World::overlap_shape(const Geometry& geometry, const Vec2& position, float angle, std::vector<ShapeId>& found,
                          const QueryFilter& filter) const {
    const Call call("World::overlap_shape");
    const Probe probe(call, geometry, position, angle);
    const auto test = [&](const Figure& figure) { return figures_overlap(probe.figure(), figure); };
    OverlapSearch(engine(call), filter, Region::PartOfBox, test, found).run(narrow(bounds_of(probe.figure())));
}

std::vector<ShapeId> World::overlap_point(const Vec2& point, const QueryFilter& filter) const {
    std::vector<ShapeId> found;
    overlap_point(point, found, filter);
    return found;
}

std::vector<ShapeId> World::overlap_box(const Vec2& lower, const Vec2& upper, const QueryFilter& filter) const {
    std::vector<ShapeId> found;
    overlap_box(lower, upper, found, filter);
    return found;
}

std::vector<ShapeId> World::overlap_shape(const Geometry& geometry, const Vec2& position, float angle,
                                          const QueryFilter& filter) const {
    std::vector<ShapeId> found;
    overlap_shape(geometry, position, angle, found, filter);
    return found;
}

} // namespace cairn
