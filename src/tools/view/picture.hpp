#pragma once

#include "tools/testbed.hpp"

namespace cairn::testbed {

// Draws what the window would show, with no display. Throws std::runtime_error where it fails.
void write_picture(Testbed& testbed, const std::string& path, int width, int height);

} // namespace cairn::testbed
