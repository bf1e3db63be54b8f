#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <random>

#include <cairn/math.hpp>

namespace cairn::test {

// Seeded numbers that are the same on every platform, which the standard's distributions are not.
// Function arguments are evaluated in no fixed order: draw one number a statement, or inside braces.
class Random {
public:
    explicit Random(std::uint64_t seed) : engine_(seed) {}

    // From `low` to `high`. The product is exact in a double, so a fused multiply-add changes nothing.
    float uniform(float low, float high) {
        const double unit = static_cast<double>(engine_() >> 40U) * 0x1p-24;
        return static_cast<float>(static_cast<double>(low) + static_cast<double>(high - low) * unit);
    }

    // Each factor of ten between them is as likely as the next. The last bit may differ between platforms.
    float log_uniform(float low, float high) { return low * std::pow(high / low, uniform(0, 1)); }

    // From `low` to `high`, both included.
    int integer(int low, int high) { return low + static_cast<int>(index(static_cast<std::size_t>(high - low) + 1)); }

    // From 0 to `size` - 1.
    std::size_t index(std::size_t size) { return static_cast<std::size_t>(engine_() % size); }

    bool chance(float probability) { return uniform(0, 1) < probability; }

    // In the square that reaches `reach` from the origin along each axis.
    Vec2 point(float reach) { return {uniform(-reach, reach), uniform(-reach, reach)}; }

    template <class Range>
    auto pick(const Range& choices) {
        return choices[index(std::size(choices))];
    }

private:
    std::mt19937_64 engine_;
};

} // namespace cairn::test
