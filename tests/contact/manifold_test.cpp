// Manifolds of every pair of shape types, against brute force in double precision.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <variant>
#include <vector>

#include "contact/collide.hpp"
#include "support/measure.hpp"

namespace cairn::test {
namespace {

using Exact = glm::vec<2, double>;

// The engine may take an axis that is worse than the best by less than it counts as touching.
constexpr double gap_tolerance = 2.5e-4;
constexpr double unbounded = std::numeric_limits<double>::infinity();

Exact quarter_turn(const Exact& v) {
    return {-v.y, v.x};
}

// The points within `radius` of the hull of `corners`, in the world's frame.
struct Solid {
    std::vector<Exact> corners;
    double radius = 0;

    explicit Solid(const PosedShape& posed) {
        if (const auto* circle = std::get_if<Circle>(&posed.geometry)) {
            corners = {Exact(circle->center)};
            radius = circle->radius;
        } else if (const auto* capsule = std::get_if<Capsule>(&posed.geometry)) {
            corners = {Exact(capsule->a), Exact(capsule->b)};
            radius = capsule->radius;
        } else if (const auto* segment = std::get_if<Segment>(&posed.geometry)) {
            corners = {Exact(segment->a), Exact(segment->b)};
        } else {
            const auto& polygon = std::get<Polygon>(posed.geometry);
            for (const Vec2& vertex : polygon.vertices()) corners.emplace_back(vertex);
            radius = polygon.radius();
        }
        const double angle = posed.angle;
        for (Exact& corner : corners) {
            corner = Exact(posed.position) + std::cos(angle) * corner + std::sin(angle) * quarter_turn(corner);
        }
    }

    [[nodiscard]] double reach(const Exact& direction) const {
        double most = -unbounded;
        for (const Exact& corner : corners) most = std::max(most, glm::dot(corner, direction));
        return most + radius;
    }

    // The same, of the core's part that lies `offset` to the left of the origin. Minus infinity where none does.
    [[nodiscard]] double reach_at(const Exact& direction, double offset) const {
        constexpr double rounding = 1e-5;
        double most = -unbounded;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Exact& from = corners[i];
            const Exact& to = corners[(i + 1) % corners.size()];
            const double start = glm::dot(from, quarter_turn(direction)) - offset;
            const double end = glm::dot(to, quarter_turn(direction)) - offset;
            if (std::abs(start) < rounding) most = std::max(most, glm::dot(from, direction));
            if (start * end >= 0) continue;
            most = std::max(most, glm::dot(from + (to - from) * (start / (start - end)), direction));
        }
        return most + radius;
    }
};

double clearance_along(const Solid& a, const Solid& b, const Exact& direction) {
    return -a.reach(direction) - b.reach(-direction);
}

struct Clearance {
    double distance = -unbounded; // Minus the depth of an overlap.
    Exact direction{0, 1};
};

// The best direction is across an edge, or along the line between two corners: this tries them all.
Clearance best_clearance(const Solid& a, const Solid& b) {
    Clearance best;
    const auto attempt = [&](const Exact& line) {
        if (line == Exact(0)) return;
        const Exact direction = glm::normalize(line);
        if (const double distance = clearance_along(a, b, direction); distance > best.distance) {
            best = {distance, direction};
        }
    };
    for (const Solid* solid : {&a, &b}) {
        for (std::size_t i = 0; i < solid->corners.size(); ++i) {
            const Exact across = quarter_turn(solid->corners[i] - solid->corners[(i + 1) % solid->corners.size()]);
            attempt(solid == &a ? across : -across);
        }
    }
    for (const Exact& from : a.corners) {
        for (const Exact& to : b.corners) attempt(to - from);
    }
    return best;
}

enum class Form : std::uint8_t { Circle, Capsule, Segment, Polygon, RoundedPolygon };
constexpr std::array all_forms{Form::Circle, Form::Capsule, Form::Segment, Form::Polygon, Form::RoundedPolygon};

// On an ellipse, so that every point is a vertex.
Polygon uneven_polygon(Random& random, const Vec2& center) {
    const int count = random.integer(3, 20);
    const Vec2 radii{random.uniform(0.2F, 1), random.uniform(0.2F, 1)};
    std::vector<Vec2> points(static_cast<std::size_t>(count));
    for (std::size_t i = 0; i < points.size(); ++i) {
        const float share = (static_cast<float>(i) + random.uniform(0, 0.7F)) / static_cast<float>(count);
        points[i] = center + radii * turned({1, 0}, 2 * pi * share);
    }
    return Polygon::hull(points);
}

PosedShape random_posed(Random& random, Form form) {
    const Vec2 center = random.point(0.3F);
    const Vec2 half{random.uniform(0.1F, 1), random.uniform(-0.5F, 0.5F)};
    const float radius = random.uniform(0.02F, 0.5F);
    PosedShape posed{Circle{center, radius}, random.point(0.6F), random.uniform(-pi, pi)};
    if (form == Form::Capsule) posed.geometry = Capsule{center - half, center + half, radius};
    if (form == Form::Segment) posed.geometry = Segment{center - half, center + half};
    if (form == Form::Polygon) posed.geometry = uneven_polygon(random, center);
    if (form == Form::RoundedPolygon) posed.geometry = uneven_polygon(random, center).rounded(radius);
    return posed;
}

// Each round has every ordered pair of forms. `settle` brings them to within 2 cm of touching, either way.
std::vector<PosedPair> random_pairs(std::uint64_t seed, int rounds, bool settle) {
    Random random(seed);
    std::vector<PosedPair> pairs;
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t i = 0; i < all_forms.size() * all_forms.size(); ++i) {
            PosedPair pair{random_posed(random, all_forms[i % all_forms.size()]),
                           random_posed(random, all_forms[i / all_forms.size()])};
            if (settle) {
                pair.b.position += turned({3, 0}, random.uniform(-pi, pi));
                const Clearance clearance = best_clearance(Solid(pair.a), Solid(pair.b));
                const double goal = random.uniform(-0.019F, 0.019F);
                pair.b.position += Vec2(clearance.direction * (goal - clearance.distance));
            }
            pairs.push_back(pair);
        }
    }
    return pairs;
}

