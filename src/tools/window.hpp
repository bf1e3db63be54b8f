#pragma once

#include "tools/testbed.hpp"

namespace cairn::testbed {

// Runs until the window is closed. Throws std::runtime_error where there is no display.
void run_window(Testbed& testbed, int width, int height);

} // namespace cairn::testbed
