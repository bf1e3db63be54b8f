#include "contact/contacts.hpp"
#include "graph/coloring.hpp"

#include <cstdint>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include <gtest/gtest.h>

#include "support/allocator.hpp"
#include "support/random.hpp"

namespace cairn::detail {
namespace {

Pairing pairing_of(std::size_t a, std::size_t b) {
    return {.body_a = index_at<BodyIndex>(a), .body_b = index_at<BodyIndex>(b)};
}

// Body 0 is static.
bool shares_a_body_in_a_colour(const Coloring<ContactIndex>& coloring,
                               const std::vector<std::optional<Pairing>>& pairings) {
    std::set<std::pair<Color, BodyIndex>> used;
    for (std::size_t i = 0; i < pairings.size(); ++i) {
        if (!pairings[i]) continue;
        const Color color = coloring[index_at<ContactIndex>(i)];
        if (color == overflow_color) continue;
        for (const BodyIndex body : {pairings[i]->body_a, pairings[i]->body_b}) {
            if (raw(body) != 0 && !used.emplace(color, body).second) return true;
        }
    }
    return false;
}

void add_to(Coloring<ContactIndex>& coloring, ContactIndex contact, const Pairing& pairing, bool a_is_dynamic) {
    Table<BodyIndex, BodyType> types(std::max(raw(pairing.body_a), raw(pairing.body_b)) + std::size_t{1},
                                     BodyType::Dynamic);
    if (!a_is_dynamic) types[pairing.body_a] = BodyType::Static;
    coloring.add(contact, pairing.body_a, pairing.body_b, types);
}

void remove_from(Coloring<ContactIndex>& coloring, ContactIndex contact, const Pairing& pairing) {
    coloring.remove(contact, pairing.body_a, pairing.body_b);
}

TEST(Coloring, NoColourHasADynamicBodyTwice) {
    test::Random random(1);
    for (const std::size_t bodies : {10U, 200U}) { // The few run out of colours.
        Coloring<ContactIndex> coloring{test::heap()};
        coloring.cover_bodies(bodies);
        std::vector<std::optional<Pairing>> pairings(400);
        for (int edit = 1; edit <= 4000; ++edit) {
            const std::size_t i = random.index(pairings.size());
            if (pairings[i]) {
                remove_from(coloring, index_at<ContactIndex>(i), *pairings[i]);
                pairings[i].reset();
            } else {
                const std::size_t b = 1 + random.index(bodies - 1);
                const std::size_t a = (b + 1 + random.index(bodies - 1)) % bodies;
                pairings[i] = pairing_of(a, b);
                add_to(coloring, index_at<ContactIndex>(i), *pairings[i], a != 0);
            }
            ASSERT_FALSE(edit % 50 == 0 && shares_a_body_in_a_colour(coloring, pairings)) << edit;
        }
    }
}

TEST(Coloring, AllThatRestsOnTheGroundSharesAColour) {
    Coloring<ContactIndex> coloring{test::heap()};
    coloring.cover_bodies(100);
    for (std::size_t i = 1; i < 100; ++i) {
        add_to(coloring, index_at<ContactIndex>(i), pairing_of(0, i), false);
        EXPECT_EQ(coloring[index_at<ContactIndex>(i)], coloring[ContactIndex{1}]);
    }
}

TEST(Coloring, AHubOverflowsOnlyWhileItUsesEveryColour) {
    Coloring<ContactIndex> coloring{test::heap()};
    coloring.cover_bodies(100);
    for (std::size_t i = 0; i <= overflow_color; ++i) {
        add_to(coloring, index_at<ContactIndex>(i), pairing_of(0, i + 1), true);
        EXPECT_EQ(coloring[index_at<ContactIndex>(i)] == overflow_color, i == overflow_color);
    }
    const Color freed = coloring[ContactIndex{5}];
    remove_from(coloring, ContactIndex{5}, pairing_of(0, 6));
    add_to(coloring, ContactIndex{99}, pairing_of(0, 99), true);
    EXPECT_EQ(coloring[ContactIndex{99}], freed);
}

} // namespace
} // namespace cairn::detail
