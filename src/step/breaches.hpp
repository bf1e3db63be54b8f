#pragma once

#include "world/engine.hpp"

namespace cairn::detail {

// The last guard against tunnelling. Contacts were made for the motion that was expected, and a body that was
// knocked off that course, or turns fast, can meet something else. It is put back to where it first touched, with its
// velocity kept, and the next step resolves that impact.
void stop_breaches(Engine& engine, const StepContext& step);

} // namespace cairn::detail
