// What a World holds: its state, and the means to step it.
#pragma once

#include <cairn/profile.hpp>

#include "contact/narrowphase.hpp"
#include "contact/seams.hpp"
#include "core/team.hpp"
#include "core/thread_pool.hpp"
#include "solver/batch_solver.hpp"
#include "world/state.hpp"

namespace cairn::detail {

// Each thread has its own.
struct alignas(64) WorkerScratch {
    BatchSolver solver;
    PlacedVertices vertices;
    Array<BodyIndex> bodies;
    Array<ShapeIndex> found;
    Array<ShapePair> pairs;

    template <class Visit>
    void for_each_array(Visit& visit) const {
        visit(solver, vertices, bodies, found, pairs);
    }
};

// Lists that mean nothing between calls. They are kept so that a steady step allocates nothing.
struct Scratch {
    Array<WorkerScratch> workers;
    Array<BodyIndex> bodies;
    Array<BodyIndex> awake;
    Array<BodyIndex> island;
    Array<ShapeIndex> shapes;
    Array<Aabb> boxes;
    Array<ShapePair> pairs;
    Array<ContactIndex> contacts;
    Array<Proximity> proximities;
    Array<std::uint32_t> ghosts;
    Array<ContactIndex> ghost_contacts;
    Array<Proximity> ghost_proximities;
    Array<float> breach_times;
    Array<std::uint32_t> breaches;
    Array<std::uint32_t> small_batches;
    IndexSet<BodyIndex> marked;
    IndexSet<BodyIndex> stopped;
    IndexSet<ContactIndex> suspects;
    Array<Vertex> vertices;
    Seams seams;
    Planner planner;

    [[nodiscard]] WorkerScratch& of(Worker worker) { return workers[raw(worker)]; }

    template <class Visit>
    void for_each_array(Visit& visit) const {
        visit(workers, bodies, awake, island, shapes, boxes, pairs, contacts, proximities, ghosts, ghost_contacts,
              ghost_proximities, breach_times, breaches, small_batches, marked, stopped, suspects, vertices, seams,
              planner);
        for (const WorkerScratch& worker : workers) visit(worker);
    }
};

struct Engine {
    State state;

    // None of the rest affects a result.
    Simd max_simd = Simd::Best;
    Simd simd = Simd::Scalar;
    int threads = 1;
    JobSystem* job_system = nullptr;
    Profile profile;
    Plan plan;
    bool plan_is_current = false;
    Scratch scratch;
    Team team;
    ThreadPool pool;

    template <class Visit>
    void for_each_array(Visit& visit) const {
        visit(state, state.broadphase.static_tree(), state.broadphase.moving_tree(), plan, scratch, team, pool);
    }
};

// Has the team run `filter(part, found)` over the bodies, and lists all that it found, in no fixed order.
template <class Filter>
void collect_bodies(Engine& engine, std::span<const BodyIndex> bodies, Array<BodyIndex>& found, Filter filter) {
    Scratch& scratch = engine.scratch;
    for (WorkerScratch& worker : scratch.workers) worker.bodies.clear();
    engine.team.share(size32(bodies), 1024,
                      [&](Range part, Worker worker) { filter(part.of(bodies), scratch.of(worker).bodies); });
    found.clear();
    for (const WorkerScratch& worker : scratch.workers)
        found.insert(found.end(), worker.bodies.begin(), worker.bodies.end());
}

} // namespace cairn::detail
