// Fuzzes World::try_load. The input lists changes to a good save, whose checksums are then repaired.
#include "fuzz/fuzzing.hpp"
#include "support/game.hpp"
#include "support/peak_memory.hpp"
#include "support/saves.hpp"
#include "support/scene.hpp"

namespace cairn::test {
namespace {

// Small worlds that have been played, the last with edits that no step has seen.
std::vector<OpenSave> good_saves() {
    std::vector<OpenSave> saves;
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        World world({.hooks = &level_hooks()});
        add_room(world, {15, 3}, {.hooked = seed % 2 == 0}).set_user_data(spared);
        add_pyramid(world, 3, 0, {0, -3});
        add_static(world, {0, -2}, disc(2), {.sensor = true});
        add_static(world, {0, 1}, Polygon::box({12, 0.1F}), {.one_way = {0, 1}});
        SeededChoices choices(seed);
        for (int round = 0; round < 8; ++round) {
            run(world, 0.1F);
            for (int count = 0; count < 5; ++count) edit(world, choices);
        }
        if (seed < 4) world.step(tick);
        saves.emplace_back(world.save());
    }
    return saves;
}

void change_words(OpenSave& save, Tape& tape) {
    OpenSave::Section& section = save.sections[tape.index(save.sections.size())];
    auto& records = section.records;
    if (records.empty()) records.emplace_back(section.width);
    const auto record = records.begin() + static_cast<std::ptrdiff_t>(tape.index(records.size()));
    std::vector<std::uint32_t> other = tape.pick(records);
    const std::size_t column = tape.index(section.width);
    std::uint32_t& word = (*record)[column];
    switch (tape.index(12)) {
    case 0:
        records.erase(record);
        return;
    case 1:
        records.insert(record, std::move(other));
        return;
    case 2:
        *record = other;
        return;
    case 3:
        word = other[column];
        return;
    case 4:
        word = tape.take(4);
        return;
    case 5:
    case 6:
        word = tape.take(1) % 40;
        return;
    case 7:
    case 8:
        word ^= 1U << tape.index(8);
        return;
    default:
        word = std::bit_cast<std::uint32_t>(tape.one_in(2) ? tape.extreme() : tape.number(-4, 4));
    }
}

Bytes hostile_save(Tape& tape) {
    static const std::vector<OpenSave> saves = good_saves();
    OpenSave save = tape.pick(saves);
    const bool foreign = tape.one_in(3);
    for (std::size_t count = 1 + tape.index(4); count > 0; --count) change_words(save, tape);
    Bytes bytes = save.sealed();
    while (tape.one_in(8)) {
        const std::size_t at = tape.index(bytes.size());
        bytes[at] = static_cast<std::byte>(tape.take(1));
        if (tape.one_in(8)) bytes.resize(at + 1);
    }
    seal(bytes);
    return foreign ? with_foreign_history(bytes) : bytes;
}

void fuzz_loader(Tape tape) {
    const Bytes bytes = hostile_save(tape);
    PeakMemory memory;
    std::string problem;
    std::optional<World> world = World::try_load(bytes, {.memory = &memory}, &problem);
    require(memory.peak() <= load_allowance(bytes.size()), "a load takes memory in proportion to the file");
    require(world.has_value() == problem.empty(), "a refusal says why");
    if (!world) return;
    require_invariants(*world);
    if (world->solver().iterations > 64) world->set_solver({});
    for (int step = 0; step < 3; ++step) {
        world->step(tick);
        require_invariants(*world);
    }
    for (const BodyId body : world->bodies()) world->destroy(body);
    world->step(tick);
    require_invariants(*world);
}

} // namespace
} // namespace cairn::test

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    cairn::test::fuzz_loader(cairn::test::Tape({data, size}));
    return 0;
}
