// A store lists its arrays once, in `for_each_array`, and these visitors do the rest.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

namespace cairn::detail {

template <class Derived>
class ArrayVisitor {
public:
    template <class... Parts>
    void operator()(const Parts&... parts) {
        (visit(parts), ...);
    }

private:
    template <class Part>
    void visit(const Part& part) {
        if constexpr (requires { part.for_each_array(*this); }) {
            part.for_each_array(*this);
        } else {
            static_cast<Derived&>(*this).add(part);
        }
    }
};

// Hashes bytes, so the records that it is given must have no padding.
class Hasher : public ArrayVisitor<Hasher> {
public:
    template <class Items>
    void add(const Items& items) {
        if constexpr (requires { items.size(); }) {
            mix(items.size());
            add_bytes(std::as_bytes(std::span(items.data(), items.size())));
        } else {
            add_bytes(std::as_bytes(std::span(&items, 1)));
        }
    }

    [[nodiscard]] std::uint64_t hash() const { return hash_; }

private:
    void mix(std::uint64_t word) {
        hash_ = (hash_ ^ word) * 0x9E3779B97F4A7C15U;
        hash_ = (hash_ ^ (hash_ >> 32U)) * 0xD6E8FEB86659FD93U;
        hash_ ^= hash_ >> 29U;
    }

    void add_bytes(std::span<const std::byte> bytes) {
        static_assert(std::endian::native == std::endian::little);
        std::uint64_t word = 0;
        for (; bytes.size() >= sizeof word; bytes = bytes.subspan(sizeof word)) {
            std::memcpy(&word, bytes.data(), sizeof word);
            mix(word);
        }
        for (const std::byte byte : bytes) mix(std::to_integer<std::uint64_t>(byte));
    }

    std::uint64_t hash_ = 1;
};

} // namespace cairn::detail
