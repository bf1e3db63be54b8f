// What the readers of a save share. They trust nothing, and `call` notes the first problem.
#pragma once

#include "world/editor.hpp"

namespace cairn::detail {

// Whether a slot is in use, of any number.
template <class Index>
[[nodiscard]] bool is_live(const Slots<Index>& slots, std::uint32_t index) {
    return index < slots.extent() && slots.in_use(index_at<Index>(index));
}

void check_flags(const Call& call, std::string_view field, std::uint32_t flags, std::uint32_t all);

// The first value where there is a problem.
template <class Enum>
[[nodiscard]] Enum checked_enum(const Call& call, std::string_view field, std::uint32_t value, Enum last) {
    const bool known = value <= static_cast<std::uint32_t>(last);
    call.require(known, field, "a known value", value);
    return known ? static_cast<Enum>(value) : Enum{};
}

template <class Record, std::size_t Count>
[[nodiscard]] Record checked_floats(const Call& call, std::string_view field, const std::array<float, Count>& floats) {
    for (const float value : floats) call.finite(field, value);
    return std::bit_cast<Record>(floats);
}

// Creates a contact beyond those that there are. False where the two shapes cannot have one.
[[nodiscard]] bool rebuild_contact(const Call& call, State& state, ContactIndex contact, std::uint32_t shape_a,
                                   std::uint32_t shape_b);

// These put a contact or a joint into the simulation, with the given colour or else the first that is free.
void rebuild_touch(const Call& call, State& state, ContactIndex contact, std::optional<std::uint32_t> color);
void rebuild_joint(const Call& call, State& state, JointIndex joint, std::optional<std::uint32_t> color);

void check_pairs_differ(const Call& call, Editor& editor);

// Whether the shape, at its body's cached pose, is in its swept box to within rounding.
[[nodiscard]] bool box_holds(const State& state, ShapeIndex shape);

} // namespace cairn::detail
