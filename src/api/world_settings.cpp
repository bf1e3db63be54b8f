// World: the getters and setters of WorldDef's fields.
#include <cairn/world.hpp>

#include "api/engine.hpp"
#include "geometry/extent.hpp"
#include "simd/targets.hpp"
#include "world/boxes.hpp"
#include "world/checks.hpp"
#include "world/pose.hpp"
#include "world/sleep.hpp"

namespace cairn {

using namespace detail;

Float2 World::read_gravity() const {
    return to_float2(engine(Call("World::gravity")).state.gravity);
}

void World::set_gravity(const Vec2& gravity) {
    const Call call("World::set_gravity");
    Engine& self = engine_to_edit(call);
    const Vec value = call.finite("gravity", gravity);
    if (std::exchange(self.state.gravity, value) != value) wake_all(self.editor);
}

void World::shift_origin(const Vec2& origin) {
    const Call call("World::shift_origin");
    detail::shift_origin(engine_to_edit(call).editor, checked_point(call, "origin", origin));
}

bool World::sleep() const {
    return engine(Call("World::sleep")).state.sleep;
}

void World::set_sleep(bool sleep) {
    Engine& self = engine_to_edit(Call("World::set_sleep"));
    if (std::exchange(self.state.sleep, sleep) && !sleep) wake_all(self.editor);
}

float World::units_per_meter() const {
    return engine(Call("World::units_per_meter")).state.units_per_meter;
}

void World::set_units_per_meter(float units_per_meter) {
    const Call call("World::set_units_per_meter");
    Engine& self = engine_to_edit(call);
    check_scale(call, units_per_meter);
    if (std::exchange(self.state.units_per_meter, units_per_meter) == units_per_meter) return;
    wake_all(self.editor);
    self.state.shape_slots.for_each([&](ShapeIndex shape) { refresh_shape(self.editor, shape); });
}

SolverSettings World::solver() const {
    return engine(Call("World::solver")).state.solver;
}

void World::set_solver(const SolverSettings& solver) {
    const Call call("World::set_solver");
    Engine& self = engine_to_edit(call);
    check(call, solver);
    if (std::exchange(self.state.solver, solver).substeps == solver.substeps) return;

    // Substeps are now counted otherwise, so an old correction could pass for the last.
    Contacts& contacts = self.state.contacts;
    contacts.speculative.for_each([&](ContactIndex contact) { contacts.histories[contact].corrections = {}; });
}

std::optional<float> World::hit_speed() const {
    return engine(Call("World::hit_speed")).state.hit_speed;
}

void World::set_hit_speed(std::optional<float> speed) {
    const Call call("World::set_hit_speed");
    Engine& self = engine_to_edit(call);
    call.not_negative("speed", speed.value_or(0));
    self.state.hit_speed = speed;
}

int World::threads() const {
    return engine(Call("World::threads")).threads;
}

void World::set_threads(int threads) {
    const Call call("World::set_threads");
    Engine& self = engine_to_edit(call);
    check_threads(call, threads);
    if (std::exchange(self.threads, threads) > threads) self.pool.stop();
}

JobSystem* World::job_system() const {
    return engine(Call("World::job_system")).job_system;
}

void World::set_job_system(JobSystem* job_system) {
    Engine& self = engine_to_edit(Call("World::set_job_system"));
    self.job_system = job_system;
    if (job_system != nullptr) self.pool.stop();
}

Simd World::max_simd() const {
    return engine(Call("World::max_simd")).max_simd;
}

void World::set_max_simd(Simd max_simd) {
    const Call call("World::set_max_simd");
    Engine& self = engine_to_edit(call);
    check(call, max_simd);
    self.max_simd = max_simd;
    self.simd = pick_simd(max_simd);
}

std::pmr::memory_resource* World::memory() const {
    return &engine(Call("World::memory")).memory.upstream();
}

ContactHooks* World::hooks() const {
    return engine(Call("World::hooks")).hooks;
}

void World::set_hooks(ContactHooks* hooks) {
    Engine& self = engine_to_edit(Call("World::set_hooks"));
    if (std::exchange(self.hooks, hooks) == hooks) return;
    self.state.contacts.hooked.for_each([&](ContactIndex contact) { self.state.contacts.stale.insert(contact); });
}

Simd World::simd() const {
    return engine(Call("World::simd")).simd;
}

} // namespace cairn
