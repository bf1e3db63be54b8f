#include "save/history.hpp"

namespace cairn::detail {
namespace {

template <class Record>
auto floats_of(const Record& record) {
    return std::bit_cast<std::array<float, sizeof(Record) / sizeof(float)>>(record);
}

JointPast past_of(const State& state, JointIndex joint) {
    return {floats_of(state.joints.histories[joint]),
            state.joints.working.contains(joint) ? std::uint32_t{state.joint_coloring[joint]} : 0};
}

PairPast pair_past_of(const Contacts& contacts, ContactIndex contact) {
    const bool reported = contacts.reported.contains(contact);
    const Traits traits = contacts.traits[contact];
    const float gap = contacts.manifolds[contact].gaps.first;
    const bool is_buried = gap < 0 && !contacts.speculative.contains(contact);
    return {.flags = PairPast::Live | flag_if(contacts.stale.contains(contact), PairPast::Stale) |
                     flag_if(contacts.speculative.contains(contact), PairPast::Speculative) |
                     flag_if(reported, PairPast::Reported) | flag_if(traits.has(Traits::Passing), PairPast::Passing) |
                     flag_if(traits.has(Traits::Dropping), PairPast::Dropping),
            .shape_a = reported ? 0 : raw(contacts.pairings[contact].shape_a),
            .shape_b = reported ? 0 : raw(contacts.pairings[contact].shape_b),
            .overlap = is_buried ? gap : 0};
}

ManifoldPast manifold_past_of(const State& state, ContactIndex contact) {
    const Contacts& contacts = state.contacts;
    const Manifold& manifold = contacts.manifolds[contact];
    const auto& [forces, mean, corrections, applied] = contacts.histories[contact];
    const float h = state.last_substep;
    return {.axis = floats_of(manifold.axis),
            .levers = floats_of(manifold.levers),
            .gaps = floats_of(manifold.gaps),
            .forces = {forces.first, forces.second, forces.friction},
            .mean_forces = {offset_from(forces.first, mean.first), offset_from(forces.second, mean.second),
                            offset_from(forces.friction, mean.friction)},
            .applied = {offset_from(forces.first * h, applied.first), offset_from(forces.second * h, applied.second),
                        offset_from(forces.friction * h, applied.friction)},
            .corrections = corrections.stamp == last_stamp(state) ? std::array{corrections.first, corrections.second}
                                                                  : std::array<float, 2>{},
            .rolling_torque = contacts.rollings.empty() ? 0 : contacts.rollings[contact].torque,
            .drift = contacts.drifts[contact],
            .color = state.coloring[contact],
            .sliding = forces.sliding > 0 ? 1U : 0U};
}

template <class Record, class Index>
void write_pasts(const State& state, const Slots<Index>& slots, RecordSink& sink) {
    sink.section<Record>([&](auto add) { slots.for_each([&](Index index) { add(past_of(state, index)); }); });
}

} // namespace

BodyPast past_of(const State& state, BodyIndex body) {
    const Mass mass = state.bodies[body].mass_is_given ? Mass{} : state.bodies[body].mass;
    const MassData mass_data = keeps_old_measures(state, body) ? state.motions.mass_data[body] : MassData{};
    const bool has_key = raw(body) < state.partition_keys.of.size();
    const CompoundTrees::Compound* compound = state.compound_trees.find(body);
    const Vec guess = rotation_of(state.motions.drifts[body].cached_angle);
    const Vec turn = state.motions.cached_poses[body].rotation;
    return {.shape_mass = {mass.mass, mass.center.x, mass.center.y, mass.inertia},
            .rotation = {offset_from(guess.x, turn.x), offset_from(guess.y, turn.y)},
            .sweep = floats_of(state.motions.sweeps[body]),
            .reach = mass_data.reach,
            .thickness = mass_data.thickness,
            .flags = flag_if(state.reshaped.contains(body), BodyPast::Reshaped) |
                     flag_if(compound != nullptr, BodyPast::HasTree) |
                     flag_if(compound != nullptr && compound->changed, BodyPast::TreeChanged),
            .partition_key = has_key ? std::uint32_t{state.partition_keys.of[body]} : 0};
}

ShapePast past_of(const State& state, ShapeIndex shape) {
    const Broadphase& broadphase = state.broadphase;
    ShapePast past{};
    past.flags = flag_if(broadphase.changed().contains(shape), ShapePast::Changed) |
                 flag_if(state.refiltered.contains(shape), ShapePast::Refiltered);
    if (!state.has_proxy(shape)) return past;
    past.flags |= ShapePast::HasProxy;
    past.box = floats_of(broadphase.box(shape));
    past.swept_box = floats_of(state.swept_boxes[shape]);
    if (broadphase.changed().contains(shape)) past.committed_box = floats_of(broadphase.committed_box(shape));
    return past;
}

void write_object_pasts(const State& state, RecordSink& sink) {
    write_pasts<BodyPast>(state, state.body_slots, sink);
    write_pasts<ShapePast>(state, state.shape_slots, sink);
}

void write_history(const State& state, RecordSink& sink) {
    const Contacts& contacts = state.contacts;
    sink.section<WorldPast>([&](auto add) {
        add({flag_if(state.has_unpaired_sleepers, WorldPast::UnpairedSleepers), state.step_count, state.last_substep,
             state.recent_substep});
    });
    write_pasts<JointPast>(state, state.joints.slots, sink);
    sink.section<PairPast>([&](auto add) {
        std::uint32_t written = 0;
        contacts.live.for_each([&](ContactIndex contact) {
            while (written++ < raw(contact)) add({});
            add(pair_past_of(contacts, contact));
        });
    });
    sink.section<MaterialPast>([&](auto add) {
        contacts.hooked.for_each([&](ContactIndex contact) { add({floats_of(contacts.manifolds[contact].material)}); });
    });
    sink.section<ManifoldPast>([&](auto add) {
        contacts.speculative.for_each([&](ContactIndex contact) { add(manifold_past_of(state, contact)); });
    });
}

} // namespace cairn::detail
