// Compares a pair of shapes in each lane. All are rounded convex cores, so one routine serves every pair of types.

#if defined(CAIRN_CONTACT_MANIFOLD_INL) == defined(HWY_TARGET_TOGGLE) // Once for each target.
#ifdef CAIRN_CONTACT_MANIFOLD_INL
#undef CAIRN_CONTACT_MANIFOLD_INL
#else
#define CAIRN_CONTACT_MANIFOLD_INL
#endif

#include "body/cores-inl.hpp"
#include "contact/contacts-inl.hpp"
#include "contact/placed_vertex.hpp"
#include "tuning.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {

inline constexpr float far_away = Gaps::absent;

// A core in place. Its last vertex repeats its first. `Count`, unless 0, is known to be its number of vertices.
template <std::uint32_t Count>
class PlacedCore {
public:
    HWY_INLINE PlacedCore(const CoreLanes& core, const Vecs& center, const Vecs& turn, PlacedVertex* room)
        : vertices_(room), count_(core.most_vertices()), center_(center), radius_(core.radius()),
          is_circle_(core.is_circle()), counts_(core.counts()), reach_squared_(zero()) {
        for (std::uint32_t i = 0; i < count(); ++i) {
            const Wide<Vertex> local = core.vertex(i);
            const Vecs point = center + rotate(turn, local.point);
            const Vecs normal = rotate(turn, local.normal);
            store(point.x, room[i].x);
            store(point.y, room[i].y);
            store(normal.x, room[i].normal_x);
            store(normal.y, room[i].normal_y);
            store(splat(far_away), room[i].clearance);
            reach_squared_ = max(reach_squared_, dot(local.point, local.point));
        }
        store(load(room[0].x), room[count()].x);
        store(load(room[0].y), room[count()].y);
    }

    [[nodiscard]] HWY_INLINE std::uint32_t count() const { return Count > 0 ? Count : count_; }
    [[nodiscard]] HWY_INLINE Ints counts() const { return counts_; }
    [[nodiscard]] HWY_INLINE const PlacedVertex* vertices() const { return vertices_; }
    [[nodiscard]] HWY_INLINE Vecs center() const { return center_; }
    [[nodiscard]] HWY_INLINE Floats radius() const { return radius_; }
    [[nodiscard]] HWY_INLINE Mask is_circle() const { return is_circle_; }
    [[nodiscard]] HWY_INLINE Floats reach() const { return hn::Sqrt(reach_squared_); }
    [[nodiscard]] HWY_INLINE Column<float>& clearance(std::uint32_t i) const { return vertices_[i].clearance; }
    [[nodiscard]] HWY_INLINE Vecs point(std::uint32_t i) const { return {load(vertices_[i].x), load(vertices_[i].y)}; }
    [[nodiscard]] HWY_INLINE Vecs normal(std::uint32_t i) const {
        return {load(vertices_[i].normal_x), load(vertices_[i].normal_y)};
    }

    // The greatest of direction . (vertex - from).
    [[nodiscard]] HWY_INLINE Floats extent(const Vecs& direction, const Vecs& from) const {
        Floats most = splat(-far_away);
        for (std::uint32_t i = 0; i < count(); ++i) most = max(dot(direction, point(i) - from), most);
        return most;
    }

private:
    PlacedVertex* vertices_;
    std::uint32_t count_;
    Vecs center_;
    Floats radius_;
    Mask is_circle_;
    Ints counts_;
    Floats reach_squared_;
};

// A direction from A to B, and how far apart the cores are along it.
struct Separation {
    Vecs normal;
    Floats distance;
};

template <class Placed>
HWY_INLINE Separation clearest_face(const Placed& core, std::uint32_t count) {
    Separation best{{zero(), splat(1)}, splat(-far_away)};
    for (std::uint32_t i = 0; i < count; ++i) {
        const Floats clearance = load(core.clearance(i));
        const Mask better = hn::AndNot(core.is_circle(), clearance > best.distance);
        best = {select(better, core.normal(i), best.normal), select(better, clearance, best.distance)};
    }
    return best;
}

struct Faces {
    Separation of_a;
    Separation of_b;
};

// Tries each of so many vertices against each face.
template <class Placed>
HWY_INLINE Faces clearest_faces(const Placed& a, std::uint32_t count_a, const Placed& b, std::uint32_t count_b) {
    for (std::uint32_t i = 0; i < count_a; ++i) {
        const Vecs point = a.point(i);
        const Vecs normal = a.normal(i);
        Floats clearance = splat(far_away);
        for (std::uint32_t j = 0; j < count_b; ++j) {
            const Vecs to_a = point - b.point(j);
            clearance = min(negate(dot(normal, to_a)), clearance);
            store(min(dot(b.normal(j), to_a), load(b.clearance(j))), b.clearance(j));
        }
        store(clearance, a.clearance(i));
    }
    return {clearest_face(a, count_a), clearest_face(b, count_b)};
}

