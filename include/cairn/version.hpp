#pragma once

#include <compare>

#include <cairn/c/version.h>

namespace cairn {

/// A release of Cairn. Programs and saves that were made for one work with every later one.
struct Version {
    int major = 0;
    int minor = 0;
    int patch = 0;

    friend constexpr auto operator<=>(const Version&, const Version&) = default;
};

/// That of the library which is linked. The macros `CAIRN_VERSION_MAJOR`, `_MINOR` and `_PATCH` give the headers'.
[[nodiscard]] Version version();

} // namespace cairn
