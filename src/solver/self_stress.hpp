#pragma once

#include "solver/lone_contact.hpp"

namespace cairn::detail {

// Joints that were pulled beyond their reach are left with great forces that cancel, and that no iteration would end.
// Those show once an island's forces, on the whole, work with its joints' errors rather than against them. They are
// then scaled down all alike, so that they still cancel.
class SelfStress {
public:
    // After the iterations, before their impulses are stored.
    void relieve(const BatchView& view);

    template <class Visit>
    void for_each_array(Visit& visit) const {
        visit(sums_);
    }

private:
    Array<double> sums_; // For each island.
};

} // namespace cairn::detail
