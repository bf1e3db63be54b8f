// Records as bytes. Each word is stored as its difference from the same word of a recent record, in as few bytes as
// hold that. Two-bit codes come first: which record, then the length of each difference.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "save/records.hpp"

namespace cairn::detail {

// Little-endian, and at most 8 bytes long.
[[nodiscard]] std::uint64_t read_number(std::span<const std::byte> bytes);
void write_number(std::uint64_t number, std::span<std::byte> bytes);

// Packs, or unpacks, the records of one section in order.
class Packer {
public:
    void pack(std::span<const std::uint32_t> words, std::vector<std::byte>& bytes);

    // Takes a record off the front of `bytes`, which `packed_size` has found to be there.
    void unpack(std::span<const std::byte>& bytes, std::span<std::uint32_t> words);

private:
    using Words = std::array<std::uint32_t, widest_record>;

    // 0 gives the last record.
    [[nodiscard]] const Words& recent(std::uint32_t age) const { return recent_[(count_ - 1 - age) % recent_.size()]; }
    void remember(std::span<const std::uint32_t> words);

    std::array<Words, 4> recent_{};
    std::size_t count_ = 0;
};

// The length of the record at the front of `bytes`, or nothing where it is cut short.
[[nodiscard]] std::optional<std::size_t> packed_size(std::span<const std::byte> bytes, std::size_t width);

} // namespace cairn::detail
