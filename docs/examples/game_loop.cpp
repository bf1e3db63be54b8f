// A ball that is pushed along and bounces, drawn at 144 frames a second from 60 steps a second.
#include <cairn/cairn.hpp>
#include <cmath>

#include "check.hpp"

int main() {
    cairn::World world;
    const cairn::BodyId ground = world.create_body({.type = cairn::BodyType::Static, .position = {0, -1}});
    world.create_shape(ground, cairn::Polygon::box({50, 1}));
    const cairn::BodyId ball = world.create_body({.position = {0, 3}});
    world.create_shape(ball, cairn::Circle{.radius = 0.5F}, {.material = cairn::materials::rubber});

    // Stand-ins for a window, a clock, a speaker and a renderer.
    int frames = 0;
    int sounds = 0;
    int new_pictures = 0;
    cairn::Vec2 last_drawn{0, 0};
    const auto window_is_open = [&] { return frames++ < 288; };
    const auto seconds_since_last_frame = [] { return 1.0 / 144; };
    const auto play_sound = [&](float /*loudness*/) { ++sounds; };
    const auto draw = [&](const cairn::Vec2& position, float /*angle*/) {
        new_pictures += position == last_drawn ? 0 : 1;
        last_drawn = position;
    };

    // [loop]
    cairn::GameLoop loop(world, {.dt = 1.0F / 60});
    while (window_is_open()) {
        loop.advance(seconds_since_last_frame(), [&](float /*dt*/) {
            world[ball].apply_force({1, 0}); // A force lasts one step, so it belongs here.
        });
        for (const cairn::Events& events : loop.events()) {
            for (const cairn::HitEvent& hit : events.hits) play_sound(hit.speed);
        }
        const cairn::DrawPose pose = loop.pose(ball);
        draw(pose.position, pose.angle);
    }
    // [/loop]

    check(sounds == 2, "each of the two bounces is heard once");
    check(new_pictures > 280, "the ball moves in frames that take no step");
}
