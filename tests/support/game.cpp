#include "support/game.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "support/event_copy.hpp"
#include "support/scene.hpp"

namespace cairn::test {
namespace {

// Answers by ids alone, so that any number of worlds can share it.
class LevelHooks : public ContactHooks {
public:
    bool should_meet(ShapeId a, ShapeId b) override {
        return std::min(a.index, b.index) < 4 || (a.index + b.index) % 23 != 0;
    }

    void before_solve(const Contact& contact, ContactSettings& settings) override {
        settings.enabled = contact.normal.x < 0.9F;
        settings.friction /= 2;
        settings.surface_speed += contact.normal.y;
    }
};

// They fall asleep one after another. Half are in the room, where others wake them.
void add_drifters(World& world) {
    for (int count = 0; count < 16; ++count) {
        const auto number = static_cast<float>(count);
        add(world,
            {.position = {1.5F * number - 11, count % 2 == 0 ? 3 : 20},
             .velocity = {0.02F, 0},
             .linear_damping = 40 / (1 + number),
             .gravity_scale = 0,
             .user_data = spared},
            disc(0.2F));
    }
}

// Every type of joint, each between two new bodies.
void add_jointed_pairs(World& world, Choices& choices) {
    for (std::size_t count = 0; count < std::variant_size_v<AnyJoint>; ++count) {
        const Vec2 place{-12 + 3 * static_cast<float>(count), 7};
        const BodyId a = add(world, {.position = place}, disc(0.3F)).id();
        const BodyId b = add(world, {.position = place + Vec2{1, 0}}, square(0.3F)).id();
        join(world, a, b, static_cast<JointType>(count), choices);
    }
}

} // namespace

ContactHooks& level_hooks() {
    static LevelHooks hooks;
    return hooks;
}

World make_level(std::uint64_t seed, const WorldDef& def) {
    World world(def);
    SeededChoices choices(seed);
    add_room(world, {15, 8}).set_user_data(spared);
    add_pyramid(world, 5 + static_cast<int>(choices.index(5)), 0, {-9, -8});
    add_tower(world, 6 + static_cast<int>(choices.index(7)), 0.01F, {0, -8});
    first_shape(world, add_tower(world, 2, 0, {4, -8}).back()).set_density(500);
    add(world, {.type = BodyType::Kinematic, .position = {10, -5}, .angular_velocity = 1}, Polygon::box({2.5F, 0.2F}));
    add_static(world, {-6, 1}, Polygon::box({4, 0.1F}), {.material = {.surface_speed = 1}, .one_way = {0, 1}});
    add_static(world, {6, -1}, Polygon::box({3, 0.1F}), {.hooked = true});
    add_static(world, {0, -3}, Polygon::box({14, 0.05F}), {.sensor = true});
    add_drifters(world);
    add_jointed_pairs(world, choices);
    for (std::size_t count = 5 + choices.index(10); count > 0; --count) spawn(world, choices);
    return world;
}

std::uint64_t visible_hash(const World& world) {
    std::uint64_t hash = 0;
    const auto mix = [&](std::uint64_t word) { hash = std::rotl((hash ^ word) * 0x9E3779B97F4A7C15U, 29); };
    for (const BodyId id : world.bodies()) {
        const ConstBody body = world[id];
        mix(id.to_bits());
        mix(body.awake() ? 1 : 0);
        for (const ShapeId shape : body.shapes()) mix(shape.to_bits());
        const Vec2 position = body.position();
        const Vec2 velocity = body.velocity();
        for (const float value :
             {position.x, position.y, body.angle(), velocity.x, velocity.y, body.angular_velocity()}) {
            mix(std::bit_cast<std::uint32_t>(value));
        }
    }
    for (const JointId id : world.joints()) {
        const ConstJoint joint = world[id];
        mix(id.to_bits());
        for (const float value : {joint.angle(), joint.force().x, joint.force().y, joint.torque(), joint.motor_force()})
            mix(std::bit_cast<std::uint32_t>(value));
    }
    return hash;
}

void play_step(World& world, Choices& choices) {
    static const Fluid pool{.region = Polygon::box({4, 1}, {11, -7}), .density = 3, .flow = {1, 0}};
    const float dt = choices.pick(std::array{tick, tick, tick, 1.0F / 30, 1.0F / 144, 0.0F});
    if (dt > 0) apply_fluid(world, pool, dt);
    world.step(dt);
}

void play_edits(World& world, Choices& choices) {
    while (choices.one_in(2)) edit(world, choices);
    if (choices.one_in(50))
        explode(world, {.center = choices.place(), .radius = 1, .falloff = 2, .impulse_per_length = 2});
}

std::vector<std::uint64_t> play(World& world, std::uint64_t seed, int steps, const std::function<void()>& after_step) {
    SeededChoices choices(seed);
    std::vector<std::uint64_t> hashes;
    for (int step = 0; step < steps; ++step) {
        play_step(world, choices);
        hashes.push_back(hash_of(world.events()));
        if (after_step) after_step();
        play_edits(world, choices);
        hashes.push_back(world.state_hash());
        hashes.push_back(visible_hash(world));
    }
    return hashes;
}

} // namespace cairn::test
