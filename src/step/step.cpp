#include "step/step.hpp"

#include <algorithm>

#include "body/prediction.hpp"
#include "core/stopwatch.hpp"
#include "step/breaches.hpp"
#include "world/events.hpp"
#include "world/filters.hpp"
#include "step/gates.hpp"
#include "world/joints/lifetime.hpp"
#include "step/lost.hpp"
#include "world/masses.hpp"
#include "world/pairs.hpp"
#include "step/sensors.hpp"
#include "world/sleep.hpp"
#include "step/touches.hpp"

namespace cairn::detail {
namespace {

// Below this many awake bodies, waking other threads costs more than they give.
constexpr std::uint32_t fewest_bodies_to_share = 400;

constexpr float shortest_force_time = 0.002F; // Seconds.

StepContext begin_step(Engine& engine, float dt) {
    State& state = engine.state;
    const SolverSettings& settings = state.solver;
    const auto substeps = static_cast<float>(settings.substeps);
    const float substep = dt / substeps;
    state.recent_substep = std::max({substep, 0.9F * state.recent_substep, shortest_force_time / substeps});
    return {.simd = engine.simd,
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

// Leaves the bodies that have moved in `scratch.bodies`.
void update_bounds(Engine& engine, const StepContext& step) {
    State& state = engine.state;
    Scratch& scratch = engine.scratch;
    measure_reshaped_bodies(state);
    state.awake.copy_to(scratch.awake);
    engine.team.share_in_pieces(size32(scratch.awake), 256, [&](Range part, Worker index) {
        WorkerScratch& worker = scratch.of(index);
        const std::size_t known = worker.bodies.size();
        predict(step, state.motions, part.of(scratch.awake), worker.bodies, worker.lost);
        refit_bodies(state, step.simd, std::span(worker.bodies).subspan(known), Refit::Freely, worker);
    });
    gather_lists(scratch, &WorkerScratch::bodies, scratch.bodies);
    take_new_boxes(engine);

    remove_lost(engine);
    state.has_unpaired_sleepers = false;
}

void update_plan(Engine& engine) {
    if (engine.plan_is_current) return;
    State& state = engine.state;
    engine.scratch.planner.make(
        {state.motions, state.awake, state.contacts, state.coloring, state.joints, state.joint_coloring}, state.strips,
        engine.plan);
    engine.plan_is_current = true;
    if (state.step_count == 1) engine.scratch.planner.release_scratch();
}

// Gives the share of the time that went to integration.
double solve_batches(Engine& engine, const StepContext& step) {
    State& state = engine.state;
    const Tally tally = engine.solver.solve(
        {step, engine.plan, state.motions, state.contacts, state.joints, state.reshaped}, engine.team);
    state.reshaped.clear();
    engine.profile.direct_islands = tally.direct_islands;
    engine.profile.extra_solves = tally.extra_solves;
    engine.profile.most_iterations = tally.most_iterations;
    return tally.integrate_ms > 0 ? tally.integrate_ms / (tally.solve_ms + tally.integrate_ms) : 0;
}

void count(Engine& engine) {
    const State& state = engine.state;
    Profile& profile = engine.profile;
    profile.bodies = state.body_slots.count();
    profile.awake_bodies = state.awake.size();
    profile.shapes = state.shape_slots.count();
    profile.joints = state.joints.slots.count();
    profile.pairs = state.contacts.count();
    profile.islands = engine.plan.islands.size();

    profile.bytes = sizeof engine + engine.memory.bytes();
}

void run_stages(Engine& engine, const StepContext& step) {
    Profile& profile = engine.profile;
    Stopwatch watch;

    drop_events(engine);
    review_refiltered(engine);
    reopen_hooked(engine);
    update_bounds(engine, step);
    profile.broadphase_ms = watch.lap();

    const double trees_ms = renew_manifolds(engine, step, engine.scratch.bodies);
    profile.contacts_ms = watch.lap() - trees_ms;

    create_new_pairs(engine);
    profile.broadphase_ms += watch.lap() + trees_ms;

    update_touches(engine, step);
    profile.contacts = engine.state.contacts.active.size();
    profile.contacts_ms += watch.lap();

    update_plan(engine);
    profile.islands_ms = watch.lap();

    const double integration_share = solve_batches(engine, step);
    const double batches_ms = watch.lap();
    profile.integrate_ms = batches_ms * integration_share;
    profile.solve_ms = batches_ms - profile.integrate_ms;

    stop_breaches(engine, step);
    profile.continuous_ms = watch.lap();

    update_sensors(engine, step);
    report_moves(engine);
    profile.events_ms = watch.lap();

    sleep_still_islands(engine);
    profile.islands_ms += watch.lap();

    report_joint_loads(engine);
    report_events(engine);
    remove_lost(engine);
    profile.events_ms += watch.lap();
}

// Leaves the world broken, unless the step gets to its end.
class Stepping {
public:
    explicit Stepping(Phase& phase) : phase_(phase) { phase = Phase::Stepping; }
    Stepping(const Stepping&) = delete;
    Stepping& operator=(const Stepping&) = delete;
    ~Stepping() {
        if (phase_ == Phase::Stepping) phase_ = Phase::Broken;
    }

private:
    Phase& phase_;
};

} // namespace

void step(Engine& engine, float dt) {
    Stopwatch watch;
    const Stepping stepping(engine.phase);
    engine.profile = {};
    const StepContext step = begin_step(engine, dt);
    const auto threads =
        engine.state.awake.size() < fewest_bodies_to_share ? 1 : static_cast<std::uint32_t>(engine.threads);
    while (engine.scratch.workers.size() < threads) engine.memory.adopt(engine.scratch.workers.emplace_back());
    if (threads == 1) {
        run_stages(engine, step);
    } else {
        const bool own = engine.job_system == nullptr;
        engine.team.lead(own ? engine.pool : *engine.job_system,
                         own ? Team::Leader::FirstJob : Team::Leader::FirstToArrive, threads,
                         [&] { run_stages(engine, step); });
    }
    engine.phase = Phase::Idle;
    count(engine);
    engine.profile.total_ms = watch.lap();
}

} // namespace cairn::detail
