#include "world/contact_report.hpp"

#include <array>

namespace cairn::detail {

void report_contact(const State& state, ContactIndex index, BodyIndex body_b, Contact& contact) {
    const Motions& motions = state.motions;
    const Pairing& pairing = state.contacts.pairings[index];
    const auto& [axis, levers, gaps, material] = state.contacts.manifolds[index];
    const Impulses& applied = state.contacts.histories[index].applied;
    const bool same_order = body_b == pairing.body_b;
    const Vec normal = axis.normal;
    const float sign = same_order ? 1.0F : -1.0F;

    contact.body_a = state.id_of(pairing.other(body_b));
    contact.body_b = state.id_of(body_b);
    contact.shape_a = state.id_of(same_order ? pairing.shape_a : pairing.shape_b);
    contact.shape_b = state.id_of(same_order ? pairing.shape_b : pairing.shape_a);
    assign(contact.normal, normal * sign);
    assign(contact.impulse, (normal * (applied.first + applied.second) + perp(normal) * applied.friction) * sign);
    contact.point_count = gaps.second < Gaps::absent / 2 ? 2 : 1;

    // A point moves along with the smaller body:  r = (r x t) n - (r x n) t
    const Drift& a = motions.drifts[pairing.body_a];
    const Drift& b = motions.drifts[pairing.body_b];
    const bool on_a = state.type_of(pairing.body_a) != BodyType::Static &&
                      motions.mass_data[pairing.body_a].reach < motions.mass_data[pairing.body_b].reach;
    const Vec surface = on_a ? motions.center_of(pairing.body_a) + normal * axis.tangent_lever_a
                             : motions.center_of(pairing.body_b) + normal * axis.tangent_lever_b;
    const auto report_point = [&](ContactPoint& point, float gap, float lever_a, float lever_b, float impulse) {
        assign(point.point, surface - perp(normal) * (on_a ? lever_a : lever_b));
        point.gap = gap + dot(normal, b.offset - a.offset) + (b.angle * lever_b - a.angle * lever_a);
        point.impulse = impulse;
    };
    const bool has_second = contact.point_count == 2;
    report_point(contact.points[0], gaps.first, levers.first_a, levers.first_b,
                 applied.first + (has_second ? 0 : applied.second));
    if (has_second) report_point(contact.points[1], gaps.second, levers.second_a, levers.second_b, applied.second);
}

} // namespace cairn::detail
