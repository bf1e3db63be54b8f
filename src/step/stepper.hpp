#pragma once

#include <cairn/profile.hpp>

#include "core/stopwatch.hpp"
#include "graph/builder.hpp"
#include "solver/solver.hpp"
#include "step/bounds.hpp"
#include "step/contacts.hpp"
#include "step/continuous.hpp"
#include "step/events.hpp"
#include "step/sensors.hpp"

namespace cairn::detail {

// Takes a world through its steps. It holds the stages, and what passes between them.
class Stepper {
public:
    explicit Stepper(Editor& editor) : editor_(editor) {}

    // `dt` is positive. False where too many shapes overlap: no body has then moved, unless in a long step's earlier
    // parts.
    [[nodiscard]] bool step(float dt, ContactHooks* hooks, const Threads& threads);

    [[nodiscard]] Workers& workers() { return workers_; }

    // These are of the last step.
    [[nodiscard]] Events events() const { return events_.view(); }
    [[nodiscard]] Profile& profile() { return profile_; }
    [[nodiscard]] const ConstraintGraph& graph() const { return graph_; }
    [[nodiscard]] const GraphBuilder& graph_builder() const { return graph_builder_; }

private:
    [[nodiscard]] bool step_in_parts(float dt, int parts, ContactHooks* hooks, const Threads& threads);
    [[nodiscard]] bool take_part(float dt, ContactHooks* hooks, const Threads& threads);
    [[nodiscard]] bool run_stages(const StepContext& step);

    // Each of these runs a stage, and adds its time to the profile.
    void update_bounds(const StepContext& step);
    void renew_manifolds(const StepContext& step);
    [[nodiscard]] bool find_new_pairs(const StepContext& step);
    void update_contacts(const StepContext& step);
    void update_graph();
    void solve(const StepContext& step);
    void stop_fast_bodies(const StepContext& step);
    void update_sensors(const StepContext& step);
    void update_sleep();
    void report_events();

    template <class Store>
    void release_after_new_level(Store& store);

    Editor& editor_;
    State& state_ = editor_.state;
    Allocator allocator_ = state_.allocator;
    Workers workers_{allocator_};
    Stopwatch watch_;
    bool is_last_part_ = true;  // Of a step. Bodies fall asleep only then.
    bool level_is_new_ = false; // Most shapes are new in this step, and they are many.

    BoundsStage bounds_{allocator_};
    ManifoldStage manifolds_{allocator_};
    PairStage pairs_{allocator_};
    ContactStage contacts_{allocator_};
    GraphBuilder graph_builder_{allocator_};
    Solver solver_{allocator_};
    ContinuousStage continuous_{allocator_};
    SensorStage sensors_{allocator_};
    EventStage reports_{allocator_};

    ContactChanges changes_{allocator_};
    IndexSet<ContactIndex> sensed_{allocator_};
    Array<BodyIndex> lost_{allocator_};
    Table<BodyIndex, Lading> ladings_{allocator_};
    ConstraintGraph graph_{allocator_};
    SolverEvents solver_events_{allocator_};
    EventLists events_{allocator_};
    Profile profile_;
};

} // namespace cairn::detail
