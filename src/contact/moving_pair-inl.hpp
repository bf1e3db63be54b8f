// A pair of shapes in each lane, which can be compared at any time of a step. Time runs from 0 to 1.

#if defined(CAIRN_CONTACT_MOVING_PAIR_INL) == defined(HWY_TARGET_TOGGLE) // Once for each target.
#ifdef CAIRN_CONTACT_MOVING_PAIR_INL
#undef CAIRN_CONTACT_MOVING_PAIR_INL
#else
#define CAIRN_CONTACT_MOVING_PAIR_INL
#endif

#include "contact/manifold-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {

// A pair follows the sweeps that were expected of its bodies, or the drifts that the solver gave them.
HWY_INLINE Wide<Sweep> as_path(const Wide<Sweep>& sweep) {
    return sweep;
}

HWY_INLINE Wide<Sweep> as_path(const Wide<Drift>& drift) {
    return {drift.offset, drift.angle, zero()};
}

class MovingPair {
public:
    template <class Path>
    HWY_INLINE MovingPair(const Cores& cores, const Motions& motions, const Table<BodyIndex, Path>& paths,
                          const Wide<Pairing>& pairings, PlacedVertices& room)
        : a_(cores, motions, Lanes<ShapeIndex>(as_ints(pairings.shape_a))),
          b_(cores, motions, Lanes<ShapeIndex>(as_ints(pairings.shape_b))),
          pose_a_(gather(motions.cached_poses, a_.bodies())), pose_b_(gather(motions.cached_poses, b_.bodies())),
          path_a_(as_path(gather(paths, a_.bodies()))), path_b_(as_path(gather(paths, b_.bodies()))), reach_a_(zero()),
          reach_b_(zero()) {
        grow(room, std::size_t{a_.most_vertices()} + b_.most_vertices() + 2);
        room_ = room.data();

        // Bodies on the very same spot would all part along one line. So their shapes' indices pick a direction.
        const Mask same_spot = all_of(pose_a_.center.x == pose_b_.center.x, pose_a_.center.y == pose_b_.center.y);
        if (!any_lane(same_spot)) return;
        const Floats seed =
            hn::ConvertTo(FloatTag(), (as_ints(pairings.shape_a) + hn::ShiftLeft<2>(as_ints(pairings.shape_b))) &
                                          hn::Set(IntTag(), 1023));
        const Vecs nudge =
            rotation_of(wrap_angle(seed * splat(2.4F))) * (gather(motions.mass_data, b_.bodies()).reach * splat(1e-5F));
        pose_a_.center.x = select(same_spot, nudge.x, pose_a_.center.x);
        pose_a_.center.y = select(same_spot, nudge.y, pose_a_.center.y);
        pose_b_.center.x = hn::IfThenZeroElse(same_spot, pose_b_.center.x);
        pose_b_.center.y = hn::IfThenZeroElse(same_spot, pose_b_.center.y);
    }

    [[nodiscard]] HWY_INLINE const CoreLanes& a() const { return a_; }
    [[nodiscard]] HWY_INLINE const CoreLanes& b() const { return b_; }
    [[nodiscard]] HWY_INLINE const Wide<Sweep>& path_a() const { return path_a_; }
    [[nodiscard]] HWY_INLINE const Wide<Sweep>& path_b() const { return path_b_; }

    HWY_INLINE void follow(const Wide<Sweep>& path_a, const Wide<Sweep>& path_b) {
        path_a_ = path_a;
        path_b_ = path_b;
    }

    // In these lanes, time 0 becomes the end of the present paths.
    HWY_INLINE void go_to_end(Mask bent) {
        pose_a_.center = select(bent, pose_a_.center - travel(), pose_a_.center);
        pose_a_.rotation =
            select(bent, rotate(rotation_of(wrap_angle(path_a_.angle)), pose_a_.rotation), pose_a_.rotation);
        pose_b_.rotation =
            select(bent, rotate(rotation_of(wrap_angle(path_b_.angle)), pose_b_.rotation), pose_b_.rotation);
    }

