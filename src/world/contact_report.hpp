#pragma once

#include <cairn/contact.hpp>

#include "world/state.hpp"

namespace cairn::detail {

// The contact as a game sees it, at the bodies' present places. `body_b` is either of the two.
void report_contact(const State& state, ContactIndex index, BodyIndex body_b, Contact& contact);

} // namespace cairn::detail
