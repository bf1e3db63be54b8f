// Passes vectors through the API in both directions, checks them against closed forms, and prints a state hash.
// With any argument it misuses the API instead.
#include <bit>
#include <cinttypes>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <numbers>

#include <cairn/cairn.hpp>

namespace {

void expect(const char* what, float actual, float expected) {
    if (std::abs(actual - expected) < 0.01F) return;
    std::fprintf(stderr, "%s is %g, not %g\n", what, actual, expected);
    std::exit(EXIT_FAILURE);
}

void expect(const char* what, const cairn::Vec2& actual, const cairn::Vec2& expected) {
    expect(what, actual.x, expected.x);
    expect(what, actual.y, expected.y);
}

void check_values() {
    cairn::World world({.gravity = {1, -2}});
    expect("gravity", world.gravity(), {1, -2});
    world.set_gravity({3, -4});
    expect("new gravity", world.gravity(), {3, -4});

    const cairn::Body body = world[world.create_body({.position = {5, 6}, .velocity = {7, 8}})];
    expect("position", body.position(), {5, 6});
    expect("velocity", body.velocity(), {7, 8});

    const cairn::Shape shape = world[world.create_shape(body.id(), cairn::Circle{{1, 2}, 3})];
    expect("circle", std::get<cairn::Circle>(shape.geometry()).center, {1, 2});
    shape.set_geometry(cairn::Polygon::hull({{0, 0}, {3, 0}, {0, 6}}).transformed({1, 1}));
    expect("centroid", body.center(), {7, 9});
    shape.set_geometry(cairn::Polygon::box({1, 2}, {1, 0}));
    expect("mass", body.mass(), 8);
    expect("inertia", body.inertia(), 8 * (2 * 2 + 4 * 4) / 12.0F);

    body.set_transform({10, 20}, std::numbers::pi_v<float> / 2);
    expect("world point", body.world_point({1, 2}), {8, 21});
    expect("local point", body.local_point({8, 21}), {1, 2});

    body.set_mass_properties(cairn::MassProperties{.mass = 2, .center = {3, 0}, .inertia = 4});
    expect("set centre", body.mass_properties().value().center, {3, 0});
    body.set_velocity({1, 2});
    body.apply_impulse({0, 4}, {11, 23});
    expect("velocity at a point", body.velocity_at({10, 25}), {-1, 4});
    body.apply_force({20, 40});
    world.step(0.1F);
    expect("velocity after a step", body.velocity(), {2.3F, 5.6F});
    expect("reflection", cairn::reflect({1, -2}, {0, 1}), {1, 2});
}

// Crates tumble beside one that lands flat. The inputs are exact, so a game's -ffast-math must not change the hash.
std::uint64_t hash_of_a_fall() {
    cairn::World world;
    world.create_shape(world.create_body({.type = cairn::BodyType::Static, .position = {0, -1}}),
                       cairn::Polygon::box({50, 1}));
    const cairn::Polygon box = cairn::Polygon::box({0.5F, 0.5F});
    const cairn::BodyId flat = world.create_body({.position = {-30, 4}});
    world.create_shape(flat, box);
    for (int crate = 1; crate <= 20; ++crate) {
        const auto number = static_cast<float>(crate);
        world.create_shape(world.create_body({.position = {number / 8, 2 * number}, .angle = number}),
                           box.transformed({0.125F, 0}, number), {.material = cairn::materials::wood});
    }
    for (int step = 0; step < 192; ++step) world.step(1.0F / 64);
    expect("resting place", world[flat].position(), {-30, 0.5F});
    return world.state_hash();
}

// A game that is built with -ffast-math has its own std::isfinite, which passes a NaN. The library must not get it.
bool refuses_nan() {
    bool (*volatile own_test)(float) = std::isfinite;
    const volatile std::uint32_t bits = 0x7FC00000;
    const cairn::Vec2 bad{std::bit_cast<float>(std::uint32_t{bits}), 0};
#ifdef __cpp_exceptions
    try {
        cairn::World().set_gravity(bad);
        return false;
    } catch (const cairn::Error&) {
        return own_test(1);
    }
#else
    return own_test(bad.y);
#endif
}

void misuse() {
#ifdef __cpp_exceptions
    try {
        cairn::World().step(-1);
    } catch (const cairn::Error& error) {
        std::fprintf(stderr, "%s\n", error.what());
    }
#else
    cairn::World().step(-1);
#endif
}

} // namespace

int main(int argc, char** /*argv*/) { // NOLINT(bugprone-exception-escape): an exception fails the check
    if (argc > 1) {
        misuse();
        return EXIT_FAILURE;
    }
    check_values();
    if (!refuses_nan() || cairn::version() < cairn::Version{0, 2, 0}) return EXIT_FAILURE;
    std::printf("%016" PRIx64 "\n", hash_of_a_fall());
}
