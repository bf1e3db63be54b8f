#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "body/motion.hpp"

namespace cairn::detail {

using Color = std::uint8_t;

// For the constraints of a body that has used every colour. They are solved one at a time.
inline constexpr Color overflow_color = 32;

// A long body on many tiles gets its colours from one end to the other. Solved in that order, each contact would pass
// the error on to the next, and the momentum between iterations would keep the body rocking. So the colours are taken
// in the order of their reversed bits, and the overflow in that of a hash.
inline constexpr std::array<Color, overflow_color + 1> color_order{
    0,  16, 8,  24, 4,  20, 12, 28, 2,  18, 10,
    26, 6,  22, 14, 30, 1,  17, 9,  25, 5,  21,
    13, 29, 3,  19, 11, 27, 7,  23, 15, 31, overflow_color};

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

    static auto fields(auto& self) { return std::tie(self.colors_, self.used_); }

private:
    Table<Index, Color> colors_;
    Table<BodyIndex, std::uint32_t> used_;
};

} // namespace cairn::detail
