#include "save/file.hpp"

#include <algorithm>

namespace cairn::detail {
namespace {

// The first byte is not text, and the last two show a change of line endings.
constexpr std::string_view file_magic{"\x89"
                                      "CAIRN\r\n"};

struct HeaderField {
    std::size_t offset = 0;
    std::size_t size = 0;

    [[nodiscard]] std::uint64_t read(std::span<const std::byte> bytes) const {
        return read_number(bytes.subspan(offset, size));
    }
    void write(std::span<std::byte> bytes, std::uint64_t number) const {
        write_number(number, bytes.subspan(offset, size));
    }
};

constexpr HeaderField version_field{8, 4};
constexpr HeaderField revision_field{12, 4};
constexpr HeaderField file_size_field{16, 8};
constexpr HeaderField content_checksum_field{24, 4};
constexpr HeaderField header_checksum_field{28, 4};
constexpr std::size_t file_header_size = 32;

constexpr HeaderField width_field{4, 4};
constexpr HeaderField count_field{8, 4};
constexpr HeaderField section_size_field{12, 8};
constexpr std::size_t section_header_size = 20;

constexpr std::array<std::uint32_t, 256> crc_table = [] {
    std::array<std::uint32_t, 256> table{};
    for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
        std::uint32_t crc = byte;
        for (int bit = 0; bit < 8; ++bit) crc = crc >> 1U ^ (crc % 2 == 1 ? 0xEDB88320U : 0);
        table[byte] = crc;
    }
    return table;
}();

// CRC-32, as in zlib and PNG.
std::uint32_t checksum_of(std::span<const std::byte> bytes) {
    std::uint32_t crc = ~0U;
    for (const std::byte byte : bytes)
        crc = crc >> 8U ^ crc_table[(crc ^ std::to_integer<std::uint32_t>(byte)) & 0xFFU];
    return ~crc;
}

std::span<const std::byte> bytes_of_text(std::string_view text) {
    return std::as_bytes(std::span(text));
}

bool begins_with(std::span<const std::byte> bytes, std::string_view text) {
    return std::ranges::equal(bytes.first(text.size()), bytes_of_text(text));
}

// Takes a section off the front of `bytes`, or gives nothing where it is cut short.
std::optional<Section> take_section(std::span<const std::byte>& bytes) {
    if (bytes.size() < section_header_size) return std::nullopt;
    const std::uint64_t size = section_size_field.read(bytes);
    if (size > bytes.size() - section_header_size) return std::nullopt;
    const Section section{static_cast<std::size_t>(width_field.read(bytes)),
                          static_cast<std::uint32_t>(count_field.read(bytes)),
                          bytes.subspan(section_header_size, static_cast<std::size_t>(size))};
    bytes = bytes.subspan(section_header_size + section.bytes.size());
    return section;
}

bool holds_its_records(Section section) {
    for (std::uint32_t record = 0; record < section.count; ++record) {
        const std::optional<std::size_t> size = packed_size(section.bytes, section.width);
        if (!size) return false;
        section.bytes = section.bytes.subspan(*size);
    }
    return section.bytes.empty();
}

std::string header_problem(std::span<const std::byte> bytes) {
    if (!begins_with(bytes, file_magic.substr(0, bytes.size()))) return "the bytes are not a Cairn save";
    const auto truncated = [&](const std::string& needed) {
        return "the save is truncated: it has " + std::to_string(bytes.size()) + " bytes of " + needed;
    };
    if (bytes.size() < file_header_size) return truncated("at least " + std::to_string(file_header_size));
    if (header_checksum_field.read(bytes) != checksum_of(bytes.first(header_checksum_field.offset)))
        return "the save is corrupt: its header's checksum is wrong";

    const std::uint64_t version = version_field.read(bytes);
    if (version == 0) return "the save is corrupt: there is no version 0";
    if (version > format_version) {
        return "the save is newer than this release: its format is version " + std::to_string(version) +
               ", and the latest known is " + std::to_string(format_version);
    }
    const std::uint64_t size = file_size_field.read(bytes);
    if (bytes.size() < size) return truncated(std::to_string(size));
    if (bytes.size() > size) return "the save is corrupt: other bytes follow its end";
    if (content_checksum_field.read(bytes) != checksum_of(bytes.subspan(file_header_size)))
        return "the save is corrupt: its checksum is wrong";
    return {};
}

} // namespace

FileWriter::FileWriter() : bytes_(file_header_size) {}

void FileWriter::begin_section(std::string_view tag, std::size_t width) {
    end_section();
    section_start_ = bytes_.size();
    bytes_.resize(bytes_.size() + section_header_size);
    const std::span<std::byte> header = std::span(bytes_).subspan(section_start_);
    std::ranges::copy(bytes_of_text(tag), header.begin());
    width_field.write(header, width);
    count_ = 0;
    packer_ = {};
}

void FileWriter::add(std::span<const std::uint32_t> words) {
    packer_.pack(words, bytes_);
    ++count_;
}

void FileWriter::end_section() {
    if (section_start_ == 0) return;
    const std::span<std::byte> section = std::span(bytes_).subspan(section_start_);
    count_field.write(section, count_);
    section_size_field.write(section, section.size() - section_header_size);
}

std::vector<std::byte> FileWriter::finish(std::uint32_t history_revision) && {
    end_section();
    std::ranges::copy(bytes_of_text(file_magic), bytes_.begin());
    version_field.write(bytes_, format_version);
    revision_field.write(bytes_, history_revision);
    file_size_field.write(bytes_, bytes_.size());
    content_checksum_field.write(bytes_, checksum_of(std::span(bytes_).subspan(file_header_size)));
    header_checksum_field.write(bytes_, checksum_of(std::span(bytes_).first(header_checksum_field.offset)));
    return std::move(bytes_);
}

std::optional<File> File::open(std::span<const std::byte> bytes, std::string& problem) {
    problem = header_problem(bytes);
    if (!problem.empty()) return std::nullopt;
    for (std::span<const std::byte> rest = bytes.subspan(file_header_size); !rest.empty();) {
        if (const std::optional<Section> section = take_section(rest); !section || !holds_its_records(*section)) {
            problem = "the save is corrupt: a section does not hold the records that it counts";
            return std::nullopt;
        }
    }
    return File(bytes);
}

std::uint32_t File::version() const {
    return static_cast<std::uint32_t>(version_field.read(bytes_));
}

std::uint32_t File::history_revision() const {
    return static_cast<std::uint32_t>(revision_field.read(bytes_));
}

Section File::find(std::string_view tag) const {
    for (std::span<const std::byte> rest = bytes_.subspan(file_header_size); !rest.empty();) {
        const bool found = begins_with(rest, tag);
        if (const Section section = *take_section(rest); found) return section;
    }
    return {};
}

} // namespace cairn::detail
