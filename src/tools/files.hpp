// Each of these throws std::runtime_error, naming the file, where it fails.
#pragma once

#include <cstddef>
#include <span>
#include <string>

#include <cairn/world.hpp>

namespace cairn::testbed {

void write_file(const std::string& path, std::span<const std::byte> bytes);
[[nodiscard]] World read_world(const std::string& path);

} // namespace cairn::testbed
