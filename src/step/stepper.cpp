#include "step/stepper.hpp"

#include <algorithm>
#include <cmath>

#include "core/trace.hpp"
#include "step/long_step.hpp"
#include "step/lost.hpp"
#include "world/masses.hpp"
#include "world/sleep.hpp"

namespace cairn::detail {
namespace {

// Below this many awake bodies, waking other threads costs more than they give.
constexpr std::uint32_t fewest_bodies_to_share = 400;

StepContext begin_step(const Editor& editor, ContactHooks* hooks, float dt) {
    State& state = editor.state;
    const SolverSettings& settings = state.solver;
    const auto substeps = static_cast<float>(settings.substeps);
    const float substep = dt / substeps;
    state.recent_substep =
        std::max({substep, tuning::step_memory * state.recent_substep, tuning::shortest_force_time / substeps});
    return {.simd = editor.simd,
            .hooks = hooks,
            .settings = settings,
            .tolerances = state.tolerances(),
            .gravity = state.gravity,
            .dt = dt,
            .substep = substep,
            .baumgarte = 1 - nth_root(1 - settings.baumgarte, settings.substeps),
            .impulse_cap = settings.max_impulse * state.units_per_meter / substeps,
            .force_time = state.recent_substep,
            .number = ++state.step_count,
            .last_substep = std::exchange(state.last_substep, substep),
            .hit_speed = state.hit_speed.value_or(settings.impact_speed) * state.units_per_meter,
            .joint_passes = editor.joint_passes};
}

constexpr std::uint32_t fewest_shapes_of_a_level = 2048;

void count_objects(const State& state, const ConstraintGraph& graph, Profile& profile) {
    profile.bodies = state.body_slots.count();
    profile.awake_bodies = state.awake.size();
    profile.shapes = state.shape_slots.count();
    profile.joints = state.joints.slots.count();
    profile.pairs = state.contacts.count();
    profile.islands = graph.islands.size();
}

} // namespace

// A level's first step begins all its contacts at once, and needs far more scratch than later ones. So each stage then
// gives its memory back, for the next to use.
template <class Store>
void Stepper::release_after_new_level(Store& store) {
    if (level_is_new_) store = Store(allocator_);
}

bool Stepper::step(float dt, ContactHooks* hooks, const Threads& threads) {
    CAIRN_TRACE("Cairn: step");
    profile_ = {};
    watch_.lap();
    events_.lost.clear();
    const float groups = static_cast<float>(state_.awake.size()) / tuning::bodies_in_one_part;
    const auto parts =
        static_cast<int>(std::ceil(std::min({dt / tuning::longest_step, groups * groups, tuning::most_step_parts})));
    if (!(parts > 1 ? step_in_parts(dt, parts, hooks, threads) : take_part(dt, hooks, threads))) return false;
    drop_loads(state_);
    count_objects(state_, graph_, profile_);
    profile_.total_ms = profile_.broadphase_ms + profile_.contacts_ms + profile_.islands_ms + profile_.solve_ms +
                        profile_.integrate_ms + profile_.continuous_ms + profile_.events_ms + watch_.lap();
    return true;
}

bool Stepper::step_in_parts(float dt, int parts, ContactHooks* hooks, const Threads& threads) {
    LongStep whole(state_);
    bool fits = true;
    for (int part = 1; part <= parts && fits; ++part) {
        if (part > 1) whole.renew_forces(state_);
        is_last_part_ = part == parts;
        fits = take_part(dt / static_cast<float>(parts), hooks, threads);
        if (fits) whole.add_events(events_);
    }
    is_last_part_ = true;
    whole.hand_over(state_, events_);
    return fits;
}

bool Stepper::take_part(float dt, ContactHooks* hooks, const Threads& threads) {
    release_after_new_level(events_.began);
    level_is_new_ =
        state_.broadphase.changed().size() > std::max(fewest_shapes_of_a_level, state_.shape_slots.count() / 2);
    const auto clock = std::tuple(state_.step_count, state_.last_substep, state_.recent_substep);
    const StepContext step = begin_step(editor_, hooks, dt);
    bool fits = false;
    if (threads.count == 1 || state_.awake.size() < fewest_bodies_to_share) {
        fits = run_stages(step);
    } else {
        workers_.run_step(threads, [&] { fits = run_stages(step); });
    }
    if (fits) return true;

    // What the narrow phase has found so far is dropped, and the next step finds it again.
    std::tie(state_.step_count, state_.last_substep, state_.recent_substep) = clock;
    state_.contacts.stale = state_.contacts.live;
    manifolds_ = ManifoldStage(allocator_);
    return false;
}

void Stepper::update_bounds(const StepContext& step) {
    CAIRN_TRACE("Cairn: bounds");
    const Lap lap(watch_, profile_.broadphase_ms);
    review_refiltered(step, editor_);
    manifolds_.begin(step, state_);
    bounds_.run(step, state_, workers_, lost_);
    remove_lost(editor_, lost_, events_.lost);
    state_.has_unpaired_sleepers = false;
}

void Stepper::renew_manifolds(const StepContext& step) {
    CAIRN_TRACE("Cairn: manifolds");
    const Lap lap(watch_, profile_.contacts_ms);
    const double trees_ms = manifolds_.renew(step, state_, bounds_.moved(), bounds_.changes(), workers_);
    profile_.contacts_ms -= trees_ms;
    profile_.broadphase_ms += trees_ms;
}

bool Stepper::find_new_pairs(const StepContext& step) {
    CAIRN_TRACE("Cairn: new pairs");
    const Lap lap(watch_, profile_.broadphase_ms);
    const bool fits = pairs_.run(step, editor_, workers_);
    release_after_new_level(pairs_);
    return fits;
}

void Stepper::update_contacts(const StepContext& step) {
    CAIRN_TRACE("Cairn: contacts");
    const Lap lap(watch_, profile_.contacts_ms);
    manifolds_.renew(step, state_, {}, Table<BodyIndex, PoseChange>(allocator_), workers_);
    manifolds_.finish(step, state_, bounds_.changes(), workers_, changes_, sensed_);
    release_after_new_level(bounds_);
    release_after_new_level(manifolds_);
    contacts_.run(editor_, changes_);
    release_after_new_level(contacts_);
    profile_.contacts = state_.contacts.active.size();
}

void Stepper::update_graph() {
    if (editor_.graph_changes.empty()) return;
    CAIRN_TRACE("Cairn: constraint graph");
    const Lap lap(watch_, profile_.islands_ms);
    graph_builder_.update({state_.motions, state_.awake, state_.contacts, state_.coloring, state_.joints,
                           state_.joint_coloring, workers_},
                          editor_.graph_changes, state_.partition_keys, graph_);
    release_after_new_level(graph_builder_);
}

void Stepper::solve(const StepContext& step) {
    CAIRN_TRACE("Cairn: solve");
    if (!state_.laden.empty()) grow(ladings_, state_.body_slots.extent());
    state_.laden.for_each([&](BodyIndex body) { ladings_[body] = lading_of(state_.bodies[body]); });
    const SolverStats stats = solver_.solve({step, graph_, state_.motions, state_.contacts, state_.joints,
                                             state_.reshaped, state_.laden.empty() ? nullptr : &ladings_},
                                            workers_, solver_events_);
    state_.laden.for_each([&](BodyIndex body) { ladings_[body] = {}; });
    state_.reshaped.clear();
    release_after_new_level(solver_);

    // The threads' times say how to divide the time that has passed.
    const double passed_ms = watch_.lap();
    const double integrate_ms =
        stats.integrate_ms > 0 ? passed_ms * stats.integrate_ms / (stats.solve_ms + stats.integrate_ms) : 0;
    profile_.integrate_ms += integrate_ms;
    profile_.solve_ms += passed_ms - integrate_ms;
    profile_.direct_islands = stats.direct_islands;
    profile_.extra_solves += stats.extra_solves;
    profile_.most_iterations = std::max<std::size_t>(profile_.most_iterations, stats.most_iterations);
}

void Stepper::stop_fast_bodies(const StepContext& step) {
    CAIRN_TRACE("Cairn: time of impact");
    const Lap lap(watch_, profile_.continuous_ms);
    continuous_.run({step, editor_, workers_, pairs_, sensed_}, graph_.bodies, lost_);
}

void Stepper::update_sensors(const StepContext& step) {
    CAIRN_TRACE("Cairn: sensors");
    const Lap lap(watch_, profile_.events_ms);
    sensors_.run(step, state_, workers_, solver_events_.bends, sensed_, events_.entered);
    reports_.report_moves(editor_, workers_, events_.moved);
}

void Stepper::update_sleep() {
    CAIRN_TRACE("Cairn: sleep");
    const Lap lap(watch_, profile_.islands_ms);
    if (is_last_part_) sleep_still_islands(editor_, graph_);
}

void Stepper::report_events() {
    CAIRN_TRACE("Cairn: events");
    const Lap lap(watch_, profile_.events_ms);
    reports_.run(editor_, workers_, solver_events_, events_);
    if (is_last_part_) report_sleep(state_, events_);
    remove_lost(editor_, lost_, events_.lost);
}

} // namespace cairn::detail
