// Queries against brute force over every shape, in worlds that are stepped and edited.
#include <algorithm>
#include <cmath>

#include <gtest/gtest.h>

#include "support/solids.hpp"

namespace cairn::test {
namespace {

struct QuerySite {
    const char* name;
    Vec2 center;
    float meter;
    double tolerance; // Body::position is rounded to a float, and the oracle starts from it.
};

void PrintTo(const QuerySite& site, std::ostream* out) {
    *out << site.name;
}

class RandomQueries : public testing::TestWithParam<QuerySite> {
protected:
    // Runs the check in a new world, and again after each round of steps or edits.
    template <class Check>
    void play(int checks_per_round, Check check) {
        for (int i = 0; i < 90; ++i) add_body();
        for (int round = 0; round < 6 && !HasFailure(); ++round) {
            solids.clear();
            for (const BodyId body : world.bodies()) {
                if (!world[body].enabled()) continue;
                for (const ShapeId shape : world[body].shapes()) solids.emplace_back(shape, solid_of(world, shape));
            }
            for (int i = 0; i < checks_per_round; ++i) check();
            round % 2 == 0 ? step() : edit();
        }
    }

    Vec2 spot() { return GetParam().center + random.point(12 * meter); }

    // A cheap way to spare the oracle most shapes.
    [[nodiscard]] static bool plainly_apart(const Solid& a, Wide travel, const Solid& b, double margin) {
        const double size = std::hypot(travel.x, travel.y);
        const Wide across = size > 0 ? Wide{-travel.y, travel.x} / size : Wide{1, 0};
        return gap_along(a, b, across) > margin || gap_along(a, b, -across) > margin;
    }

    void expect_overlaps(const std::vector<ShapeId>& found, const Solid& region) {
        EXPECT_EQ(std::ranges::adjacent_find(found, std::greater_equal()), found.end());
        std::size_t known = 0;
        for (const auto& [shape, solid] : solids) {
            const bool listed = std::ranges::binary_search(found, shape);
            known += listed ? 1 : 0;
            if (!listed && plainly_apart(region, {0, 0}, solid, 0)) continue;
            const double distance = signed_distance(region, solid);
            EXPECT_TRUE(listed ? distance <= tolerance : distance >= -tolerance) << listed << " at " << distance;
        }
        EXPECT_EQ(known, found.size());
        total += found.size();
    }

    void expect_hit(const CastHit& hit, const Solid& probe, Wide translation, const Solid& solid) {
        const Solid there = probe.moved(translation * static_cast<double>(hit.fraction));
        const double distance = signed_distance(there, solid);
        EXPECT_EQ(hit.body, world[hit.shape].body());
        EXPECT_NEAR(hit.fraction > 0 ? distance : std::max(distance, 0.0), 0, tolerance);
        EXPECT_NEAR(gap_along(solid, there, hit.normal), distance, 2 * tolerance);
        EXPECT_NEAR(signed_distance(solid_of(hit.point), solid), 0, 2 * tolerance);
        EXPECT_LE(signed_distance(solid_of(hit.point), there), 2 * tolerance - std::min(distance, 0.0));
        EXPECT_LE(hit.normal.x * translation.x + hit.normal.y * translation.y, 0);
    }

    void expect_hits(const std::vector<CastHit>& hits, const std::optional<CastHit>& first, const Solid& probe,
                     Wide translation) {
        const auto key = [](const CastHit& hit) { return std::pair(hit.fraction, hit.shape); };
        EXPECT_EQ(std::ranges::adjacent_find(hits, std::greater_equal(), key), hits.end());
        ASSERT_EQ(first.has_value(), !hits.empty());
        EXPECT_TRUE(!first || key(*first) == key(hits[0]));
        for (const auto& [shape, solid] : solids) {
            const auto hit = std::ranges::find(hits, shape, &CastHit::shape);
            if (hit != hits.end()) {
                expect_hit(*hit, probe, translation, solid);
            } else if (!plainly_apart(probe, translation, solid, 0) && signed_distance(probe, solid) > tolerance) {
                EXPECT_FALSE(time_within(probe, translation, solid, -tolerance));
                EXPECT_FALSE(crosses(probe, translation, solid));
            }
        }
        total += hits.size();
    }

    // Also tells of a ray through a segment, which has no inside to sink into.
    [[nodiscard]] bool crosses(const Solid& probe, Wide translation, const Solid& solid) const {
        const std::optional<double> time = time_within(probe, translation, solid, 0);
        return time && !plainly_apart(probe, translation, solid, -tolerance) &&
               signed_distance(probe.moved(translation), solid) > tolerance;
    }

    float meter = GetParam().meter;
    double tolerance = GetParam().tolerance;
    Random random{11};
    World world{{.gravity = {0, -10 * meter}, .units_per_meter = meter}};
    std::vector<std::pair<ShapeId, Solid>> solids;
    std::size_t total = 0;

private:
    void add_body() {
        BodyDef def{.type = static_cast<BodyType>(random.integer(0, 2)), .position = spot()};
        def.angle = random.chance(0.3F) ? 0 : random.uniform(-3, 3);
        if (def.type != BodyType::Static) {
            def.velocity = random.point(random.pick(std::array{0.01F, 3.0F, 30.0F}) * meter);
            def.angular_velocity = random.uniform(-5, 5);
        }
        const BodyId body = world.create_body(def);
        for (int count = random.integer(1, 2); count > 0; --count)
            world.create_shape(body, random_geometry(random, meter));
    }

