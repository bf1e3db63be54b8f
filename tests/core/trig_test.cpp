// Against libm in double precision.
#include "core/trig.hpp"

#include <cmath>
#include <limits>

#include <gtest/gtest.h>

#include "support/random.hpp"

namespace cairn::detail {
namespace {

constexpr double float_step = std::numeric_limits<float>::epsilon();

double error_of_turn(float angle) {
    const double exact = angle;
    return length(widen(rotation_of(angle)) - WideVec{std::cos(exact), std::sin(exact)});
}

TEST(Trig, TurnsAreGoodToTheLastBits) {
    for (int i = -9999; i <= 10'000; ++i) {
        ASSERT_LT(error_of_turn(pi * static_cast<float>(i) / 10'000), 2 * float_step) << i;
    }
}

// Rounding the wrapped angle costs up to one more step.
TEST(Trig, TurnsOfLargeAnglesAreAlmostAsGood) {
    test::Random random(1);
    for (int i = 0; i < 10'000; ++i) {
        const float angle = random.uniform(-1e6F, 1e6F);
        ASSERT_LT(error_of_turn(angle), 3 * float_step) << angle;
    }
}

TEST(Trig, SinesOfTinyAnglesKeepTheirPrecision) {
    for (const float angle : {0.0F, 1e-30F, -1e-10F, 1e-5F}) EXPECT_EQ(rotation_of(angle), (Vec{1, angle}));
}

TEST(Trig, WrappingKeepsTheDirectionAndTheRange) {
    for (int quarter = -400; quarter <= 400; ++quarter) {
        const float middle = static_cast<float>(quarter) * pi / 2;
        for (const float angle : {std::nextafter(middle, -1e9F), middle, std::nextafter(middle, 1e9F)}) {
            const float wrapped = wrap_angle(angle);
            ASSERT_TRUE(wrapped > -pi && wrapped <= pi) << angle;
            ASSERT_NEAR(std::sin((double{wrapped} - double{angle}) / 2), 0, float_step) << angle;
        }
    }
}

TEST(Trig, RootsMatchPow) {
    for (int n = 1; n <= 16; ++n) {
        for (const float x : {0.0F, 1e-6F, 0.2F, 0.8F, 0.999F, 1.0F}) {
            EXPECT_NEAR(nth_root(x, n), std::pow(double{x}, 1.0 / n), 2 * float_step) << x << ", " << n;
        }
    }
}

TEST(Trig, ThePublicFunctionsAgreeWithTheStandardLibrarysDoubles) {
    for (int i = -2000; i <= 2000; ++i) {
        const float angle = 0.0137F * static_cast<float>(i);
        const auto wide = static_cast<double>(angle);
        EXPECT_NEAR(trig::sin(angle), std::sin(wide), 2e-7) << angle;
        EXPECT_NEAR(trig::cos(angle), std::cos(wide), 2e-7) << angle;
        const float x = 3 * std::cos(angle);
        const float y = std::sin(angle);
        const double expected = std::atan2(static_cast<double>(y), static_cast<double>(x));
        EXPECT_NEAR(trig::atan2(y, x), expected, 2e-7 * std::max(std::abs(expected), 1.0)) << angle;
    }
    EXPECT_EQ(trig::atan2(0, 0), 0);
    EXPECT_EQ(trig::atan2(-0.0F, -1), std::numbers::pi_v<float>);
    EXPECT_TRUE(std::isnan(trig::sin(std::numeric_limits<float>::infinity())));
}

} // namespace
} // namespace cairn::detail
