// World: the shapes at a point, in a box, or under a geometry.
#include <array>
#include <numeric>

#include <cairn/world.hpp>

#include "broadphase/tree_search.hpp"
#include "geometry/extent.hpp"
#include "geometry/separation.hpp"
#include "query/shapes.hpp"

namespace cairn {

using namespace detail;

namespace {

// Sorts distinct indices, without the branches that a general sort would mispredict.
// The generations are its scratch, and are left for the caller to fill in.
void sort_by_index(std::span<ShapeId> ids, std::uint32_t index_limit) {

    if (ids.size() < 2) return;
    if (ids.size() <= block_width) {
        // Each one's place is the number of lower ones, which a compiler counts in lanes.
        std::array<std::uint32_t, block_width> keys{};
        std::array<std::uint32_t, block_width> places{};
        for (std::size_t i = 0; i < ids.size(); ++i) keys[i] = ids[i].index;
        for (const ShapeId& id : ids) {
            for (std::size_t i = 0; i < block_width; ++i) places[i] += static_cast<std::uint32_t>(id.index < keys[i]);
        }
        for (std::size_t i = 0; i < ids.size(); ++i) ids[places[i]].index = keys[i];
        return;
    }
    constexpr std::uint32_t digits = 128;
    for (std::uint32_t shift = 0; shift < 32 && index_limit >> shift != 0; shift += 7) {
        std::array<std::uint32_t, digits> starts{};
        for (const ShapeId& id : ids) ++starts[(id.index >> shift) % digits];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (const ShapeId& id : ids) ids[starts[(id.index >> shift) % digits]++].generation = id.index;
        for (ShapeId& id : ids) id.index = id.generation;
    }
}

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
        sort_by_index(found_, engine_.state.shape_slots.extent());
        for (ShapeId& id : found_) id = engine_.state.id_of(index_at<ShapeIndex>(id.index));
    }

private:
    void visit(std::span<const ShapeIndex> within, std::span<const ShapeIndex> crossing) override {
        const State& state = engine_.state;
        std::array<std::uint32_t, 2 * most_shapes_per_visit> kept;
        std::size_t count = 0;
        const auto take = [&](ShapeIndex shape, bool certain) {
            if (!passes(filter_, state, shape)) return;
            kept[count] = raw(shape);
            count += static_cast<std::size_t>(certain || test_(figure_of(state, shape)));
        };
        for (const ShapeIndex shape : crossing) prefetch_shape(state, shape);
        for (const ShapeIndex shape : within) take(shape, region_ == Region::WholeBox);
        for (const ShapeIndex shape : crossing) take(shape, false);
        for (const std::uint32_t index : std::span(kept).first(count)) found_.emplace_back().index = index;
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
