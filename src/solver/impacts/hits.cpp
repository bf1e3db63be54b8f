#include "solver/impacts/hits.hpp"

namespace cairn::detail {
namespace {

float load_of(const BatchView& view, Lane at) {
    const std::array<Row, 3>& rows = view.work.rows[at.block].rows;
    return rows[0].impulse[at.lane] + rows[1].impulse[at.lane];
}

// From B's centre to where the load acts:  r = (r x t) n - (r x n) t
Vec arm_of(const BatchView& view, Lane at) {
    const ContactRows& rows = view.work.rows[at.block];
    const float share = rows.rows[1].impulse[at.lane] / load_of(view, at);
    const float lever = rows.rows[0].lever_b[at.lane] * (1 - share) + rows.rows[1].lever_b[at.lane] * share;
    const Vec normal{rows.normal_x[at.lane], rows.normal_y[at.lane]};
    return normal * rows.rows[ContactRows::tangent].lever_b[at.lane] - perp(normal) * lever;
}

// At the start of the substep, of the fastest point that bore a load.
float closing_speed(const BatchView& view, Lane at) {
    const ContactRows& rows = view.work.rows[at.block];
    const BodyVelocity& a = view.work.start_velocities[view.block(at.block).a[at.lane]];
    const BodyVelocity& b = view.work.start_velocities[view.block(at.block).b[at.lane]];
    const float linear = dot(Vec{rows.normal_x[at.lane], rows.normal_y[at.lane]}, a.linear - b.linear);
    float fastest = 0;
    for (const Row& row : std::span(rows.rows).first(2)) {
        if (row.impulse[at.lane] > 0)
            fastest = std::max(fastest, linear + (a.angular * row.lever_a[at.lane] - b.angular * row.lever_b[at.lane]));
    }
    return fastest;
}

Hit hit_at(const BatchView& view, Lane at, float speed, Vec arm) {
    const Slot b = view.block(at.block).b[at.lane];
    return {view.block(at.block).contacts[at.lane], speed,
            view.motions.cached_poses[view.body_in(b)].center + (view.work.delta_poses[b].offset + arm)};
}

} // namespace

void HitFinder::find(const Passes& passes, Array<Hit>& hits) {
    const BatchView& view = passes.view;
    if (!any_flagged(view, &BlockFlags::impacted) && !any_flagged(view, &BlockFlags::approaching)) return;
    const std::size_t known = hits.size();
    speeds_.assign(view.batch.slot_count(), 0);
    const auto report = [&](Lane at, float speed, Vec arm) {
        hits.push_back(hit_at(view, at, speed, arm));
        note_speed(view, at, speed);
        view.work.flags[at.block].knocked &= ~(1U << at.lane);
    };
    for_each_lane(view, &BlockFlags::impacted, [&](Lane at) {
        const ImpactRows& rows = view.work.impact_rows[at.block];
        const Impulses& applied = view.contacts.histories[view.block(at.block).contacts[at.lane]].applied;
        if (rows.speed[at.lane] > view.step.hit_speed && applied.first + applied.second > 0)
            report(at, rows.speed[at.lane], {rows.point_x[at.lane], rows.point_y[at.lane]});
    });
    for_each_lane(view, &BlockFlags::approaching, [&](Lane at) {
        if (at.is_in(view.work.flags[at.block].impacted)) return;
        if (const float speed = closing_speed(view, at); speed > view.step.hit_speed)
            report(at, speed, arm_of(view, at));
    });
    if (hits.size() == known) return;

    pass_knocks_on(view);
    for (const Knock& knock : knocks_) {
        if (knock.speed > view.step.hit_speed)
            hits.push_back(hit_at(view, knock.at, knock.speed, arm_of(view, knock.at)));
    }
}

void HitFinder::note_speed(const BatchView& view, Lane at, float speed) {
    for (const Slot slot : {view.block(at.block).a[at.lane], view.block(at.block).b[at.lane]}) {
        if (view.is_dynamic(slot)) speeds_[slot] = std::max(speeds_[slot], speed);
    }
}

// No knock is faster than the one that caused it.
void HitFinder::pass_knocks_on(const BatchView& view) {
    knocks_.clear();
    for_each_lane(view, &BlockFlags::knocked, [&](Lane at) {
        const ContactRows& rows = view.work.rows[at.block];
        const float leap = load_of(view, at) - rows.warm_load[at.lane];
        knocks_.push_back({at, leap / rows.rows[0].mass[at.lane]});
    });
    bool spreads = true;
    for (int round = 0; round < tuning::knock_reach && std::exchange(spreads, false); ++round) {
        for (Knock& knock : knocks_) {
            const Block& block = view.block(knock.at.block);
            const float speed =
                std::min(knock.most, std::max(speeds_[block.a[knock.at.lane]], speeds_[block.b[knock.at.lane]]));
            if (!(speed > knock.speed)) continue;
            note_speed(view, knock.at, knock.speed = speed);
            spreads = true;
        }
    }
}

} // namespace cairn::detail
