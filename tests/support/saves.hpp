// Ways to tamper with a save. They follow docs/saves.md, and share no code with the library.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace cairn::test {

using Bytes = std::vector<std::byte>;

// A file of tests/save.
[[nodiscard]] Bytes kept_save(const char* name);

// Makes the size and the checksums right, where there is room for a header.
void seal(Bytes& bytes);

// With a 32-bit field of the header changed, and sealed.
[[nodiscard]] Bytes with_header_word(Bytes bytes, std::size_t offset, std::uint32_t value);

// As a release with another solver sees it.
[[nodiscard]] Bytes with_foreign_history(const Bytes& bytes);

// The words of a good save.
struct OpenSave {
    struct Section {
        std::string tag;
        std::size_t width = 0;
        std::vector<std::vector<std::uint32_t>> records;
    };

    explicit OpenSave(const Bytes& bytes);

    [[nodiscard]] std::vector<std::vector<std::uint32_t>>& operator[](const std::string& tag);
    [[nodiscard]] Bytes sealed() const;

    Bytes header;
    std::vector<Section> sections;
};

} // namespace cairn::test
