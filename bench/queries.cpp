#include "queries.hpp"

#include <random>

#include "scenes/load.hpp"

namespace cairn::bench {
namespace {

constexpr int query_shapes = 10'000;
constexpr float field_reach = 150; // Shapes cover about a tenth of the field.

struct QueryCase {
    const char* name;
    QueryKind kind;
    float size;
    float travel; // Along each axis, at the most.
};

constexpr std::array query_cases{QueryCase{"ray", QueryKind::Ray, 0, 100},
                                 QueryCase{"short_ray", QueryKind::Ray, 0, 3},
                                 QueryCase{"any_ray", QueryKind::AnyRay, 0, 100},
                                 QueryCase{"circle_cast", QueryKind::CircleCast, 0.5F, 100},
                                 QueryCase{"overlap_point", QueryKind::Point, 0, 0},
                                 QueryCase{"overlap_box", QueryKind::Box, 3, 0},
                                 QueryCase{"overlap_screen", QueryKind::Box, 15, 0},
                                 QueryCase{"overlap_circle", QueryKind::Circle, 3, 0},
                                 QueryCase{"overlap_polygon", QueryKind::Polygon, 3, 0}};

// Circles, boxes and pentagons at any angle. Those that are not static drift and spin.
QueryLoad make_load(const QueryCase& query, BodyType type) {
    std::mt19937 engine(5);
    const auto within = [&](float reach) { return reach * (static_cast<float>(engine() >> 8U) * 0x1p-23F - 1); };
    const auto point = [&](float reach) { return Vec2{within(reach), within(reach)}; };
    const std::array<scenes::ShapeSpec, 3> shapes{
        {{.radius = 0.5F},
         {.points = {{-0.7F, -0.4F}, {0.7F, -0.4F}, {0.7F, 0.4F}, {-0.7F, 0.4F}}},
         {.points = {{0, 0.6F}, {-0.57F, 0.19F}, {-0.35F, -0.49F}, {0.35F, -0.49F}, {0.57F, 0.19F}}}}};
    const float pace = type == BodyType::Static ? 0 : 1;
    QueryLoad load{.kind = query.kind, .size = query.size};
    for (int i = 0; i < query_shapes; ++i) {
        load.scene.bodies.push_back(
            {type, point(field_reach), within(3), point(pace), within(pace), 0, {shapes[engine() % shapes.size()]}});
        load.spots.push_back({point(field_reach), point(query.travel)});
    }
    return load;
}

void time_cairn_queries(benchmark::State& state, Simd max_simd, const QueryLoad& load) {
    World world({.max_simd = max_simd});
    scenes::play(world, load.scene, 0, 1);
    const Geometry geometry =
        load.kind == QueryKind::Polygon ? Geometry(Polygon::box({load.size, load.size})) : Circle{.radius = load.size};
    std::vector<ShapeId> found;
    time_spots(state, load, [&](const QuerySpot& spot) -> std::size_t {
        const Vec2& at = spot.position;
        switch (load.kind) {
        case QueryKind::Ray:
            return world.cast_ray(at, spot.translation) ? 1 : 0;
        case QueryKind::AnyRay:
            return world.cast_ray_any(at, spot.translation) ? 1 : 0;
        case QueryKind::CircleCast:
            return world.cast_shape(geometry, at, 0, spot.translation) ? 1 : 0;
        case QueryKind::Point:
            world.overlap_point(at, found);
            break;
        case QueryKind::Box:
            world.overlap_box(at - load.size, at + load.size, found);
            break;
        default:
            world.overlap_shape(geometry, at, 0, found);
        }
        return found.size();
    });
}

} // namespace

void add_query_benchmarks(Simd max_simd) {
    constexpr int iterations = 5;
    for (const BodyType type : {BodyType::Static, BodyType::Dynamic}) {
        for (const QueryCase& query : query_cases) {
            const std::string name =
                std::string("query_") + query.name + (type == BodyType::Static ? "/static" : "/moving");
            add_benchmark(name + "/cairn", iterations, [=](benchmark::State& state) {
                time_cairn_queries(state, max_simd, make_load(query, type));
            });
#ifdef CAIRN_BENCH_BOX2D
            add_benchmark(name + "/box2d", iterations,
                          [=](benchmark::State& state) { time_box2d_queries(state, make_load(query, type)); });
#endif
        }
    }
}

} // namespace cairn::bench
