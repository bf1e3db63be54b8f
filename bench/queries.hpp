// Queries among 10,000 scattered shapes. One iteration makes as many queries as there are shapes.
#pragma once

#include <cstdint>
#include <vector>

#include "benchmarks.hpp"

namespace cairn::bench {

enum class QueryKind : std::uint8_t { Ray, AnyRay, CircleCast, Point, Box, Circle, Polygon };

struct QuerySpot {
    Vec2 position{0, 0};
    Vec2 translation{0, 0}; // Of a cast.
};

struct QueryLoad {
    scenes::Scene scene{}; // It is stepped once first.
    QueryKind kind{};
    float size = 0; // The radius or half width of what is cast or laid over the scene.
    std::vector<QuerySpot> spots{};
};

// Times `query(spot)`, which gives the number of shapes that it found. Their mean is the counter "found".
template <class Query>
void time_spots(benchmark::State& state, const QueryLoad& load, Query query) {
    std::size_t found = 0;
    while (state.KeepRunning()) {
        found = 0;
        for (const QuerySpot& spot : load.spots) found += static_cast<std::size_t>(query(spot));
    }
    state.counters["bodies"] = static_cast<double>(load.scene.bodies.size());
    state.counters["found"] = static_cast<double>(found) / static_cast<double>(load.spots.size());
}

// With its static tree rebuilt, which is its best case.
void time_box2d_queries(benchmark::State& state, const QueryLoad& load);

void add_query_benchmarks(Simd max_simd);

} // namespace cairn::bench