    void step() {
        for (int i = 0; i < 7; ++i) world.step(1.0F / 60);
    }

    void edit() {
        for (const BodyId body : world.bodies()) {
            const int choice = random.integer(0, 11);
            const Vec2 position = spot();
            if (choice == 0) world.destroy(body);
            if (choice == 1) world[body].set_enabled(!world[body].enabled());
            if (choice == 2) world[*world[body].shapes().begin()].set_geometry(random_geometry(random, meter));
            if (choice == 3) world[body].set_type(BodyType::Static);
            if (choice >= 9) world[body].set_transform(position, random.uniform(-3, 3));
        }
        for (int i = 0; i < 10; ++i) add_body();
    }
};

TEST_P(RandomQueries, OverlapsAgreeWithBruteForce) {
    play(30, [&] {
        const Vec2 at = spot();
        expect_overlaps(world.overlap_point(at), solid_of(at));

        const float reach = random.pick(std::array{1.0F, 4.0F, 20.0F}) * meter;
        const Vec2 upper = at + Vec2{random.chance(0.2F) ? 0 : random.uniform(0, reach), random.uniform(0, reach)};
        expect_overlaps(world.overlap_box(at, upper), {{at, {upper.x, at.y}, upper, {at.x, upper.y}}});

        const Geometry geometry = random_geometry(random, 2 * meter);
        const float angle = random.chance(0.3F) ? 0 : random.uniform(-7, 7);
        expect_overlaps(world.overlap_shape(geometry, at, angle), solid_of(geometry, at, angle));
    });
    EXPECT_GT(total, 1000U);
}

TEST_P(RandomQueries, RaysAgreeWithBruteForce) {
    play(50, [&] {
        const Vec2 origin = spot();
        Vec2 translation = random.point(20 * meter);
        if (random.chance(0.3F)) translation[random.integer(0, 1)] = 0;
        const std::vector<CastHit> hits = world.cast_ray_all(origin, translation);
        expect_hits(hits, world.cast_ray(origin, translation), solid_of(origin), translation);
        EXPECT_EQ(world.cast_ray_any(origin, translation), !hits.empty());
    });
    EXPECT_GT(total, 300U);
}

TEST_P(RandomQueries, ShapeCastsAgreeWithBruteForce) {
    play(20, [&] {
        const Geometry geometry = random_geometry(random, meter);
        const Vec2 start = spot();
        const float angle = random.chance(0.3F) ? 0 : random.uniform(-7, 7);
        const Vec2 translation = random.point(12 * meter);
        expect_hits(world.cast_shape_all(geometry, start, angle, translation),
                    world.cast_shape(geometry, start, angle, translation), solid_of(geometry, start, angle),
                    translation);
    });
    EXPECT_GT(total, 200U);
}

TEST_P(RandomQueries, DistancesAndBoundsAgreeWithBruteForce) {
    const auto expect_separation = [&](const Separation& found, const Solid& a, const Solid& b) {
        const double distance = signed_distance(a, b);
        EXPECT_NEAR(found.distance, distance, 2 * tolerance);
        EXPECT_NEAR(gap_along(a, b, found.normal), distance, 4 * tolerance);
        EXPECT_NEAR(signed_distance(solid_of(found.point_a), a), 0, 2 * tolerance);
        EXPECT_NEAR(signed_distance(solid_of(found.point_b), b), 0, 2 * tolerance);
        total += distance < 0 ? 1 : 0;
    };
    play(60, [&] {
        const auto [shape, solid] = random.pick(solids);
        const auto [other, other_solid] = random.pick(solids);
        const Vec2 at = Vec2(solid.points[0]) + random.point(meter);
        const Geometry geometry = random_geometry(random, meter);
        const float angle = random.chance(0.3F) ? 0 : random.uniform(-7, 7);
        expect_separation(world.distance(other, shape), other_solid, solid);
        expect_separation(world.distance(at, shape), solid_of(at), solid);
        expect_separation(world.distance(geometry, at, angle, shape), solid_of(geometry, at, angle), solid);

        const Bounds bounds = world.bounds(shape);
        for (const Wide axis : {Wide{1, 0}, Wide{0, 1}}) {
            EXPECT_NEAR(gap_along(solid_of(bounds.lower), solid, axis), 0, 2 * tolerance);
            EXPECT_NEAR(gap_along(solid, solid_of(bounds.upper), axis), 0, 2 * tolerance);
        }
    });
    EXPECT_GT(total, 150U);
}

INSTANTIATE_TEST_SUITE_P(Sites, RandomQueries,
                         testing::Values(QuerySite{"Origin", {0, 0}, 1, 1e-5}, QuerySite{"Pixels", {0, 0}, 64, 64e-5},
                                         QuerySite{"FarAway", {30'000, -20'000}, 1, 2e-3}),
                         testing::PrintToStringParamName());

} // namespace
} // namespace cairn::test
