#include "query/cast.hpp"

#include <algorithm>

#include "broadphase/tree_search.hpp"
#include "geometry/cast.hpp"
#include "geometry/separation.hpp"
#include "query/shapes.hpp"

namespace cairn::detail {
namespace {

// A normal whose cosine with a one-way shape's is below this belongs to a side, whatever the rounding.
constexpr double least_solid_cosine = 1e-3;

bool comes_earlier(const CastHit& a, const CastHit& b) {
    return a.fraction < b.fraction || (a.fraction == b.fraction && a.shape.index < b.shape.index);
}

class CastSearch final : PathVisitor {
public:
    CastSearch(const Query& query, const Figure& figure, Vec translation)
        : state_(query.state), simd_(query.simd), figure_(figure), translation_(translation), filter_(query.filter) {}

    [[nodiscard]] bool find_first(CastHit& hit) {
        first_ = &hit;
        run();
        return static_cast<bool>(hit.shape);
    }

    [[nodiscard]] bool find_any() {
        run();
        return limit < 0;
    }

    void find_all(std::vector<CastHit>& hits) {
        all_ = &hits;
        hits.clear();
        run();
        std::ranges::sort(hits, [](const CastHit& a, const CastHit& b) { return comes_earlier(a, b); });
    }

private:
    void run() {
        if (translation_ == Vec{0, 0}) return;
        const Aabb box = narrow(bounds_of(figure_));
        for_each_tree(state_, [&](const Tree& tree, float margin) {
            search_path(simd_, tree, tree.root(), box, translation_, margin, *this);
        });
        skips_proxies_ = true;
        const Aabb path = box.united({box.lower + translation_, box.upper + translation_});
        const float margin = Placement::rounding * taxicab(translation_);
        for_each_compound(state_, path.grown(margin),
                          [&](Tree::NodeIndex root, const Placement& placement, const Aabb& /*bounds*/) {
                              search_path(simd_, state_.compound_trees.tree(), root, placement.to_local(box),
                                          placement.to_local(translation_), margin, *this);
                          });
    }

    [[nodiscard]] std::optional<FigureEntry> entry_into(ShapeIndex shape) const {
        const Figure target = figure_of(state_, shape);
        const std::optional<FigureEntry> entry = entry_along(figure_, wide_translation_, target);
        if (!entry) return std::nullopt;

        const ShapeRecord& record = state_.shapes[shape];
        if (record.is_one_way() && !filter_.two_sided) {
            const WideVec solid = rotate(target.rotation, widen(record.one_way));
            const bool stops = entry->fraction >= 0 && dot(entry->normal, solid) > least_solid_cosine * length(solid);
            return stops ? entry : std::nullopt;
        }
        if (entry->fraction >= 0) return entry;

        // The shape is behind the start, or holds it.
        const bool is_ray = figure_.count == 1 && figure_.radius == 0;
        if (is_ray) return std::nullopt;
        const FigureGap gap = gap_between(figure_, target);
        if (dot(gap.normal, wide_translation_) <= 0) return std::nullopt;
        return FigureEntry{0, -gap.normal, gap.on_b};
    }

    void visit(ShapeIndex shape) override {
        const State& state = state_;
        if (skips_proxies_ && state.has_proxy(shape)) return;
        prefetch_shape(state, shape);
        if (!passes(filter_, state, shape)) return;
        const std::optional<FigureEntry> entry = entry_into(shape);
        if (!entry || static_cast<float>(entry->fraction) > limit) return;

        CastHit hit{.shape = state.id_of(shape),
                    .body = state.id_of(state.cores[shape].body),
                    .fraction = std::abs(static_cast<float>(entry->fraction))};
        write_vec2(entry->on_b, hit.point);
        write_vec2(entry->normal, hit.normal);
        if (all_ != nullptr) {
            all_->push_back(hit);
        } else if (first_ == nullptr) {
            limit = -1;
        } else if (!first_->shape || comes_earlier(hit, *first_)) {
            *first_ = hit;
            limit = hit.fraction;
        }
    }

    const State& state_;
    Simd simd_;
    const Figure& figure_;
    Vec translation_;
    WideVec wide_translation_ = widen(translation_);
    const QueryFilter& filter_;
    bool skips_proxies_ = false;
    CastHit* first_ = nullptr;
    std::vector<CastHit>* all_ = nullptr;
};

} // namespace

bool cast_first(const Query& query, const Figure& figure, Vec translation, CastHit& hit) {
    return CastSearch(query, figure, translation).find_first(hit);
}

bool cast_any(const Query& query, const Figure& figure, Vec translation) {
    return CastSearch(query, figure, translation).find_any();
}

void cast_all(const Query& query, const Figure& figure, Vec translation, std::vector<CastHit>& hits) {
    CastSearch(query, figure, translation).find_all(hits);
}

} // namespace cairn::detail
