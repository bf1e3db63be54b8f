#include "game/cells.hpp"

#include <algorithm>

#include "core/hash.hpp"

namespace cairn::detail {
namespace {

// Of the triangle from the first corner to this edge.
double fan_area(const Cell& cell, std::size_t end) {
    return cross(cell[end - 1] - cell[0], cell[end] - cell[0]) / 2;
}

// Any place in the cell is as likely as another. `random` gives a number from 0 to 1.
template <class Random>
WideVec random_point_in(const Cell& cell, Random random) {
    double area = random() * area_of(cell);
    std::size_t end = 2;
    for (; end + 1 < cell.size() && area > fan_area(cell, end); ++end) area -= fan_area(cell, end);
    const double across = random();
    return cell[0] + (cell[end - 1] * (1 - across) + cell[end] * across - cell[0]) * std::sqrt(random());
}

// The point itself, or where the way from the centroid to it leaves the cell.
WideVec within(const Cell& cell, WideVec point) {
    const WideVec center = centroid_of(cell);
    double share = 1;
    for (std::size_t i = 0; i < cell.size(); ++i) {
        const WideVec outward = -perp(cell[(i + 1) % cell.size()] - cell[i]);
        if (dot(outward, point - center) > 0)
            share = std::min(share, dot(outward, cell[i] - center) / dot(outward, point - center));
    }
    return center + (point - center) * share;
}

} // namespace

double area_of(const Cell& cell) {
    double area = 0;
    for (std::size_t end = 2; end < cell.size(); ++end) area += fan_area(cell, end);
    return area;
}

WideVec centroid_of(const Cell& cell) {
    WideVec sum{0, 0};
    for (std::size_t end = 2; end < cell.size(); ++end)
        sum += (cell[end - 1] + cell[end] - cell[0] * 2.0) * fan_area(cell, end);
    return cell[0] + sum / (3 * area_of(cell));
}

Cell clipped(const Cell& cell, const HalfPlane& plane) {
    Cell kept;
    for (std::size_t i = 0; i < cell.size(); ++i) {
        const WideVec next = cell[(i + 1) % cell.size()];
        const double here = plane.height_of(cell[i]);
        const double there = plane.height_of(next);
        if (here <= 0) kept.push_back(cell[i]);
        if ((here < 0 && there > 0) || (here > 0 && there < 0))
            kept.push_back(cell[i] + (next - cell[i]) * (here / (here - there)));
    }
    return kept;
}

Cell with_round_corners(const Cell& cell, double radius) {
    if (radius == 0) return cell;
    Cell round;
    const auto normal_of = [&](std::size_t edge) {
        return unit_of(-perp(cell[(edge + 1) % cell.size()] - cell[edge % cell.size()]));
    };
    for (std::size_t i = 0; i < cell.size(); ++i) {
        const WideVec last = normal_of(i + 1);
        const WideVec corner = cell[(i + 1) % cell.size()];
        // Steps of 22.5 degrees.
        for (WideVec normal = normal_of(i); dot(normal, last) < 0.999 && cross(normal, last) > 0;
             normal = rotate(WideVec{0.9238795325112867, 0.3826834323650898}, normal))
            round.push_back(corner + normal * radius);
        round.push_back(corner + last * radius);
    }
    return round;
}

std::vector<Cell> shards_of(const Cell& cell, WideVec point, int count, std::uint32_t seed) {
    std::uint64_t draws = 0;
    const auto random = [&] { return static_cast<double>(hash_with(hash_with(1, seed), ++draws) >> 11U) * 0x1p-53; };
    const WideVec focus = within(cell, point);
    std::vector<WideVec> sites;
    for (int i = 0; i < count; ++i) {
        const WideVec anywhere = random_point_in(cell, random);
        sites.push_back(focus + (anywhere - focus) * (0.25 + 0.75 * random()));
    }
    std::vector<Cell> shards;
    for (const WideVec site : sites) {
        Cell& shard = shards.emplace_back(cell);
        for (const WideVec other : sites) {
            if (other != site) shard = clipped(shard, {other - site, dot(other - site, (other + site) / 2.0)});
        }
    }
    return shards;
}

} // namespace cairn::detail
