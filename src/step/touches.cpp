#include "step/touches.hpp"

#include <algorithm>

#include "core/stopwatch.hpp"
#include "step/contacts_of.hpp"
#include "world/events.hpp"
#include "step/gates.hpp"
#include "world/pairs.hpp"
#include "world/sleep.hpp"

namespace cairn::detail {
namespace {

// No pile, however hard it is pressed, has a body inside so many others.
constexpr std::uint32_t least_burial = 8;

void end_touch(Engine& engine, ContactIndex contact) {
    Contacts& contacts = engine.state.contacts;
    if (!contacts.touching.erase(contact)) return;
    const Pairing& pairing = contacts.pairings[contact];
    engine.state.coloring.remove(contact, pairing.body_a, pairing.body_b);
    if (contacts.active.erase(contact)) engine.replan(pairing.body_a, pairing.body_b);
    contacts.histories[contact] = {};
    if (!contacts.rollings.empty()) contacts.rollings[contact].torque = 0;
    note_end(engine.state, contact);
}

// Whether the body lies inside many others, each deeper than its own middle. `scratch.burials` keeps the answers.
bool is_buried(Engine& engine, BodyIndex body) {
    const State& state = engine.state;
    Burials& burials = engine.scratch.burials;
    if (!burials.known.insert(body)) return burials.buried.contains(body);
    std::uint32_t depth = 0;
    state.for_each_contact(body, [&](ContactIndex contact) {
        depth += static_cast<std::uint32_t>(state.contacts.manifolds[contact].gaps.first <
                                            -state.motions.bulks[body].thickness);
    });
    burials.buried.set(body, depth >= least_burial);
    return depth >= least_burial;
}

// Where n bodies are born on one spot, all n^2 / 2 pairs overlap. Where both are buried and no colour is left, a pair
// waits until they have come out of some of the others.
bool must_wait(Engine& engine, ContactIndex contact) {
    const State& state = engine.state;
    const Pairing& pairing = state.contacts.pairings[contact];
    return state.coloring.taken(pairing.body_a, pairing.body_b) == UINT32_MAX && state.is_dynamic(pairing.body_a) &&
           state.contacts.manifolds[contact].gaps.first < 0 && is_buried(engine, pairing.body_a) &&
           is_buried(engine, pairing.body_b);
}

// Bodies that were made asleep stay so when they are found to touch, unless they overlap.
void begin_touch(Engine& engine, ContactIndex contact) {
    State& state = engine.state;
    Contacts& contacts = state.contacts;
    const Pairing& pairing = contacts.pairings[contact];
    if (!contacts.touching.contains(contact) && must_wait(engine, contact)) return;
    if (contacts.touching.insert(contact))
        state.coloring.add(contact, pairing.body_a, pairing.body_b, state.motions.types);
    const float gap = std::min(contacts.manifolds[contact].gaps.first, contacts.manifolds[contact].gaps.second);
    const bool overlapping = gap < -(state.solver.slop * state.units_per_meter + state.tolerances().flush);
    if (!overlapping && !state.awake.contains(pairing.body_a) && !state.awake.contains(pairing.body_b)) return;
    for (const BodyIndex body : {pairing.body_a, pairing.body_b}) {
        if (!state.awake.contains(body)) wake(engine, body);
    }
    if (contacts.active.insert(contact)) engine.replan(pairing.body_a, pairing.body_b);
}

// In the order of their shapes, so that an island's colours owe nothing to the other islands.
void begin_touches(Engine& engine) {
    Scratch& scratch = engine.scratch;
    scratch.named.clear();
    scratch.begun.drain([&](ContactIndex contact) {
        const Pairing& pairing = engine.state.contacts.pairings[contact];
        const auto [low, high] = std::minmax(pairing.shape_a, pairing.shape_b);
        scratch.named.push_back({{low, high}, contact});
    });
    sort_pairs(scratch.named, scratch.unsorted_named);
    scratch.burials.known.cover(engine.state.body_slots.extent());
    scratch.burials.buried.cover(engine.state.body_slots.extent());
    for (const NamedContact& begun : scratch.named) begin_touch(engine, begun.contact);
    scratch.burials.known.clear();
    if (2 * scratch.named.size() < engine.state.contacts.touching.size()) return;
    release_if_large(scratch.named);
    release_if_large(scratch.unsorted_named);
}

// Whether the pair could meet at a seam.
bool is_on_surface(const State& state, const Pairing& pairing) {
    if (state.type_of(pairing.body_a) == BodyType::Static) return true;
    return !state.compound.empty() &&
           (state.compound.contains(pairing.body_a) || state.compound.contains(pairing.body_b));
}

// Notes what is left for one thread to do.
inline void note_touch(const State& state, ContactIndex contact, bool touching, WorkerScratch& worker) {
    const Contacts& contacts = state.contacts;
    if (touching != (touching ? contacts.active : contacts.touching).contains(contact)) {
        (touching ? worker.begun : worker.ended).push_back(contact);
    }
    if (is_on_surface(state, contacts.pairings[contact]) && touching) worker.on_surfaces.push_back(contact);
}

// Renews some stale manifolds. Most pairs are plainly apart.
void renew(State& state, const Narrowphase& stage, std::span<const ContactIndex> stale, WorkerScratch& worker) {
    Contacts& contacts = state.contacts;
    const auto [near, far] = worker.sieve.split(stale, [&](ContactIndex contact) {
        const Pairing& pairing = contacts.pairings[contact];
        return both(state.swept_boxes[pairing.shape_a].overlaps(state.swept_boxes[pairing.shape_b]),
                    !contacts.traits[contact].has(Traits::Sensor));
    });
    append_where(far, worker.parted, [&](ContactIndex contact) {
        return !state.broadphase.overlap(contacts.pairings[contact].shape_a, contacts.pairings[contact].shape_b);
    });
    for (const ContactIndex contact : far) {
        if (const Traits traits = contacts.traits[contact]; traits.bits != 0) {
            (traits.has(Traits::Sensor) ? worker.sensed : worker.far_gates).push_back(contact);
        } else if (contacts.touching.contains(contact)) {
            worker.ended.push_back(contact);
        }
    }

    grow(worker.proximities, near.size());
    stage.collide(near, Normals::Find, contacts, worker.proximities, worker.vertices);
    for (std::size_t i = 0; i < near.size(); ++i) {
        const bool touching = worker.proximities[i] == Proximity::Touching;
        if (contacts.traits[near[i]].bits == 0) {
            note_touch(state, near[i], touching, worker);
        } else {
            (touching ? worker.near_gates : worker.far_gates).push_back(near[i]);
        }
    }
}

void consult_gates(Engine& engine) {
    Scratch& scratch = engine.scratch;
    for (const bool near : {false, true}) {
        merge_lists(scratch, near ? &WorkerScratch::near_gates : &WorkerScratch::far_gates, scratch.suspects);
        scratch.suspects.drain([&](ContactIndex contact) {
            note_touch(engine.state, contact, passes_gates(engine, contact, near), scratch.workers[0]);
        });
    }
}

void mend_ghosts(Engine& engine, const Narrowphase& stage) {
    Scratch& scratch = engine.scratch;
    Contacts& contacts = engine.state.contacts;
    WorkerScratch& worker = scratch.workers[0];
    merge_lists(scratch, &WorkerScratch::on_surfaces, scratch.suspects);
    scratch.suspects.copy_to(scratch.contacts);
    scratch.suspects.clear();
    scratch.seams.find_ghosts(stage, engine.state.compound, scratch.contacts, contacts, scratch.ghosts);

    grow(worker.proximities, scratch.ghosts.size());
    stage.collide(scratch.ghosts, Normals::Keep, contacts, worker.proximities, worker.vertices);
    for (std::size_t i = 0; i < scratch.ghosts.size(); ++i) {
        if (worker.proximities[i] == Proximity::Apart) worker.ended.push_back(scratch.ghosts[i]);
    }
}

} // namespace

Narrowphase narrowphase_of(const Engine& engine, const StepContext& step) {
    return {step.simd, engine.state.cores, engine.state.motions, step.tolerances, step.dt};
}

double renew_manifolds(Engine& engine, const StepContext& step, std::span<const BodyIndex> moved) {
    State& state = engine.state;
    Scratch& scratch = engine.scratch;
    const ContactsOf stale(engine, moved, state.contacts.stale);
    const Narrowphase stage = narrowphase_of(engine, step);

    double trees_ms = 0;
    engine.team.share(stale.part_count() + 1, 1, [&](Range tasks, Worker worker) {
        if (tasks.begin == 0) {
            Stopwatch watch;
            state.broadphase.update_trees();
            trees_ms = watch.lap() / engine.team.size();
        }
        for (std::uint32_t task = std::max(tasks.begin, 1U); task < tasks.end; ++task) {
            renew(state, stage, stale.part(task - 1, scratch.of(worker)), scratch.of(worker));
        }
    });
    return trees_ms;
}

void update_touches(Engine& engine, const StepContext& step) {
    Contacts& contacts = engine.state.contacts;
    Scratch& scratch = engine.scratch;
    renew_manifolds(engine, step, {});
    const Narrowphase stage = narrowphase_of(engine, step);
    scratch.suspects.cover(contacts.extent());
    scratch.begun.cover(contacts.extent());
    consult_gates(engine);
    mend_ghosts(engine, stage);

    // Ends come first, as they free colours.
    merge_lists(scratch, &WorkerScratch::begun, scratch.begun);
    merge_lists(scratch, &WorkerScratch::ended, scratch.suspects);
    scratch.suspects.drain([&](ContactIndex contact) {
        scratch.begun.erase(contact);
        end_touch(engine, contact);
    });
    merge_lists(scratch, &WorkerScratch::parted, scratch.suspects);
    scratch.suspects.drain([&](ContactIndex contact) { destroy_contact(engine, contact); });
    begin_touches(engine);
}

} // namespace cairn::detail
