#pragma once

#include <cstdint>

#include "core/table.hpp"

namespace cairn::detail {

// Hands out indices, and reuses them. A slot's generation is odd while it is in use, and tells its users apart.
template <TypedIndex Index>
class Slots {
public:
    explicit Slots(Allocator allocator) : generations_(allocator), free_(allocator) {}

    // Tables need `extent()` rows after this.
    [[nodiscard]] Index take() {
        if (free_.empty()) {
            generations_.push_back(1);
            return index_at<Index>(generations_.size() - 1);
        }
        const Index index = free_.back();
        free_.pop_back();
        ++generations_[index];
        return index;
    }

    void release(Index index) {
        ++generations_[index];
        free_.push_back(index);
    }

    // Makes an empty store as another was. The free slots are those whose generations are even, each once.
    void assign(std::span<const std::uint32_t> generations, std::span<const Index> free) {
        generations_.assign(generations.begin(), generations.end());
        free_.assign(free.begin(), free.end());
    }

    // The last is taken first.
    [[nodiscard]] std::span<const Index> free_slots() const { return free_; }
    [[nodiscard]] std::uint32_t extent() const { return size32(generations_); }
    [[nodiscard]] std::uint32_t count() const { return extent() - size32(free_); }
    [[nodiscard]] bool in_use(Index index) const { return generations_[index] % 2 == 1; }
    [[nodiscard]] std::uint32_t generation(Index index) const { return generations_[index]; }

    [[nodiscard]] bool holds(std::uint32_t index, std::uint32_t generation) const {
        return index < extent() && generation % 2 == 1 && generations_[index_at<Index>(index)] == generation;
    }

    template <class Visit>
    void for_each(Visit visit) const {
        for (std::uint32_t slot = 0; slot < extent(); ++slot) {
            if (in_use(index_at<Index>(slot))) visit(index_at<Index>(slot));
        }
    }

    static auto fields(auto& self) { return std::tie(self.generations_, self.free_); }

private:
    Table<Index, std::uint32_t> generations_;
    Array<Index> free_;
};

} // namespace cairn::detail
