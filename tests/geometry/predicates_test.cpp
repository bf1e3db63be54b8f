#include "geometry/predicates.hpp"

#include <gtest/gtest.h>

#include "support/random.hpp"

namespace cairn::detail {
namespace {

TEST(Orientation, IsExactWhereDoublesCancel) {
    // The line y = x, between points so far away that their differences from a small one are rounded.
    test::Random random(1);
    for (int round = 0; round < 1000; ++round) {
        const float low = -std::ldexp(random.uniform(1, 2), random.integer(0, 59));
        const float high = std::ldexp(random.uniform(1, 2), random.integer(0, 59));
        const float x = std::ldexp(random.uniform(1, 2), random.integer(-140, 0));
        const Vec a{low, low};
        const Vec b{high, high};
        EXPECT_EQ(orientation(a, b, {x, x}), 0);
        EXPECT_EQ(orientation(a, b, {x, std::nextafter(x, 4.0F)}), 1);
        EXPECT_EQ(orientation({x, std::nextafter(x, -1.0F)}, a, b), -1);
    }
}

} // namespace
} // namespace cairn::detail
