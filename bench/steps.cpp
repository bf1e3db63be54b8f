#include <algorithm>
#include <chrono>
#include <cmath>
#include <limits>
#include <numeric>

#include "benchmarks.hpp"
#include "scenes/games.hpp"
#include "scenes/load.hpp"

namespace cairn::bench {
namespace {

// Of the benchmark that is running: each step's shortest time over its repetitions, in ms. On a shared machine no whole
// run goes undisturbed, but each step does in one or another.
std::span<double> shortest_steps;

void take_step(World& world, const scenes::Scene& scene, int step, std::vector<BodyId>& ids) {
    for (const BodyId body : scenes::load(world, scene, step)) ids.push_back(body);
    scenes::edit(world, scene, step, ids);
    world.step(scenes::time_step);
}

// Scenes are built when they run, so that a filter skips the cost.
void add_scene(const std::string& name, const WorldDef& def, Steps steps, const std::function<scenes::Scene()>& build) {
    add_benchmark(name + "/cairn", steps.end - steps.first, [=](benchmark::State& state) {
        const scenes::Scene scene = build();
        World world(def);
        std::vector<BodyId> ids;
        for (int step = 0; step < steps.first; ++step) take_step(world, scene, step, ids);
        time_cairn(state, world, scene, steps.first, ids);
    });
#ifdef CAIRN_BENCH_BOX2D
    add_benchmark(name + "/box2d", steps.end - steps.first,
                  [=](benchmark::State& state) { time_box2d(state, build(), steps, def.threads); });
#endif
    add_benchmark(name + "/tasks", steps.end - steps.first,
                  [=](benchmark::State& state) { survey_tasks(state, def, build(), steps); });
}

scenes::Scene pyramid_of(int bodies) {
    return scenes::pyramid(static_cast<int>(std::sqrt(2 * bodies)));
}

scenes::Scene towers_of(int bodies) {
    return scenes::towers(bodies / 10, 10);
}

scenes::Scene many_pyramids_of(int bodies) {
    return scenes::many_pyramids((bodies + 27) / 55, 10);
}

void add_stacks(const std::string& name, const WorldDef& def, scenes::Scene (*build)(int bodies)) {
    constexpr int settling_steps = 20;
    for (const int bodies : {200, 1'000, 10'000, 100'000}) {
        const Steps steps{settling_steps, settling_steps + std::clamp(1'000'000 / bodies, 30, 2'000)};
        add_scene(name + "/" + std::to_string(bodies), def, steps, [=] { return build(bodies); });
    }
}

} // namespace

void add_benchmark(const std::string& name, int iterations, const std::function<void(benchmark::State&)>& run) {
    std::vector<double> shortest(static_cast<std::size_t>(iterations), std::numeric_limits<double>::infinity());
    const auto repeat = [run, shortest](benchmark::State& state) mutable {
        shortest_steps = shortest;
        run(state);
    };
    benchmark::RegisterBenchmark(name.c_str(), repeat)->Iterations(iterations)->Unit(benchmark::kMillisecond);
}

void time_steps(benchmark::State& state, int first_step, const std::function<void(int step)>& take_step) {
    using Clock = std::chrono::steady_clock;
    for (int step = first_step; state.KeepRunning(); ++step) {
        const Clock::time_point start = Clock::now();
        take_step(step);
        double& shortest = shortest_steps[static_cast<std::size_t>(step - first_step)];
        shortest = std::min(shortest, std::chrono::duration<double, std::milli>(Clock::now() - start).count());
    }
    state.counters["mean"] = {std::reduce(shortest_steps.begin(), shortest_steps.end()),
                              benchmark::Counter::kAvgIterations};
    state.counters["slowest"] = std::ranges::max(shortest_steps);
}

void time_cairn(benchmark::State& state, World& world, const scenes::Scene& scene, int first_step,
                std::vector<BodyId> ids) {
    Profile sum;
    time_steps(state, first_step, [&](int step) {
        take_step(world, scene, step, ids);
        const Profile& profile = world.profile();
        for (const Stage& stage : stages) sum.*stage.milliseconds += profile.*stage.milliseconds;
        sum.awake_bodies += profile.awake_bodies;
    });
    state.counters["bytes"] = static_cast<double>(world.profile().bytes);
    for (const Stage& stage : stages) {
        state.counters[stage.name] = {sum.*stage.milliseconds, benchmark::Counter::kAvgIterations};
    }
    state.counters["bodies"] = {static_cast<double>(sum.awake_bodies), benchmark::Counter::kAvgIterations};
}

void add_step_benchmarks(const WorldDef& def) {
    add_stacks("pyramid", def, pyramid_of);
    add_stacks("towers", def, towers_of);
    add_stacks("many_pyramids", def, many_pyramids_of);
    add_scene("rain/4000", def, {250, 600}, [] { return scenes::rain(100, 40); });
    add_scene("tumbler/2000", def, {100, 600}, [] { return scenes::tumbler(45); });
    add_scene("topple/1800", def, {30, 400}, [] { return scenes::topple(60); });
    add_scene("joint_net/900", def, {20, 500}, [] { return scenes::joint_net(30); });
    add_scene("joint_net/10000", def, {20, 200}, [] { return scenes::joint_net(100); });
    using Games = std::span<const scenes::Game>;
    for (const Games games : {Games(scenes::pile_games()), Games(scenes::machine_games())}) {
        for (const scenes::Game& game : games)
            add_scene(std::string("games/") + game.name, def, {1, game.steps}, game.build);
    }
}

} // namespace cairn::bench
