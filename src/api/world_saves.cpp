// World: saving, loading, and the hash of what would be saved.
#include <cairn/world.hpp>

#include "api/access.hpp"
#include "core/hash.hpp"
#include "save/history.hpp"
#include "save/model.hpp"

namespace cairn {

using namespace detail;

namespace {

class RecordHasher final : public RecordSink {
public:
    [[nodiscard]] std::uint64_t hash() const { return hash_; }

private:
    void begin_section(std::string_view /*tag*/, std::size_t width) override { hash_ = hash_with(hash_, width); }

    // Each record has a chain of its own, so that the CPU works on several at once.
    void add(std::span<const std::uint32_t> words) override {
        std::uint64_t of_record = words.size() % 2 == 1 ? hash_with(1, words.back()) : 1;
        for (std::size_t i = 1; i < words.size(); i += 2)
            of_record = hash_with(of_record, std::uint64_t{words[i]} << 32U | words[i - 1]);
        hash_ = hash_with(hash_, of_record);
    }

    std::uint64_t hash_ = 1;
};

void write_state(const State& state, RecordSink& sink) {
    write_model(state, sink);
    write_history(state, sink);
}

// Gives what is wrong with the bytes, or an empty string.
std::string read_state(std::span<const std::byte> bytes, Editor& editor) {
    std::string problem;
    const std::optional<File> file = File::open(bytes, problem);
    if (!file) return problem;
    const Call call("World::load", problem);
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
    RecordHasher hasher;
    write_state(engine(call).state, hasher);
    return hasher.hash();
}

std::vector<std::byte> World::save() const {
    const Call call("World::save");
    FileWriter writer;
    write_state(editable(call, engine(call)).state, writer);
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
