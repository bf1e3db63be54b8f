// Ways to tamper with a save.
#pragma once

#include <vector>

#include "save/file.hpp"

namespace cairn::test {

using Bytes = std::vector<std::byte>;

// With a 32-bit field of the header changed, and the checksums made right.
[[nodiscard]] inline Bytes with_header_word(Bytes bytes, std::size_t offset, std::uint32_t value) {
    detail::write_number(value, std::span(bytes).subspan(offset, 4));
    detail::seal(bytes);
    return bytes;
}

// As a release with another solver sees it.
[[nodiscard]] inline Bytes with_foreign_history(const Bytes& bytes) {
    return with_header_word(bytes, 12, UINT32_MAX);
}

} // namespace cairn::test
