// A save is sections of records, and a record is a struct of 32-bit words. docs/saves.md describes the format.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string_view>

namespace cairn::detail {

static_assert(std::endian::native == std::endian::little,
              "A 64-bit field is saved as its low word, then its high one.");

// In words.
inline constexpr std::size_t widest_record = 64;

// A record has no padding, and names its section in `tag`.
template <class Record>
using WordsOf = std::array<std::uint32_t, sizeof(Record) / sizeof(std::uint32_t)>;

// Takes all that a world saves: to write it, or to hash it.
class RecordSink {
public:
    // `fill` is given a function to call with each record.
    template <class Record, class Fill>
    void section(Fill fill, std::string_view tag = Record::tag) {
        static_assert(WordsOf<Record>{}.size() <= widest_record);
        begin_section(tag, WordsOf<Record>{}.size());
        fill([this](const Record& record) { add(std::bit_cast<WordsOf<Record>>(record)); });
    }

protected:
    ~RecordSink() = default;

private:
    virtual void begin_section(std::string_view tag, std::size_t width) = 0;
    virtual void add(std::span<const std::uint32_t> words) = 0;
};

[[nodiscard]] constexpr std::uint32_t flag_if(bool on, std::uint32_t flag) {
    return on ? flag : 0;
}

[[nodiscard]] constexpr bool has_flag(std::uint32_t flags, std::uint32_t flag) {
    return (flags & flag) != 0;
}

} // namespace cairn::detail
