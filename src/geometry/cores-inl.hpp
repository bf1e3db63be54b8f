// One shape in each lane.

#if defined(CAIRN_GEOMETRY_CORES_INL) == defined(HWY_TARGET_TOGGLE) // Once for each target.
#ifdef CAIRN_GEOMETRY_CORES_INL
#undef CAIRN_GEOMETRY_CORES_INL
#else
#define CAIRN_GEOMETRY_CORES_INL
#endif

#include "core/gather-inl.hpp"
#include "geometry/cores.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {

class CoreLanes {
public:
    HWY_INLINE CoreLanes(const Cores& cores, const Motions& motions, const Lanes<ShapeIndex>& shapes)
        : vertices_(cores.vertices().data()) {
        Column<float> radii;
        for (std::uint32_t lane = 0; lane < lane_count; ++lane) {
            const Core& core = cores[shapes[lane]];
            firsts_[lane] = static_cast<std::int32_t>(core.first);
            counts_[lane] = static_cast<std::int32_t>(core.count);
            radii[lane] = core.radius;
            bodies_[lane] = core.body;
            most_vertices_ = std::max(most_vertices_, core.count);
        }
        radius_ = load(radii);
        local_center_ = gather(motions.frames, bodies_).xy();
    }

    [[nodiscard]] HWY_INLINE const Lanes<BodyIndex>& bodies() const { return bodies_; }
    [[nodiscard]] HWY_INLINE std::uint32_t most_vertices() const { return most_vertices_; }
    [[nodiscard]] HWY_INLINE Floats radius() const { return radius_; }
    [[nodiscard]] HWY_INLINE Mask is_circle() const {
        return hn::RebindMask(FloatTag(), hn::Load(IntTag(), counts_.data()) == hn::Set(IntTag(), 1));
    }

    // A vertex, from the centre of mass, and its edge's normal. A shape with too few gives its first vertex again.
    [[nodiscard]] HWY_INLINE Quad vertex(std::uint32_t number) const {
        const IntTag tag;
        const auto wanted = hn::Set(tag, static_cast<std::int32_t>(number));
        const auto offset = hn::IfThenElseZero(wanted < hn::Load(tag, counts_.data()), wanted);
        Column<std::int32_t> indices;
        hn::Store(hn::Load(tag, firsts_.data()) + offset, tag, indices.data());
        const Quad record = load_records(Vertices{vertices_, indices.data()});
        return {record.x - local_center_.x, record.y - local_center_.y, record.z, record.w};
    }

private:
    using IntTag = hn::RebindToSigned<FloatTag>;

    struct Vertices {
        const Vertex* pool;
        const std::int32_t* indices;
        [[nodiscard]] HWY_INLINE const Vertex* at(std::size_t lane) const { return pool + indices[lane]; }
    };

    Column<std::int32_t> firsts_;
    Column<std::int32_t> counts_;
    Floats radius_;
    Vecs local_center_;
    Lanes<BodyIndex> bodies_;
    const Vertex* vertices_;
    std::uint32_t most_vertices_ = 0;
};

} // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
