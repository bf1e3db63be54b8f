#include "draw/joints.hpp"

#include <algorithm>

#include "world/joints/settings.hpp"
#include "world/pose.hpp"

namespace cairn::detail {
namespace {

// How far a symbol reaches beyond the points that it is drawn on, in marks.
constexpr float symbol_reach = 5;

// A box round all that is drawn of a joint. It needs no trigonometry, as every joint is asked.
Aabb rough_box(const State& state, JointIndex joint, float mark_size) {
    const JointSettings& settings = state.joints.settings[joint];
    const JointType type = state.joints.records[joint].type;
    const auto box_of_end = [&](BodyIndex body, Vec anchor) {
        const Vec arm = anchor - state.motions.frames[body].local_center;
        const Vec center = state.motions.center_of(body);
        if (state.type_of(body) != BodyType::Static || state.motions.drifts[body].angle != 0)
            return Aabb{center, center}.grown(length(arm));
        const Vec point = center + rotate(state.motions.cached_poses[body].rotation, arm);
        return Aabb{point, point};
    };
    Aabb box =
        box_of_end(settings.bodies.a, settings.anchors.a).united(box_of_end(settings.bodies.b, settings.anchors.b));
    if (type == JointType::Pulley) {
        for (const Vec wheel : {settings.vectors.first, settings.vectors.second}) box = box.united({wheel, wheel});
    }
    if ((type == JointType::Prismatic || type == JointType::Wheel) && settings.drive.upper < unbounded)
        box = box.grown(std::max(std::abs(settings.drive.lower), std::abs(settings.drive.upper)));
    return box.grown(symbol_reach * mark_size);
}

class JointSymbol {
public:
    JointSymbol(const State& state, JointIndex joint, Pen& pen)
        : state_(state), settings_(state.joints.settings[joint]), pen_(pen), mark_(pen.mark_size()),
          a_(world_point(state.motions, settings_.bodies.a, settings_.anchors.a)),
          b_(world_point(state.motions, settings_.bodies.b, settings_.anchors.b)),
          angle_a_(state.motions.angle_of(settings_.bodies.a) + settings_.angles.a),
          angle_b_(state.motions.angle_of(settings_.bodies.b) + settings_.angles.b), limits_(limits_of(settings_)) {}

    void draw(JointType type) {
        using Draw = void (JointSymbol::*)();
        constexpr std::array<Draw, 9> by_type{&JointSymbol::revolute, &JointSymbol::prismatic, &JointSymbol::distance,
                                              &JointSymbol::weld,     &JointSymbol::wheel,     &JointSymbol::target,
                                              &JointSymbol::motor,    &JointSymbol::pulley,    &JointSymbol::gear};
        pen_.set_role(DrawRole::Joint);
        (this->*by_type[static_cast<std::size_t>(type)])();
    }

private:
    // A pin. A sector shows its limits, and a needle its angle.
    void revolute() {
        arms();
        pen_.disc(b_, 0.6F * mark_);
        if (!limits_) return;
        pen_.line(b_, b_ + rotation_of(angle_b_) * (3 * mark_));
        pen_.set_role(DrawRole::JointDetail);
        const float range = std::min(limits_->upper - limits_->lower, 2 * pi);
        const float lower = angle_a_ + wrap_angle(limits_->lower);
        pen_.arc(a_, 2.5F * mark_, lower, lower + range);
        for (const float angle : {lower, lower + range}) pen_.line(a_, a_ + rotation_of(angle) * (2.5F * mark_));
    }

    // A block between two rails.
    void prismatic() {
        const Vec along = rotation_of(angle_a_) * mark_;
        const Vec across = perp(along) * 0.6F;
        const auto [first, last] = track();
        for (const Vec side : {across, -across}) pen_.line(first + side, last + side);
        pen_.polygon({b_ - along - across, b_ + along - across, b_ + along + across, b_ - along + across});
    }

    // A rod, a coil for a spring, or dashes where the length is free.
    void distance() {
        if (settings_.springs.hertz > 0) {
            pen_.coil(a_, b_);
        } else if (limits_ || settings_.drive.max_force >= 0) {
            pen_.dashes(a_, b_);
        } else {
            pen_.line(a_, b_);
        }
        dots();
    }

    // A cross in a square.
    void weld() {
        arms();
        const Vec corner = rotation_of(angle_b_ + pi / 4) * (1.2F * mark_);
        pen_.loop({b_ + corner, b_ + perp(corner), b_ - corner, b_ - perp(corner)});
        for (const Vec arm : {corner, perp(corner)}) pen_.line(b_ - arm, b_ + arm);
    }

    // A hub under a strut.
    void wheel() {
        const auto [first, last] = track();
        const Vec axis = rotation_of(angle_a_);
        const Vec top = last + axis * (2 * mark_);
        if (settings_.springs.hertz > 0) {
            pen_.coil(b_ + axis * mark_, top);
        } else {
            pen_.line(first, top);
        }
        pen_.line(top - perp(axis) * mark_, top + perp(axis) * mark_);
        pen_.ring(b_, mark_);
        pen_.disc(b_, 0.4F * mark_);
    }

