#include <array>
#include <vector>

#include "box2d.hpp"
#include "queries.hpp"

namespace cairn::bench {
namespace {

bool list_shape(b2ShapeId shape, void* found) {
    static_cast<std::vector<b2ShapeId>*>(found)->push_back(shape);
    return true;
}

float clip_at_hit(b2ShapeId /*shape*/, b2Pos /*point*/, b2Vec2 /*normal*/, float fraction, void* hit) {
    *static_cast<bool*>(hit) = true;
    return fraction;
}

float stop_at_hit(b2ShapeId /*shape*/, b2Pos /*point*/, b2Vec2 /*normal*/, float /*fraction*/, void* hit) {
    *static_cast<bool*>(hit) = true;
    return 0;
}

} // namespace

// Its box query tests only the tree's boxes, so it finds more than Cairn's, and none of its lists is in order.
void time_box2d_queries(benchmark::State& state, const QueryLoad& load) {
    const b2WorldDef def = b2DefaultWorldDef();
    const b2WorldId world = b2CreateWorld(&def);
    std::vector<b2BodyId> bodies;
    take_step(world, load.scene, 0, bodies);
    b2World_RebuildStaticTree(world);

    const float size = load.size;
    const b2Vec2 center{0, 0};
    const std::array<b2Vec2, 4> corners{{{-size, -size}, {size, -size}, {size, size}, {-size, size}}};
    const b2ShapeProxy proxy =
        load.kind == QueryKind::Polygon ? b2MakeProxy(corners.data(), 4, 0) : b2MakeProxy(&center, 1, size);
    const b2QueryFilter filter = b2DefaultQueryFilter();
    std::vector<b2ShapeId> found;
    time_spots(state, load, [&](const QuerySpot& spot) -> std::size_t {
        const b2Pos at{spot.position.x, spot.position.y};
        const b2Vec2 translation{spot.translation.x, spot.translation.y};
        bool hit = false;
        found.clear();
        switch (load.kind) {
        case QueryKind::Ray:
            hit = b2World_CastRayClosest(world, at, translation, filter).hit;
            break;
        case QueryKind::AnyRay:
            b2World_CastRay(world, at, translation, filter, stop_at_hit, &hit);
            break;
        case QueryKind::CircleCast:
            b2World_CastShape(world, at, &proxy, translation, filter, clip_at_hit, &hit);
            break;
        case QueryKind::Box:
            b2World_OverlapAABB(world, at, {corners[0], corners[2]}, filter, list_shape, &found);
            break;
        default:
            b2World_OverlapShape(world, at, &proxy, filter, list_shape, &found);
        }
        return hit ? 1 : found.size();
    });
    b2DestroyWorld(world);
}

} // namespace cairn::bench
