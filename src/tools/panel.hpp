#pragma once

#include "tools/testbed.hpp"

namespace cairn::testbed {

// Within a frame of Dear ImGui. It runs the commands that the user picks.
void show_panel(Testbed& testbed);

} // namespace cairn::testbed
