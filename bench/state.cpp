#include <algorithm>
#include <array>
#include <chrono>
#include <limits>
#include <numbers>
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

// A frame of a game with rollback: it goes 8 frames back and plays them again, with a snapshot and a bullet in each.
void time_rollback(benchmark::State& state, Simd max_simd, int tiles) {
    constexpr int depth = 8;
    World world({.max_simd = max_simd});
    const BodyId level = world.create_body({.type = BodyType::Static});
    for (int i = 0; i < tiles; ++i) {
        const int row = i / 200;
        world.create_shape(level, Polygon::box({0.5F, 0.5F}, {i % 200, -0.5 - row}));
    }
    for (int i = 0; i < 100; ++i) {
        const int row = i / 25;
        world.create_shape(world.create_body({.position = {50 + 2 * (i % 25), 0.5 + row}, .can_sleep = false}),
                           Polygon::box({0.5F, 0.5F}));
    }
    std::array<World, depth + 1> ring;
    const auto snapshot_of = [&](int frame) -> World& { return ring[static_cast<std::size_t>(frame) % ring.size()]; };
    const auto play = [&](int frame) {
        snapshot_of(frame).restore(world);
        const BodyId bullet = world.create_body(
            {.position = {40, 9}, .velocity = {30, 0}, .user_data = static_cast<std::uint64_t>(frame)});
        world.create_shape(bullet, Circle{.radius = 0.1F});
        world.step(scenes::time_step);
        for (const BodyEvent& moved : world.events().bodies_moved) {
            if (moved.user_data > 0 && moved.user_data + 60 == static_cast<std::uint64_t>(frame))
                world.destroy(moved.body);
        }
    };
    constexpr int first_frame = 100;
    for (int frame = 1; frame < first_frame; ++frame) play(frame);
    time_steps(state, first_frame, [&](int frame) {
        world.restore(snapshot_of(frame - depth));
        for (int again = frame - depth; again <= frame; ++again) play(again);
        benchmark::DoNotOptimize(world.state_hash());
    });
    state.counters["bodies"] = static_cast<double>(world.profile().awake_bodies);
    state.counters["bytes"] = static_cast<double>(world.profile().bytes);
}

// A ring turns, with a few crates in it.
void time_compound(benchmark::State& state, Simd max_simd, int shapes) {
    World world({.sleep = false, .max_simd = max_simd});
    const float radius = 0.05F * static_cast<float>(shapes);
    const BodyId ring =
        world.create_body({.type = BodyType::Kinematic, .position = {0, radius}, .angular_velocity = 2 / radius});
    for (int i = 0; i < shapes; ++i) {
        const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(i) / static_cast<float>(shapes);
        world.create_shape(ring, Polygon::box({0.2F, 0.16F}, radius * Vec2{trig::cos(angle), trig::sin(angle)}, angle));
    }
    for (int i = -5; i < 5; ++i)
        world.create_shape(world.create_body({.position = {1.1 * i, 2}}), Polygon::box({0.5F, 0.5F}));
    for (int step = 0; step < 60; ++step) world.step(scenes::time_step);
    time_cairn(state, world, {}, 0);
}

void time_moved_bodies(benchmark::State& state) {
    World world({.sleep = false});
    scenes::play(world, scenes::towers(500, tower_height), 0, 2);
    std::vector<MovedBody> moved;
    time_steps(state, 0, [&](int /*step*/) { world.moved_bodies(moved); });
    state.counters["bodies"] = static_cast<double>(moved.size());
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
    for (const int tiles : {200, 100'000}) {
        add_benchmark("rollback/" + std::to_string(tiles) + "/cairn", 1'000,
                      [=](benchmark::State& state) { time_rollback(state, max_simd, tiles); });
    }
    for (const int shapes : {400, 40'000}) {
        add_benchmark("compound/" + std::to_string(shapes) + "/cairn", 600,
                      [=](benchmark::State& state) { time_compound(state, max_simd, shapes); });
    }
    add_benchmark("moved_bodies/5000/cairn", 5'000, time_moved_bodies);
    add_benchmark("restore/pyramid/cairn", 200,
                  [=](benchmark::State& state) { time_restore(state, max_simd, scenes::pyramid(100)); });
}

} // namespace cairn::bench
