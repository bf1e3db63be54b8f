// Copies of a world that cost in proportion to what moves. Worlds with a large static level share one copy of it, and
// a snapshot holds only the rows that may differ from that.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "core/memory.hpp"
#include "world/state.hpp"

namespace cairn::detail {

// A whole state, as it was at some time. It never changes, and may outlive the world that it was copied from.
struct SharedLevel {
    explicit SharedLevel(std::pmr::memory_resource& upstream) : memory(upstream) {}

    Memory memory;
    State state{Allocator(memory)};
};

// Some bodies and shapes, in rising order.
struct RowLists {
    Allocator allocator;
    Array<BodyIndex> bodies{allocator};
    Array<ShapeIndex> shapes{allocator};
};

// A state whose tables by body and by shape hold only the listed rows.
struct PackedState {
    Allocator allocator;
    RowLists rows{allocator};
    Array<std::uint32_t> sizes{allocator}; // That each of those tables had.
    State state{allocator};
};

// Keeps a world's state either whole, or packed where the world has only ever been restored to.
class Snapshots {
public:
    Snapshots(State& state, Memory& memory) : state_(state), memory_(memory) {}

    // Before any use of the state. Threads may call it at once.
    void open() {
        if (!is_open_.load(std::memory_order_acquire)) open_once();
    }

    // Makes this state a copy of another. Threads may copy from one at once.
    void restore(Snapshots& source);

    // After an exception, which may have left a copy half made.
    void forget_level();

    // Of the shared level.
    [[nodiscard]] std::size_t shared_bytes() const { return level_ ? level_->memory.bytes() : 0; }
    [[nodiscard]] bool is_packed() const { return open_packed_ != nullptr; }

private:
    void open_once();
    void open_packed();
    void share_level();
    void list_rows(const State& state, RowLists& rows);
    void pack(const State& source);
    void unpack(const PackedState& packed, const SharedLevel& level);

    State& state_;
    Memory& memory_;
    std::shared_ptr<const SharedLevel> level_; // The state differs from it only as its ledgers and contacts say.
    PackedState packed_{state_.allocator};
    // Null where `packed_` is only scratch. It is a pointer so that a program that never restores links none of this.
    void (Snapshots::*open_packed_)() = nullptr;
    std::atomic<bool> is_open_ = false;
    std::mutex mutex_;

    RowLists old_rows_{state_.allocator};
    Array<ShapeIndex> were_static_{state_.allocator};
    IndexSet<BodyIndex> body_set_{state_.allocator};
    IndexSet<ShapeIndex> shape_set_{state_.allocator};
};

} // namespace cairn::detail
