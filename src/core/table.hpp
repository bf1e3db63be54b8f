// Flat storage, addressed by typed indices. A copy of the arrays is a copy of the state.
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace cairn::detail {

template <class T>
using Array = std::pmr::vector<T>;

// Where a store's arrays get their memory. Like them, it stays the same whatever is assigned to the store.
class Allocator : public std::pmr::polymorphic_allocator<> {
public:
    explicit Allocator(std::pmr::memory_resource& resource) : polymorphic_allocator(&resource) {}
    Allocator(const Allocator&) = default;
    Allocator& operator=(const Allocator& /*other*/) { return *this; }
    ~Allocator() = default;
};

template <class Index>
concept TypedIndex = std::is_enum_v<Index> && sizeof(Index) == sizeof(std::uint32_t);

template <TypedIndex Index>
inline constexpr Index no_index = static_cast<Index>(UINT32_MAX);

template <TypedIndex Index>
[[nodiscard]] constexpr std::uint32_t raw(Index index) {
    return static_cast<std::uint32_t>(index);
}

template <TypedIndex Index>
[[nodiscard]] constexpr Index index_at(std::size_t position) {
    return static_cast<Index>(static_cast<std::uint32_t>(position));
}

template <class T>
[[nodiscard]] std::uint32_t size32(const T& items) {
    return static_cast<std::uint32_t>(items.size());
}

// Makes a scratch array at least this long. It never shrinks, so a steady step neither allocates nor clears it.
template <class Items>
void grow(Items& items, std::size_t size) {
    if (items.size() < size) items.resize(size);
}

// An array that takes only its own kind of index.
template <TypedIndex Index, class T>
class Table : public Array<T> {
public:
    using Array<T>::Array;

    [[nodiscard]] T& operator[](Index index) {
        assert(raw(index) < this->size());
        return Array<T>::operator[](raw(index));
    }
    [[nodiscard]] const T& operator[](Index index) const {
        assert(raw(index) < this->size());
        return Array<T>::operator[](raw(index));
    }
};

// Gives `index` a row of defaults in each table. They are equally long, and it may lengthen them by one.
template <TypedIndex Index, class First, class... Rest>
void reset_rows(Index index, Table<Index, First>& first, Table<Index, Rest>&... rest) {
    if (raw(index) >= first.size()) {
        grow(first, raw(index) + std::size_t{1});
        (grow(rest, first.size()), ...);
    }
    first[index] = First{};
    ((rest[index] = Rest{}), ...);
}

// The positions from `begin` up to `end`.
struct Range {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    [[nodiscard]] std::uint32_t size() const { return end - begin; }
    [[nodiscard]] bool empty() const { return end == begin; }

    template <class Items>
    [[nodiscard]] auto of(Items& items) const {
        return std::span(items.data(), items.size()).subspan(begin, size());
    }
};

// Every target works in blocks of this many lanes, so that results do not depend on its own width.
inline constexpr std::uint32_t block_width = 16;

// One value for each lane of a block.
template <class T>
struct alignas(64) Column : std::array<T, block_width> {};

// Has the lanes from `used` on repeat the one before.
template <class... T>
void fill_spare_lanes(std::uint32_t used, Column<T>&... columns) {
    for (std::uint32_t lane = used; lane < block_width; ++lane) ((columns[lane] = columns[used - 1]), ...);
}

// Visits the positions of the bits that are set, the lowest first.
template <class Visit>
void for_each_bit(std::uint32_t bits, Visit visit) {
    for (; bits != 0; bits &= bits - 1) visit(static_cast<std::uint32_t>(std::countr_zero(bits)));
}

[[nodiscard]] constexpr std::uint32_t blocks_for(std::size_t lanes) {
    return static_cast<std::uint32_t>((lanes + block_width - 1) / block_width);
}

} // namespace cairn::detail
