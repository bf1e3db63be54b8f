// A car with sprung wheels drives over hills, and brakes.
#include <algorithm>
#include <cairn/cairn.hpp>
#include <cmath>
#include <cstdio>
#include <numbers>
#include <vector>

#include "check.hpp"

namespace {

constexpr float wheel_radius = 0.4F;

// Level, but for hills from x = 10 to x = 130.
float height_at(float x) {
    constexpr float pi = std::numbers::pi_v<float>;
    const float along = std::clamp(x - 10, 0.0F, 120.0F);
    return 1.2F * (1 - cairn::trig::cos(along * pi / 20)) + 0.1F * (1 - cairn::trig::cos(along * pi / 3));
}

void add_terrain(cairn::World& world) {
    cairn::Chain road;
    for (int point = -20; point <= 400; ++point) {
        const float x = 0.5F * static_cast<float>(point);
        road.points.emplace_back(x, height_at(x));
    }
    world.create_shapes(world.create_body({.type = cairn::BodyType::Static}), road, {.material = {.friction = 1}});
}

struct Car {
    cairn::BodyId chassis;
    std::vector<cairn::JointId> axles;
};

Car add_car(cairn::World& world, const cairn::Vec2& position) {
    Car car{world.create_body({.position = position}), {}};
    const auto hull = cairn::Polygon::hull({{-1.8F, -0.2F}, {1.8F, -0.2F}, {1.8F, 0.1F}, {0.3F, 0.7F}, {-1.6F, 0.7F}});
    world.create_shape(car.chassis, hull, {.density = 200});
    for (const float x : {-1.3F, 1.2F}) {
        const cairn::Vec2 hub = position + cairn::Vec2{x, -0.4F};
        const cairn::BodyId wheel = world.create_body({.position = hub});
        world.create_shape(wheel, cairn::Circle{.radius = wheel_radius}, {.density = 80, .material = {.friction = 1}});

        // The hertz are those of the light wheel on its spring. The chassis bounces more slowly.
        const cairn::WheelJoint suspension{.anchor = hub,
                                           .axis = {0, 1},
                                           .limits = cairn::Limits{-0.2F, 0.2F},
                                           .spring = cairn::Spring{.hertz = 5, .damping_ratio = 1}};
        car.axles.push_back(world.create_joint(car.chassis, wheel, suspension));
    }
    return car;
}

// A wheel rolls toward +x by turning clockwise, which is negative. At no speed the motor is a brake.
void drive(cairn::World& world, const Car& car, float speed) {
    for (const cairn::JointId axle : car.axles)
        world[axle].set_motor(cairn::Motor{.speed = -speed / wheel_radius, .max_force = 600});
}

} // namespace

int main() {
    cairn::World world;
    add_terrain(world);
    const Car car = add_car(world, {0, 0.8F});
    const cairn::Body chassis = world[car.chassis];

    bool upright = true;
    float cruising_speed = 0;
    for (int step = 0; step < 30 * 60; ++step) {
        const bool arrived = chassis.position().x > 150;
        drive(world, car, arrived ? 0 : 8);
        world.step(1.0F / 60);

        const cairn::Vec2 position = chassis.position();
        upright = upright && chassis.world_vector({0, 1}).y > 0.8F && position.y > height_at(position.x);
        if (!arrived) cruising_speed = chassis.local_vector(chassis.velocity()).x;
        if (step % 180 == 0) {
            std::printf("%2d s: x = %5.1f m, y = %3.1f m, front spring %+.2f m\n", step / 60, position.x, position.y,
                        world[car.axles[1]].travel());
        }
    }
    check(upright && chassis.position().x > 150, "the car crosses the hills on its wheels");
    check(std::abs(cruising_speed - 8) < 0.1F, "on the level it goes as fast as its wheels turn");
    check(chassis.position().x < 160 && !chassis.awake(), "it stops within 10 m, and falls asleep");
}
