// Digging, slicing and shattering.
#include <algorithm>

#include "support/invariants.hpp"
#include "support/measure.hpp"
#include "support/refusal.hpp"

namespace cairn::test {
namespace {

Chain hills(int points) {
    Chain chain;
    for (int i = 0; i < points; ++i) chain.points.emplace_back(i, 0.01F * static_cast<float>(i % 2));
    return chain;
}

template <class Terrain>
void expect_far_sleepers_sleep_on(Terrain terrain) {
    World world;
    const BodyId land = world.create_body({.type = BodyType::Static});
    const std::vector<ShapeId> before = world.create_shapes(land, terrain);
    const Body far = add(world, {.position = {95, 0.52}});
    const Body near = add(world, {.position = {5, 0.32}}, square(0.3F));
    run(world, 2);
    ASSERT_FALSE(far.awake() || near.awake());
    terrain.points[5].y -= 1;
    const std::vector<ShapeId> after = world.replace_shapes(land, terrain);
    world.step(tick);
    EXPECT_TRUE(near.awake() && !far.awake());
    for (const ContactEvent& end : world.events().contacts_ended) EXPECT_FALSE(end.involves(far.id()));
    const auto is_kept = [&](ShapeId shape) { return std::ranges::count(after, shape) == 1; };
    EXPECT_GT(std::ranges::count_if(before, is_kept) * 10, std::ssize(before) * 8);
    EXPECT_EQ(world.shape_count(), after.size() + 2);
    EXPECT_EQ(broken_invariant(world), "");
}

TEST(Digging, KeepsThePiecesThatDidNotChange) {
    expect_far_sleepers_sleep_on(hills(101));
    Outline outline{hills(101).points};
    for (int x = 100; x >= 0; x -= 2) outline.points.emplace_back(x, -5 - 0.1F * static_cast<float>(x % 4));
    expect_far_sleepers_sleep_on(outline);
}

TEST(Digging, ReplacesAPieceWhoseDefinitionHasChanged) {
    World world;
    const BodyId land = world.create_body({.type = BodyType::Static});
    const std::vector<ShapeId> before = world.create_shapes(land, hills(4));
    EXPECT_EQ(world.replace_shapes(land, hills(4)), before);
    for (const ShapeId shape : world.replace_shapes(land, hills(4), slippery))
        EXPECT_EQ(world[shape].material().friction, 0);
}

// The oracle is a body that is made of what is left.
TEST(CompoundEdits, KeepTheMassOfTheShapesThatAreLeft) {
    Random random(2);
    World world;
    const Body body = world[world.create_body()];
    std::vector<ShapeId> shapes;
    shapes.reserve(300);
    for (int i = 0; i < 300; ++i)
        shapes.push_back(world.create_shape(body.id(), Circle{random.point(30), 0.5F},
                                            {.density = random.log_uniform(1e-6F, 1e9F)}));
    std::ranges::sort(shapes, {}, [&](ShapeId shape) { return world[shape].density(); });
    for (; shapes.size() > 1; shapes.pop_back()) {
        world.destroy(shapes.back());
        world[shapes[0]].set_density(random.log_uniform(1e-7F, 1e-6F));
        if (shapes.size() % 20 != 2) continue;
        const Body fresh = world[world.create_body()];
        for (const ShapeId shape : body.shapes())
            world.create_shape(fresh.id(), world[shape].geometry(), {.density = world[shape].density()});
        EXPECT_NEAR(body.mass() / fresh.mass(), 1, 1e-6F);
        EXPECT_NEAR(body.inertia() / fresh.inertia(), 1, 1e-6F);
        EXPECT_TRUE(is_near(body.center(), fresh.center(), 1e-4F));
        world.destroy(fresh.id());
    }
}

TEST(Outlines, MayCrossByARoundingError) {
    for (const float pixels : {30.0F, 100.0F, 7.0F}) {
        for (int k = 1; k < 100; ++k) {
            const auto at = [&](int x, int y) { return Vec2{x, y} / pixels + Vec2{0.3F, -20}; };
            Outline outline{{at(0, 0), at(300, 100), at(300, 400), at(0, 400)},
                            {{at(3 * k, k), at(200, 300), at(100, 300)}}};
            World world;
            const Body body = world[world.create_body()];
            ASSERT_TRUE(world.try_create_shapes(body.id(), outline)) << pixels << ", " << k;
            EXPECT_NEAR(body.mass() * pixels * pixels, 105'000 - 50 * (300 - k), 2);
            outline.holes[0][0].y -= 0.01F;
            EXPECT_FALSE(try_convex_pieces(outline));
        }
    }
}

TEST(Slice, CutsABoxIntoItsLeftAndRightParts) {
    World world;
    const Body box = add(world, {.position = {5, 5}, .user_data = 3}, square(1), {.density = 2, .user_data = 4});
    const ShapeId shape = first_shape(world, box).id();
    EXPECT_TRUE(slice(world, shape, {0, 0}, {0, 1}).empty());
    EXPECT_TRUE(is_refused({"slice", "different"}, [&] { return slice(world, shape, {1, 1}, {1, 1}); }));
    const std::vector<BodyId> pieces = slice(world, shape, {5.5F, 0}, {5.5F, 1});
    ASSERT_EQ(pieces.size(), 2U);
    EXPECT_FALSE(world.contains(box.id()));
    EXPECT_FLOAT_EQ(world[pieces[0]].mass(), 6);
    EXPECT_TRUE(is_near(world[pieces[1]].center(), {5.75F, 5}));
    EXPECT_TRUE(world[pieces[1]].user_data() == 3 && first_shape(world, world[pieces[1]]).user_data() == 4);
    const ShapeId ball = first_shape(world, add(world, {}, disc(1))).id();
    EXPECT_TRUE(is_refused({"shatter", "polygon"}, [&] { return shatter(world, ball, {0, 0}, 5); }));
}

float total_mass(const World& world) {
    float mass = 0;
    for (const BodyId body : world.bodies()) mass += world[body].mass();
    return mass;
}

TEST(Shatter, KeepsMassMomentumAndEnergy) {
    Random random(6);
    for (std::uint32_t seed = 0; seed < 60; ++seed) {
        World world(weightless);
        const Body body = world[world.create_body({.position = random.point(3), .angle = random.uniform(-3, 3)})];
        const bool is_round = seed % 5 == 0;
        const Polygon polygon =
            regular_polygon(random.integer(3, 9), 1).transformed(random.point(1)).rounded(is_round ? 0.2F : 0);
        const ShapeId shape = world.create_shape(body.id(), polygon, {.density = 3});
        if (seed % 2 == 1) world.create_shape(body.id(), Circle{{4, 0}, 1});
        body.set_velocity(random.point(5));
        body.set_angular_velocity(random.uniform(-4, 4));
        const World before = world.clone();
        const int count = random.integer(2, 30);
        ASSERT_EQ(std::ssize(shatter(world, shape, body.position() + random.point(2), count, seed)), count);
        const float tolerance = is_round ? 0.01F : 1e-4F;
        EXPECT_NEAR(total_mass(world) / total_mass(before), 1, 1e-5F);
        EXPECT_TRUE(is_near(momentum(world), momentum(before), 30 * tolerance));
        EXPECT_NEAR(angular_momentum(world), angular_momentum(before), 100 * tolerance);
        EXPECT_NEAR(energy(world) / energy(before), 1, tolerance);
    }
}

} // namespace
} // namespace cairn::test
