#include "contact/placed_vertex.hpp"

#include "contact/contacts.hpp"

namespace cairn::detail {

void find_clearest_face(std::span<const PlacedVertex> own, std::span<const PlacedVertex> other, std::uint32_t lane,
                        PlacedVertex& best) {
    best.normal_x[lane] = 0;
    best.normal_y[lane] = 1;
    best.clearance[lane] = -Gaps::absent;
    if (own.size() < 2) return;
    const auto point_of = [&](const PlacedVertex& vertex) { return Vec{vertex.x[lane], vertex.y[lane]}; };
    const auto normal_of = [&](const PlacedVertex& vertex) {
        return Vec{vertex.normal_x[lane], vertex.normal_y[lane]};
    };

    // The nearest vertex ends an edge that falls along the normal, and starts one that does not. Normals tell that
    // surely where points are too close to.
    std::size_t nearest = 0;
    const auto falls = [&](Vec normal, std::size_t edge) { return cross(normal_of(other[edge]), normal) < 0; };
    const auto move_on = [&](Vec normal, bool while_falling) {
        for (std::size_t steps = 0; steps < other.size() && falls(normal, nearest) == while_falling; ++steps)
            nearest = nearest + 1 < other.size() ? nearest + 1 : 0;
    };
    move_on(normal_of(own[0]), false);
    for (std::size_t face = 0; face < own.size(); ++face) {
        const Vec normal = normal_of(own[face]);
        // After a sharp turn, the last vertex may be on the rising side. A polygon has at most three such.
        if (face > 0 && dot(normal, normal_of(own[face - 1])) < 0) move_on(normal, false);
        move_on(normal, true);
        const float clearance = dot(normal, point_of(other[nearest]) - point_of(own[face]));
        if (!(clearance > best.clearance[lane])) continue;
        best.normal_x[lane] = normal.x;
        best.normal_y[lane] = normal.y;
        best.clearance[lane] = clearance;
    }
}

} // namespace cairn::detail
