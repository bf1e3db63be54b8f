#include <algorithm>
#include <chrono>
#include <limits>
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

// Restores are timed after steps, as in a game. The shortest of them is also reported over the shortest step.
void time_restore(benchmark::State& state, Simd max_simd, const scenes::Scene& scene) {
    World world({.sleep = false, .max_simd = max_simd});
    scenes::play(world, scene, 0, 20);
    const World snapshot = world.clone();
    double step_ms = std::numeric_limits<double>::max();
    double restore_ms = step_ms;
    while (state.KeepRunning()) {
        state.PauseTiming();
        for (int step = 0; step < 2; ++step) {
            world.step(scenes::time_step);
            step_ms = std::min(step_ms, world.profile().total_ms);
        }
        state.ResumeTiming();
        const auto start = std::chrono::steady_clock::now();
        world.restore(snapshot);
        restore_ms = std::min(
            restore_ms, std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    state.counters["bodies"] = static_cast<double>(world.profile().awake_bodies);
    state.counters["share_of_step"] = restore_ms / step_ms;
}

} // namespace

void add_state_benchmarks(Simd max_simd) {
    for (const int sleepers : {0, 100'000}) {
        add_benchmark("sleeping/" + std::to_string(sleepers) + "/cairn", 2'000,
                      [=](benchmark::State& state) { time_among_sleepers(state, max_simd, sleepers); });
    }
    for (const int bodies : {1'000, 5'000, 100'000}) {
        add_benchmark("restore/" + std::to_string(bodies) + "/cairn", 1'000'000 / bodies, [=](benchmark::State& state) {
            time_restore(state, max_simd, scenes::towers(bodies / tower_height, tower_height));
        });
    }
    add_benchmark("restore/pyramid/cairn", 200,
                  [=](benchmark::State& state) { time_restore(state, max_simd, scenes::pyramid(100)); });
}

} // namespace cairn::bench
