// A ball falls through a coin, breaks a pane of glass, and comes to rest on the ground.
#include <cairn/cairn.hpp>
#include <cmath>

#include "check.hpp"

int main() {
    constexpr float dt = 1.0F / 60;
    cairn::World world;
    const cairn::BodyId ground = world.create_body({.type = cairn::BodyType::Static, .position = {0, -1}});
    world.create_shape(ground, cairn::Polygon::box({50, 1}));
    const cairn::BodyId glass = world.create_body({.type = cairn::BodyType::Static, .position = {0, 2}});
    world.create_shape(glass, cairn::Polygon::box({2, 0.05F}));
    const cairn::BodyId player = world.create_body({.position = {0, 8}});
    world.create_shape(player, cairn::Circle{.radius = 0.5F});

    // [coin]
    const cairn::BodyId coin = world.create_body({.type = cairn::BodyType::Static, .position = {0, 5}});
    world.create_shape(coin, cairn::Circle{.radius = 0.2F}, {.sensor = true, .user_data = 100});
    // [/coin]

    int touching = 0;
    std::uint64_t score = 0;
    for (int step = 0; step < 240; ++step) {
        // [events]
        world.step(dt);
        const cairn::Events events = world.events();

        for (const cairn::ContactEvent& end : events.contacts_ended) {
            if (end.involves(player)) --touching;
        }
        for (const cairn::ContactEvent& begin : events.contacts_began) {
            if (begin.involves(player)) ++touching;
        }
        for (const cairn::HitEvent& hit : events.hits) {
            if (hit.involves(glass) && hit.speed > 5) world.destroy(glass);
        }
        // [/events]

        // [collect]
        for (const cairn::SensorEvent& entry : events.sensors_entered) {
            // Only the first of several visitors finds the coin still there.
            if (entry.visitor_body == player && world.destroy(entry.sensor_body)) score += entry.sensor_shape_data;
        }
        // [/collect]
    }

    // [contacts]
    bool on_ground = false;
    cairn::Vec2 force{0, 0};
    for (const cairn::Contact& contact : world[player].contacts()) {
        on_ground = on_ground || contact.normal.y > 0.7F;
        force += contact.impulse / dt;
    }
    // [/contacts]

    check(score == 100, "the coin is collected once");
    check(!world.contains(glass), "the glass breaks");
    check(on_ground, "the player ends on the ground");
    check(touching == 1, "and touches nothing else");
    check(std::abs(force.y - 10 * world[player].mass()) < 0.01F, "the ground carries its weight");
}
