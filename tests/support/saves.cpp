#include "support/saves.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <utility>

namespace cairn::test {
namespace {

constexpr std::size_t save_header_size = 32;

std::uint64_t take_number(const Bytes& bytes, std::size_t& at, std::size_t size) {
    std::uint64_t number = 0;
    for (std::size_t i = 0; i < size; ++i) number |= std::to_integer<std::uint64_t>(bytes.at(at++)) << (8 * i);
    return number;
}

void put_number(Bytes& bytes, std::size_t at, std::size_t size, std::uint64_t number) {
    bytes.resize(std::max(bytes.size(), at + size));
    for (std::size_t i = 0; i < size; ++i) bytes[at + i] = static_cast<std::byte>(number >> (8 * i));
}

std::uint32_t crc32(const Bytes& bytes, std::size_t first, std::size_t end) {
    static const std::array<std::uint32_t, 256> remainders = [] {
        std::array<std::uint32_t, 256> all{};
        for (std::uint32_t byte = 0; byte < all.size(); ++byte) {
            all[byte] = byte;
            for (int bit = 0; bit < 8; ++bit) all[byte] = all[byte] / 2 ^ all[byte] % 2 * 0xEDB88320U;
        }
        return all;
    }();
    std::uint32_t crc = UINT32_MAX;
    for (std::size_t i = first; i < end; ++i)
        crc = crc / 256 ^ remainders[(crc ^ std::to_integer<std::uint32_t>(bytes[i])) % 256];
    return ~crc;
}

std::vector<std::uint32_t> take_record(const Bytes& bytes, std::size_t& at, const OpenSave::Section& section) {
    const std::size_t codes = std::exchange(at, at + section.width / 4 + 1);
    const auto code = [&](std::size_t i) {
        return std::to_integer<std::size_t>(bytes.at(codes + i / 4)) >> (i % 4 * 2) & 3U;
    };
    std::vector<std::uint32_t> words(section.width);
    if (code(0) < section.records.size()) words = section.records[section.records.size() - 1 - code(0)];
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (code(i + 1) == 0) continue;
        const std::size_t size = code(i + 1) + 1;
        const std::uint64_t range = std::uint64_t{1} << (8 * size);
        const std::uint64_t difference = take_number(bytes, at, size);
        words[i] += static_cast<std::uint32_t>(difference < range / 2 ? difference : difference - range);
    }
    return words;
}

// From the last record, in 0 or 4 bytes a word.
void put_record(Bytes& bytes, const std::vector<std::uint32_t>& words, const std::vector<std::uint32_t>& last) {
    const std::size_t codes = bytes.size();
    bytes.resize(codes + words.size() / 4 + 1);
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (words[i] == last[i]) continue;
        bytes[codes + (i + 1) / 4] |= std::byte{3} << ((i + 1) % 4 * 2);
        put_number(bytes, bytes.size(), 4, words[i] - last[i]);
    }
}

} // namespace

Bytes kept_save(const char* name) {
    std::ifstream file(std::filesystem::path(__FILE__).parent_path() / ".." / "save" / name, std::ios::binary);
    Bytes bytes;
    for (char byte = 0; file.get(byte);) bytes.push_back(static_cast<std::byte>(byte));
    return bytes;
}

void seal(Bytes& bytes) {
    if (bytes.size() < save_header_size) return;
    put_number(bytes, 16, 8, bytes.size());
    put_number(bytes, 24, 4, crc32(bytes, save_header_size, bytes.size()));
    put_number(bytes, 28, 4, crc32(bytes, 0, 28));
}

Bytes with_header_word(Bytes bytes, std::size_t offset, std::uint32_t value) {
    put_number(bytes, offset, 4, value);
    seal(bytes);
    return bytes;
}

Bytes with_foreign_history(const Bytes& bytes) {
    return with_header_word(bytes, 12, UINT32_MAX);
}

OpenSave::OpenSave(const Bytes& bytes) : header(bytes.begin(), bytes.begin() + save_header_size) {
    for (std::size_t at = save_header_size; at < bytes.size();) {
        Section& section = sections.emplace_back();
        while (section.tag.size() < 4) section.tag += static_cast<char>(take_number(bytes, at, 1));
        section.width = static_cast<std::size_t>(take_number(bytes, at, 4));
        const std::uint64_t count = take_number(bytes, at, 4);
        at += 8;
        while (section.records.size() < count) section.records.push_back(take_record(bytes, at, section));
    }
}

std::vector<std::vector<std::uint32_t>>& OpenSave::operator[](const std::string& tag) {
    return sections.at(static_cast<std::size_t>(std::ranges::find(sections, tag, &Section::tag) - sections.begin()))
        .records;
}

Bytes OpenSave::sealed() const {
    Bytes bytes = header;
    for (const Section& section : sections) {
        const std::size_t start = bytes.size();
        for (const char letter : section.tag) bytes.push_back(static_cast<std::byte>(letter));
        put_number(bytes, start + 4, 4, section.width);
        put_number(bytes, start + 8, 4, section.records.size());
        bytes.resize(start + 20);
        const std::vector<std::uint32_t> zeros(section.width);
        const std::vector<std::uint32_t>* last = &zeros;
        for (const std::vector<std::uint32_t>& record : section.records)
            put_record(bytes, record, *std::exchange(last, &record));
        put_number(bytes, start + 12, 8, bytes.size() - start - 20);
    }
    seal(bytes);
    return bytes;
}

} // namespace cairn::test