// Replaces some lanes' results with those of the calipers.
template <class Placed>
HWY_INLINE void use_calipers(const Placed& own, const Placed& other, std::uint32_t lanes, Separation& best) {
    Column<std::int32_t> own_counts;
    Column<std::int32_t> other_counts;
    hn::Store(own.counts(), IntTag(), own_counts.data());
    hn::Store(other.counts(), IntTag(), other_counts.data());
    PlacedVertex found;
    store(best.normal.x, found.normal_x);
    store(best.normal.y, found.normal_y);
    store(best.distance, found.clearance);
    for_each_bit(lanes, [&](std::uint32_t lane) {
        find_clearest_face({own.vertices(), static_cast<std::size_t>(own_counts[lane])},
                           {other.vertices(), static_cast<std::size_t>(other_counts[lane])}, lane, found);
    });
    best = {{load(found.normal_x), load(found.normal_y)}, load(found.clearance)};
}

// Each lane's method depends on its own shapes alone.
template <class Placed>
HWY_NOINLINE Faces clearest_of_many_faces(const Placed& a, const Placed& b) {
    const auto large = hn::Gt(a.counts() + b.counts(), hn::Set(IntTag(), tuning::most_vertices_to_pair));
    const auto most_of_the_rest = [&](const Placed& core) HWY_ATTR {
        return static_cast<std::uint32_t>(
            hn::GetLane(hn::MaxOfLanes(IntTag(), hn::IfThenZeroElse(large, core.counts()))));
    };
    Faces faces = clearest_faces(a, most_of_the_rest(a), b, most_of_the_rest(b));
    use_calipers(a, b, bits_of(hn::RebindMask(FloatTag(), large)), faces.of_a);
    use_calipers(b, a, bits_of(hn::RebindMask(FloatTag(), large)), faces.of_b);
    return faces;
}

// The separating axis test, over the faces of both. A's face wins a near tie, so that the choice does not flicker.
template <class Placed>
HWY_INLINE Separation separate_by_faces(const Placed& a, const Placed& b, Floats tie) {
    const auto [of_a, of_b] = a.count() + b.count() > tuning::most_vertices_to_pair
                                  ? clearest_of_many_faces(a, b)
                                  : clearest_faces(a, a.count(), b, b.count());
    const Mask take_b = of_b.distance > of_a.distance + tie;
    return {select(take_b, -of_b.normal, of_a.normal), select(take_b, of_b.distance, of_a.distance)};
}

struct Edge {
    Vecs start;
    Vecs end;
    Floats number;
};

// The edge that faces most nearly along `direction`, with the neighbours that are in line with it.
// Normals are compared by their difference, as the cosine of a small angle rounds to 1.
template <class Placed>
HWY_INLINE Edge facing_edge(const Placed& core, const Vecs& direction) {
    Edge edge{core.point(0), core.point(1), zero()};
    Floats best = splat(far_away);
    Floats flat_count = zero();
    for (std::uint32_t i = 0; i < core.count(); ++i) {
        const Vecs difference = core.normal(i) - direction;
        const Floats off = dot(difference, difference);
        const Mask better = off < best;
        best = select(better, off, best);
        edge = {select(better, core.point(i), edge.start), select(better, core.point(i + 1), edge.end),
                select(better, splat(static_cast<float>(i)), edge.number)};
        flat_count = flat_count + or_zero(off < splat(tuning::flat_angle * tuning::flat_angle), splat(1));
    }
    if (!any_lane(flat_count > splat(1))) return edge;
    for (std::uint32_t i = 0; i < core.count(); ++i) {
        const Vecs difference = core.normal(i) - direction;
        const Mask flat =
            all_of(flat_count > splat(1), dot(difference, difference) < splat(tuning::flat_angle * tuning::flat_angle));
        edge.start =
            select(all_of(flat, cross(direction, core.point(i) - edge.start) < zero()), core.point(i), edge.start);
        edge.end =
            select(all_of(flat, cross(direction, core.point(i + 1) - edge.end) > zero()), core.point(i + 1), edge.end);
    }
    return edge;
}

// A point on each core.
struct PointPair {
    Vecs a;
    Vecs b;
};

HWY_INLINE PointPair select(Mask condition, const PointPair& yes, const PointPair& no) {
    return {select(condition, yes.a, no.a), select(condition, yes.b, no.b)};
}

HWY_INLINE PointPair nearer(const PointPair& one, const PointPair& other) {
    return select(dot(other.b - other.a, other.b - other.a) < dot(one.b - one.a, one.b - one.a), other, one);
}

// The point that lies `distance` along the tangent from `from`, on the way to `to`, which is `span` along.
HWY_INLINE Vecs clip(const Vecs& from, const Vecs& to, Floats distance, Floats span) {
    return from + (to - from) * or_zero(span > zero(), min(distance / span, splat(1)));
}

struct ManifoldLanes {
    Vecs normal;
    Floats distance; // Between the shapes; negative in an overlap.
    Floats tangent_lever_a;
    Floats tangent_lever_b;
    Wide<Levers> levers;
    Floats first_gap;
    Floats second_gap;
    Floats feature;
};

