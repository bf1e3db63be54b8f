#pragma once

#include <imgui.h>

#include "tools/view/colors.hpp"

namespace cairn::testbed {

[[nodiscard]] inline ImU32 to_imgui(Color color) {
    return IM_COL32(color >> 16U, color >> 8U & 0xFFU, color & 0xFFU, 0xFFU);
}

} // namespace cairn::testbed