    // Of B's centre, seen from A's.
    [[nodiscard]] HWY_INLINE Vecs travel() const { return path_b_.travel - path_a_.travel; }

    // Works about B's centre, so that the distance from the world's origin costs no precision.
    [[nodiscard]] HWY_NOINLINE ManifoldLanes manifold_at(Floats time, Floats touch,
                                                         const Vecs* given_normal = nullptr) {
        Vecs turn_a = pose_a_.rotation;
        Vecs turn_b = pose_b_.rotation;
        if (const Mask later = time > zero(); any_lane(later)) {
            turn_a = select(later, rotate(rotation_of(wrap_angle(path_a_.angle * time)), turn_a), turn_a);
            turn_b = select(later, rotate(rotation_of(wrap_angle(path_b_.angle * time)), turn_b), turn_b);
        }
        const Vecs center_a = pose_a_.center - pose_b_.center - travel() * time;
        if (a_.most_vertices() != 4 || b_.most_vertices() != 4)
            return compare<0>(center_a, turn_a, turn_b, touch, given_normal, room_);

        // Boxes are the commonest polygons. Their loops unroll, and their vertices can stay in registers.
        std::array<PlacedVertex, 10> room;
        return compare<4>(center_a, turn_a, turn_b, touch, given_normal, room.data());
    }

    // How much a gap with these levers grows in a whole step.
    [[nodiscard]] HWY_INLINE Floats rate(const Vecs& direction, Floats lever_a, Floats lever_b) const {
        return dot(direction, travel()) + (path_b_.angle * lever_b - path_a_.angle * lever_a);
    }

    // The farthest that turning moves the two cores in a whole step. Known after a first manifold.
    [[nodiscard]] HWY_INLINE Floats arc() const {
        return abs(path_a_.angle) * reach_a_ + abs(path_b_.angle) * reach_b_;
    }

    // How far time may advance before the distance could fall to `goal`. Without turning this is a Newton step on a
    // convex function, which never passes the root. With it, the manifold's points are trusted over a small angle.
    [[nodiscard]] HWY_INLINE Floats time_to(Floats goal, const ManifoldLanes& manifold) const {
        const Floats fastest = max(negate(dot(manifold.normal, travel())) + arc(), zero());
        const Floats certain = time_to_close(manifold.distance - goal, fastest);
        const Wide<Levers>& levers = manifold.levers;
        const Floats likely = min(
            time_to_close(manifold.first_gap - goal, negate(rate(manifold.normal, levers.first_a, levers.first_b))),
            time_to_close(manifold.second_gap - goal, negate(rate(manifold.normal, levers.second_a, levers.second_b))));
        const Floats spin =
            max(or_zero(reach_a_ > zero(), abs(path_a_.angle)), or_zero(reach_b_ > zero(), abs(path_b_.angle)));
        return max(certain, min(likely, time_to_close(splat(tuning::trusted_angle), spin)));
    }

private:
    template <std::uint32_t Count>
    [[nodiscard]] HWY_INLINE ManifoldLanes compare(const Vecs& center_a, const Vecs& turn_a, const Vecs& turn_b,
                                                   Floats touch, const Vecs* given_normal, PlacedVertex* room) {
        const PlacedCore<Count> a(a_, center_a, turn_a, room);
        const PlacedCore<Count> b(b_, {zero(), zero()}, turn_b, room + a.count() + 1);
        reach_a_ = a.reach();
        reach_b_ = b.reach();
        return make_manifold(a, b, touch, given_normal);
    }

    [[nodiscard]] static HWY_INLINE Floats time_to_close(Floats gap, Floats speed) {
        return select(speed > zero(), max(gap, zero()) / speed, splat(far_away));
    }

    CoreLanes a_;
    CoreLanes b_;
    Wide<CachedPose> pose_a_;
    Wide<CachedPose> pose_b_;
    Wide<Sweep> path_a_;
    Wide<Sweep> path_b_;
    Floats reach_a_;
    Floats reach_b_;
    PlacedVertex* room_;
};

} // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
