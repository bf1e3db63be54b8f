#include "support/game.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "support/event_copy.hpp"
#include "support/scene.hpp"

namespace cairn::test {
namespace {

constexpr std::array body_types{BodyType::Static, BodyType::Kinematic, BodyType::Dynamic, BodyType::Dynamic};
constexpr std::array presets{Material{},
                             materials::rubber,
                             materials::wood,
                             materials::ice,
                             materials::clay,
                             Material{.surface_speed = 2},
                             Material{.rolling_resistance = 0.1F}};
constexpr std::array filters{Filter{}, Filter{.category = 2}, Filter{.mask = 1}, Filter{.group = -1},
                             Filter{.mask = 1, .group = 1}};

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

Vec2 free_place(Random& random) {
    return {random.uniform(-12, 12), random.uniform(-2, 6)};
}

void spawn(World& world, Random& random) {
    const BodyDef body{.position = free_place(random), .angle = random.uniform(-3, 3), .velocity = random.point(8)};
    const ShapeDef shape{.density = random.uniform(0.5F, 5),
                         .material = random.pick(presets),
                         .filter = random.pick(filters),
                         .user_data = random.index(1000)};
    add(world, body, random_solid(random, 0.7F), shape);
}

void edit_motion(const Body& body, Random& random) {
    const Vec2 vector = random.point(5);
    const float scalar = random.uniform(-3, 3);
    const bool moves = body.type() != BodyType::Static;
    switch (random.integer(0, 5)) {
    case 0:
        return body.set_transform(free_place(random), scalar);
    case 1:
        return body.set_velocity(moves ? vector : Vec2{0, 0});
    case 2:
        return body.set_angular_velocity(moves && !body.fixed_rotation() ? scalar : 0);
    case 3:
        return body.apply_impulse(body.mass() * vector, body.world_point({0.1F, 0}));
    case 4:
        return body.apply_force(10 * body.mass() * vector);
    default:
        return body.apply_torque(10 * body.inertia() * scalar);
    }
}

void edit_properties(const Body& body, Random& random) {
    const float amount = random.uniform(0.2F, 2);
    const bool flag = random.chance(0.6F);
    switch (random.integer(0, 7)) {
    case 0:
        return body.set_type(random.pick(body_types));
    case 1:
        return body.set_enabled(flag);
    case 2:
        return body.set_awake(flag);
    case 3:
        return body.set_can_sleep(flag);
    case 4:
        return body.set_fixed_rotation(flag);
    case 5:
        return body.set_gravity_scale(amount);
    case 6:
        return flag ? body.set_linear_damping(amount) : body.set_angular_damping(amount);
    default:
        return body.set_mass_properties(flag ? std::optional(MassProperties{.mass = amount}) : std::nullopt);
    }
}

void edit_shapes(World& world, const Body& body, Random& random) {
    if (body.shapes().empty() || random.chance(0.3F)) {
        const Vec2 offset = random.point(0.5F);
        world.create_shape(body.id(), regular_polygon(random.integer(3, 20), 0.4F).transformed(offset));
        return;
    }
    const Shape shape = first_shape(world, body);
    switch (random.integer(0, 3)) {
    case 0:
        return shape.set_geometry(random_solid(random, 0.7F));
    case 1:
        return shape.set_density(random.uniform(0.5F, 5));
    case 2:
        return shape.set_material(random.pick(presets));
    default:
        world.destroy(shape.id());
    }
}

void edit_rules(World& world, const Body& body, Random& random) {
    if (body.shapes().empty()) return;
    const Shape shape = first_shape(world, body);
    const bool flag = random.chance(0.6F);
    switch (random.integer(0, 5)) {
    case 0:
        return shape.set_filter(random.pick(filters));
    case 1:
        return shape.set_sensor(flag);
    case 2:
        return shape.set_one_way(flag ? random.point(1) : Vec2{0, 0});
    case 3:
        return shape.set_hooked(flag);
    case 4:
        return body.set_user_data(random.index(1000));
    default:
        return body.drop_through();
    }
}

void edit(World& world, Random& random) {
    std::vector<BodyId> ids(world.bodies().begin(), world.bodies().end());
    if (ids.size() < 2 || random.chance(0.2F)) return spawn(world, random);
    ids.erase(ids.begin()); // The room stays.
    const Body body = world[random.pick(ids)];
    switch (random.integer(0, 4)) {
    case 0:
        return edit_motion(body, random);
    case 1:
        return edit_properties(body, random);
    case 2:
        return edit_shapes(world, body, random);
    case 3:
        return edit_rules(world, body, random);
    default:
        world.destroy(body.id());
    }
}

} // namespace

ContactHooks& level_hooks() {
    static LevelHooks hooks;
    return hooks;
}

World make_level(std::uint64_t seed, const WorldDef& def) {
    World world(def);
    Random random(seed);
    add_room(world, {15, 8});
    add_pyramid(world, random.integer(5, 9), 0, {-9, -8});
    add_tower(world, random.integer(6, 12), 0.01F, {0, -8});
    first_shape(world, add_tower(world, 2, 0, {4, -8}).back()).set_density(500);
    add(world, {.type = BodyType::Kinematic, .position = {10, -5}, .angular_velocity = 1}, Polygon::box({2.5F, 0.2F}));
    add_static(world, {-6, 1}, Polygon::box({4, 0.1F}), {.material = {.surface_speed = 1}, .one_way = {0, 1}});
    add_static(world, {6, -1}, Polygon::box({3, 0.1F}), {.hooked = true});
    add_static(world, {0, -3}, Polygon::box({14, 0.05F}), {.sensor = true});
    for (int count = random.integer(5, 20); count > 0; --count) spawn(world, random);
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
    return hash;
}

std::vector<std::uint64_t> play(World& world, std::uint64_t seed, int steps, const std::function<void()>& after_step) {
    constexpr std::array time_steps{tick, tick, tick, 1.0F / 30, 1.0F / 144, 0.0F};
    Random random(seed);
    const Fluid pool{.region = Polygon::box({4, 1}, {11, -7}), .density = 3, .flow = {1, 0}};
    std::vector<std::uint64_t> hashes;
    for (int step = 0; step < steps; ++step) {
        const float dt = random.pick(time_steps);
        if (dt > 0) apply_fluid(world, pool, dt);
        world.step(dt);
        hashes.push_back(hash_of(world.events()));
        if (after_step) after_step();
        while (random.chance(0.4F)) edit(world, random);
        if (random.chance(0.02F))
            explode(world, {.center = free_place(random), .radius = 1, .falloff = 2, .impulse_per_length = 2});
        hashes.push_back(world.state_hash());
        hashes.push_back(visible_hash(world));
    }
    return hashes;
}

} // namespace cairn::test
