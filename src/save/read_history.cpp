#include <tuple>

#include "save/history.hpp"
#include "save/rebuild.hpp"
#include "world/boxes.hpp"
#include "world/masses.hpp"

namespace cairn::detail {
namespace {

void read_past(const Call& call, const WorldPast& past, State& state) {
    check_flags(call, "the world's past", past.flags, WorldPast::All);
    state.has_unpaired_sleepers = has_flag(past.flags, WorldPast::UnpairedSleepers);
    state.partition_keys.of.resize(state.body_slots.extent());
    state.step_count = past.step_count;
    call.not_negative("the last substep", state.last_substep = past.last_substep);
    call.not_negative("the recent substep", state.recent_substep = past.recent_substep);
}

// Keeps the pose's bits, which `apply_mass` may round.
void read_mass(const Call& call, const BodyPast& past, State& state, BodyIndex body) {
    Mass& mass = state.bodies[body].mass;
    if (takes_mass_from_shapes(state, body)) {
        const auto [sum, x, y, inertia] = past.shape_mass;
        call.require(std::abs(sum - mass.mass) <= 1e-6 * mass.mass && is_finite(x + y + inertia),
                     "a body's mass is not that of its shapes");
        mass = {sum, {x, y}, inertia};
        check_shape_mass(call, mass);
    }
    Motions& motions = state.motions;
    const auto pose = std::pair(motions.cached_poses[body], motions.drifts[body]);
    const Vec local_center = motions.frames[body].local_center;
    apply_mass(state, body);
    call.require(motions.frames[body].local_center == local_center, "a body's centre is not that of its mass");
    std::tie(motions.cached_poses[body], motions.drifts[body]) = pose;
}

void read_past(const Call& call, const BodyPast& past, State& state, BodyIndex body) {
    check_flags(call, "a body's past", past.flags, BodyPast::All);
    read_mass(call, past, state, body);
    Vec& turn = state.motions.cached_poses[body].rotation;
    const Vec guess = std::exchange(turn, {at_offset(turn.x, past.rotation[0]), at_offset(turn.y, past.rotation[1])});
    call.require(length(turn - guess) < 1e-5F, "a body's rotation is not that of its angle");
    state.reshaped.set(body, has_flag(past.flags, BodyPast::Reshaped));
    if (keeps_old_measures(state, body)) {
        call.require(past.reach >= 0 && past.thickness >= 0, "a body has a negative size");
        state.motions.mass_data[body].reach = past.reach;
        state.motions.mass_data[body].thickness = past.thickness;
    } else if (state.type_of(body) != BodyType::Static) {
        measure_body(state, body);
    }
    if (state.awake.contains(body)) state.motions.sweeps[body] = checked_floats<Sweep>(call, "a sweep", past.sweep);
    call.require(past.partition_key < PartitionKeys::count, "a partition key", "one of those that there are",
                 past.partition_key);
    state.partition_keys.of[body] = static_cast<std::uint16_t>(past.partition_key);
    if (!has_flag(past.flags, BodyPast::HasTree)) return;
    call.require(state.bodies[body].enabled && state.type_of(body) != BodyType::Static,
                 "a body that cannot move has a tree");
    state.for_each_shape(body, [&](ShapeIndex shape) { add_to_tree(state, shape); });
    state.compound_trees.set_changed(body, has_flag(past.flags, BodyPast::TreeChanged));
}

Aabb checked_box(const Call& call, const std::array<float, 4>& sides) {
    const auto box = checked_floats<Aabb>(call, "a box", sides);
    call.require(box.overlaps(box) || box == Aabb{}, "a box is inside out");
    return box;
}

void read_past(const Call& call, const ShapePast& past, State& state, ShapeIndex shape) {
    check_flags(call, "a shape's past", past.flags, ShapePast::All);
    state.refiltered.set(shape, has_flag(past.flags, ShapePast::Refiltered));
    const BodyIndex body = state.cores[shape].body;
    const bool has_tree = state.compound_trees.find(body) != nullptr;
    const bool has_proxy = has_flag(past.flags, ShapePast::HasProxy);
    call.require(has_tree || has_proxy == state.bodies[body].enabled, "a shape's box does not suit its body");
    if (!has_proxy) return;
    const Aabb box = checked_box(call, past.box);
    const std::optional<Aabb> committed =
        has_flag(past.flags, ShapePast::Changed) ? std::optional(checked_box(call, past.committed_box)) : std::nullopt;
    state.swept_boxes[shape] = checked_box(call, past.swept_box);
    call.require(box.contains(state.swept_boxes[shape]) || box == Aabb{}, "a shape's box does not hold its sweep");
    if (call.has_problem()) return;
    const bool is_static = state.type_of(body) == BodyType::Static;
    state.broadphase.reinstate(shape, is_static ? Broadphase::Layer::Static : Broadphase::Layer::Moving, box,
                               committed);
    if (has_tree) state.compound_trees.note_proxy(body, shape);
}

void read_past(const Call& call, const JointPast& past, State& state, JointIndex joint) {
    state.joints.histories[joint] = std::bit_cast<JointHistory>(past.history);
    rebuild_joint(call, state, joint, past.color);
}

template <class Record, class Index>
void read_pasts(const Call& call, const File& file, const Slots<Index>& slots, State& state) {
    Records<Record> pasts = file.records<Record>();
    call.require(pasts.left() == slots.count(), "the history has other objects than the model");
    slots.for_each([&](Index index) {
        if (!call.has_problem()) read_past(call, pasts.next(), state, index);
    });
}

} // namespace

bool has_history(const File& file) {
    return file.history_revision() == history_revision && file.records<WorldPast>().left() == 1 &&
           file.has<BodyPast>() && file.has<ShapePast>() && file.has<JointPast>() && file.has<PairPast>() &&
           file.has<MaterialPast>() && file.has<ManifoldPast>();
}

void read_history(const Call& call, const File& file, Editor& editor) {
    State& state = editor.state;
    read_past(call, file.records<WorldPast>().next(), state);
    read_pasts<BodyPast>(call, file, state.body_slots, state);
    read_pasts<ShapePast>(call, file, state.shape_slots, state);
    read_pasts<JointPast>(call, file, state.joints.slots, state);
    read_contacts(call, file, state);
    check_pairs_differ(call, editor);
    if (call.has_problem()) return;

    // Rounding may lose a shape its box, far outside the supported range, so this is no error.
    state.shape_slots.for_each([&](ShapeIndex shape) {
        if (state.has_proxy(shape) && !box_holds(state, shape)) refresh_shape(editor, shape);
    });
}

} // namespace cairn::detail
