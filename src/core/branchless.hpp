// || and && without their branches, for tests whose answers a CPU cannot predict.
#pragma once

namespace cairn::detail {

[[nodiscard]] inline bool either(bool a, bool b) {
    return (static_cast<unsigned>(a) | static_cast<unsigned>(b)) != 0;
}

[[nodiscard]] inline bool both(bool a, bool b) {
    return (static_cast<unsigned>(a) & static_cast<unsigned>(b)) != 0;
}

} // namespace cairn::detail
