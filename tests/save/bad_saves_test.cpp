// Bytes that are not a good save. tests/fuzz/loader.cpp tries many more.
#include <algorithm>
#include <bit>

#include "support/invariants.hpp"
#include "support/peak_memory.hpp"
#include "support/refusal.hpp"
#include "support/saves.hpp"
#include "support/scene.hpp"

namespace cairn::test {
namespace {

// Body 0 is the ground, 1 and 2 are a tower, 3 and 4 are jointed, and 5 is gone.
Bytes small_save() {
    World world(sleepless);
    add_ground(world);
    add_tower(world, 2);
    const BodyId ball = add(world, {.position = {5, 5}}, disc(1)).id();
    world.create_joint(ball, world.create_body({.position = {5, 7}}), RevoluteJoint{});
    world.destroy(world.create_body());
    run(world, 0.1F);
    return world.save();
}

std::string problem_with(const Bytes& bytes) {
    std::string problem = "unset";
    const bool loads = World::try_load(bytes, {}, &problem).has_value();
    EXPECT_EQ(loads, problem.empty());
    return problem;
}

testing::AssertionResult is_called(const Bytes& bytes, std::string_view words) {
    const std::string problem = problem_with(bytes);
    if (problem.find(words) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << '"' << words << "\" is not in: " << problem;
}

TEST(BadSave, IsAnErrorOfLoad) {
    EXPECT_EQ(problem_with(small_save()), "");
    EXPECT_TRUE(is_refused({"World::load", "not a Cairn save"}, [] { return World::load(Bytes(100)); }));
    EXPECT_FALSE(World::try_load(Bytes(100)));
    EXPECT_TRUE(
        is_refused({"World::try_load", "threads"}, [] { return World::try_load(small_save(), {.threads = 0}); }));
}

TEST(BadSave, IsTruncatedAtEveryLength) {
    for (Bytes bytes = small_save(); !bytes.empty();) {
        bytes.pop_back();
        ASSERT_TRUE(is_called(bytes, "truncated")) << bytes.size();
    }
}

TEST(BadSave, IsCorruptAfterAChangeToAnyByte) {
    Bytes bytes = small_save();
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        bytes[at] ^= std::byte{1} << (at % 8);
        ASSERT_TRUE(is_called(bytes, at < 8 ? "not a Cairn save" : "corrupt")) << at;
        bytes[at] ^= std::byte{1} << (at % 8);
    }
    bytes.emplace_back();
    EXPECT_TRUE(is_called(bytes, "corrupt"));
}

TEST(BadSave, IsNewerWithALaterVersion) {
    EXPECT_TRUE(is_called(with_header_word(small_save(), 8, 3), "newer"));
}

TEST(BadSave, CannotCountMoreThanItHolds) {
    EXPECT_TRUE(is_called(with_header_word(small_save(), 32 + 8, UINT32_MAX), "does not hold the records"));
    EXPECT_TRUE(is_called(with_header_word(small_save(), 32 + 16, UINT32_MAX), "does not hold the records"));
}

TEST(BadSave, IsRefusedForWhatItSaysDespiteItsChecksum) {
    struct Lie {
        const char* tag;
        std::size_t record;
        std::size_t word;
        std::uint32_t value;
        const char* problem;
    };
    constexpr auto bits = [](float value) { return std::bit_cast<std::uint32_t>(value); };
    constexpr std::uint32_t nan = 0x7FC00000;
    const OpenSave good(small_save());
    for (const Lie& lie :
         {Lie{"WRLD", 0, 0, 8, "flags"}, Lie{"WRLD", 0, 1, nan, "gravity"}, Lie{"WRLD", 0, 5, 0, "substeps"},
          Lie{"BGEN", 1, 0, 2, "ids do not match"}, Lie{"BFRE", 0, 0, 1, "free slot"},
          Lie{"BFRE", 0, 0, UINT32_MAX, "free slot"}, Lie{"BODY", 1, 2, 258, "type"}, Lie{"BODY", 0, 3, 14, "awake"},
          Lie{"BODY", 1, 4, UINT32_MAX, "more shapes"}, Lie{"BODY", 0, 13, bits(1), "zero for a static body"},
          Lie{"SHAP", 1, 7, 0, "index"}, Lie{"SHAP", 1, 10, UINT32_MAX, "more points"},
          Lie{"SHAP", 1, 12, bits(-1), "density"}, Lie{"PNTS", 0, 0, bits(500), "geometry"},
          Lie{"JOIN", 0, 4, 5, "two bodies"}, Lie{"JOIN", 0, 4, 4, "two bodies"}, Lie{"JOIN", 0, 19, bits(-1), "hertz"},
          Lie{"TUCH", 0, 0, 99, "does not exist"}, Lie{"TUCH", 0, 0, 1, "cannot meet"}}) {
        OpenSave save = good;
        save[lie.tag].at(lie.record).at(lie.word) = lie.value;
        EXPECT_TRUE(is_called(save.sealed(), lie.problem));
        EXPECT_TRUE(is_called(with_foreign_history(save.sealed()), lie.problem));
    }
}

TEST(BadSave, CannotListAPairTwice) {
    OpenSave save(small_save());
    save["TUCH"].push_back(save["TUCH"].front());
    EXPECT_TRUE(is_called(with_foreign_history(save.sealed()), "two contacts"));
}

TEST(BadSave, WithAnyWordChangedIsRefusedOrSound) {
    OpenSave save(small_save());
    int loaded = 0;
    const auto try_values = [&](std::uint32_t& word) {
        for (const std::uint32_t value : {word ^ 1U, word ^ 8U, 0xFFFFFFFFU}) {
            const std::uint32_t good = std::exchange(word, value);
            std::optional<World> world = World::try_load(save.sealed());
            word = good;
            if (!world) continue;
            ++loaded;
            world->step(tick);
            ASSERT_EQ(broken_invariant(*world), "");
        }
    };
    for (OpenSave::Section& section : save.sections) {
        if (!section.records.empty()) std::ranges::for_each(section.records.back(), try_values);
    }
    EXPECT_GT(loaded, 100);
}

// These records are the cheapest to write for the rows that they need.
TEST(BadSave, TakesMemoryInProportionToItsSize) {
    for (const std::string tag : {"BGEN", "SGEN", "JGEN", "pair", "BODY"}) {
        OpenSave save(small_save());
        auto& records = save[tag];
        const std::vector<std::uint32_t> last = records.back();
        records.resize(33'000, tag == "BODY" ? last : std::vector<std::uint32_t>(last.size()));
        records.push_back(last);
        if (tag == "pair") records.back() = {3, 0, 3, 0}; // A stale contact of the ground and the ball.
        const Bytes bytes = save.sealed();
        PeakMemory memory;
        static_cast<void>(World::try_load(bytes, {.memory = &memory}));
        EXPECT_LE(memory.peak(), load_allowance(bytes.size())) << tag;
    }
}

} // namespace
} // namespace cairn::test
