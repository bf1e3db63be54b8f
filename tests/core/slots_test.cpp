#include "core/slots.hpp"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <set>
#include <utility>
#include <vector>

#include <gtest/gtest.h>

#include "support/allocator.hpp"
#include "support/random.hpp"

namespace cairn::detail {
namespace {

enum class Seat : std::uint32_t {};

TEST(Slots, ReuseIndicesButNeverAGeneration) {
    test::Random random(1);
    Slots<Seat> slots{test::heap()};
    std::set<Seat> live;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> released;
    std::size_t most_live = 0;
    for (int edit = 0; edit < 5000; ++edit) {
        if (live.empty() || random.chance(edit / 500 % 2 == 0 ? 0.7F : 0.35F)) {
            ASSERT_TRUE(live.insert(slots.take()).second);
        } else {
            const Seat seat = *std::next(live.begin(), static_cast<std::ptrdiff_t>(random.index(live.size())));
            released.emplace_back(raw(seat), slots.generation(seat));
            slots.release(seat);
            live.erase(seat);
        }
        most_live = std::max(most_live, live.size());
        ASSERT_EQ(slots.count(), live.size());
        ASSERT_EQ(slots.extent(), most_live);
    }

    std::vector<Seat> visited;
    slots.for_each([&](Seat seat) { visited.push_back(seat); });
    EXPECT_TRUE(std::ranges::equal(visited, live));
    for (const Seat seat : live) EXPECT_TRUE(slots.holds(raw(seat), slots.generation(seat)));
    for (const auto& [index, generation] : released) EXPECT_FALSE(slots.holds(index, generation));
}

TEST(Slots, HoldNothingThatWasNotHandedOut) {
    Slots<Seat> slots{test::heap()};
    const Seat seat = slots.take();
    EXPECT_FALSE(slots.holds(raw(seat) + 1, slots.generation(seat)));
    slots.release(seat);
    EXPECT_FALSE(slots.holds(raw(seat), slots.generation(seat)));
}

} // namespace
} // namespace cairn::detail
