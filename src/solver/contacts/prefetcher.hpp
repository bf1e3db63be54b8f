// Prefetches for the passes over contacts. A CPU does not foresee their reads, so in a world that outgrows the cache
// each block would wait for main memory.
#pragma once

#include <cstddef>

#include "simd/prefetch.hpp"
#include "solver/workspace.hpp"

namespace cairn::detail {

// Asks for what a pass will need a few blocks after this one. Of a block's parts, only that at lane 0 does.
class Prefetcher {
public:
    HWY_INLINE Prefetcher(const BatchView& view, std::uint32_t block, std::uint32_t lane, std::uint32_t far_end)
        : view_(view), block_(block), far_end_(far_end), is_first_part_(lane == 0) {}

    // The number of the batch's blocks where its own rows do not stay in the cache, and otherwise 0.
    [[nodiscard]] static std::uint32_t far_end_of(const Batch& batch) {
        constexpr std::uint32_t blocks_in_cache = 512; // With their bodies, about a megabyte.
        return batch.blocks.size() > blocks_in_cache ? batch.blocks.size() : 0;
    }

    // A CPU waits for only some dozens of lines at once, so preparing asks for them in instalments between its work.
    static constexpr std::uint32_t instalments = 8;

    HWY_INLINE void for_preparing(std::uint32_t instalment) const {
        constexpr std::uint32_t lanes = block_width / instalments;
        const std::uint32_t next = block_ + 2;
        if (!is_first_part_ || view_.batch.blocks.begin + next >= view_.graph.lanes_used.size()) return;
        const Block& block = view_.block(next);
        for (std::uint32_t lane = instalment * lanes; lane < (instalment + 1) * lanes; ++lane) {
            prefetch(&view_.contacts.manifolds[block.contacts[lane]]);
            prefetch(&view_.contacts.histories[block.contacts[lane]]);
        }
        if (!is_far(next + 4)) return;
        if (instalment == 0) fetch(view_.block(next + 4));
        fetch(view_.work.rows[next], instalment, instalments);
        const Slot slot = block.b[instalment * lanes];
        prefetch(&view_.work.velocities[slot]);
        prefetch(&view_.work.start_velocities[slot]);
        prefetch(&view_.work.delta_poses[slot]);
    }

    HWY_INLINE void for_iterating() const {
        const std::uint32_t next = block_ + 4;
        if (!is_far(next)) return;
        fetch(view_.block(next));
        fetch(view_.work.rows[next]);
    }

    HWY_INLINE void for_storing() const {
        const std::uint32_t next = block_ + 4;
        if (!is_far(next + 4)) return;
        prefetch(&view_.block(next + 4).contacts);
        for (const ContactIndex contact : view_.block(next).contacts) prefetch(&view_.contacts.histories[contact]);
        const ContactRows& rows = view_.work.rows[next];
        for (const Row& row : rows.rows) prefetch(&row.impulse);
        fetch(rows.gaps);
    }

private:
    [[nodiscard]] HWY_INLINE bool is_far(std::uint32_t block) const { return is_first_part_ && block < far_end_; }

    // One of so many shares of the record's lines.
    template <class Record>
    static HWY_INLINE void fetch(const Record& record, std::size_t share = 0, std::size_t shares = 1) {
        constexpr std::size_t line_size = 64;
        constexpr std::size_t lines = sizeof(Record) / line_size;
        const auto* bytes = reinterpret_cast<const std::byte*>(&record);
        for (std::size_t line = share * lines / shares; line < (share + 1) * lines / shares; ++line)
            prefetch(bytes + line * line_size);
    }

    const BatchView& view_;
    std::uint32_t block_;
    std::uint32_t far_end_;
    bool is_first_part_;
};

} // namespace cairn::detail
