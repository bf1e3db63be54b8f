// What a World holds: its state, and the means to step it.
#pragma once

#include <functional>

#include <cairn/profile.hpp>

#include "contact/narrowphase.hpp"
#include "contact/seams.hpp"
#include "core/memory.hpp"
#include "core/sieve.hpp"
#include "jobs/team.hpp"
#include "jobs/thread_pool.hpp"
#include "solver/solver.hpp"
#include "world/state.hpp"

namespace cairn::detail {

// A pair that would sink deep or pass through, and the share of the step at which it first touches.
struct Breach {
    float time = 0;
    ContactIndex contact{};

    friend auto operator<=>(const Breach&, const Breach&) = default;
};

struct NewBox {
    Aabb box;
    ShapeIndex shape{};
};

// A contact's index depends on what happens elsewhere in the world. Its shapes' do not.
struct NamedContact : ShapePair {
    ContactIndex contact{};
};

// Which bodies lie inside many others, of those that a step has had to ask about.
struct Burials {
    IndexSet<BodyIndex> known;
    IndexSet<BodyIndex> buried;

    template <class Visit>
    void for_each_array(Visit& visit) const {
        visit(known, buried);
    }
};

// Each thread has its own.
struct alignas(64) WorkerScratch {
    PlacedVertices vertices;
    Array<BodyIndex> bodies;
    Array<BodyIndex> lost;
    Array<ShapeIndex> shapes;
    Array<Aabb> boxes;
    Array<NewBox> new_boxes;
    Array<ContactIndex> contacts;
    Broadphase::Search search;
    Array<ShapePair> pairs;
    Sieve<ContactIndex> sieve;
    Array<Proximity> proximities;
    Array<ContactIndex> begun;
    Array<ContactIndex> ended;
    Array<ContactIndex> parted;
    Array<ContactIndex> on_surfaces;
    Array<ContactIndex> near_gates; // Of one-way or hooked shapes: those that would touch,
    Array<ContactIndex> far_gates;  // and the others.
    Array<ContactIndex> sensed;
    Array<float> times;
    Array<Breach> breaches;

    template <class Visit>
    void for_each_array(Visit& visit) const {
        visit(vertices, bodies, lost, shapes, boxes, new_boxes, contacts, search, pairs, sieve, proximities, begun,
              ended, parted, on_surfaces, near_gates, far_gates, sensed, times, breaches);
    }
};

// Lists that mean nothing between calls. They are kept so that a steady step allocates nothing.
struct Scratch {
    Array<WorkerScratch> workers;
    Array<BodyIndex> bodies;
    Array<BodyIndex> awake;
    Array<BodyIndex> island;
    Array<BodyIndex> lost;
    Array<Sweep> sweeps;
    Array<ShapeIndex> shapes;
    Broadphase::Changes changes;
    Array<ShapePair> pairs;
    Array<ContactIndex> contacts;
    Array<ContactIndex> ghosts;
    Array<Breach> breaches;
    Array<JointIndex> joints;
    Array<Overlap> overlaps;
    Table<BodyIndex, std::uint8_t> wanted;
    IndexSet<BodyIndex> marked;
    IndexSet<BodyIndex> stopped;
    IndexSet<ContactIndex> suspects;
    IndexSet<ContactIndex> begun;
    Array<NamedContact> named;
    Array<NamedContact> unsorted_named;
    Burials burials;
    Array<Vertex> vertices;
    Seams seams;
    Planner planner;

    [[nodiscard]] WorkerScratch& of(Worker worker) { return workers[raw(worker)]; }

    template <class Visit>
    void for_each_array(Visit& visit) const {
        visit(workers, bodies, awake, island, lost, sweeps, shapes, changes, pairs, contacts, ghosts, breaches, joints,
              overlaps, wanted, marked, stopped, suspects, begun, named, unsorted_named, burials, vertices, seams,
              planner);
        for (const WorkerScratch& worker : workers) visit(worker);
    }
};

// What `World::events` shows.
struct EventLists {
    Array<ContactEvent> began;
    Array<ContactEvent> ended;
    Array<HitEvent> hits;
    Array<SensorEvent> entered;
    Array<SensorEvent> exited;
    Array<BodyEvent> moved;
    Array<BodyEvent> slept;
    Array<BodyEvent> woke;
    Array<JointEvent> broken;
    Array<BodyEvent> lost;
    Array<JointEvent> overloaded;
    bool moved_is_current = false; // It is kept for as long as the same bodies are awake.
    bool shown = false;

    template <class Visit>
    void for_each_array(Visit& visit) const {
        visit(began, ended, hits, entered, exited, moved, slept, woke, broken, lost, overloaded);
    }
};

enum class Phase : std::uint8_t {
    Idle,
    Stepping,
    Broken, // An exception ended a step.
};

struct Engine {
    explicit Engine(std::pmr::memory_resource& upstream) : memory(upstream) { memory.adopt(*this); }

    Memory memory;
    State state;

    ContactHooks* hooks = nullptr;

    // None of the rest affects a result.
    Phase phase = Phase::Idle;
    EventLists events;
    Simd max_simd = Simd::Best;
    Simd simd = Simd::Scalar;
    int threads = 1;
    JobSystem* job_system = nullptr;
    Profile profile;
    Plan plan;
    bool plan_is_current = false;
    Scratch scratch;
    Solver solver{memory};
    Team team;
    ThreadPool pool;

    // After a body has woken or gone to sleep, or a constraint between two has become active or ceased to be.
    void replan(BodyIndex a, BodyIndex b) {
        plan_is_current = false;
        state.strips.forget(a);
        state.strips.forget(b);
    }

    template <class Visit>
    void for_each_array(Visit& visit) const {
        visit(state, events, plan, scratch, team, pool);
    }
};

// Empties a list of each worker's into one, in no fixed order.
template <class T, class Pick>
void gather_lists(Scratch& scratch, Pick pick, Array<T>& all) {
    all.clear();
    for (WorkerScratch& worker : scratch.workers) {
        Array<T>& list = std::invoke(pick, worker);
        all.insert(all.end(), list.begin(), list.end());
        list.clear();
    }
}

// Empties each worker's list into one set, whose order owes nothing to the threads.
inline void merge_lists(Scratch& scratch, Array<ContactIndex> WorkerScratch::*list, IndexSet<ContactIndex>& set) {
    for (WorkerScratch& worker : scratch.workers) {
        for (const ContactIndex contact : worker.*list) set.insert(contact);
        (worker.*list).clear();
    }
}

// Has the team run `filter(part, found)` over the bodies, and lists all that it found, in no fixed order.
template <class Filter>
void collect_bodies(Engine& engine, std::span<const BodyIndex> bodies, Array<BodyIndex>& found, Filter filter) {
    Scratch& scratch = engine.scratch;
    engine.team.share(size32(bodies), 1024,
                      [&](Range part, Worker worker) { filter(part.of(bodies), scratch.of(worker).bodies); });
    gather_lists(scratch, &WorkerScratch::bodies, found);
}

} // namespace cairn::detail
