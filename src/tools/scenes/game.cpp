#include "tools/scenes/props.hpp"

namespace cairn::testbed {
namespace {

void react_to_events(World& world, Play& play, const Input& /*input*/) {
    const auto tint = [&](ShapeId shape, Color color) {
        if (world.contains(shape)) world[shape].set_user_data(color);
    };
    const Events events = world.events();
    for (const SensorEvent& exit : events.sensors_exited) tint(exit.visitor_shape, colors::blue);
    for (const SensorEvent& entry : events.sensors_entered) tint(entry.visitor_shape, colors::green);
    for (const HitEvent& hit : events.hits) play.flashes.push_back({hit.point, 0.12F * hit.speed, play.step});
    play.score += static_cast<int>(events.sensors_entered.size());
    remove_fallen(world, -2);
}

Scene sensors(World& world) {
    for (int row = 0; row < 6; ++row) {
        for (int peg = 0; peg < 9 - row % 2; ++peg) {
            const Vec2 place{1.8F * real(peg - 4) + 0.9F * real(row % 2), 1.5F + 1.6F * real(row)};
            add(world, {.type = BodyType::Static, .position = place}, Circle{.radius = 0.2F});
        }
    }
    add_slab(world, {0, 4.7F}, {8.5F, 1.5F}, 0, {.sensor = true});
    const auto drop = [](World& live, const Play& play, const Input& /*input*/) {
        if (play.step % 8 == 0)
            add_ball(live, {5 * noise(play.step), 12.5F}, 0.35F, {.material = {.restitution = 0.4F}});
    };
    const auto show_count = [](const World& /*world*/, const Play& play, Painter& painter) {
        painter.label({{10.2F, 4.7F}, std::to_string(play.score) + " entered"});
    };
    return {.view = Bounds{{-12, -0.5F}, {12, 13}},
            .before_step = drop,
            .after_step = react_to_events,
            .overlay = show_count};
}

Scene filters(World& world) {
    add_ground(world);
    for (int kind = 0; kind < 3; ++kind) {
        const std::uint64_t bit = 2U << static_cast<unsigned>(kind);
        const ShapeDef shelf{.filter = {.category = bit}, .user_data = assorted(kind)};
        const float height = 1.5F + 3 * real(kind);
        add_slab(world, {0, height}, {8, 0.12F}, 0, shelf);
        for (const float side : {-8.12F, 8.12F}) add_slab(world, {side, height + 0.5F}, {0.12F, 0.62F}, 0, shelf);
        for (int i = kind; i < 60; i += 3) {
            const int row = i / 10;
            add(world,
                {.position = {1.4F * real(i % 10) - 6.3F + 0.2F * noise(i), 10 + 1.2F * real(row)}, .angle = noise(i)},
                trinket(i, 0.42F), {.filter = {.category = bit, .mask = bit | 1U}, .user_data = assorted(kind)});
        }
    }
    return {.view = Bounds{{-11, -1}, {11, 13}}};
}

Scene one_way(World& world) {
    add_bin(world, 9, 13);
    for (int level = 1; level <= 4; ++level) {
        for (const float x : {-6.0F, 0.0F, 6.0F})
            add_slab(world, {x, 2.5F * real(level)}, {2.4F, 0.1F}, 0, {.one_way = {0, 1}, .user_data = colors::green});
    }
    std::vector<BodyId> jumpers;
    for (int i = 0; i < 6; ++i) {
        const int column = i / 2;
        const Vec2 place{6 * real(column) - 7.1F + 2.2F * real(i % 2), 0.6F};
        jumpers.push_back(add(world, {.position = place, .fixed_rotation = true}, trinket(i % 3, 0.6F),
                              {.user_data = assorted(i + 2)}));
    }
    const auto jump = [jumpers](World& live, const Play& play, const Input& input) {
        int beat = play.step;
        for (const BodyId id : jumpers) {
            beat += 97;
            const bool falls = play.steered ? input.down : beat % 560 > 400;
            const bool jumps = play.steered ? input.up && !live[id].contacts().empty() : beat % 560 % 100 == 99;
            if (falls) live[id].drop_through();
            if (jumps && !falls) live[id].set_velocity({0, 7.8F});
        }
    };
    return {.view = Bounds{{-11, -1}, {11, 13.5F}}, .before_step = jump};
}

Scene conveyors(World& world) {
    Scene scene{.view = Bounds{{-12, -1}, {12, 13}}};
    for (int level = 0; level < 3; ++level) {
        const float way = level % 2 == 0 ? 1.0F : -1.0F;
        const Vec2 middle{-1.6F * way, 9 - 3.7F * real(level)};
        const Material belt{.friction = 0.9F, .surface_speed = way * (3 + 0.5F * real(level))};
        add(world, {.type = BodyType::Static, .position = middle}, Capsule{{-6.5F, 0}, {6.5F, 0}, 0.4F},
            {.material = belt, .user_data = colors::blue});
        if (level < 2) add_slab(world, {9.2F * way, middle.y - 1.6F}, {2, 0.12F}, 1.05F * way);
        scene.labels.push_back({middle, (way > 0 ? ">>> " : "<<< ") + text_of(way * belt.surface_speed) + " m/s"});
    }
    scene.before_step = [](World& live, const Play& play, const Input& /*input*/) {
        if (play.step % 35 == 0)
            add_box(live, {-7, 11}, {0.5F + 0.15F * noise(play.step), 0.35F}, {.user_data = assorted(play.step / 35)});
        remove_fallen(live, -3);
    };
    return scene;
}

void show_queries(const World& world, BodyId lamp, float time, Painter& painter) {
    const Vec2 origin = world[lamp].position();
    const QueryFilter others{.ignore = lamp};
    for (int ray = 0; ray < 90; ++ray) {
        const Vec2 reach = 7.0F * heading(real(ray) * pi / 45 + 0.05F * time);
        const std::optional<CastHit> hit = world.cast_ray(origin, reach, others);
        painter.stroke(origin + reach / 14.0F, hit ? hit->point : origin + reach,
                       blend(colors::lime, colors::background, 170));
        if (hit) painter.dot(hit->point, 2.5F, colors::lime);
    }

    const Vec2 start{9, 9};
    const Vec2 sweep = 14.0F * heading(-1.75F + 0.45F * trig::sin(0.6F * time));
    const std::optional<CastHit> hit = world.cast_shape(Circle{.radius = 0.6F}, start, 0, sweep);
    painter.wash(Capsule{start, start + sweep * (hit ? hit->fraction : 1), 0.6F}, colors::cyan);
    if (hit) painter.stroke(hit->point, hit->point + hit->normal, colors::white);

    const Vec2 middle{-10, 4 * trig::sin(0.5F * time)};
    painter.wash(Polygon::box({2, 2}, middle).vertices(), colors::red);
    for (const ShapeId shape : world.overlap_box(middle - 2.0F, middle + 2.0F))
        painter.dot(world[world[shape].body()].center(), 4, colors::red);
    painter.label({middle + Vec2{0, 2.4F}, "overlap_box"});
    painter.label({start + Vec2{0, 1}, "cast_shape"});
    painter.label({origin + Vec2{0, 0.9F}, "cast_ray"});
}

Scene queries(World& world) {
    world.set_gravity({0, 0});
    for (int i = 0; i < 45; ++i) {
        const int row = i / 9;
        if (i == 22) continue;
        const Vec2 place = 2.9F * Vec2(i % 9 - 4, row - 2) + 0.6F * Vec2{noise(i), noise(i + 50)};
        add(world, {.position = place, .angle = 3 * noise(i), .linear_damping = 3, .angular_damping = 3},
            trinket(i, 0.65F));
    }
    const BodyId lamp = add(world, {.linear_damping = 3}, Circle{.radius = 0.5F}, {.user_data = colors::lime});
    return {.view = Bounds{{-14, -8}, {14, 10.5F}},
            .overlay = [=](const World& live, const Play& play, Painter& painter) {
                show_queries(live, lamp, play.time(), painter);
            }};
}

void move_hero(World& world, Play& play, const Input& input) {
    if (!play.hero || play.hero->position.y < -10) play.hero = Mover{.position = {-13, 0}, .has_body = true};
    Mover& hero = *play.hero;
    const float own_way = play.step % 1000 < 500 ? 1.0F : -1.0F;
    hero.velocity.x = 4 * (play.steered ? input.run : own_way);
    if (hero.ground && (play.steered ? input.up : hero.hit_wall)) hero.velocity.y = 7;
    hero.drop_through = input.down;
    hero.move(world, time_step);
}

Scene character(World& world) {
    Outline level{{{-15, 12}, {-15, 0}}};
    for (int stair = 0; stair < 6; ++stair) {
        for (const int rise : {stair, stair + 1})
            level.points.emplace_back(-11 + 0.6F * real(stair), 0.25F * real(rise));
    }
    level.points.insert(level.points.end(), {{-6, 1.5F},
                                             {-3, 0},
                                             {9, 0},
                                             {9, 1.5F},
                                             {12, 1.5F},
                                             {15, 3.5F},
                                             {15, 12},
                                             {16, 12},
                                             {16, -2},
                                             {-16, -2},
                                             {-16, 12}});
    world.create_shapes(world.create_body({.type = BodyType::Static}), level);
    for (const Vec2& ledge : {Vec2{-7, 3.7F}, Vec2{-11.5F, 5.5F}, Vec2{-7, 7.3F}, Vec2{11, 5}})
        add_slab(world, ledge, {1.6F, 0.1F}, 0, {.one_way = {0, 1}, .user_data = colors::green});
    add_pyramid(world, {3, 0}, 3, 0.35F, {.density = 0.5F});
    add_ball(world, {6, 0.5F}, 0.5F, {.density = 0.5F, .user_data = colors::red});
    const BodyId lift = add(world, {.type = BodyType::Kinematic, .position = {2, 5}}, Polygon::box({1.5F, 0.15F}));

    const auto move_lift = [=](World& live, const Play& play, const Input& /*input*/) {
        live[lift].drive_to({2 + 5 * trig::sin(0.5F * play.time()), 5}, 0, time_step);
    };
    const auto show_hero = [](const World& /*world*/, const Play& play, Painter& painter) {
        if (!play.hero) return;
        const Mover& hero = *play.hero;
        painter.wash(Capsule{hero.position + Vec2{0, hero.radius}, hero.position + Vec2{0, hero.height - hero.radius},
                             hero.radius},
                     colors::white);
        if (hero.ground) painter.dot(hero.ground->point, 3, colors::green);
    };
    return {.view = Bounds{{-16.5F, -2.5F}, {16.5F, 12.5F}},
            .before_step = move_lift,
            .after_step = move_hero,
            .overlay = show_hero};
}

Scene explosions(World& world) {
    add_bin(world, 15, 17);
    add_slab(world, {0, 17.2F}, {15.4F, 0.2F});
    for (int i = 0; i < 3; ++i) add_pyramid(world, {9.5F * real(i - 1), 0}, 12, 0.3F, {.user_data = assorted(i)});
    const auto blast = [](World& live, Play& play, const Input& /*input*/) {
        if (play.step % 240 != 60) return;
        const Explosion explosion{{play.step % 480 == 60 ? -4.7F : 4.7F, 0.2F}, 2, 5, 22};
        explode(live, explosion);
        play.flashes.push_back({explosion.center, explosion.radius + explosion.falloff, play.step});
    };
    return {.view = Bounds{{-16, -1}, {16, 18}}, .before_step = blast};
}

Scene buoyancy(World& world) {
    add_bin(world, 11, 7);
    const Fluid water{.region = Polygon::box({11, 2.5F}, {0, 2.5F})};
    Scene scene{.view = Bounds{{-12, -1.5F}, {12, 11}}};
    for (int i = 0; i < 6; ++i) {
        const Vec2 place{2.2F * real(i) - 9.5F, 8};
        const float density = 0.1F + 0.22F * real(i);
        add(world, {.position = place, .angle = 0.3F * noise(i)}, trinket(i, 0.9F),
            {.density = density, .user_data = assorted(i)});
        scene.labels.push_back({{place.x, -0.6F}, text_of(density)});
    }
    const Outline hull{
        {{-3.3F, 1}, {-2.2F, -0.8F}, {2.2F, -0.8F}, {3.3F, 1}, {2.8F, 1}, {2, -0.2F}, {-2, -0.2F}, {-2.8F, 1}}};
    world.create_shapes(world.create_body({.position = {7, 6}}), hull, {.density = 0.3F, .user_data = colors::white});
    add_pyramid(world, {7, 6}, 3, 0.4F, {.density = 0.25F});
    scene.before_step = [=](World& live, const Play& /*play*/, const Input& /*input*/) {
        apply_fluid(live, water, time_step);
    };
    scene.overlay = [=](const World& /*world*/, const Play& /*play*/, Painter& painter) {
        painter.wash(water.region.vertices(), colors::blue);
    };
    return scene;
}

constexpr std::array<SceneEntry, 8> game_entries{{
    {"sensors", "Events tint the balls in the sensor, and mark hits.", sensors},
    {"filters", "Each colour meets only its own.", filters},
    {"one_way", "Platforms that are solid from above. Up jumps, and down drops.", one_way},
    {"conveyors", "Surfaces that move, on bodies that do not.", conveyors},
    {"queries", "Rays, a shape cast and an overlap. Drag the lamp.", queries},
    {"character", "The mover. Arrows walk, jump and drop.", character},
    {"explosions", "A blast every 4 s. E makes one in any scene.", explosions},
    {"buoyancy", "Densities from 0.1 to 1.2 of the water's.", buoyancy},
}};

} // namespace

SceneGroup game_scenes() {
    return {"Games", game_entries};
}

} // namespace cairn::testbed
