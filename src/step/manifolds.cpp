#include "step/manifolds.hpp"

#include <algorithm>

#include "core/branchless.hpp"
#include "core/stopwatch.hpp"
#include "step/pre_solve.hpp"

namespace cairn::detail {
namespace {

// Whether the pair could meet at a seam.
bool is_on_surface(const State& state, const Pairing& pairing) {
    if (state.type_of(pairing.body_a) == BodyType::Static) return true;
    return !state.compound.empty() &&
           (state.compound.contains(pairing.body_a) || state.compound.contains(pairing.body_b));
}

} // namespace

Narrowphase narrowphase_of(const State& state, const StepContext& step) {
    return {step.simd, state.cores, state.motions, step.tolerances, step.dt};
}

void ManifoldStage::begin(const StepContext& step, State& state) {
    if (step.hooks != nullptr) reopen_hooked(state, hooked_bodies_);
}

// Notes what is left for one thread to do. Seams are judged among a shape's new manifolds, so those are never kept.
inline void ManifoldStage::note_proximity(State& state, ContactIndex contact, bool speculative, Scratch& own) {
    Contacts& contacts = state.contacts;
    if (speculative != (speculative ? contacts.active : contacts.speculative).contains(contact))
        (speculative ? own.began : own.ended).push_back(contact);
    const bool on_surface = is_on_surface(state, contacts.pairings[contact]);
    contacts.drifts[contact] = on_surface ? Gaps::absent : 0;
    if (both(on_surface, speculative)) own.on_surfaces.push_back(contact);
}

void ManifoldStage::renew_part(State& state, const Triage& triage, std::span<const ContactWord> words, Scratch& own) {
    Contacts& contacts = state.contacts;
    SortedPairs& pairs = own;
    triage.sort(words, contacts, pairs);
    triage.keep_manifolds(contacts, pairs);
    const std::size_t plain_count = pairs.near.size();
    for (const ContactIndex contact : pairs.special) {
        const Pairing& pairing = contacts.pairings[contact];
        const bool near = state.swept_boxes[pairing.shape_a].overlaps(state.swept_boxes[pairing.shape_b]);
        (contacts.traits[contact].has(Traits::Sensor) ? own.sensed
         : near                                       ? pairs.near
                                                      : own.far_special)
            .push_back(contact);
    }

    grow(own.proximities, pairs.near.size());
    triage.stage.collide(pairs.near, Normals::Find, contacts, own.proximities, own.vertices);
    for (std::size_t i = 0; i < pairs.near.size(); ++i) {
        const bool speculative = own.proximities[i] == Proximity::Speculative;
        if (i < plain_count) {
            note_proximity(state, pairs.near[i], speculative, own);
        } else {
            (speculative ? own.near_special : own.far_special).push_back(pairs.near[i]);
        }
    }
    pairs.near.clear();
    pairs.special.clear();
}

double ManifoldStage::renew(const StepContext& step, State& state, std::span<const BodyIndex> moved,
                            const Table<BodyIndex, PoseChange>& changes, Workers& workers) {
    const Narrowphase stage = narrowphase_of(state, step);
    const Triage triage{stage, changes, state.swept_boxes, state.broadphase.boxes()};
    scratch_.cover(workers);
    stale_.choose(state, moved, &state.contacts.stale);
    double trees_ms = 0;
    workers.share(stale_.part_count() + 1, 1, [&](Range tasks, Worker worker) {
        if (tasks.begin == 0 && state.broadphase.trees_are_behind()) {
            Stopwatch watch;
            state.broadphase.update_trees();
            trees_ms = watch.lap() / workers.size();
        }
        for (std::uint32_t task = std::max(tasks.begin, 1U); task < tasks.end; ++task)
            renew_part(state, triage, stale_.part(task - 1), scratch_[worker]);
    });
    state.contacts.stale.clear();
    return trees_ms;
}

void ManifoldStage::pre_solve(const StepContext& step, State& state, const Table<BodyIndex, PoseChange>& moves) {
    for (const bool near : {false, true}) {
        scratch_.move_lists(near ? &Scratch::near_special : &Scratch::far_special, to_pre_solve_);
        to_pre_solve_.drain([&](ContactIndex contact) {
            note_proximity(state, contact, pre_solve_keeps(step.hooks, state, moves, contact, near),
                           scratch_[Worker{}]);
        });
    }
}

void ManifoldStage::mend_ghosts(const Narrowphase& stage, State& state, Workers& workers) {
    scratch_.move_lists(&Scratch::on_surfaces, on_surfaces_);
    on_surfaces_.copy_to(surface_list_);
    on_surfaces_.clear();
    seams_.find_ghosts({stage, state.compound, surface_list_, state.contacts}, workers, ghosts_);

    Scratch& own = scratch_[Worker{}];
    grow(own.proximities, ghosts_.size());
    stage.collide(ghosts_, Normals::Keep, state.contacts, own.proximities, own.vertices);
    for (std::size_t i = 0; i < ghosts_.size(); ++i) {
        if (own.proximities[i] == Proximity::Apart) own.ended.push_back(ghosts_[i]);
    }
}

void ManifoldStage::finish(const StepContext& step, State& state, const Table<BodyIndex, PoseChange>& moves,
                           Workers& workers, ContactChanges& changes, IndexSet<ContactIndex>& sensed) {
    for (IndexSet<ContactIndex>* set :
         {&to_pre_solve_, &on_surfaces_, &changes.began, &changes.ended, &changes.parted, &sensed})
        set->cover(state.contacts.extent());
    pre_solve(step, state, moves);
    mend_ghosts(narrowphase_of(state, step), state, workers);
    scratch_.move_lists(&Scratch::began, changes.began);
    scratch_.move_lists<ContactIndex>(&Scratch::ended, changes.ended);
    scratch_.move_lists<ContactIndex>(&Scratch::parted, changes.parted);
    scratch_.move_lists(&Scratch::sensed, sensed);
}

} // namespace cairn::detail
