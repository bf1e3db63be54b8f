// The header and sections of a save, whatever they hold.
#pragma once

#include <cassert>
#include <string>

#include "save/packing.hpp"

namespace cairn::detail {

inline constexpr std::uint32_t format_version = 2;

class FileWriter final : public RecordSink {
public:
    FileWriter();

    [[nodiscard]] std::vector<std::byte> finish(std::uint32_t history_revision) &&;

private:
    void begin_section(std::string_view tag, std::size_t width) override;
    void add(std::span<const std::uint32_t> words) override;
    void end_section();

    std::vector<std::byte> bytes_;
    std::size_t section_start_ = 0; // 0 before the first.
    std::uint32_t count_ = 0;
    Packer packer_;
};

struct Section {
    std::size_t width = 0;
    std::uint32_t count = 0;
    std::span<const std::byte> bytes;
};

// Reads a section's records in order.
template <class Record>
class Records {
public:
    explicit Records(const Section& section) : bytes_(section.bytes), left_(section.count) {}

    [[nodiscard]] std::uint32_t left() const { return left_; }

    [[nodiscard]] Record next() {
        assert(left_ > 0);
        --left_;
        WordsOf<Record> words{};
        packer_.unpack(bytes_, words);
        return std::bit_cast<Record>(words);
    }

private:
    std::span<const std::byte> bytes_;
    std::uint32_t left_;
    Packer packer_;
};

class File {
public:
    // Checks the header, the checksums and that every section holds the records that it counts. Allocates nothing for
    // a good file, whose bytes it goes on referring to.
    [[nodiscard]] static std::optional<File> open(std::span<const std::byte> bytes, std::string& problem);

    [[nodiscard]] std::uint32_t version() const;
    [[nodiscard]] std::uint32_t history_revision() const;

    // Whether there is such a section, with records of that width.
    template <class Record>
    [[nodiscard]] bool has(std::string_view tag = Record::tag) const {
        return find(tag).width == WordsOf<Record>{}.size();
    }

    // None where it is not `has`.
    template <class Record>
    [[nodiscard]] Records<Record> records(std::string_view tag = Record::tag) const {
        return Records<Record>(has<Record>(tag) ? find(tag) : Section{});
    }

private:
    explicit File(std::span<const std::byte> bytes) : bytes_(bytes) {}

    [[nodiscard]] Section find(std::string_view tag) const;

    std::span<const std::byte> bytes_;
};

} // namespace cairn::detail
