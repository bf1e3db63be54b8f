#include "save/rebuild.hpp"

#include <algorithm>

#include "world/contact_lifetime.hpp"
#include "world/filters.hpp"
#include "world/joints/lifetime.hpp"

namespace cairn::detail {
namespace {

// Gives whether the constraint is awake.
template <class Index>
bool enter_constraint(const Call& call, const State& state, Coloring<Index>& coloring, Index index, BodyIndex a,
                      BodyIndex b, std::optional<std::uint32_t> color) {
    const std::uint32_t taken = coloring.taken(a, b);
    const std::uint32_t chosen = color.value_or(static_cast<std::uint32_t>(std::countr_one(taken)));
    const bool is_free = chosen <= overflow_color && (taken & Coloring<Index>::bit(static_cast<Color>(chosen))) == 0;
    call.require(is_free, "a colour", "one that neither body has", chosen);
    if (is_free) coloring.add(index, a, b, state.motions.types, static_cast<Color>(chosen));

    call.require(!state.is_dynamic(a) || !state.is_dynamic(b) || state.awake.contains(a) == state.awake.contains(b),
                 "an island is only partly awake");
    return state.awake.contains(state.is_dynamic(b) ? b : a);
}

} // namespace

void check_flags(const Call& call, std::string_view field, std::uint32_t flags, std::uint32_t all) {
    call.require((flags & ~all) == 0, field, "known flags", flags);
}

bool rebuild_contact(const Call& call, State& state, ContactIndex contact, std::uint32_t shape_a,
                     std::uint32_t shape_b) {
    call.require(is_live(state.shape_slots, shape_a) && is_live(state.shape_slots, shape_b),
                 "a contact has a shape that does not exist");
    if (call.has_problem()) return false;
    const auto a = index_at<ShapeIndex>(shape_a);
    const auto b = index_at<ShapeIndex>(shape_b);
    const Pairing pairing{a, b, state.cores[a].body, state.cores[b].body};
    call.require(state.bodies[pairing.body_a].enabled && state.bodies[pairing.body_b].enabled &&
                     may_meet(state, a, b) && state.type_of(pairing.body_b) != BodyType::Static,
                 "a contact has shapes that cannot meet");
    call.require(state.type_of(pairing.body_a) <= state.type_of(pairing.body_b),
                 "a contact's shapes are in the wrong order");
    if (call.has_problem()) return false;
    state.contacts.create_at(contact, pairing);
    apply_materials(state, contact);
    return true;
}

void rebuild_touch(const Call& call, State& state, ContactIndex contact, std::optional<std::uint32_t> color) {
    Contacts& contacts = state.contacts;
    const Pairing& pairing = contacts.pairings[contact];
    contacts.speculative.insert(contact);
    contacts.active.set(contact,
                        enter_constraint(call, state, state.coloring, contact, pairing.body_a, pairing.body_b, color));
    contacts.histories[contact].mean_forces.touching = contacts.reported.contains(contact) ? 1 : 0;
}

void rebuild_joint(const Call& call, State& state, JointIndex joint, std::optional<std::uint32_t> color) {
    if (!can_work(state, joint)) return;
    const JointBodies& bodies = state.joints.bodies_of(joint);
    if (state.joints.records[joint].is_coupling()) color = overflow_color;
    state.joints.working.insert(joint);
    state.joints.active.set(joint,
                            enter_constraint(call, state, state.joint_coloring, joint, bodies.a, bodies.b, color));
}

void check_pairs_differ(const Call& call, Editor& editor) {
    const Contacts& contacts = editor.state.contacts;
    Array<ShapePair> pairs(editor.state.allocator);
    Array<ShapePair> room(editor.state.allocator);
    pairs.reserve(contacts.count());
    contacts.live.for_each([&](ContactIndex contact) {
        const Pairing& pairing = contacts.pairings[contact];
        pairs.push_back({std::min(pairing.shape_a, pairing.shape_b), std::max(pairing.shape_a, pairing.shape_b)});
    });
    sort_pairs(pairs, room);
    call.require(std::ranges::adjacent_find(pairs) == pairs.end(), "two shapes have two contacts");
}

bool box_holds(const State& state, ShapeIndex shape) {
    const Convex convex = state.cores.convex(shape);
    const CachedPose& pose = state.motions.cached_poses[state.cores[shape].body];
    const Vec local_center = state.motions.frames[state.cores[shape].body].local_center;
    return std::ranges::all_of(convex.vertices, [&](const Vertex& vertex) {
        const Vec point = pose.center + rotate(pose.rotation, vertex.point - local_center);
        const float rounding =
            1e-5F * (taxicab(pose.center) + taxicab(local_center) + taxicab(vertex.point) + convex.radius);
        return state.swept_boxes[shape].grown(rounding).contains(Aabb{point, point}.grown(convex.radius));
    });
}

} // namespace cairn::detail
