// The same calls give the same bits, whatever the lanes, the thread or the caller's floating-point mode.
#include <array>
#include <cfenv>
#include <future>
#include <string>

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
#define CAIRN_TEST_HAS_MXCSR
#endif

#include "support/game.hpp"
#include "support/measure.hpp"

namespace cairn::test {
namespace {

constexpr std::array wide_targets{Simd::Neon, Simd::Sse4, Simd::Avx2, Simd::Avx512};

std::vector<std::uint64_t> game(std::uint64_t seed, int steps, const WorldDef& def = {}) {
    World world = make_level(seed, def);
    if (seed % 2 == 1) world.set_hooks(&level_hooks());
    return play(world, seed, steps);
}

void expect_every_target_agrees(std::uint64_t seed, int steps, const SolverSettings& solver) {
    const auto scalar = game(seed, steps, {.solver = solver, .max_simd = Simd::Scalar});
    for (const Simd target : wide_targets) {
        if (World({.max_simd = target}).simd() != target) continue;
        EXPECT_EQ(game(seed, steps, {.solver = solver, .max_simd = target}), scalar)
            << to_string(target) << ", seed " << seed;
    }
}

TEST(Targets, AWorldPicksTheWidestUpToItsCap) {
    World world;
    const Simd widest = world.simd();
    EXPECT_NE(widest, Simd::Best);
    for (const Simd cap : wide_targets) {
        world.set_max_simd(cap);
        EXPECT_EQ(world.max_simd(), cap);
        EXPECT_LE(world.simd(), cap);
        EXPECT_EQ(world.simd() == widest, cap >= widest);
    }
    world.set_max_simd(Simd::Scalar);
    EXPECT_EQ(world.simd(), Simd::Scalar);
    world.set_max_simd(Simd::Wasm);
    EXPECT_EQ(world.simd(), World({.max_simd = Simd::Sse4}).simd()); // Four lanes.
}

TEST(Targets, AVectorUnitIsUsedWhereTheCpuHasOne) {
#if defined(__aarch64__)
    EXPECT_EQ(World().simd(), Simd::Neon);
#elif defined(__x86_64__) && defined(__GNUC__)
    if (!__builtin_cpu_supports("avx2")) GTEST_SKIP() << "This CPU has no AVX2.";
    EXPECT_GE(World().simd(), Simd::Avx2);
#ifndef CAIRN_SIMD_TARGETS
    EXPECT_EQ(World({.max_simd = Simd::Sse4}).simd(), Simd::Sse4);
#endif
#else
    GTEST_SKIP() << "No independent check of this CPU is known.";
#endif
}

TEST(Targets, HaveNames) {
    std::string names;
    for (const Simd target : {Simd::Scalar, Simd::Neon, Simd::Sse4, Simd::Avx2, Simd::Avx512, Simd::Wasm, Simd::Best}) {
        names.append(to_string(target)).append(" ");
    }
    EXPECT_EQ(names, "scalar neon sse4 avx2 avx512 wasm best ");
}

TEST(Targets, AllGiveTheBitsOfTheScalarOne) {
    expect_every_target_agrees(1, 100, {});
    expect_every_target_agrees(2, 50, SolverSettings::classic());
    expect_every_target_agrees(3, 50, {.substeps = 3});
}

TEST(TargetsSlow, AllGiveTheBitsOfTheScalarOneThroughLongGames) {
    for (std::uint64_t seed = 10; seed < 16; ++seed) expect_every_target_agrees(seed, 600, {});
}

TEST(Targets, MayChangeInMidGame) {
    World steady = make_level(4);
    World changing = make_level(4);
    for (const Simd cap : {Simd::Scalar, Simd::Best, Simd::Sse4, Simd::Avx2}) {
        changing.set_max_simd(cap);
        EXPECT_EQ(play(changing, 5, 20), play(steady, 5, 20)) << to_string(cap);
    }
}

TEST(Determinism, WorldsOnOtherThreadsDoNotMeet) {
    const World shared = make_level(6);
    const auto play_a_clone = [&] {
        World world = shared.clone();
        return play(world, 6, 40);
    };
    auto first = std::async(std::launch::async, play_a_clone);
    auto second = std::async(std::launch::async, play_a_clone);
    const auto expected = game(6, 40);
    EXPECT_EQ(first.get(), expected);
    EXPECT_EQ(second.get(), expected);
}

// Only the library rounds here: the scene is all literals, so the test's own code is the same in any mode.
std::array<std::uint64_t, 2> hashes_of_a_literal_scene() {
    constexpr float third = 1.0F / 3;
    World world({.gravity = {0.1F, -9.81F}, .sleep = false});
    add_ground(world);
    const Bodies pyramid = add_pyramid(world, 4);
    const Body ball = add(world, {.position = {-5, 1}, .velocity = {9.1F, 0.3F}}, disc(third),
                          {.density = 7.7F, .material = materials::rubber});
    add(world, {.position = {0.3F, 6}, .angle = 0.7F},
        Polygon::hull({{0, 0}, {1.1F, 0.1F}, {third, 0.9F}}).transformed({0.1F, 0}, 1));
    world.create_shape(ball.id(), Polygon::box({0.3F, 0.1F}, {0.1F, 0.2F}, third));
    add(world, {.type = BodyType::Kinematic, .position = {9, 9}}).drive_to({9.1F, 8.3F}, 0.4F, 0.7F);
    // Its velocity decays through the denormals.
    add(world, {.position = {0, 50}, .velocity = {1e-37F, 0}, .linear_damping = 6, .gravity_scale = 0});
    for (int step = 0; step < 60; ++step) {
        ball.apply_force({0.3F, 0.7F}, ball.world_point({0.1F, 0.1F}));
        pyramid.back().apply_impulse({0.01F, 0.003F}, {0.1F, 3.3F});
        world.step(tick);
    }
    return {world.state_hash(), visible_hash(world)};
}

class CallersMode : public testing::Test {
protected:
    void SetUp() override { std::fegetenv(&standard_); }
    void TearDown() override { std::fesetenv(&standard_); }

