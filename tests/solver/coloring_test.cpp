#include "solver/coloring.hpp"

#include <cstdint>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include <gtest/gtest.h>

#include "support/random.hpp"

namespace cairn::detail {
namespace {

Pairing pairing_of(std::size_t a, std::size_t b) {
    return {.body_a = index_at<BodyIndex>(a), .body_b = index_at<BodyIndex>(b)};
}

// Body 0 is static.
bool shares_a_body_in_a_colour(const Coloring& coloring, const std::vector<std::optional<Pairing>>& pairings) {
    std::set<std::pair<Coloring::Color, BodyIndex>> used;
    for (std::size_t i = 0; i < pairings.size(); ++i) {
        if (!pairings[i]) continue;
        const Coloring::Color color = coloring[index_at<ContactIndex>(i)];
        if (color == Coloring::overflow) continue;
        for (const BodyIndex body : {pairings[i]->body_a, pairings[i]->body_b}) {
            if (raw(body) != 0 && !used.emplace(color, body).second) return true;
        }
    }
    return false;
}

TEST(Coloring, NoColourHasADynamicBodyTwice) {
    test::Random random(1);
    for (const std::size_t bodies : {10U, 200U}) { // The few run out of colours.
        Coloring coloring;
        coloring.cover_bodies(bodies);
        std::vector<std::optional<Pairing>> pairings(400);
        for (int edit = 1; edit <= 4000; ++edit) {
            const std::size_t i = random.index(pairings.size());
            if (pairings[i]) {
                coloring.remove(index_at<ContactIndex>(i), *pairings[i]);
                pairings[i].reset();
            } else {
                const std::size_t b = 1 + random.index(bodies - 1);
                const std::size_t a = (b + 1 + random.index(bodies - 1)) % bodies;
                pairings[i] = pairing_of(a, b);
                coloring.add(index_at<ContactIndex>(i), *pairings[i], a != 0);
            }
            ASSERT_FALSE(edit % 50 == 0 && shares_a_body_in_a_colour(coloring, pairings)) << edit;
        }
    }
}

TEST(Coloring, AllThatRestsOnTheGroundSharesAColour) {
    Coloring coloring;
    coloring.cover_bodies(100);
    for (std::size_t i = 1; i < 100; ++i) {
        coloring.add(index_at<ContactIndex>(i), pairing_of(0, i), false);
        EXPECT_EQ(coloring[index_at<ContactIndex>(i)], coloring[ContactIndex{1}]);
    }
}

TEST(Coloring, AHubOverflowsOnlyWhileItUsesEveryColour) {
    Coloring coloring;
    coloring.cover_bodies(100);
    for (std::size_t i = 0; i <= Coloring::overflow; ++i) {
        coloring.add(index_at<ContactIndex>(i), pairing_of(0, i + 1), true);
        EXPECT_EQ(coloring[index_at<ContactIndex>(i)] == Coloring::overflow, i == Coloring::overflow);
    }
    const Coloring::Color freed = coloring[ContactIndex{5}];
    coloring.remove(ContactIndex{5}, pairing_of(0, 6));
    coloring.add(ContactIndex{99}, pairing_of(0, 99), true);
    EXPECT_EQ(coloring[ContactIndex{99}], freed);
}

} // namespace
} // namespace cairn::detail
