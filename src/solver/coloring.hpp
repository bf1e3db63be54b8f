#pragma once

#include <bit>
#include <cstdint>

#include "contact/contacts.hpp"

namespace cairn::detail {

// Colours touching contacts so that no two of a colour share a dynamic body: those can be solved at once.
// A contact keeps its colour for as long as it touches.
class Coloring {
public:
    using Color = std::uint8_t;

    // For the contacts of a body that has used every colour. They are solved one at a time.
    static constexpr Color overflow = 32;

    void cover_bodies(std::size_t count) { grow(used_, count); }

    void add(ContactIndex contact, const Pairing& pairing, bool a_is_dynamic) {
        const auto color = static_cast<Color>(std::countr_one(used_[pairing.body_a] | used_[pairing.body_b]));
        grow(colors_, raw(contact) + std::size_t{1});
        colors_[contact] = color;
        used_[pairing.body_b] |= bit(color);
        if (a_is_dynamic) used_[pairing.body_a] |= bit(color);
    }

    void remove(ContactIndex contact, const Pairing& pairing) {
        used_[pairing.body_a] &= ~bit(colors_[contact]);
        used_[pairing.body_b] &= ~bit(colors_[contact]);
    }

    [[nodiscard]] Color operator[](ContactIndex contact) const { return colors_[contact]; }

    template <class Visit>
    void for_each_array(Visit& visit) const {
        visit(colors_, used_);
    }

private:
    [[nodiscard]] static std::uint32_t bit(Color color) { return color == overflow ? 0 : std::uint32_t{1} << color; }

    Table<ContactIndex, Color> colors_;
    Table<BodyIndex, std::uint32_t> used_; // A bit for each colour.
};

} // namespace cairn::detail
