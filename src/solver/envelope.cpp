#include "solver/envelope.hpp"

#include <algorithm>

namespace cairn::detail {
namespace {

// Which of its body's three a row or column is.
int axis_of(std::size_t row) {
    return static_cast<int>(row % 3);
}

} // namespace

void Envelope::reshape(std::span<const std::uint32_t> first_neighbours) {
    bands_.clear();
    std::size_t count = 0;
    for (const std::size_t first : first_neighbours) {
        bands_.push_back({3 * first, count});
        count += 3 * (bands_.size() - first);
    }
    entries_.resize(count);
    inverse_pivots_.resize(3 * bands_.size());
    unknowns_.resize(3 * bands_.size());
}

void Envelope::reset(std::span<const Twist> diagonal) {
    std::ranges::fill(entries_, Twist{0});
    for (std::size_t row = 0; row < 3 * diagonal.size(); ++row)
        entry(row / 3, row)[axis_of(row)] = diagonal[row / 3][axis_of(row)];
}

void Envelope::add(std::uint32_t row_body, const Twist& u, std::uint32_t column_body, const Twist& v, double weight) {
    Twist* columns = &entry(row_body, std::size_t{3} * column_body);
    columns[0] += u * (v.x * weight);
    columns[1] += u * (v.y * weight);
    columns[2] += u * (v.z * weight);
}

bool Envelope::factor() {
    for (std::size_t body = 0; body < bands_.size(); ++body) {
        const std::size_t first = bands_[body].first_column;
        const std::size_t own = 3 * body;

        // Left of the body's own block, first L D:  u_ij = a_ij - sum over k < j of u_ik l_jk
        for (std::size_t j = first; j < own; ++j) {
            const std::size_t from = std::max(first, bands_[j / 3].first_column);
            const Twist* u = &entry(body, from);
            const Twist* l = &entry(j / 3, from);
            const int axis = axis_of(j);
            Twist sum = entry(body, j);
            for (std::size_t k = 0; k < j - from; ++k) sum -= u[k] * l[k][axis];
            entry(body, j) = sum;
        }

        // Then L, and what that leaves of the own block.
        Twist* block = &entry(body, own);
        for (std::size_t j = first; j < own; ++j) {
            const Twist u = entry(body, j);
            const Twist l = entry(body, j) = u * inverse_pivots_[j];
            block[0] -= u * l.x;
            block[1] -= u * l.y;
            block[2] -= u * l.z;
        }
        for (int axis = 0; axis < 3; ++axis) {
            const Twist u = block[axis];
            if (!(u[axis] > 0)) return false;
            const double inverse = inverse_pivots_[own + static_cast<std::size_t>(axis)] = 1 / u[axis];
            block[axis] = Twist{0};
            for (int below = axis + 1; below < 3; ++below) {
                block[axis][below] = u[below] * inverse;
                block[below] -= u * block[axis][below];
            }
        }
    }
    return true;
}

// A body's own block of L is zero on and above the diagonal, so it can be treated like the rest of its band.
void Envelope::solve(std::span<Twist> values) {
    for (std::size_t body = 0; body < bands_.size(); ++body) {
        Twist sum = values[body];
        for (std::size_t j = bands_[body].first_column; j < 3 * body + 3; ++j) {
            if (j >= 3 * body) unknowns_[j] = sum[axis_of(j)];
            sum -= entry(body, j) * unknowns_[j];
        }
    }
    for (std::size_t j = 0; j < unknowns_.size(); ++j) unknowns_[j] *= inverse_pivots_[j];
    for (std::size_t body = bands_.size(); body-- > 0;) {
        const auto own = [&] { return Twist{unknowns_[3 * body], unknowns_[3 * body + 1], unknowns_[3 * body + 2]}; };
        for (const std::size_t j : {3 * body + 1, 3 * body}) unknowns_[j] -= dot(entry(body, j), own());
        values[body] = own();
        for (std::size_t j = bands_[body].first_column; j < 3 * body; ++j)
            unknowns_[j] -= dot(entry(body, j), values[body]);
    }
}

} // namespace cairn::detail
