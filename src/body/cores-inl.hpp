// One shape in each lane.

#if defined(CAIRN_BODY_CORES_INL) == defined(HWY_TARGET_TOGGLE) // Once for each target.
#ifdef CAIRN_BODY_CORES_INL
#undef CAIRN_BODY_CORES_INL
#else
#define CAIRN_BODY_CORES_INL
#endif

#include "body/cores.hpp"
#include "body/motion-inl.hpp"
#include "geometry/aabb.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {

template <>
struct Wide<Core> {
    Floats first;
    Floats count;
    Floats radius;
    Floats body;
};

template <>
struct Wide<Vertex> {
    Vecs point;
    Vecs normal;
};

template <>
struct Wide<Aabb> {
    Vecs lower;
    Vecs upper;
};

HWY_INLINE Mask overlap(const Wide<Aabb>& a, const Wide<Aabb>& b) {
    return all_of(a.lower.x <= b.upper.x, b.lower.x <= a.upper.x, a.lower.y <= b.upper.y, b.lower.y <= a.upper.y);
}

class CoreLanes {
public:
    HWY_INLINE CoreLanes(const Cores& cores, const Motions& motions, const Lanes<ShapeIndex>& shapes)
        : core_(gather(cores.table(), shapes)), bodies_(as_ints(core_.body)),
          local_center_(gather(motions.frames, bodies_).local_center), vertices_(cores.vertices()),
          most_vertices_(static_cast<std::uint32_t>(hn::GetLane(hn::MaxOfLanes(IntTag(), counts())))) {}

    [[nodiscard]] HWY_INLINE const Lanes<BodyIndex>& bodies() const { return bodies_; }
    [[nodiscard]] HWY_INLINE std::uint32_t most_vertices() const { return most_vertices_; }
    [[nodiscard]] HWY_INLINE Ints counts() const { return as_ints(core_.count); }
    [[nodiscard]] HWY_INLINE Floats radius() const { return core_.radius; }
    [[nodiscard]] HWY_INLINE Mask is_circle() const {
        return hn::RebindMask(FloatTag(), counts() == hn::Set(IntTag(), 1));
    }

    // A vertex, from the centre of mass, and its edge's normal. A shape with too few gives its first vertex again.
    [[nodiscard]] HWY_INLINE Wide<Vertex> vertex(std::uint32_t number) const {
        const Ints wanted = hn::Set(IntTag(), static_cast<std::int32_t>(number));
        const Wide<Vertex> record =
            gather(vertices_, Lanes<VertexIndex>(as_ints(core_.first) + hn::IfThenElseZero(wanted < counts(), wanted)));
        return {record.point - local_center_, record.normal};
    }

private:
    Wide<Core> core_;
    Lanes<BodyIndex> bodies_;
    Vecs local_center_;
    const Table<VertexIndex, Vertex>& vertices_;
    std::uint32_t most_vertices_;
};

} // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