    // Cross hairs on the target.
    void target() {
        pen_.ring(a_, mark_);
        for (const Vec arm : {Vec{1.7F * mark_, 0}, Vec{0, 1.7F * mark_}}) pen_.line(a_ - arm, a_ + arm);
        pen_.dashes(a_, b_);
        pen_.disc(b_, 0.4F * mark_);
    }

    // A diamond, with arrows the way that it drives and turns.
    void motor() {
        pen_.polygon({b_ + Vec{mark_, 0}, b_ + Vec{0, mark_}, b_ - Vec{mark_, 0}, b_ - Vec{0, mark_}});
        const Vec velocity = settings_.vectors.first;
        if (velocity != Vec{0, 0}) pen_.arrow(b_, b_ + direction_of(velocity) * (symbol_reach * mark_));
        if (settings_.drive.max_force < 0 || settings_.drive.speed == 0) return;
        const float way = settings_.drive.speed > 0 ? 1.0F : -1.0F;
        const Vec end = rotation_of(angle_b_ + 4 * way) * (2 * mark_);
        pen_.arc(b_, 2 * mark_, angle_b_, angle_b_ + 4 * way);
        pen_.arrow(b_ + end, b_ + end + perp(end) * (0.7F * way));
    }

    void pulley() {
        const auto [wheel_a, wheel_b] = settings_.vectors;
        pen_.line(a_, wheel_a);
        pen_.line(wheel_a, wheel_b);
        pen_.line(wheel_b, b_);
        dots();
        for (const Vec wheel : {wheel_a, wheel_b}) {
            pen_.ring(wheel, 1.3F * mark_);
            pen_.disc(wheel, 0.6F * mark_);
        }
    }

    // A cog on each body.
    void gear() {
        constexpr int teeth = 8;
        for (const auto& [center, angle] : {std::pair(a_, angle_a_), std::pair(b_, angle_b_)}) {
            pen_.ring(center, 1.5F * mark_);
            for (int tooth = 0; tooth < teeth; ++tooth) {
                const Vec out = rotation_of(angle + 2 * pi * static_cast<float>(tooth) / teeth) * mark_;
                const Vec root = center + out * 1.5F;
                const Vec tip = center + out * 2.2F;
                const Vec side = perp(out) * 0.3F;
                pen_.polygon({root - side, tip - side, tip + side, root + side});
            }
        }
        pen_.set_role(DrawRole::JointDetail);
        pen_.dashes(a_, b_);
    }

    void dots() {
        for (const Vec end : {a_, b_}) pen_.disc(end, 0.4F * mark_);
    }

    void arms() {
        pen_.set_role(DrawRole::JointDetail);
        for (const auto& [body, end] : {std::pair(settings_.bodies.a, a_), std::pair(settings_.bodies.b, b_)}) {
            if (state_.is_dynamic(body)) pen_.line(state_.motions.center_of(body), end);
        }
        pen_.set_role(DrawRole::Joint);
    }

    // Draws the stops of a travel, if it has limits, and gives its two ends.
    std::pair<Vec, Vec> track() {
        const Vec axis = rotation_of(angle_a_);
        const float travel = dot(b_ - a_, axis);
        if (!limits_)
            return {a_ + axis * (std::min(travel, 0.0F) - 2.5F * mark_),
                    a_ + axis * (std::max(travel, 0.0F) + 2.5F * mark_)};
        const Vec first = a_ + axis * (limits_->lower - mark_);
        const Vec last = a_ + axis * (limits_->upper + mark_);
        pen_.set_role(DrawRole::JointDetail);
        for (const Vec end : {first, last})
            pen_.line(end - perp(axis) * (1.2F * mark_), end + perp(axis) * (1.2F * mark_));
        pen_.set_role(DrawRole::Joint);
        return {first, last};
    }

    const State& state_;
    const JointSettings& settings_;
    Pen& pen_;
    float mark_;
    Vec a_; // The anchors.
    Vec b_;
    float angle_a_; // Of each end, in the world's frame.
    float angle_b_;
    std::optional<Limits> limits_;
};

} // namespace

void draw_joints(const State& state, const Aabb& view, Pen& pen) {
    state.joints.slots.for_each([&](JointIndex joint) {
        if (!rough_box(state, joint, pen.mark_size()).overlaps(view)) return;
        const JointBodies& bodies = state.joints.bodies_of(joint);
        if (!state.bodies[bodies.a].enabled || !state.bodies[bodies.b].enabled) return;
        pen.start(state.id_of(bodies.b), {}, state.id_of(joint));
        JointSymbol(state, joint, pen).draw(state.joints.records[joint].type);
    });
}

} // namespace cairn::detail
