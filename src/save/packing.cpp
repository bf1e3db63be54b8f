#include "save/packing.hpp"

#include <algorithm>

namespace cairn::detail {
namespace {

constexpr std::array<std::size_t, 4> length_of_code{0, 2, 3, 4};

std::uint32_t code_for(std::uint32_t difference) {
    return static_cast<std::uint32_t>(difference != 0) + static_cast<std::uint32_t>(difference + 0x8000U > 0xFFFFU) +
           static_cast<std::uint32_t>(difference + 0x800000U > 0xFFFFFFU);
}

std::size_t code_bytes(std::size_t width) {
    return width / 4 + 1;
}

std::uint32_t code_at(std::span<const std::byte> codes, std::size_t position) {
    return std::to_integer<std::uint32_t>(codes[position / 4]) >> (position % 4 * 2) & 3U;
}

std::uint32_t read_difference(std::span<const std::byte> bytes) {
    if (bytes.empty()) return 0;
    const std::uint32_t sign = 1U << (8 * bytes.size() - 1);
    return (static_cast<std::uint32_t>(read_number(bytes)) ^ sign) - sign;
}

} // namespace

std::uint64_t read_number(std::span<const std::byte> bytes) {
    std::uint64_t number = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) number |= std::to_integer<std::uint64_t>(bytes[i]) << (8 * i);
    return number;
}

void write_number(std::uint64_t number, std::span<std::byte> bytes) {
    for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = static_cast<std::byte>(number >> (8 * i));
}

void Packer::pack(std::span<const std::uint32_t> words, std::vector<std::byte>& bytes) {
    std::array<std::size_t, 4> lengths{};
    for (std::uint32_t age = 0; age < lengths.size(); ++age) {
        const Words& base = recent(age);
        for (std::size_t i = 0; i < words.size(); ++i) lengths[age] += length_of_code[code_for(words[i] - base[i])];
    }
    const auto age = static_cast<std::uint32_t>(std::ranges::min_element(lengths) - lengths.begin());

    const std::size_t size = code_bytes(words.size()) + lengths[age];
    bytes.resize(bytes.size() + size);
    const std::span<std::byte> record = std::span(bytes).last(size);
    std::span<std::byte> rest = record.last(lengths[age]);
    record[0] = static_cast<std::byte>(age);
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::uint32_t difference = words[i] - recent(age)[i];
        const std::uint32_t code = code_for(difference);
        record[(i + 1) / 4] |= static_cast<std::byte>(code << ((i + 1) % 4 * 2));
        write_number(difference, rest.first(length_of_code[code]));
        rest = rest.subspan(length_of_code[code]);
    }
    remember(words);
}

void Packer::unpack(std::span<const std::byte>& bytes, std::span<std::uint32_t> words) {
    const std::span<const std::byte> codes = bytes.first(code_bytes(words.size()));
    bytes = bytes.subspan(codes.size());
    const Words& base = recent(code_at(codes, 0));
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::size_t length = length_of_code[code_at(codes, i + 1)];
        words[i] = base[i] + read_difference(bytes.first(length));
        bytes = bytes.subspan(length);
    }
    remember(words);
}

void Packer::remember(std::span<const std::uint32_t> words) {
    std::ranges::copy(words, recent_[count_++ % recent_.size()].begin());
}

std::optional<std::size_t> packed_size(std::span<const std::byte> bytes, std::size_t width) {
    std::size_t size = code_bytes(width);
    if (size > bytes.size()) return std::nullopt;
    for (std::size_t i = 0; i < width; ++i) size += length_of_code[code_at(bytes, i + 1)];
    return size <= bytes.size() ? std::optional(size) : std::nullopt;
}

} // namespace cairn::detail
