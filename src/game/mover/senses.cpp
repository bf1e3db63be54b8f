#include "game/mover/senses.hpp"

#include <algorithm>

#include "core/trig.hpp"

namespace cairn::detail {
namespace {

constexpr float skin_meters = 0.005F;
constexpr float skin_share = 0.05F;         // Of the radius, at the most.
constexpr float skin_rounding = 5e-7F;      // Of a coordinate: at least four steps of a float.
constexpr float one_way_cosine = 0.5F;      // A one-way shape holds within 60 degrees of its normal, as it does bodies.
constexpr float least_ledge_cosine = 0.05F; // A corner must be below the middle of the capsule's round end.

Obstacle obstacle_of(const CastHit& hit, float distance) {
    return {hit.shape, hit.body, to_vec(hit.point), to_vec(hit.normal), distance};
}

} // namespace

MoverSenses::MoverSenses(const World& world, const Mover& mover, float dt)
    : world_(world), mover_(mover), dt_(dt), least_cosine_(rotation_of(mover.max_slope).x - 1e-5F),
      skin_(std::max(std::min(skin_meters * world.units_per_meter(), skin_share * mover.radius),
                     skin_rounding * std::max(std::abs(mover.position.x), std::abs(mover.position.y)))) {
    const WideVec up = to_vec(mover.up) != Vec{0, 0} ? widen(to_vec(mover.up)) : -widen(to_vec(world.gravity()));
    has_ground_ = up != WideVec{0, 0};
    if (has_ground_) up_ = narrow(up / length(up));
    if (mover.shape == MoverShape::Box) {
        const Vec half = side() * mover.radius;
        const Vec top = up_ * mover.height;
        const Polygon box = Polygon::hull(
            {{-half.x, -half.y}, {half.x, half.y}, {top.x + half.x, top.y + half.y}, {top.x - half.x, top.y - half.y}});
        swept_ = box.rounded(skin_ / 2);
        figure_ = box;
        return;
    }
    const Vec low = up_ * mover.radius;
    const Vec high = up_ * (mover.height - mover.radius);
    figure_.emplace<Capsule>(Capsule{{low.x, low.y}, {high.x, high.y}, mover.radius});
    swept_.emplace<Capsule>(Capsule{{low.x, low.y}, {high.x, high.y}, mover.radius + skin_ / 2});
}

template <class Test>
QueryFilter MoverSenses::filter_with(const Test& test) const {
    QueryFilter filter = mover_.filter;
    filter.two_sided = true;
    filter.accept = [this, &test](ShapeId shape) {
        return (!mover_.body || world_[shape].body() != mover_.body) && mover_.filter.accept(shape) && test(shape);
    };
    return filter;
}

float MoverSenses::extent(Vec direction) const {
    const float rise = dot(direction, up_);
    if (mover_.shape == MoverShape::Box)
        return std::max(rise * mover_.height, 0.0F) + std::abs(dot(direction, side())) * mover_.radius;
    return std::max(rise * mover_.radius, rise * (mover_.height - mover_.radius)) + mover_.radius;
}

bool MoverSenses::is_one_way(ShapeId shape) const {
    return !mover_.filter.two_sided && to_vec(world_[shape].one_way()) != Vec{0, 0};
}

bool MoverSenses::is_light(const ConstBody& body, Vec direction) const {
    const Vec weight = to_vec(world_.gravity()) * (body.mass() * body.gravity_scale());
    return body.type() == BodyType::Dynamic && dot(weight, direction) < mover_.push_force;
}

// A box's flat foot bears on its ground nearest to its middle, and not at the corner that a sweep happens to find.
Obstacle MoverSenses::bearing_of(Vec feet, Obstacle ground) const {
    if (mover_.shape == MoverShape::Box) ground.point = to_vec(world_.distance({feet.x, feet.y}, ground.shape).point_b);
    return ground;
}

Separation MoverSenses::gap_to(ShapeId shape, Vec feet) const {
    return world_.distance(figure_, {feet.x, feet.y}, 0, shape);
}

// A one-way shape stops a capsule that is outside its solid face, or was before the shape's last `lookback` seconds.
bool MoverSenses::stops(ShapeId shape, Vec feet, float lookback) const {
    if (!is_one_way(shape)) return true;
    const ConstBody body = world_[world_[shape].body()];
    const WideVec face = widen(to_vec(world_[shape].one_way()));
    const Vec solid = rotate(rotation_of(body.angle()), narrow(face / length(face)));
    const Separation gap = gap_to(shape, feet);
    const Vec normal = -to_vec(gap.normal);
    const float risen = std::max(dot(to_vec(body.velocity_at(gap.point_b)), normal), 0.0F) * lookback;
    if (gap.distance + risen < 0) return false;
    const bool wholly_above = dot(feet - to_vec(gap.point_b), solid) >= extent(-solid);
    return wholly_above || dot(normal, solid) >= (world_[shape].solid_ends() ? least_ledge_cosine : one_way_cosine);
}

std::optional<Obstacle> MoverSenses::sweep(Vec feet, Vec move, Passing passing) const {
    const auto test = [&](ShapeId shape) {
        const BodyId body = world_[shape].body();
        return body != passing.body && !(passing.light_bodies && is_light(world_[body], -up_)) && stops(shape, feet, 0);
    };
    const std::optional<CastHit> hit =
        world_.cast_shape(swept_, {feet.x, feet.y}, 0, {move.x, move.y}, filter_with(test));
    if (!hit) return std::nullopt;
    // It backs up along its path, which is known to be free.
    const float closing = -dot(move, to_vec(hit->normal));
    const float share = closing * hit->fraction > skin_ / 2 ? hit->fraction - skin_ / 2 / closing : 0;
    return obstacle_of(*hit, share * length(move));
}

// It looks farther than `reach`, because at a shallow angle the swept capsule touches long after the skin does.
std::optional<Obstacle> MoverSenses::sweep_within(Vec feet, Vec direction, float reach) const {
    const std::optional<Obstacle> obstacle = sweep(feet, direction * (reach + mover_.radius));
    return obstacle && obstacle->distance <= reach ? obstacle : std::nullopt;
}

// A step takes a mover's body ahead of it, and what follows that closely is then in the place that it is leaving.
bool MoverSenses::is_outrun(ShapeId shape, const Separation& gap) const {
    if (!mover_.has_body || !world_.contains(mover_.body)) return false;
    const ConstBody follower = world_[world_[shape].body()];
    const Vec own = to_vec(mover_.velocity) + (mover_.ground ? to_vec(mover_.ground->velocity) : Vec{0, 0});
    const float retreat = -dot(own, to_vec(gap.normal)) * dt_;
    return follower.type() == BodyType::Dynamic && !is_floor(-to_vec(gap.normal)) && gap.distance + retreat > 0;
}

std::optional<Obstacle> MoverSenses::intruder(Vec feet) const {
    std::optional<Obstacle> deepest;
    // The test sees each shape near by and accepts none, so no list is made.
    const auto test = [&](ShapeId shape) {
        const Separation gap = gap_to(shape, feet);
        const float depth = skin_ - gap.distance;
        const BodyId body = world_[shape].body();
        if (depth < skin_ / 4 || !stops(shape, feet, dt_) || is_outrun(shape, gap)) return false;
        if (!deepest || depth > deepest->distance || (depth == deepest->distance && shape < deepest->shape))
            deepest = {shape, body, to_vec(gap.point_b), -to_vec(gap.normal), depth};
        return false;
    };
    static_cast<void>(world_.overlap_box({feet.x - extent({-1, 0}) - skin_, feet.y - extent({0, -1}) - skin_},
                                         {feet.x + extent({1, 0}) + skin_, feet.y + extent({0, 1}) + skin_},
                                         filter_with(test)));
    return deepest;
}

// Looks over the corner, then down at what lies `inset` behind it.
std::optional<Obstacle> MoverSenses::ledge_top(Vec feet, const Obstacle& corner, float inset) const {
    const auto test = [&](ShapeId shape) { return stops(shape, feet, 0); };
    const QueryFilter filter = filter_with(test);
    const Vec inward = dot(corner.normal, side()) > 0 ? -side() : side();
    const Vec above = corner.point + corner.normal * (skin_ / 2) + up_ * (2 * inset);
    const Vec over = inward * inset;
    if (world_.cast_ray_any({above.x, above.y}, {over.x, over.y}, filter)) return std::nullopt;
    const Vec down = up_ * (-3 * inset);
    const std::optional<CastHit> top = world_.cast_ray({above.x + over.x, above.y + over.y}, {down.x, down.y}, filter);
    if (!top || !is_floor(to_vec(top->normal))) return std::nullopt;
    return obstacle_of(*top, corner.distance);
}

std::optional<Obstacle> MoverSenses::footing(Vec feet, const Obstacle& obstacle) const {
    if (is_floor(obstacle.normal)) return obstacle;
    if (!has_ground_ || dot(obstacle.normal, up_) < least_ledge_cosine ||
        (is_one_way(obstacle.shape) && !world_[obstacle.shape].solid_ends()))
        return std::nullopt;
    // The first finds a narrow post, and the second a worn edge or a pebble.
    const std::optional<Obstacle> top = ledge_top(feet, obstacle, 2 * skin_);
    return top ? top : ledge_top(feet, obstacle, mover_.radius / 3);
}

std::optional<Obstacle> MoverSenses::ground_below(Vec feet, float reach) const {
    const std::optional<Obstacle> below = sweep_within(feet, -up_, reach);
    if (!below) return std::nullopt;
    const Vec rest = feet - up_ * below->distance;
    if (const std::optional<Obstacle> ground = footing(rest, *below)) return ground;
    if (!is_steep(below->normal)) return std::nullopt;

    // Where it cannot slide down a steep face, it is held in a groove, or has reached the face's foot.
    const Vec downhill = dot(below->normal, side()) > 0 ? -perp(below->normal) : perp(below->normal);
    const std::optional<Obstacle> other = sweep_within(rest, downhill + below->normal * 0.001F, 2 * skin_);
    if (!other) return std::nullopt;
    Obstacle ground = is_floor(other->normal) ? *other : *below;
    if (!is_floor(other->normal)) ground.normal = up_;
    ground.distance = below->distance;
    return ground;
}

} // namespace cairn::detail
