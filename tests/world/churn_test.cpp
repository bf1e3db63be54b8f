// A game that runs for ever holds no more memory than it did at first.
#include <gtest/gtest.h>

#include "support/edits.hpp"
#include "support/invariants.hpp"
#include "support/peak_memory.hpp"
#include "support/scene.hpp"

namespace cairn::test {
namespace {

// Makes one call, or two for a spawn, and keeps the world at 30 bodies, 60 shapes and 15 joints or so.
void churn(World& world, Choices& choices) {
    const auto any = [&](auto ids, std::size_t count) {
        return *std::next(ids.begin(), static_cast<std::ptrdiff_t>(choices.index(count)));
    };
    const std::size_t kind = choices.index(12);
    if (kind == 0) return world.step(tick);
    if (world.body_count() < 25 || (kind < 5 && world.body_count() < 30)) return spawn(world, choices);
    const BodyId body = any(world.bodies(), world.body_count());
    const BodyId other = any(world.bodies(), world.body_count());
    if (world[body].user_data() == spared || body == other) return world.step(tick);
    if (kind == 5 && world.shape_count() < 60) {
        world.create_shape(body, regular_polygon(3 + static_cast<int>(choices.index(20)), 0.5F));
    } else if (kind == 6 && !world[body].shapes().empty()) {
        world.destroy(*world[body].shapes().begin());
    } else if (kind == 7 && world.joint_count() < 15) {
        join(world, other, body, static_cast<JointType>(choices.index(std::variant_size_v<AnyJoint>)), choices);
    } else if (kind == 8 && world.joint_count() > 0) {
        world.destroy(any(world.joints(), world.joint_count()));
    } else {
        world.destroy(body);
    }
}

TEST(ChurnSlow, AMillionCallsKeepMemoryFlat) {
    PeakMemory memory;
    World world({.memory = &memory});
    add_room(world, {15, 8}).set_user_data(spared);
    SeededChoices choices(1);
    std::size_t early_peak = 0;
    for (int call = 1; call <= 1'000'000; ++call) {
        churn(world, choices);
        if (call % 10'000 == 0) {
            ASSERT_EQ(broken_invariant(world), "") << call;
        }
        if (call == 100'000) early_peak = memory.peak();
    }
    // A later, busier moment may enlarge the scratch arrays. A leak of half a byte a call fails this.
    EXPECT_LE(memory.peak(), early_peak + 450'000);
}

} // namespace
} // namespace cairn::test
