// The tree and the pairs, against brute force under random edits.
#include "broadphase/broadphase.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include <gtest/gtest.h>

#include "simd/targets.hpp"
#include "support/allocator.hpp"
#include "support/random.hpp"

namespace cairn::detail {
namespace {

using test::Random;
using Boxes = std::vector<std::optional<Aabb>>;
using NumberPair = std::pair<std::uint32_t, std::uint32_t>;

// From points to boxes as large as the scene. Some lie on a grid, so that they coincide or just touch.
Aabb random_box(Random& random) {
    const Vec corner = to_vec(random.point(30));
    if (random.chance(0.2F)) {
        const Vec cell{std::floor(corner.x / 6), std::floor(corner.y / 6)};
        return {cell, cell + static_cast<float>(random.integer(0, 1))};
    }
    const float most = random.chance(0.03F) ? 60 : 3;
    return {corner, corner + Vec{random.uniform(0, most), random.uniform(0, most)}};
}

// Mostly a nudge, and sometimes a jump.
Aabb moved_box(Random& random, const Aabb& box) {
    const Vec nudge = to_vec(random.point(0.5F));
    return random.chance(0.2F) ? random_box(random) : Aabb{box.lower + nudge, box.upper + nudge};
}

bool boxes_meet(const std::optional<Aabb>& a, const std::optional<Aabb>& b) {
    return a && b && std::max(a->lower.x, b->lower.x) <= std::min(a->upper.x, b->upper.x) &&
           std::max(a->lower.y, b->lower.y) <= std::min(a->upper.y, b->upper.y);
}

void expect_query_finds(const Tree& tree, const Boxes& boxes, const Aabb& query) {
    Array<ShapeIndex> expected;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        if (boxes_meet(boxes[i], query)) expected.push_back(index_at<ShapeIndex>(i));
    }
    for (const Simd cap : {Simd::Scalar, Simd::Neon, Simd::Sse4, Simd::Avx2, Simd::Avx512}) {
        Array<ShapeIndex> found;
        tree.query(pick_simd(cap), query, found);
        std::ranges::sort(found);
        ASSERT_TRUE(found == expected) << to_string(cap) << " finds " << found.size() << " of " << expected.size();
    }
}

TEST(Tree, FindsWhatBruteForceFindsAsItGrowsAndShrinks) {
    Random random(1);
    Tree tree{test::heap()};
    Boxes boxes(2000);
    for (const float fill : {0.9F, 0.3F, 0.0F, 0.01F, 0.7F}) {
        for (std::size_t edit = 0; edit < 3 * boxes.size(); ++edit) {
            const std::size_t i = edit * 7 % boxes.size();
            if (!random.chance(fill)) {
                if (boxes[i]) tree.remove(index_at<ShapeIndex>(i));
                boxes[i].reset();
            } else if (boxes[i]) {
                boxes[i] = moved_box(random, *boxes[i]);
                tree.move(index_at<ShapeIndex>(i), *boxes[i]);
            } else {
                boxes[i] = random_box(random);
                tree.insert(index_at<ShapeIndex>(i), *boxes[i]);
            }
            if (edit % 50 == 0) expect_query_finds(tree, boxes, random_box(random));
        }
        expect_query_finds(tree, boxes, {{-1000, -1000}, {1000, 1000}});
        EXPECT_EQ(tree.empty(), fill == 0);
    }
}

TEST(Tree, HoldsManyCopiesOfOneBox) {
    Tree tree{test::heap()};
    const Aabb box{{1, 1}, {2, 2}};
    const Boxes boxes(1000, box);
    for (std::size_t i = 0; i < boxes.size(); ++i) tree.insert(index_at<ShapeIndex>(i), box);
    expect_query_finds(tree, boxes, box);
}

// Keeps pairs as a world does: it adds those that are reported, and drops those that part or lose a shape.
class BroadphasePairs : public testing::Test {
protected:
    static constexpr std::uint32_t count = 200;

    BroadphasePairs() { broadphase_.cover(count); }

    void edit() {
        const auto i = static_cast<std::uint32_t>(random_.index(count));
        const auto shape = index_at<ShapeIndex>(i);
        if (!boxes_[i]) {
            boxes_[i] = random_box(random_);
            layers_[i] = random_.chance(0.3F) ? Broadphase::Layer::Static : Broadphase::Layer::Moving;
            broadphase_.add(shape, layers_[i], *boxes_[i]);
        } else if (random_.chance(0.2F)) {
            boxes_[i].reset();
            broadphase_.remove(shape);
            std::erase_if(kept_, [&](const NumberPair& pair) { return pair.first == i || pair.second == i; });
        } else {
            boxes_[i] = moved_box(random_, *boxes_[i]);
            broadphase_.note_move(shape, broadphase_.set_box(shape, *boxes_[i]));
        }
    }

    const std::set<NumberPair>& updated_pairs() {
        Broadphase::Changes changes{test::heap()};
        Broadphase::Search search{test::heap()};
        Array<ShapePair> fresh;
        broadphase_.list_changes(changes);
        for (const Broadphase::Leaf& leaf : changes.leaves) {
            broadphase_.find_neighbours(pick_simd(Simd::Best), leaf, search);
            broadphase_.find_new_pairs(pick_simd(Simd::Best), search);
            fresh.insert(fresh.end(), search.pairs.begin(), search.pairs.end());
        }
        broadphase_.commit();
        for (const ShapePair& pair : fresh) EXPECT_TRUE(kept_.emplace(raw(pair.a), raw(pair.b)).second) << "a repeat";
        std::erase_if(kept_, [&](const NumberPair& pair) {
            return !broadphase_.overlap(index_at<ShapeIndex>(pair.first), index_at<ShapeIndex>(pair.second));
        });
        return kept_;
    }

    [[nodiscard]] std::set<NumberPair> brute_force_pairs() const {
        std::set<NumberPair> pairs;
        for (std::uint32_t b = 0; b < count; ++b) {
            for (std::uint32_t a = 0; a < b; ++a) {
                const bool moves = layers_[a] == Broadphase::Layer::Moving || layers_[b] == Broadphase::Layer::Moving;
                if (moves && boxes_meet(boxes_[a], boxes_[b])) pairs.emplace(a, b);
            }
        }
        return pairs;
    }

private:
    Random random_{2};
    Broadphase broadphase_{test::heap()};
    Boxes boxes_ = Boxes(count);
    std::vector<Broadphase::Layer> layers_ = std::vector<Broadphase::Layer>(count);
    std::set<NumberPair> kept_;
};

TEST_F(BroadphasePairs, AreEachReportedOnceWhenTheyBegin) {
    for (int round = 0; round < 150; ++round) {
        for (int i = 0; i < (round % 5 == 0 ? 400 : 10); ++i) edit();
        ASSERT_EQ(updated_pairs(), brute_force_pairs()) << round;
    }
}

} // namespace
} // namespace cairn::detail
