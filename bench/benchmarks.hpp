// A benchmark is named "scene/size/engine", and one of its iterations is one step.
#pragma once

#include <array>
#include <functional>
#include <string>

#include <benchmark/benchmark.h>
#include <cairn/cairn.hpp>

#include "scenes/scenes.hpp"

namespace cairn::bench {

// The steps from `first` up to `end` are timed, with the births in them. Those before them are played too.
struct Steps {
    int first = 0;
    int end = 0;
};

// The counters in which Cairn's runs report the mean of their profiles.
struct Stage {
    const char* name;
    double Profile::*milliseconds;
};

inline constexpr std::array stages{
    Stage{"Broadphase", &Profile::broadphase_ms}, Stage{"Contacts", &Profile::contacts_ms},
    Stage{"Islands", &Profile::islands_ms},       Stage{"Solve", &Profile::solve_ms},
    Stage{"Integrate", &Profile::integrate_ms},   Stage{"Continuous", &Profile::continuous_ms},
    Stage{"Events", &Profile::events_ms}};

void add_benchmark(const std::string& name, int iterations, const std::function<void(benchmark::State&)>& run);

// Runs the benchmark's steps, and reports their mean and the slowest. Each counts at its shortest in any repetition so
// far.
void time_steps(benchmark::State& state, int first_step, const std::function<void(int step)>& take_step);

// Times a world that has played the scene up to `first_step`. `ids` are of its bodies so far, where it has edits.
void time_cairn(benchmark::State& state, World& world, const scenes::Scene& scene, int first_step,
                std::vector<BodyId> ids = {});

// Plays the scene on one thread, cut into tasks as for 8, and reports how much of it cannot be shared out.
void survey_tasks(benchmark::State& state, WorldDef def, const scenes::Scene& scene, Steps steps);

// Plays and times the scene on Box2D's defaults, with 4 substeps and sleep off.
void time_box2d(benchmark::State& state, const scenes::Scene& scene, Steps steps, int threads);

// Stacks, churning piles, joints and games, on each engine.
void add_step_benchmarks(const WorldDef& def);

// What state that is not stepped costs: sleeping bodies, and restoring a snapshot.
void add_state_benchmarks(Simd max_simd);

} // namespace cairn::bench
