#include <utility>

#include "scenes/games.hpp"
#include "scenes/load.hpp"
#include "tools/scenes/scene.hpp"

namespace cairn::testbed {
namespace {

// As in the benchmarks, nothing sleeps.
Scene benchmark(World& world, scenes::Scene spec, const std::optional<Bounds>& view = std::nullopt) {
    world.set_sleep(false);
    scenes::load(world, spec);
    const auto add_newborn = [spec = std::move(spec)](World& live, const Play& play, const Input& /*input*/) {
        if (play.step > 0) scenes::load(live, spec, play.step);
        scenes::edit(live, spec, play.step);
    };
    return {.view = view, .before_step = add_newborn, .tinted = false};
}

constexpr std::array<SceneEntry, 7> benchmark_entries{{
    {"pyramid", "5,050 boxes in one island.", [](World& world) { return benchmark(world, scenes::pyramid(100)); }},
    {"many_pyramids", "20,020 boxes in 364 pyramids.",
     [](World& world) { return benchmark(world, scenes::many_pyramids(364)); }},
    {"towers", "10,000 boxes in towers of 10.", [](World& world) { return benchmark(world, scenes::towers(1000)); }},
    {"rain", "4,000 bodies fall into a bin.",
     [](World& world) {
         return benchmark(world, scenes::rain(100, 40), Bounds{{-25, -3}, {25, 37}});
     }},
    {"tumbler", "2,025 boxes in a turning drum.",
     [](World& world) {
         return benchmark(world, scenes::tumbler(45), Bounds{{-17, -17}, {17, 17}});
     }},
    {"topple", "A heavy ball goes through 1,830 boxes.",
     [](World& world) {
         return benchmark(world, scenes::topple(60), Bounds{{-70, -5}, {70, 65}});
     }},
    {"joint_net", "1,600 balls, pinned to their neighbours.",
     [](World& world) {
         return benchmark(world, scenes::joint_net(40), Bounds{{-5, -46}, {45, 3}});
     }},
}};

// An entry holds a plain function, so each game needs one of its own.
template <auto Games>
auto entries_of() {
    return []<std::size_t... Index>(std::index_sequence<Index...> /*indices*/) {
        return std::array{SceneEntry{Games()[Index].name, Games()[Index].description, [](World& world) {
                                         return benchmark(world, Games()[Index].build(), Games()[Index].view);
                                     }}...};
    }(std::make_index_sequence<decltype(Games())::extent>());
}

} // namespace

SceneGroup pile_benchmark_scenes() {
    static const auto entries = entries_of<scenes::pile_games>();
    return {"Benchmarks of piles", entries};
}

SceneGroup machine_benchmark_scenes() {
    static const auto entries = entries_of<scenes::machine_games>();
    return {"Benchmarks of machines", entries};
}

SceneGroup benchmark_scenes() {
    return {"Benchmarks", benchmark_entries};
}

} // namespace cairn::testbed
