#pragma once

#include <stdexcept>

namespace cairn {

/// Misuse of the API, in every build type: a stale id, a NaN, a negative mass, a degenerate polygon.
/// `what()` names the call, the field and the value. The world is left as it was.
/// A library built without exceptions prints that message and aborts.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace cairn
