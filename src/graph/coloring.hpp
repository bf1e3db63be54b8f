#pragma once

#include <bit>
#include <cstdint>

#include "body/motion.hpp"

namespace cairn::detail {

using Color = std::uint8_t;

// For the constraints of a body that has used every colour. They are solved one at a time.
inline constexpr Color overflow_color = 32;

// Colours the contacts within the speculative margin, or joints, so that no two of a colour share a dynamic body: those
// can be solved at once. Each keeps its colour until it is removed.
template <TypedIndex Index>
class Coloring {
public:
    explicit Coloring(Allocator allocator) : colors_(allocator), used_(allocator) {}

    void cover_bodies(std::size_t count) { grow(used_, count); }

    // A bit for each colour that either body has.
    [[nodiscard]] std::uint32_t taken(BodyIndex a, BodyIndex b) const { return used_[a] | used_[b]; }

    void add(Index index, BodyIndex a, BodyIndex b, const Table<BodyIndex, BodyType>& types) {
        add(index, a, b, types, static_cast<Color>(std::countr_one(taken(a, b))));
    }

    void add(Index index, BodyIndex a, BodyIndex b, const Table<BodyIndex, BodyType>& types, Color color) {
        grow(colors_, raw(index) + std::size_t{1});
        colors_[index] = color;
        if (types[a] == BodyType::Dynamic) used_[a] |= bit(color);
        if (types[b] == BodyType::Dynamic) used_[b] |= bit(color);
    }

    void remove(Index index, BodyIndex a, BodyIndex b) {
        used_[a] &= ~bit(colors_[index]);
        used_[b] &= ~bit(colors_[index]);
    }

    [[nodiscard]] Color operator[](Index index) const { return colors_[index]; }

    [[nodiscard]] static std::uint32_t bit(Color color) {
        return color == overflow_color ? 0 : std::uint32_t{1} << color;
    }

private:
    Table<Index, Color> colors_;
    Table<BodyIndex, std::uint32_t> used_;
};

} // namespace cairn::detail
