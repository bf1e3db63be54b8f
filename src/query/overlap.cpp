#include "query/overlap.hpp"

#include <array>

#include "broadphase/tree_search.hpp"
#include "core/radix_sort.hpp"
#include "geometry/separation.hpp"
#include "query/shapes.hpp"

namespace cairn::detail {
namespace {

// Whether the region that is searched is all of its bounds, so that a shape within those needs no test.
enum class Region : std::uint8_t { WholeBox, PartOfBox };

template <class Test>
class OverlapSearch final : BoxVisitor {
public:
    OverlapSearch(const Query& query, Region region, Test test, std::vector<ShapeId>& found)
        : query_(query), region_(region), test_(test), found_(found) {}

    void run(const Aabb& bounds) {
        found_.clear();
        for_each_tree(query_.state, [&](const Tree& tree, float margin) {
            search_box(query_.simd, tree, tree.root(), bounds, margin, *this);
        });
        skips_proxies_ = true;
        region_ = Region::PartOfBox;
        for_each_compound(query_.state, bounds, [&](Tree::NodeIndex root, const Placement& placement, const Aabb& own) {
            search_box(query_.simd, query_.state.compound_trees.tree(), root, placement.to_local(bounds.within(own)), 0,
                       *this);
        });

        // A query has no scratch, so it packs the indices into half of the list, and sorts them with the other half.
        const std::size_t count = found_.size();
        const std::span words(reinterpret_cast<std::uint32_t*>(found_.data()), 2 * count);
        for (std::size_t i = 0; i < count; ++i) words[i] = found_[i].index;
        radix_sort(words.first(count), words.last(count), [](std::uint32_t index) { return index; });
        for (std::size_t i = count; i-- > 0;) found_[i] = query_.state.id_of(index_at<ShapeIndex>(words[i]));
    }

private:
    void visit(std::span<const ShapeIndex> within, std::span<const ShapeIndex> crossing) override {
        const State& state = query_.state;
        std::array<std::uint32_t, 2 * most_shapes_per_visit> kept;
        std::size_t count = 0;
        const auto take = [&](ShapeIndex shape, bool certain) {
            if ((skips_proxies_ && state.has_proxy(shape)) || !passes(query_.filter, state, shape)) return;
            kept[count] = raw(shape);
            count += static_cast<std::size_t>(certain || test_(figure_of(state, shape)));
        };
        for (const ShapeIndex shape : crossing) prefetch_shape(state, shape);
        for (const ShapeIndex shape : within) take(shape, region_ == Region::WholeBox);
        for (const ShapeIndex shape : crossing) take(shape, false);
        for (const std::uint32_t index : std::span(kept).first(count)) found_.emplace_back().index = index;
    }

    const Query& query_;
    Region region_;
    bool skips_proxies_ = false;
    Test test_;
    std::vector<ShapeId>& found_;
};

} // namespace

void find_in_box(const Query& query, const Aabb& box, std::vector<ShapeId>& found) {
    const auto test = [&](const Figure& figure) { return figure_overlaps_box(figure, box.lower, box.upper); };
    OverlapSearch(query, Region::WholeBox, test, found).run(box);
}

void find_under(const Query& query, const Figure& probe, std::vector<ShapeId>& found) {
    const auto test = [&](const Figure& figure) { return figures_overlap(probe, figure); };
    OverlapSearch(query, Region::PartOfBox, test, found).run(narrow(bounds_of(probe)));
}

} // namespace cairn::detail
