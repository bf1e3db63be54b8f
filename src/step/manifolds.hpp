#pragma once

#include "body/step_context.hpp"
#include "contact/seams.hpp"
#include "contact/triage.hpp"
#include "jobs/per_worker.hpp"
#include "step/contacts_of.hpp"

namespace cairn::detail {

// What the new manifolds show.
struct ContactChanges {
    Allocator allocator;
    IndexSet<ContactIndex> began{allocator};  // They have come within the speculative margin, or must wake.
    IndexSet<ContactIndex> ended{allocator};  // They have left it.
    IndexSet<ContactIndex> parted{allocator}; // Their boxes no longer overlap.
};

[[nodiscard]] Narrowphase narrowphase_of(const State& state, const StepContext& step);

// The narrow phase: makes the manifolds that are out of date.
class ManifoldStage {
public:
    explicit ManifoldStage(Allocator allocator)
        : scratch_(allocator), stale_(allocator), hooked_bodies_(allocator), to_pre_solve_(allocator),
          on_surfaces_(allocator), surface_list_(allocator), seams_(allocator), ghosts_(allocator) {}

    // At the start of a step.
    void begin(const StepContext& step, State& state);

    // Renews the stale manifolds, and those of the moved bodies. One thread first moves the boxes in the broadphase's
    // trees, which threads cannot share. Gives the milliseconds that this added.
    double renew(const StepContext& step, State& state, std::span<const BodyIndex> moved,
                 const Table<BodyIndex, PoseChange>& changes, Workers& workers);

    // After the last `renew`: runs pre-solve, mends ghost contacts, and adds what has changed. The sensors' pairs that
    // have moved go to `sensed`.
    void finish(const StepContext& step, State& state, const Table<BodyIndex, PoseChange>& moves, Workers& workers,
                ContactChanges& changes, IndexSet<ContactIndex>& sensed);

private:
    struct Scratch : SortedPairs {
        explicit Scratch(Allocator memory) : SortedPairs{memory} {}

        PlacedVertices vertices{allocator};
        Array<Proximity> proximities{allocator};

        Array<ContactIndex> began{allocator};
        Array<ContactIndex> on_surfaces{allocator};
        Array<ContactIndex> near_special{allocator}; // Of one-way or hooked shapes: those within the margin,
        Array<ContactIndex> far_special{allocator};  // and the others.
        Array<ContactIndex> sensed{allocator};
    };

    static void note_proximity(State& state, ContactIndex contact, bool speculative, Scratch& own);
    static void renew_part(State& state, const Triage& triage, std::span<const ContactWord> words, Scratch& own);
    void pre_solve(const StepContext& step, State& state, const Table<BodyIndex, PoseChange>& moves);
    void mend_ghosts(const Narrowphase& stage, State& state, Workers& workers);

    PerWorker<Scratch> scratch_;
    ContactsOf stale_;
    IndexSet<BodyIndex> hooked_bodies_;
    IndexSet<ContactIndex> to_pre_solve_;
    IndexSet<ContactIndex> on_surfaces_;
    Array<ContactIndex> surface_list_;
    Seams seams_;
    Array<ContactIndex> ghosts_;
};

} // namespace cairn::detail
