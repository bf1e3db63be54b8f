#include "core/index_set.hpp"

#include <algorithm>
#include <cstdint>
#include <set>

#include <gtest/gtest.h>

#include "support/allocator.hpp"
#include "support/random.hpp"

namespace cairn::detail {
namespace {

enum class Member : std::uint32_t {};

bool same_members(const IndexSet<Member>& set, const std::set<Member>& model) {
    Array<Member> list;
    set.copy_to(list);
    return std::ranges::equal(list, model) && set.size() == model.size() && set.empty() == model.empty();
}

TEST(IndexSet, BehavesAsAnOrderedSetWhileItGrows) {
    test::Random random(1);
    IndexSet<Member> set{test::heap()};
    std::set<Member> model;
    // On either side of a word, and of a word of words.
    for (const std::size_t extent : {1U, 64U, 65U, 4096U, 4097U, 20'000U}) {
        set.cover(extent);
        for (int edit = 0; edit < 3000; ++edit) {
            const auto member = index_at<Member>(random.chance(0.05F) ? extent - 1 : random.index(extent));
            ASSERT_EQ(set.contains(member), model.contains(member));
            if (random.chance(0.5F)) {
                ASSERT_EQ(set.insert(member), model.insert(member).second);
            } else {
                ASSERT_EQ(set.erase(member), model.erase(member) == 1);
            }
        }
        EXPECT_TRUE(same_members(set, model)) << extent;
    }
}

TEST(IndexSet, AVisitMayEraseItsIndex) {
    IndexSet<Member> set{test::heap()};
    std::set<Member> model;
    set.cover(10'000);
    for (std::size_t i = 0; i < 10'000; i += 7) set.insert(index_at<Member>(i));
    for (std::size_t i = 0; i < 10'000; i += 700) model.insert(index_at<Member>(i));
    set.for_each([&](Member member) {
        if (raw(member) % 100 != 0) set.erase(member);
    });
    EXPECT_TRUE(same_members(set, model));
}

TEST(IndexSet, ClearingLeavesNothingBehind) {
    IndexSet<Member> set{test::heap()};
    set.cover(10'000);
    for (std::size_t i = 0; i < 10'000; i += 3) set.insert(index_at<Member>(i));
    set.clear();
    EXPECT_TRUE(same_members(set, {}));
    EXPECT_TRUE(set.insert(Member{9000}));
    EXPECT_TRUE(same_members(set, {Member{9000}}));
}

} // namespace
} // namespace cairn::detail
