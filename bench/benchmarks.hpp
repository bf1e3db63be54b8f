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

inline constexpr std::array stages{Stage{"broadphase", &Profile::broadphase_ms},
                                   Stage{"contacts", &Profile::contacts_ms}, Stage{"islands", &Profile::islands_ms},
                                   Stage{"solve", &Profile::solve_ms}, Stage{"integrate", &Profile::integrate_ms}};

void add_benchmark(const std::string& name, int iterations, const std::function<void(benchmark::State&)>& run);

// Times a world that has played the scene up to `first_step`.
void time_cairn(benchmark::State& state, World& world, const scenes::Scene& scene, int first_step);

// Plays and times the scene on Box2D's defaults, with 4 substeps and sleep off.
void time_box2d(benchmark::State& state, const scenes::Scene& scene, Steps steps, int threads);

// Stacks, churning piles and joints, on each engine.
void add_step_benchmarks(const WorldDef& def);

// What state that is not stepped costs: sleeping bodies, and restoring a snapshot.
void add_state_benchmarks(Simd max_simd);

} // namespace cairn::bench
