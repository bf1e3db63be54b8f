#include "step/stepper.hpp"

#include <algorithm>

#include "core/trace.hpp"
#include "step/lost.hpp"
#include "world/sleep.hpp"

namespace cairn::detail {
namespace {

// Below this many awake bodies, waking other threads costs more than they give.
constexpr std::uint32_t fewest_bodies_to_share = 400;

StepContext begin_step(State& state, Simd simd, ContactHooks* hooks, float dt) {
    const SolverSettings& settings = state.solver;
    const auto substeps = static_cast<float>(settings.substeps);
    const float substep = dt / substeps;
    state.recent_substep =
        std::max({substep, tuning::step_memory * state.recent_substep, tuning::shortest_force_time / substeps});
    return {.simd = simd,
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
            .last_substep = std::exchange(state.last_substep, substep)};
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

void Stepper::step(float dt, ContactHooks* hooks, const Threads& threads) {
    CAIRN_TRACE("Cairn: step");
    profile_ = {};
    watch_.lap();
    events_.lost.clear();
    release_after_new_level(events_.began);
    level_is_new_ =
        state_.broadphase.changed().size() > std::max(fewest_shapes_of_a_level, state_.shape_slots.count() / 2);

    const StepContext step = begin_step(state_, editor_.simd, hooks, dt);
    if (threads.count == 1 || state_.awake.size() < fewest_bodies_to_share) {
        run_stages(step);
    } else {
        workers_.run_step(threads, [&] { run_stages(step); });
    }
    count_objects(state_, graph_, profile_);
    profile_.total_ms = profile_.broadphase_ms + profile_.contacts_ms + profile_.islands_ms + profile_.solve_ms +
                        profile_.integrate_ms + profile_.continuous_ms + profile_.events_ms + watch_.lap();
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
    release_after_new_level(bounds_);
}

void Stepper::find_new_pairs(const StepContext& step) {
    CAIRN_TRACE("Cairn: new pairs");
    const Lap lap(watch_, profile_.broadphase_ms);
    pairs_.run(step, editor_, workers_);
    release_after_new_level(pairs_);
}

void Stepper::update_contacts(const StepContext& step) {
    CAIRN_TRACE("Cairn: contacts");
    const Lap lap(watch_, profile_.contacts_ms);
    manifolds_.renew(step, state_, {}, Table<BodyIndex, PoseChange>(allocator_), workers_);
    manifolds_.finish(step, state_, workers_, changes_, sensed_);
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
    const SolverStats stats = solver_.solve(
        {step, graph_, state_.motions, state_.contacts, state_.joints, state_.reshaped}, workers_, solver_events_);
    state_.reshaped.clear();
    release_after_new_level(solver_);

    // The threads' times say how to divide the time that has passed.
    const double passed_ms = watch_.lap();
    profile_.integrate_ms =
        stats.integrate_ms > 0 ? passed_ms * stats.integrate_ms / (stats.solve_ms + stats.integrate_ms) : 0;
    profile_.solve_ms = passed_ms - profile_.integrate_ms;
    profile_.direct_islands = stats.direct_islands;
    profile_.extra_solves = stats.extra_solves;
    profile_.most_iterations = stats.most_iterations;
}

void Stepper::stop_fast_bodies(const StepContext& step) {
    CAIRN_TRACE("Cairn: time of impact");
    const Lap lap(watch_, profile_.continuous_ms);
    continuous_.run({step, editor_, workers_, pairs_, sensed_}, graph_.bodies, lost_);
}

void Stepper::update_sensors(const StepContext& step) {
    CAIRN_TRACE("Cairn: sensors");
    const Lap lap(watch_, profile_.events_ms);
    sensors_.run(step, state_, workers_, sensed_, events_.entered);
    reports_.report_moves(editor_, workers_, events_.moved);
}

void Stepper::update_sleep() {
    CAIRN_TRACE("Cairn: sleep");
    const Lap lap(watch_, profile_.islands_ms);
    sleep_still_islands(editor_, graph_);
}

void Stepper::report_events() {
    CAIRN_TRACE("Cairn: events");
    const Lap lap(watch_, profile_.events_ms);
    reports_.run(editor_, workers_, solver_events_, events_);
    remove_lost(editor_, lost_, events_.lost);
}

} // namespace cairn::detail