    std::array<std::uint64_t, 2> expected = hashes_of_a_literal_scene();

private:
    std::fenv_t standard_{};
};

TEST_F(CallersMode, OfRoundingChangesNothingAndIsKept) {
    for (const int mode : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}) {
        ASSERT_EQ(std::fesetround(mode), 0);
        EXPECT_EQ(hashes_of_a_literal_scene(), expected) << mode;
        EXPECT_THROW(World().step(-1), Error);
        EXPECT_EQ(std::fegetround(), mode);
    }
}

#ifdef CAIRN_TEST_HAS_MXCSR
TEST_F(CallersMode, OfFlushingOrTrappingChangesNothingAndIsKept) {
    constexpr unsigned standard = 0x1F80;
    constexpr unsigned flush_denormals = 0x8040;
    constexpr unsigned trap_masks = _MM_MASK_INVALID | _MM_MASK_DIV_ZERO | _MM_MASK_OVERFLOW;
    constexpr unsigned status_flags = _MM_EXCEPT_MASK;
    for (const unsigned mode : {standard | flush_denormals, standard & ~trap_masks}) {
        _mm_setcsr(mode);
        EXPECT_EQ(hashes_of_a_literal_scene(), expected) << mode;
        EXPECT_THROW(World().step(-1), Error);
        EXPECT_EQ(_mm_getcsr() & ~status_flags, mode);
    }
}
#elif defined(__aarch64__) && defined(__GNUC__)
TEST_F(CallersMode, OfFlushingChangesNothingAndIsKept) {
    constexpr std::uint64_t flush_denormals = 1U << 24U;
    __asm__ volatile("msr fpcr, %0" : : "r"(flush_denormals) : "memory");
    EXPECT_EQ(hashes_of_a_literal_scene(), expected);
    std::uint64_t mode = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    EXPECT_EQ(mode, flush_denormals);
}
#endif

} // namespace
} // namespace cairn::test
