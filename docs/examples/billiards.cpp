// Pool, seen from above: a straight pot, and then a break.
#include <cairn/cairn.hpp>
#include <cmath>
#include <cstdio>
#include <numbers>

#include "check.hpp"

namespace {

constexpr float half_length = 1.27F; // Of the cloth, in metres.
constexpr float half_width = 0.635F;
constexpr float ball_radius = 0.0286F;
constexpr float ball_mass = 0.17F;
constexpr float slowing = 0.3F; // By the cloth, in m/s^2.

struct Table {
    // There is no gravity in the plane of the cloth. Balls bounce, and are heard, even at a crawl.
    cairn::World world{{.gravity = {0, 0}, .solver = {.bounce_threshold = 0.02F, .impact_speed = 0.02F}}};
    cairn::BodyId frame = world.create_body({.type = cairn::BodyType::Static});
    int clicks = 0;

    Table() {
        const cairn::Chain cushions{.points = {{-half_length, -half_width},
                                               {half_length, -half_width},
                                               {half_length, half_width},
                                               {-half_length, half_width}},
                                    .loop = true};
        world.create_shapes(
            frame, cushions,
            {.material = {.friction = 0.2F, .restitution = 0.8F, .restitution_mix = cairn::Mix::Smaller}});
        for (const float x : {-half_length, 0.0F, half_length}) {
            for (const float y : {-half_width, half_width})
                world.create_shape(frame, cairn::Circle{{x, y}, 0.04F}, {.sensor = true});
        }
    }

    cairn::BodyId add_ball(const cairn::Vec2& position, std::uint64_t number) {
        const cairn::MassProperties sphere{.mass = ball_mass, .inertia = 0.4F * ball_mass * ball_radius * ball_radius};
        const cairn::BodyId ball =
            world.create_body({.position = position, .mass_properties = sphere, .user_data = number});
        world.create_shape(ball, cairn::Circle{.radius = ball_radius},
                           {.material = {.friction = 0.05F, .restitution = 0.95F}});

        // A motor joint at no speed is the cloth's friction. Without `collide`, the ball would pass through the
        // cushions.
        const cairn::MotorJoint cloth{.max_force = ball_mass * slowing, .motor = cairn::Motor{.max_force = 0.0005F}};
        world.create_joint(frame, ball, cloth, {.collide = true});
        return ball;
    }

    void rack() {
        std::uint64_t number = 1;
        for (int row = 0; row < 5; ++row) {
            for (int place = 0; place <= row; ++place) {
                const cairn::Vec2 offset{std::numbers::sqrt3_v<float> * static_cast<float>(row),
                                         static_cast<float>(2 * place - row)};
                add_ball(cairn::Vec2{half_length / 2, 0} + offset * (ball_radius + 0.0001F), number++);
            }
        }
    }

    // Plays until every ball is asleep. False where that takes over a minute.
    bool shoot(cairn::BodyId cue_ball, const cairn::Vec2& velocity) {
        world[cue_ball].apply_impulse(velocity * ball_mass);
        for (int step = 0; step < 3600; ++step) {
            world.step(1.0F / 60);
            const cairn::Events events = world.events();
            clicks += static_cast<int>(events.hits.size());
            for (const cairn::SensorEvent& pot : events.sensors_entered) {
                if (world.destroy(pot.visitor_body))
                    std::printf("Ball %d drops.\n", static_cast<int>(pot.visitor_body_data));
            }
            if (events.bodies_moved.empty()) return true;
        }
        return false;
    }
};

void pot_the_black() {
    Table table;
    const cairn::BodyId white = table.add_ball({0, -0.3F}, 0);
    const cairn::BodyId black = table.add_ball({0, 0.2F}, 8);
    check(table.shoot(white, {0, 1.5F}) && !table.world.contains(black), "the black drops in the middle pocket");
    check(std::abs(table.world[white].position().y - (0.2F - 2 * ball_radius)) < 0.01F, "the white stops where it hit");
}

void break_off() {
    Table table;
    table.rack();
    check(table.shoot(table.add_ball({-half_length / 2, 0.01F}, 0), {10, 0}), "the balls come to rest after a break");
    std::printf("%d clicks; %zu balls are left.\n", table.clicks, table.world.body_count() - 1);
    bool inside = true;
    for (const cairn::BodyId body : table.world.bodies()) {
        const cairn::Vec2 position = table.world[body].position();
        inside = inside && std::abs(position.x) < half_length && std::abs(position.y) < half_width;
    }
    check(inside && table.clicks >= 15, "the pack scatters, and no ball leaves the table");
}

} // namespace

int main() {
    pot_the_black();
    break_off();
}
