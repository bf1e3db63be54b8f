// Against dense Gaussian elimination.
#include "solver/envelope.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include <gtest/gtest.h>

#include "support/random.hpp"

namespace cairn::detail {
namespace {

// Each row ends with its right-hand side.
using DenseRows = std::vector<std::vector<double>>;

// Leaves the solution in the last column. A positive definite matrix needs no pivoting.
void eliminate(DenseRows& rows) {
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const double pivot = rows[i][i];
        for (double& entry : rows[i]) entry /= pivot;
        for (std::size_t other = 0; other < rows.size(); ++other) {
            const double factor = other == i ? 0 : rows[other][i];
            for (std::size_t j = i; j <= rows.size(); ++j) rows[other][j] -= factor * rows[i][j];
        }
    }
}

Twist random_twist(test::Random& random, float low, float high) {
    return {random.uniform(low, high), random.uniform(low, high), random.uniform(low, high)};
}

double part_of(const Twist& twist, std::size_t row) {
    return twist[static_cast<int>(row % 3)];
}

// Adds weight * J^T J to both matrices, for a random row J over two bodies.
void couple(test::Random& random, std::uint32_t low, std::uint32_t high, Envelope& envelope, DenseRows& rows) {
    const Twist u = random_twist(random, -1, 1);
    const Twist v = random_twist(random, -1, 1);
    const double weight = random.uniform(0, 1000);
    envelope.add(low, u, low, u, weight);
    envelope.add(high, v, high, v, weight);
    envelope.add(high, v, low, u, weight);

    const auto row_of = [&](std::size_t i) { return 3 * std::size_t{i < 3 ? low : high} + i % 3; };
    for (std::size_t i = 0; i < 6; ++i) {
        for (std::size_t j = 0; j < 6; ++j) {
            rows[row_of(i)][row_of(j)] += weight * part_of(i < 3 ? u : v, i) * part_of(j < 3 ? u : v, j);
        }
    }
}

void expect_dense_solution(test::Random& random, Envelope& envelope) {
    const std::size_t count = 1 + random.index(25);
    const std::size_t width = 1 + random.index(count);
    std::vector<std::uint32_t> first_neighbours(count);
    std::vector<Twist> masses(count);
    std::vector<Twist> values(count);
    for (std::size_t body = 0; body < count; ++body) {
        first_neighbours[body] = static_cast<std::uint32_t>(body - random.index(std::min(body, width) + 1));
        masses[body] = random_twist(random, 0.1F, 10);
        values[body] = random_twist(random, -1, 1);
    }

    envelope.reshape(first_neighbours);
    envelope.reset(masses);
    DenseRows rows(3 * count, std::vector<double>(3 * count + 1));
    for (std::size_t i = 0; i < rows.size(); ++i) {
        rows[i][i] = part_of(masses[i / 3], i);
        rows[i].back() = part_of(values[i / 3], i);
    }
    for (std::uint32_t high = 0; high < count; ++high) {
        for (std::uint32_t low = first_neighbours[high]; low < high; ++low) {
            if (low == first_neighbours[high] || random.chance(0.3F)) couple(random, low, high, envelope, rows);
        }
    }

    ASSERT_TRUE(envelope.factor());
    envelope.solve(values);
    eliminate(rows);
    for (std::size_t i = 0; i < rows.size(); ++i) ASSERT_NEAR(part_of(values[i / 3], i), rows[i].back(), 1e-9) << i;
}

TEST(Envelope, SolvesOneRandomSystemAfterAnother) {
    test::Random random(1);
    Envelope envelope;
    for (int round = 0; round < 60; ++round) {
        SCOPED_TRACE(round);
        expect_dense_solution(random, envelope);
    }
}

TEST(Envelope, RefusesAnIndefiniteMatrix) {
    Envelope envelope;
    envelope.reshape(std::array<std::uint32_t, 2>{0, 0});
    envelope.reset(std::array{Twist{1}, Twist{1}});
    envelope.add(1, {1, 0, 0}, 0, {1, 0, 0}, 2);
    EXPECT_FALSE(envelope.factor());
}

} // namespace
} // namespace cairn::detail