// Each point is on a line along the normal that crosses both shapes, and its gap is theirs on that line.
void expect_true_points(const PosedPair& pair, const Manifold& manifold) {
    const Exact normal(manifold.normal);
    const Exact tangent = quarter_turn(normal);
    for (const ManifoldPoint& point : manifold.points) {
        const double offset = glm::dot(Exact(pair.a.position), tangent) - double{point.lever_a};
        const double offset_b = glm::dot(Exact(pair.b.position), tangent) - double{point.lever_b};
        EXPECT_NEAR(offset, offset_b, gap_tolerance);
        const double gap = -Solid(pair.a).reach_at(normal, offset) - Solid(pair.b).reach_at(-normal, -offset_b);
        EXPECT_NEAR(point.gap, gap, gap_tolerance);
    }
}

void expect_true_manifold(const PosedPair& pair, const Manifold& manifold) {
    const Solid a(pair.a);
    const Solid b(pair.b);
    const double distance = best_clearance(a, b).distance;
    if (std::abs(distance - 0.02) > gap_tolerance) { // The margin.
        EXPECT_EQ(manifold.touching, distance < 0.02) << distance;
    }
    if (!manifold.touching) return;
    EXPECT_NEAR(glm::length(manifold.normal), 1, 1e-5);
    EXPECT_NEAR(clearance_along(a, b, Exact(manifold.normal)), distance, gap_tolerance);
    EXPECT_NEAR(std::min(manifold.points.front().gap, manifold.points.back().gap), distance, gap_tolerance);
    expect_true_points(pair, manifold);
}

void expect_true_manifolds(const std::vector<PosedPair>& pairs) {
    const std::vector<Manifold> manifolds = collide(pairs, Simd::Scalar);
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        SCOPED_TRACE(testing::Message() << "pair " << i);
        expect_true_manifold(pairs[i], manifolds[i]);
    }
    for (const Simd target : {Simd::Neon, Simd::Sse4, Simd::Avx2, Simd::Avx512}) {
        if (World({.max_simd = target}).simd() != target) continue;
        EXPECT_TRUE(collide(pairs, target) == manifolds) << to_string(target);
    }
}

TEST(Manifolds, OfShapesThatAlmostTouchAreTrue) {
    expect_true_manifolds(random_pairs(1, 40, true));
}

TEST(Manifolds, OfDeepOverlapsAndOfShapesApartAreTrue) {
    expect_true_manifolds(random_pairs(2, 40, false));
}

TEST(ManifoldsSlow, OfManyMorePairsAreTrue) {
    expect_true_manifolds(random_pairs(3, 400, true));
    expect_true_manifolds(random_pairs(4, 400, false));
}

// Each has a flat top and bottom, from x = -1 to 1.
std::vector<Geometry> flat_sided_shapes() {
    return {Segment{{-1, 0}, {1, 0}}, Capsule{{-1, 0}, {1, 0}, 0.2F}, Polygon::box({1, 0.3F}),
            Polygon::box({1, 0.3F}).rounded(0.1F),
            Polygon::hull({{-1, -1}, {1, -1}, {1.5F, 0}, {1, 1}, {-1, 1}, {-1.5F, 0}})};
}

TEST(Manifolds, OfFlatSidesSpanAllThatTheyShare) {
    Random random(5);
    for (const Geometry& lower : flat_sided_shapes()) {
        for (const Geometry& upper : flat_sided_shapes()) {
            const float angle = random.uniform(-pi, pi);
            const float shift = random.uniform(-1.9F, 1.9F);
            const double height = Solid({lower}).reach({0, 1}) + Solid({upper}).reach({0, -1}) + 0.001;
            const std::array pair{PosedPair{{lower, {0, 0}, angle}, {upper, turned({shift, height}, angle), angle}}};
            const Manifold manifold = collide(pair, Simd::Scalar)[0];
            EXPECT_TRUE(is_near(manifold.normal, turned({0, 1}, angle)));
            ASSERT_EQ(manifold.points.size(), 2U);
            EXPECT_NEAR(manifold.points[0].lever_a, std::min(shift, 0.0F) + 1, 1e-5);
            EXPECT_NEAR(manifold.points[1].lever_a, std::max(shift, 0.0F) - 1, 1e-5);
        }
    }
}

TEST(Manifolds, OnEitherSideOfAShallowRidgeHaveTwoTruePoints) {
    for (const float rise : {1e-2F, 1e-3F, 1e-4F, 2e-5F}) {
        const Polygon ridge = Polygon::hull({{-1, -rise}, {0, -1}, {1, -rise}, {0, 0}});
        for (const float side : {-1.0F, 1.0F}) {
            SCOPED_TRACE(testing::Message() << "rise " << rise << ", side " << side);
            const float angle = -side * std::atan(rise);
            const std::array pair{PosedPair{{ridge}, {square(0.2F), turned({side / 2, 0.2F}, angle), angle}}};
            const Manifold manifold = collide(pair, Simd::Scalar)[0];
            EXPECT_EQ(manifold.points.size(), 2U);
            expect_true_manifold(pair[0], manifold);
        }
    }
}

} // namespace
} // namespace cairn::test
