#pragma once

#include <cstdint>
#include <span>

#include "solver/lone_contact.hpp"

namespace cairn::detail {

// A symmetric positive definite matrix with three rows for each body. Each row is kept from its first entry that is
// not zero to the diagonal, and factoring fills in nothing outside that envelope.
class Envelope {
public:
    // `first_neighbours[i]` is the lowest body that body i is coupled to, or i.
    void reshape(std::span<const std::uint32_t> first_neighbours);

    // Makes the matrix diagonal.
    void reset(std::span<const Twist> diagonal);

    // Adds weight * u v^T in the rows of one body and the columns of another that is not above it.
    void add(std::uint32_t row_body, const Twist& u, std::uint32_t column_body, const Twist& v, double weight);

    // Into L D L^T. False where rounding has made the matrix indefinite.
    [[nodiscard]] bool factor();

    // Replaces b with the x for which A x = b.
    void solve(std::span<Twist> values);

    template <class Visit>
    void for_each_array(Visit& visit) const {
        visit(bands_, entries_, inverse_pivots_, unknowns_);
    }

private:
    // The three rows of a body, interleaved: an entry holds one column of all three.
    struct Band {
        std::size_t first_column = 0;
        std::size_t first_entry = 0;
    };

    [[nodiscard]] Twist& entry(std::size_t body, std::size_t column) {
        return entries_[bands_[body].first_entry + column - bands_[body].first_column];
    }

    Array<Band> bands_;
    Array<Twist> entries_;
    Array<double> inverse_pivots_;
    Array<double> unknowns_;
};

} // namespace cairn::detail
