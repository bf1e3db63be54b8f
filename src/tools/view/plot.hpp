#pragma once

#include <deque>

#include <cairn/profile.hpp>

namespace cairn::testbed {

// A bar for each step, stacked by stage, over a key with their means. `room` is how many bars make it full.
void plot_steps(const std::deque<Profile>& profiles, std::size_t room);

} // namespace cairn::testbed
