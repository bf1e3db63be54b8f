#pragma once

#include "core/index_set.hpp"

namespace cairn::detail {

// Sets the objects of a static level apart, so that hashes and snapshots can skip them. An object is loose from its
// creation or an edit until it is settled, and nothing of a settled one changes. No result depends on which it is.
template <TypedIndex Index>
struct Ledger {
    Allocator allocator;
    IndexSet<Index> loose{allocator};
    IndexSet<Index> touched{allocator}; // Those of the loose that may be ready to settle.
    IndexSet<Index> edited{allocator};  // Settled or destroyed since the level was last copied for snapshots.
    Table<Index, std::uint64_t> hashes{allocator};
    std::uint64_t settled_hash = 0; // Their sum. That of an object that is not settled is 0.

    void cover(std::size_t count) {
        if (count <= hashes.size()) return;
        hashes.resize(count);
        for (IndexSet<Index>* set : {&loose, &touched, &edited}) set->cover(count);
    }

    // With every edit, before or after it.
    void touch(Index index) {
        if (loose.insert(index)) settled_hash -= std::exchange(hashes[index], 0);
        touched.insert(index);
    }

    // A destroyed object settles with a hash of 0.
    void settle(Index index, std::uint64_t hash) {
        settled_hash += hash - std::exchange(hashes[index], hash);
        loose.erase(index);
        touched.erase(index);
        edited.insert(index);
    }

    static auto fields(auto& self) {
        return std::tie(self.loose, self.touched, self.edited, self.hashes, self.settled_hash);
    }
};

} // namespace cairn::detail
