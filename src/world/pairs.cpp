#include "world/pairs.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "body/bounds.hpp"
#include "world/events.hpp"
#include "world/filters.hpp"

namespace cairn::detail {
namespace {

constexpr float greatest_padding = 0.05F; // Metres.
constexpr float padding_share = 0.05F;    // Of a box's width plus its height.

constexpr float greatest_slack = 1.5F; // A box that is so much too large is made again.

// A box for the broadphase, which will go on holding a moving shape for some steps.
Aabb padded(const State& state, BodyIndex body, const Aabb& box) {
    if (state.type_of(body) == BodyType::Static) return box;
    return box.grown(std::min(greatest_padding * state.units_per_meter, padding_share * box.half_perimeter()));
}

// The box that the broadphase should have for a shape that sweeps `swept`, or nothing where its own will do.
std::optional<Aabb> fitted(State& state, ShapeIndex shape, const Aabb& swept, Refit refit) {
    const Aabb& current = state.broadphase.box(shape);
    const Aabb needed = swept.grown(state.tolerances().margin / 2);
    if (!std::isfinite(needed.half_perimeter())) return std::nullopt;
    state.swept_boxes[shape] = needed;
    if (refit == Refit::GrowOnly)
        return current.contains(needed) ? std::nullopt : std::optional(current.united(needed));
    if (current.contains(needed) && current.half_perimeter() < greatest_slack * needed.half_perimeter())
        return std::nullopt;
    return padded(state, state.cores[shape].body, needed);
}

Aabb fitted(Engine& engine, ShapeIndex shape) {
    std::array<Aabb, block_width> boxes;
    bound_shapes(engine.simd, engine.state.cores, engine.state.motions, {&shape, 1}, boxes);
    return fitted(engine.state, shape, boxes[0], Refit::Freely).value_or(engine.state.broadphase.box(shape));
}

void make_stale(Contacts& contacts, ShapeIndex shape) {
    contacts.for_each_of(shape, [&](ContactIndex contact) { contacts.stale.insert(contact); });
}

void create_contact(State& state, ShapePair pair) {
    const BodyType type_b = state.type_of(state.cores[pair.b].body);
    if (type_b < state.type_of(state.cores[pair.a].body)) std::swap(pair.a, pair.b);
    dress_contact(state, state.contacts.create({pair.a, pair.b, state.cores[pair.a].body, state.cores[pair.b].body}));
}

} // namespace

void enter_shape(Engine& engine, ShapeIndex shape) {
    State& state = engine.state;
    const BodyIndex body = state.cores[shape].body;
    if (!state.bodies[body].enabled) return;
    const bool is_static = state.type_of(body) == BodyType::Static;
    state.broadphase.add(shape, is_static ? Broadphase::Layer::Static : Broadphase::Layer::Moving,
                         fitted(engine, shape));
}

void withdraw_shape(Engine& engine, ShapeIndex shape) {
    wake_touching(engine, shape);
    destroy_contacts(engine, shape, [](const Pairing& /*pairing*/) { return true; });
    engine.state.refiltered.erase(shape);
    engine.state.broadphase.remove(shape);
}

void refresh_shape(Engine& engine, ShapeIndex shape) {
    State& state = engine.state;
    if (!state.bodies[state.cores[shape].body].enabled) return;
    if (const Aabb box = fitted(engine, shape); box != state.broadphase.box(shape)) {
        state.broadphase.move(shape, box);
        state.broadphase.update_trees();
    }
    make_stale(state.contacts, shape);
}

void refit_bodies(State& state, Simd simd, std::span<const BodyIndex> bodies, Refit refit, WorkerScratch& worker) {
    worker.shapes.clear();
    for (const BodyIndex body : bodies)
        state.for_each_shape(body, [&](ShapeIndex shape) { worker.shapes.push_back(shape); });
    grow(worker.boxes, worker.shapes.size() + block_width);
    bound_shapes(simd, state.cores, state.motions, worker.shapes, worker.boxes);
    for (std::size_t i = 0; i < worker.shapes.size(); ++i) {
        const ShapeIndex shape = worker.shapes[i];
        if (const std::optional<Aabb> box = fitted(state, shape, worker.boxes[i], refit))
            worker.new_boxes.push_back({*box, shape});
    }
}

void take_new_boxes(Engine& engine) {
    for (WorkerScratch& worker : engine.scratch.workers) {
        for (const NewBox& moved : worker.new_boxes) engine.state.broadphase.move(moved.shape, moved.box);
        worker.new_boxes.clear();
    }
}

void create_new_pairs(Engine& engine) {
    State& state = engine.state;
    Scratch& scratch = engine.scratch;
    if (state.broadphase.changed().empty()) return state.refiltered.clear();
    state.broadphase.list_changes(scratch.changes);
    engine.team.share(size32(scratch.changes.leaves), 16, [&](Range part, Worker index) {
        WorkerScratch& worker = scratch.of(index);
        const auto known = static_cast<std::ptrdiff_t>(worker.pairs.size());
        state.broadphase.find_new_pairs(engine.simd, part.of(scratch.changes.leaves), worker.search, worker.pairs);
        const auto cannot_collide = [&](ShapePair pair) {
            return !may_meet(state, pair.a, pair.b) || is_known(state, pair);
        };
        worker.pairs.erase(std::remove_if(worker.pairs.begin() + known, worker.pairs.end(), cannot_collide),
                           worker.pairs.end());
    });

    // Sorted, so that neither the threads nor the layout of the trees affect the contacts' indices.
    gather_lists(scratch, &WorkerScratch::pairs, scratch.pairs);
    sort_pairs(scratch.pairs, scratch.workers[0].search.pairs);
    state.contacts.reserve(scratch.pairs.size());
    for (const ShapePair pair : scratch.pairs) {
        if (hook_lets_meet(engine, pair.a, pair.b)) create_contact(state, pair);
    }
    state.broadphase.commit();
    state.refiltered.clear();
    if (scratch.pairs.size() < state.contacts.count()) return;
    release_if_large(scratch.pairs);
    for (WorkerScratch& worker : scratch.workers) {
        release_if_large(worker.pairs);
        release_if_large(worker.search.pairs);
    }
}

Grip grip_of(const State& state, const Pairing& pairing) {
    return mix(state.shapes[pairing.shape_a].surface, state.shapes[pairing.shape_b].surface);
}

void dress_contact(State& state, ContactIndex contact) {
    Contacts& contacts = state.contacts;
    const Pairing& pairing = contacts.pairings[contact];
    const ShapeRecord& a = state.shapes[pairing.shape_a];
    const ShapeRecord& b = state.shapes[pairing.shape_b];
    const bool solid = !a.sensor && !b.sensor;
    Traits& traits = contacts.traits[contact] = {};
    traits.set(Traits::Sensor, !solid);
    traits.set(Traits::OneWay, solid && (a.is_one_way() || b.is_one_way()));
    traits.set(Traits::Hooked, solid && (a.hooked || b.hooked));
    contacts.hooked.set(contact, traits.has(Traits::Hooked));
    contacts.manifolds[contact].grip = grip_of(state, pairing);
    const float radius = std::max(state.cores[pairing.shape_a].radius, state.cores[pairing.shape_b].radius);
    contacts.set_rolling_arm(
        contact,
        radius * std::min(std::max(a.surface.rolling_resistance, b.surface.rolling_resistance), greatest_friction));
}

void destroy_contact(Engine& engine, ContactIndex contact) {
    note_end(engine.state, contact);
    Contacts& contacts = engine.state.contacts;
    const Pairing& pairing = contacts.pairings[contact];
    if (contacts.touching.contains(contact)) engine.state.coloring.remove(contact, pairing.body_a, pairing.body_b);
    if (contacts.active.contains(contact)) engine.replan(pairing.body_a, pairing.body_b);
    contacts.destroy(contact);
}

} // namespace cairn::detail
