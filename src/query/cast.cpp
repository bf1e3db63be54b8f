// World: rays, and geometry that is moved along a line.
#include <algorithm>

#include <cairn/world.hpp>

#include "broadphase/tree_search.hpp"
#include "geometry/cast.hpp"
#include "geometry/extent.hpp"
#include "geometry/separation.hpp"
#include "query/shapes.hpp"

namespace cairn {

using namespace detail;

namespace {

// A normal whose cosine with a one-way shape's is below this belongs to a side, whatever the rounding.
constexpr double least_solid_cosine = 1e-3;

bool comes_earlier(const CastHit& a, const CastHit& b) {
    return a.fraction < b.fraction || (a.fraction == b.fraction && a.shape.index < b.shape.index);
}

class CastSearch final : PathVisitor {
public:
    CastSearch(const Call& call, const Engine& engine, const Figure& figure, const Vec2& translation,
               const QueryFilter& filter)
        : engine_(engine), figure_(figure), translation_(checked_point(call, "translation", translation)),
          filter_(filter) {}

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
        for_each_tree(engine_.state, [&](const Tree& tree, float margin) {
            search_path(engine_.simd, tree, box, translation_, margin, *this);
        });
    }

    [[nodiscard]] std::optional<FigureEntry> entry_into(ShapeIndex shape) const {
        const Figure target = figure_of(engine_.state, shape);
        const std::optional<FigureEntry> entry = entry_along(figure_, wide_translation_, target);
        if (!entry) return std::nullopt;

        const ShapeRecord& record = engine_.state.shapes[shape];
        if (record.is_one_way() && !filter_.two_sided) {
            const WideVec solid = rotate(target.turn, widen(record.one_way));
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
        const State& state = engine_.state;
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

    const Engine& engine_;
    const Figure& figure_;
    Vec translation_;
    WideVec wide_translation_ = widen(translation_);
    const QueryFilter& filter_;
    CastHit* first_ = nullptr;
    std::vector<CastHit>* all_ = nullptr;
};

} // namespace

bool World::read_ray_hit(const Vec2& origin, const Vec2& translation, const QueryFilter& filter, CastHit& hit) const {
    const Call call("World::cast_ray");
    const Figure start = figure_of(checked_point(call, "origin", origin));
    return CastSearch(call, engine(call), start, translation, filter).find_first(hit);
}

bool World::cast_ray_any(const Vec2& origin, const Vec2& translation, const QueryFilter& filter) const {
    const Call call("World::cast_ray_any");
    const Figure start = figure_of(checked_point(call, "origin", origin));
    return CastSearch(call, engine(call), start, translation, filter).find_any();
}

void World::cast_ray_all(const Vec2& origin, const Vec2& translation, std::vector<CastHit>& hits,
                         const QueryFilter& filter) const {
    const Call call("World::cast_ray_all");
    const Figure start = figure_of(checked_point(call, "origin", origin));
    CastSearch(call, engine(call), start, translation, filter).find_all(hits);
}

bool World::read_shape_hit(const Geometry& geometry, const Vec2& position, float angle, const Vec2& translation,
                           const QueryFilter& filter, CastHit& hit) const {
    const Call call("World::cast_shape");
    const Probe probe(call, geometry, position, angle);
    return CastSearch(call, engine(call), probe.figure(), translation, filter).find_first(hit);
}

void World::cast_shape_all(const Geometry& geometry, const Vec2& position, float angle, const Vec2& translation,
                           std::vector<CastHit>& hits, const QueryFilter& filter) const {
    const Call call("World::cast_shape_all");
    const Probe probe(call, geometry, position, angle);
    CastSearch(call, engine(call), probe.figure(), translation, filter).find_all(hits);
}

std::vector<CastHit> World::cast_ray_all(const Vec2& origin, const Vec2& translation, const QueryFilter& filter) const {
    std::vector<CastHit> hits;
    cast_ray_all(origin, translation, hits, filter);
    return hits;
}

std::vector<CastHit> World::cast_shape_all(const Geometry& geometry, const Vec2& position, float angle,
                                           const Vec2& translation, const QueryFilter& filter) const {
    std::vector<CastHit> hits;
    cast_shape_all(geometry, position, angle, translation, hits, filter);
    return hits;
}

} // namespace cairn
