// The caller's array for a list. It is checked when it is made, before the call changes anything.
#pragma once

#include <cstddef>
#include <cstring>
#include <span>
#include <vector>

#include "c/marshal/values.hpp"

namespace cairn::capi {

class Output {
public:
    template <class C>
    Output(Entry& call, C* items, std::size_t item_size, std::size_t capacity, std::size_t* count)
        : call_(call), items_(reinterpret_cast<std::byte*>(items)), item_size_(item_size), capacity_(capacity),
          count_(count) {
        check(sizeof(C));
    }
    template <class C> // NOLINTNEXTLINE(readability-non-const-parameter): the count is written.
    Output(Entry& call, C* items, std::size_t capacity, std::size_t* count)
        : Output(call, items, sizeof(C), capacity, count) {}

    // Sets the count and the status where there is no room for so many.
    [[nodiscard]] bool has_room(std::size_t needed) const;

    template <class Cpp>
    void fill(std::span<const Cpp> values) const {
        if (!has_room(values.size())) return;
        std::byte* next = items_;
        for (const Cpp& value : values) {
            const auto item = to_c(value);
            std::memcpy(next, &item, item_size_);
            next += item_size_;
        }
        *count_ = values.size();
    }
    template <class Cpp>
    void fill(const std::vector<Cpp>& values) const {
        fill(std::span(values));
    }
    template <class IdType>
    void fill(const IdRange<IdType>& range) const {
        std::vector<IdType> ids;
        for (const IdType id : range) ids.push_back(id);
        fill(ids);
    }

private:
    void check(std::size_t largest) const;

    Entry& call_;
    std::byte* items_;
    std::size_t item_size_;
    std::size_t capacity_;
    std::size_t* count_;
};

// For the ids of what a call creates: nothing where the caller does not want them.
[[nodiscard]] std::optional<Output> optional_output(Entry& call, std::uint64_t* items, std::size_t capacity,
                                                    std::size_t* count);

// The caller's array of `count` items.
template <class C>
[[nodiscard]] std::span<C> span_of(const Entry& call, const char* argument, C* items, std::size_t count) {
    if (count > 0) call.need(argument, items);
    return {items, count};
}

// Writes nothing unless every id is good.
template <class PoseOf>
void write_poses(const Entry& call, std::span<const cairn_body_id> bodies, cairn_draw_pose* results, PoseOf pose_of) {
    if (span_of(call, "results", results, bodies.size()).empty()) return;
    std::vector<cairn_draw_pose> poses(bodies.size());
    for (std::size_t i = 0; i < poses.size(); ++i) poses[i] = pose_of(BodyId::from_bits(bodies[i]));
    std::memcpy(results, poses.data(), poses.size() * sizeof *results);
}

} // namespace cairn::capi
