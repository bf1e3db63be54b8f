// Finds what the bodies' motion has done to each pair, before any shapes are compared. Most pairs are plainly apart.
#pragma once

#include <span>

#include "contact/narrowphase.hpp"
#include "geometry/aabb.hpp"

namespace cairn::detail {

struct SortedPairs {
    Allocator allocator;
    Array<ContactIndex> near{allocator};    // Their manifolds must be made again.
    Array<ContactIndex> steady{allocator};  // Theirs may do, as the bodies have hardly moved against each other.
    Array<ContactIndex> special{allocator}; // Those with a trait, near or not.
    Array<ContactIndex> ended{allocator};   // Speculative until now, and no longer near.
    Array<ContactIndex> parted{allocator};  // Their boxes in the broadphase no longer overlap.
};

struct Triage {
    const Narrowphase& stage;
    const Table<BodyIndex, PoseChange>& changes; // Empty where no body has moved.
    const Table<ShapeIndex, Aabb>& swept_boxes;
    const Table<ShapeIndex, Aabb>& padded_boxes;

    // Appends those of the contacts that are stale or have a body that moved.
    void sort(std::span<const ContactWord> words, Contacts& contacts, SortedPairs& pairs) const;

    // Brings the steady pairs' gaps up to date. Those that are about to move, or are too thin for their drift, join the
    // near ones.
    void keep_manifolds(Contacts& contacts, SortedPairs& pairs) const;
};

// After the solver: appends the pairs whose bodies went far against each other for their thickness.
void find_fast_pairs(const Narrowphase& stage, std::span<const ContactWord> words, const Contacts& contacts,
                     Array<ContactIndex>& fast);

} // namespace cairn::detail
