#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <span>
#include <stdexcept>
#include <string_view>

#include "benchmarks.hpp"
#include "queries.hpp"
#include "table.hpp"

namespace cairn::bench {
namespace {

void print_help() {
    std::cout
        << "--simd=scalar|neon|sse4|avx2|avx512|best caps Cairn's target, and --threads=N steps both engines on N.\n"
           "The rest are Google Benchmark's:\n";
    benchmark::PrintDefaultHelp();
}

// Reads the arguments that Google Benchmark left.
WorldDef world_for(std::span<char*> arguments) {
    constexpr std::array caps{Simd::Scalar, Simd::Neon, Simd::Sse4, Simd::Avx2, Simd::Avx512, Simd::Best};
    WorldDef def{.sleep = false};
    for (const std::string argument : arguments) {
        const auto named = [&](Simd simd) { return argument == std::string("--simd=").append(to_string(simd)); };
        if (constexpr std::string_view flag = "--threads="; argument.starts_with(flag)) {
            def.threads = static_cast<int>(std::strtol(argument.c_str() + flag.size(), nullptr, 10));
        } else if (std::ranges::any_of(caps, named)) {
            def.max_simd = *std::ranges::find_if(caps, named);
        } else {
            throw std::runtime_error(argument + " is not known; see --help");
        }
    }
    return def;
}

void run(int argc, char** argv) {
    const bool as_table = std::none_of(argv, argv + argc, [](std::string_view argument) {
        return argument.starts_with("--benchmark_format") || argument.starts_with("--benchmark_list_tests");
    });
    benchmark::Initialize(&argc, argv, print_help);
    const WorldDef def = world_for({argv + 1, argv + argc});

    benchmark::AddCustomContext("SIMD", std::string(to_string(World(def).simd())));
#ifdef CAIRN_BENCH_BOX2D
    benchmark::AddCustomContext("Box2D", CAIRN_BENCH_BOX2D);
#else
    benchmark::AddCustomContext("Box2D", "not found; set BOX2D3_PREFIX to an install of 3.1 or later");
#endif
    add_step_benchmarks(def);
    add_state_benchmarks(def.max_simd);
    add_query_benchmarks(def.max_simd);

    TableReporter table;
    if (benchmark::RunSpecifiedBenchmarks(as_table ? &table : nullptr) == 0) throw std::runtime_error("nothing ran");
    benchmark::Shutdown();
}

} // namespace
} // namespace cairn::bench

int main(int argc, char** argv) {
    try {
        cairn::bench::run(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "cairn_bench: " << error.what() << '\n';
        return EXIT_FAILURE;
    }
}