// Two circles meet on the line between their centres. The general routine gives the same bits, in five times the time.
template <class Placed>
HWY_INLINE ManifoldLanes make_circles_manifold(const Placed& a, const Placed& b) {
    const Vecs between = b.point(0) - a.point(0);
    const Floats length = hn::Sqrt(dot(between, between));
    const Vecs normal = select(length > splat(1e-18F), between * (splat(1) / length), {zero(), splat(1)});
    const Floats gap = dot(normal, between) - (a.radius() + b.radius());
    const Vecs arm_a = a.point(0) - a.center();
    const Vecs arm_b = b.point(0) - b.center();
    return {normal,
            gap,
            dot(arm_a, normal) + a.radius(),
            dot(arm_b, normal) - b.radius(),
            {cross(arm_a, normal), cross(arm_b, normal), cross(arm_a, normal), cross(arm_b, normal)},
            gap,
            splat(Gaps::absent),
            splat(0.5F)};
}

// `given_normal`, where there is one, stands in for the best.
template <class Placed>
HWY_INLINE ManifoldLanes make_manifold(const Placed& a, const Placed& b, Floats touch, const Vecs* given_normal) {
    if (a.count() + b.count() == 2 && given_normal == nullptr) return make_circles_manifold(a, b);
    const Floats tie = touch * splat(tuning::face_tie);
    const Separation face =
        given_normal != nullptr ? Separation{*given_normal, splat(far_away)} : separate_by_faces(a, b, tie);
    const Edge edge_a = facing_edge(a, face.normal);
    const Edge edge_b = facing_edge(b, -face.normal);

    // Where two corners are nearest, the line between them separates better than any face.
    const PointPair corners = nearer(nearer({edge_a.start, edge_b.end}, {edge_a.end, edge_b.start}),
                                     nearer({edge_a.start, edge_b.start}, {edge_a.end, edge_b.end}));
    const Vecs between = corners.b - corners.a;
    const Floats length = hn::Sqrt(dot(between, between));
    const Vecs line = select(length > splat(1e-18F), between * (splat(1) / length), face.normal);
    const Floats along_line = negate(a.extent(line, corners.a) + b.extent(-line, corners.a));
    // Far apart, as rounded cores are, a slight gain in distance is a long way sideways, so that is measured too.
    const Mask aside = all_of(abs(cross(face.normal, between)) > touch,
                              along_line > max(length, face.distance) - tie * splat(tuning::corner_tie));

    // Otherwise each edge is clipped to the other. A's runs along the tangent, and B's against it.
    const Floats a_low = cross(face.normal, edge_a.start);
    const Floats a_high = cross(face.normal, edge_a.end);
    const Floats b_low = cross(face.normal, edge_b.end);
    const Floats b_high = cross(face.normal, edge_b.start);
    const Floats low = max(a_low, b_low);
    const Floats high = min(a_high, b_high);
    const PointPair at_low{clip(edge_a.start, edge_a.end, low - a_low, a_high - a_low),
                           clip(edge_b.end, edge_b.start, low - b_low, b_high - b_low)};
    const PointPair at_high{clip(edge_a.end, edge_a.start, a_high - high, a_high - a_low),
                            clip(edge_b.start, edge_b.end, b_high - high, b_high - b_low)};

    const Floats low_gap = dot(face.normal, at_low.b - at_low.a);
    const Floats high_gap = dot(face.normal, at_high.b - at_high.a);
    const Mask high_is_deeper = high_gap < low_gap;

    // Clipping a steep edge can also cut the nearest corner off.
    const Mask cut_off = all_of(along_line > face.distance, min(low_gap, high_gap) > along_line + tie);
    const Mask at_corners =
        any_of(any_of(aside, cut_off),
               along_line > face.distance + hn::IfThenZeroElse(any_of(a.is_circle(), b.is_circle()), tie));
    const PointPair deepest = select(at_corners, corners, select(high_is_deeper, at_high, at_low));
    const Mask single = any_of(at_corners, high - low < tie);
    const PointPair first = select(single, deepest, at_low);
    const PointPair second = select(single, deepest, at_high);
    const Vecs normal = select(at_corners, line, face.normal);
    const Floats radii = a.radius() + b.radius();
    return {normal,
            select(at_corners, along_line, face.distance) - radii,
            dot(deepest.a - a.center(), normal) + a.radius(),
            dot(deepest.b - b.center(), normal) - b.radius(),
            {cross(first.a - a.center(), normal), cross(first.b - b.center(), normal),
             cross(second.a - a.center(), normal), cross(second.b - b.center(), normal)},
            dot(normal, first.b - first.a) - radii,
            select(single, splat(Gaps::absent), dot(normal, second.b - second.a) - radii),
            edge_a.number * splat(2048) + edge_b.number + or_zero(single, splat(0.5F))};
}

} // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
