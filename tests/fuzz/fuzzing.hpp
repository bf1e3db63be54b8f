// What the fuzzers share.
#pragma once

#include <array>
#include <bit>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <span>

#include "support/edits.hpp"
#include "support/invariants.hpp"

namespace cairn::test {

// Reads choices from a fuzzer's input, and zeros after its end. The first byte sets how often a number is extreme.
class Tape final : public Choices {
public:
    explicit Tape(std::span<const std::uint8_t> bytes)
        : bytes_(bytes), extremes_in_256_(std::array{0U, 2U, 8U, 40U}[take(1) % 4]) {}

    [[nodiscard]] bool is_spent() const { return bytes_.empty(); }

    std::uint32_t take(std::size_t size) {
        std::uint32_t word = 0;
        for (; size > 0 && !bytes_.empty(); --size, bytes_ = bytes_.subspan(1)) word = word << 8U | bytes_.front();
        return word;
    }

    std::size_t index(std::size_t size) override { return take(size > 256 ? 2 : 1) % size; }

    float number(float low, float high) override {
        const std::uint32_t byte = take(1);
        return byte + extremes_in_256_ > 255 ? extreme() : low + (high - low) * (static_cast<float>(byte) / 256);
    }

    float extreme() {
        using Float = std::numeric_limits<float>;
        constexpr std::array sizes{0.0F,
                                   Float::denorm_min(),
                                   Float::min(),
                                   1e-18F,
                                   1e-6F,
                                   1e-3F,
                                   1.0F,
                                   1e3F,
                                   1e6F,
                                   1e9F,
                                   1e18F,
                                   1e30F,
                                   Float::max(),
                                   Float::infinity(),
                                   Float::quiet_NaN()};
        const std::uint32_t byte = take(1);
        if (byte % 16 == sizes.size()) return std::bit_cast<float>(take(4));
        return byte < 192 ? sizes[byte % 16] : -sizes[byte % 16];
    }

private:
    std::span<const std::uint8_t> bytes_;
    std::uint32_t extremes_in_256_;
};

inline void require(bool holds, const std::string& claim) {
    if (holds) return;
    std::fprintf(stderr, "This does not hold: %s\n", claim.c_str());
    std::abort();
}

inline void require_invariants(const World& world) {
    const std::string broken = broken_invariant(world);
    require(broken.empty(), broken);
}

} // namespace cairn::test
