// How well a step could use more cores than the machine has. This one benchmark looks behind the public API.
#include "api/engine.hpp"
#include "benchmarks.hpp"
#include "scenes/load.hpp"

namespace cairn {

struct WorldAccess {
    static void time_loops(World& world, detail::LoopTimes* times) {
        world.engine_->stepper->workers().time_loops(times);
    }
};

namespace bench {

void survey_tasks(benchmark::State& state, WorldDef def, const scenes::Scene& scene, Steps steps) {
    def.threads = 8;
    World world(def);
    detail::LoopTimes loops;
    WorldAccess::time_loops(world, &loops);
    scenes::play(world, scene, 0, steps.first);
    loops = {};
    double total_ms = 0;
    for (int step = steps.first; state.KeepRunning(); ++step) {
        scenes::play(world, scene, step, step + 1);
        total_ms += world.profile().total_ms;
    }
    const double serial_ms = total_ms - loops.shared_ms;
    state.counters["unshared"] = (serial_ms + loops.longest_ms) / total_ms;
    state.counters["speed_up"] = total_ms / (serial_ms + loops.predicted_ms);
}

} // namespace bench
} // namespace cairn
