#include "core/trig.hpp"

#include <cmath>

namespace cairn::detail {

float wrap_angle(float angle) {
    if (angle > -pi && angle <= pi) return angle;
    // The remainder is exact, so it is the same in every libm.
    const auto wrapped = static_cast<float>(std::remainder(static_cast<double>(angle), 2 * std::numbers::pi));
    return wrapped <= -pi ? pi : wrapped;
}

Vec turn_of(float angle) {
    const float wrapped = wrap_angle(angle);
    const float quarters = std::floor(wrapped * (2 / pi) + 0.5F);
    const float x = wrapped - quarters * quarter_turn_high - quarters * quarter_turn_low;
    const auto series = [square = x * x](const std::array<float, 4>& terms) {
        float sum = 0;
        for (const float term : terms) sum = (sum + term) * square;
        return sum;
    };
    const Vec turn{1 + series(cosine_terms), x + x * series(sine_terms)};
    if (quarters == 0) return turn;
    return std::abs(quarters) == 1 ? quarters * perp(turn) : -turn;
}

float nth_root(float x, int n) {
    if (n == 1 || x == 0) return x;
    // Bisection, as libm's pow is not the same everywhere.
    float low = 0;
    float high = 1;
    for (int round = 0; round < 24; ++round) {
        const float middle = (low + high) / 2;
        float power = 1;
        for (int factor = 0; factor < n; ++factor) power *= middle;
        (power < x ? low : high) = middle;
    }
    return high;
}

} // namespace cairn::detail
