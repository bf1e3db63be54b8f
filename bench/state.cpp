#include <stdexcept>

#include "benchmarks.hpp"
#include "scenes/load.hpp"

namespace cairn::bench {
namespace {

constexpr int tower_height = 10;

// The same 1,000 bodies stay awake however many others sleep.
void time_among_sleepers(benchmark::State& state, Simd max_simd, int sleepers) {
    constexpr int awake = 1'000;
    constexpr int settling_steps = 180;
    const scenes::Scene scene = scenes::towers((awake + sleepers) / tower_height, tower_height);
    World world({.max_simd = max_simd});
    int kept_awake = 0;
    for (const BodyId body : scenes::load(world, scene)) {
        if (world[body].type() == BodyType::Dynamic && kept_awake++ < awake) world[body].set_can_sleep(false);
    }
    for (int step = 0; step < settling_steps; ++step) world.step(scenes::time_step);
    if (world.profile().awake_bodies != awake) throw std::runtime_error("sleeping: the towers did not fall asleep");
    time_cairn(state, world, scene, settling_steps);
}

void time_restore(benchmark::State& state, Simd max_simd, int bodies) {
    World world({.sleep = false, .max_simd = max_simd});
    scenes::play(world, scenes::towers(bodies / tower_height, tower_height), 0, 5);
    const World snapshot = world.clone();
    world.step(scenes::time_step);
    while (state.KeepRunning()) world.restore(snapshot);
    state.counters["bodies"] = bodies;
}

} // namespace

void add_state_benchmarks(Simd max_simd) {
    for (const int sleepers : {0, 100'000}) {
        add_benchmark("sleeping/" + std::to_string(sleepers) + "/cairn", 2'000,
                      [=](benchmark::State& state) { time_among_sleepers(state, max_simd, sleepers); });
    }
    for (const int bodies : {1'000, 10'000, 100'000}) {
        add_benchmark("restore/" + std::to_string(bodies) + "/cairn", 5'000'000 / bodies,
                      [=](benchmark::State& state) { time_restore(state, max_simd, bodies); });
    }
}

} // namespace cairn::bench
