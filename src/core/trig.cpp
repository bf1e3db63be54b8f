#include "core/trig.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/finite.hpp"
#include "core/float_mode.hpp"

namespace cairn::detail {

float wrap_large_angle(float angle) {
    // The remainder is exact, so it is the same in every libm.
    const auto wrapped = static_cast<float>(std::remainder(static_cast<double>(angle), 2 * std::numbers::pi));
    return wrapped <= -pi ? pi : wrapped;
}

Vec rotation_of(float angle) {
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

float angle_of(Vec direction) {
    const WideVec size{std::abs(static_cast<double>(direction.x)), std::abs(static_cast<double>(direction.y))};
    if (size.x == 0 && size.y == 0) return 0;
    double slope = size.x == size.y ? 1 : std::min(size.x, size.y) / std::max(size.x, size.y);

    // tan(a / 2) = t / (1 + sqrt(1 + t^2)), twice; then atan t = t - t^3 / 3 + t^5 / 5 - ...
    for (int halving = 0; halving < 2; ++halving) slope /= 1 + std::sqrt(1 + slope * slope);
    double sum = 0;
    for (int power = 13; power >= 1; power -= 2) sum = 1.0 / power - slope * slope * sum;
    double angle = 4 * slope * sum;
    if (size.y > size.x) angle = std::numbers::pi / 2 - angle;
    if (direction.x < 0) angle = std::numbers::pi - angle;
    const auto result = static_cast<float>(direction.y < 0 ? -angle : angle);
    return result <= -pi ? pi : result;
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

namespace cairn::trig {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

} // namespace

float sin(float angle) {
    const detail::FloatMode mode;
    return detail::is_finite(angle) ? detail::rotation_of(angle).y : not_a_number;
}

float cos(float angle) {
    const detail::FloatMode mode;
    return detail::is_finite(angle) ? detail::rotation_of(angle).x : not_a_number;
}

float atan2(float y, float x) {
    const detail::FloatMode mode;
    return detail::is_nan(x) || detail::is_nan(y) ? not_a_number : detail::angle_of({x, y});
}

} // namespace cairn::trig
