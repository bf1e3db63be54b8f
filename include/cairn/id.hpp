#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional> // declares std::hash, at a fraction of the cost of <functional>

#include <cairn/math.hpp>

namespace cairn {

/// Names an object of a world. A plain value, null by default, which also holds in that world's clones.
/// It goes stale when the object is destroyed.
template <class Tag>
struct Id {
    std::uint32_t index = 0;      ///< A slot, which later objects reuse.
    std::uint32_t generation = 0; ///< Tells the slot's users apart; 0 in a null id.

    /// False for a null id. `World::contains` says whether the object still exists.
    [[nodiscard]] constexpr explicit operator bool() const { return generation != 0; }

    /// The id as one number, for scripts and networks. A null id gives 0.
    [[nodiscard]] constexpr std::uint64_t to_bits() const { return std::uint64_t{generation} << 32U | index; }

    /// The inverse of `to_bits`.
    [[nodiscard]] static constexpr Id from_bits(std::uint64_t bits) {
        return {static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32U)};
    }

    friend constexpr auto operator<=>(const Id&, const Id&) = default;
};

/// Each kind of object has its own type of id, so one cannot be passed for another.
using BodyId = Id<struct BodyTag>;
using ShapeId = Id<struct ShapeTag>;
using JointId = Id<struct JointTag>;

namespace detail {

// Moves along an IdRange: `id` becomes the first object that is left from `next` on, and `next` the one after that.
void advance(const Engine& engine, BodyId& id, BodyId& next);
void advance(const Engine& engine, ShapeId& id, ShapeId& next);
void advance(const Engine& engine, JointId& id, JointId& next);

} // namespace detail

/// The ids of a world's bodies or joints, or of a body's shapes, for a range-based `for`.
/// The loop may edit and destroy objects. Those that it creates may or may not be visited.
template <class IdType>
class IdRange {
public:
    class Iterator {
    public:
        using value_type = IdType;
        using difference_type = std::ptrdiff_t;
        using iterator_category = std::forward_iterator_tag;

        Iterator() = default;
        Iterator(const detail::Engine& engine, IdType first) : engine_(&engine), next_(first) { ++*this; }

        [[nodiscard]] IdType operator*() const { return id_; }
        Iterator& operator++() {
            detail::advance(*engine_, id_, next_);
            return *this;
        }
        Iterator operator++(int) {
            const Iterator before = *this;
            ++*this;
            return before;
        }
        [[nodiscard]] bool operator==(const Iterator& other) const { return id_ == other.id_; }

    private:
        const detail::Engine* engine_ = nullptr;
        IdType id_;
        IdType next_;
    };

    IdRange(const detail::Engine& engine, IdType first) : engine_(&engine), first_(first) {}

    [[nodiscard]] Iterator begin() const { return {*engine_, first_}; }
    [[nodiscard]] Iterator end() const { return {}; }
    [[nodiscard]] bool empty() const { return !first_; }

private:
    const detail::Engine* engine_;
    IdType first_;
};

} // namespace cairn

/// \cond
template <class Tag>
struct std::hash<cairn::Id<Tag>> {
    [[nodiscard]] std::size_t operator()(cairn::Id<Tag> id) const noexcept {
        return std::hash<std::uint64_t>{}(id.to_bits());
    }
};
/// \endcond
