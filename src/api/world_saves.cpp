// World: saving, loading, and the hash of what would be saved.
#include <cairn/world.hpp>

#include "api/access.hpp"
#include "save/history.hpp"
#include "save/model.hpp"
#include "save/state_hash.hpp"
#include "solver/joints/passes.hpp"

namespace cairn {

using namespace detail;

namespace {

// Gives what is wrong with the bytes, or an empty string.
std::string read_state(std::span<const std::byte> bytes, Editor& editor) {
    std::string problem;
    const std::optional<File> file = File::open(bytes, problem);
    if (!file) return problem;
    const Call call("World::load", problem);
    editor.joint_passes = &joint_passes;
    read_model(call, *file, editor);
    if (problem.empty()) (has_history(*file) ? read_history : start_from_model)(call, *file, editor);
    return problem.empty() ? problem : "the save is corrupt: " + problem;
}

World empty_world(const Call& call, const LoadOptions& options) {
    check_threads(call, options.threads);
    check(call, options.max_simd);
    return World({.threads = options.threads,
                  .job_system = options.job_system,
                  .max_simd = options.max_simd,
                  .memory = options.memory,
                  .hooks = options.hooks});
}

} // namespace

std::uint64_t World::state_hash() const {
    const Call call("World::state_hash");
    return hash_of(engine(call).state);
}

std::vector<std::byte> World::save() const {
    const Call call("World::save");
    FileWriter writer;
    const State& state = editable(call, engine(call)).state;
    write_objects(state, writer);
    write_model(state, writer);
    write_object_pasts(state, writer);
    write_history(state, writer);
    return std::move(writer).finish(history_revision);
}

World World::load(std::span<const std::byte> bytes, const LoadOptions& options) {
    const Call call("World::load");
    World world = empty_world(call, options);
    if (const std::string problem = read_state(bytes, world.engine_->editor); !problem.empty()) call.fail(problem);
    return world;
}

std::optional<World> World::try_load(std::span<const std::byte> bytes, const LoadOptions& options,
                                     std::string* problem) {
    const Call call("World::try_load");
    World world = empty_world(call, options);
    const std::string why = read_state(bytes, world.engine_->editor);
    if (problem != nullptr) *problem = why;
    if (!why.empty()) return std::nullopt;
    return world;
}

} // namespace cairn
