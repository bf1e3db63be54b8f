// A boulder smashes a castle. Each block takes damage from its hits, and shatters when it has had too much.
#include <cstdio>
#include <vector>

#include <cairn/cairn.hpp>

namespace {

constexpr float dt = 1.0F / 60;

struct Block {
    cairn::ShapeId shape;
    float health = 0; // In N s.
};

// A shape's user data is 1 + its block's position in the list, or 0 for what does not break.
void add_block(cairn::World& world, std::vector<Block>& blocks, const cairn::Vec2& center, const cairn::Vec2& half) {
    const cairn::BodyId body = world.create_body({.position = center});
    const cairn::ShapeDef stone{.density = 20, .user_data = blocks.size() + 1};
    blocks.push_back({world.create_shape(body, cairn::Polygon::box(half), stone), 40 * world[body].mass()});
}

std::vector<Block> build_castle(cairn::World& world) {
    std::vector<Block> blocks;
    for (int floor = 0; floor < 4; ++floor) {
        for (int bay = 0; bay <= 4 - floor; ++bay) {
            const cairn::Vec2 foot{2 * bay + floor, 2.3 * floor};
            add_block(world, blocks, foot + cairn::Vec2{0, 1}, {0.25F, 1});
            if (bay < 4 - floor) add_block(world, blocks, foot + cairn::Vec2{1, 2.15}, {1, 0.15F});
        }
    }
    return blocks;
}

// Gives the number of blocks that broke.
int take_damage(cairn::World& world, std::vector<Block>& blocks) {
    int broken = 0;
    // [damage]
    for (const cairn::HitEvent& hit : world.events().hits) {
        for (const std::uint64_t number : {hit.shape_data_a, hit.shape_data_b}) {
            if (number == 0 || !world.contains(blocks[number - 1].shape)) continue;
            Block& block = blocks[number - 1];
            block.health -= hit.impulse;
            if (block.health > 0) continue;
            cairn::shatter(world, block.shape, hit.point, 6);
            ++broken;
        }
    }
    // [/damage]
    return broken;
}

} // namespace

int main() {
    cairn::World world({.hit_speed = 2.0F});
    world.create_shape(world.create_body({.type = cairn::BodyType::Static}), cairn::Polygon::box({200, 1}, {0, -1}));
    std::vector<Block> blocks = build_castle(world);

    int broken = 0;
    const auto play = [&](int steps) {
        for (int step = 0; step < steps; ++step) {
            world.step(dt);
            broken += take_damage(world, blocks);
        }
    };
    play(60);
    const bool stood = broken == 0;

    const cairn::BodyId boulder = world.create_body({.position = {-15, 3}, .velocity = {25, 2}});
    world.create_shape(boulder, cairn::Circle{.radius = 0.8F}, {.density = 100});
    play(300);
    std::printf("The boulder broke %d of %zu blocks, into %d shards.\n", broken, blocks.size(), 6 * broken);
    return stood && broken >= 3 ? 0 : 1;
}
