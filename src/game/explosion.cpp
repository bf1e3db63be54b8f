#include <algorithm>
#include <limits>

#include <cairn/forces.hpp>

#include "game/placed_shape.hpp"
#include "game/pushes.hpp"

namespace cairn {

using namespace detail;

namespace {

// From the point to the nearest of the core; zero from within.
WideVec way_to_core(std::span<const WideVec> core, WideVec point) {
    WideVec shortest = core[0] - point;
    bool inside = core.size() > 2;
    for (std::size_t i = 0; i < core.size() && core.size() > 1; ++i) {
        const WideVec start = core[i] - point;
        const WideVec edge = core[(i + 1) % core.size()] - core[i];
        const WideVec way = start + edge * std::clamp(-dot(start, edge) / dot(edge, edge), 0.0, 1.0);
        if (dot(way, way) < dot(shortest, shortest)) shortest = way;
        inside = inside && cross(start, edge) >= 0;
    }
    return inside ? WideVec{0, 0} : shortest;
}

WideVec middle_of(std::span<const WideVec> core) {
    WideVec sum{0, 0};
    for (const WideVec corner : core) sum += corner;
    return sum / static_cast<double>(core.size());
}

// `center` is the blast's, as seen from the centre of mass.
void add_blast(const Explosion& explosion, WideVec center, const PlacedShape& placed, Shove& shove) {
    const auto radius = static_cast<double>(explosion.radius);
    const double reach = radius + static_cast<double>(explosion.falloff);
    WideVec way = way_to_core(placed.core, center);
    const double distance = std::max(length(way) - placed.radius, 0.0);
    if (distance >= reach) return;
    const double strength = distance <= radius ? 1 : (reach - distance) / (reach - radius);

    // A way that is only rounding has no direction.
    const double rounding = 1e-6 * length(placed.core[0] - center);
    if (length(way) <= rounding) way = middle_of(placed.core) - center;
    if (length(way) <= rounding) return;
    const WideVec outward = unit_of(way);

    double low = std::numeric_limits<double>::infinity();
    double high = -low;
    for (const WideVec corner : placed.core) {
        low = std::min(low, cross(outward, corner - center));
        high = std::max(high, cross(outward, corner - center));
    }
    low = std::max(low - placed.radius, -reach);
    high = std::min(high + placed.radius, reach);
    const double impulse = static_cast<double>(explosion.impulse_per_length) * strength * (high - low);
    shove.add_at(center + perp(outward) * ((low + high) / 2), outward * impulse);
}

} // namespace

void explode(World& world, const Explosion& explosion) {
    const Call call("explode");
    const WideVec center = widen(call.finite("center", explosion.center));
    call.not_negative("radius", explosion.radius);
    call.not_negative("falloff", explosion.falloff);
    call.finite("impulse_per_length", explosion.impulse_per_length);

    ForceScratch& scratch = ForceScratch::of(call, world);
    const double reach = static_cast<double>(explosion.radius) + static_cast<double>(explosion.falloff);
    scratch.find_targets(world, center - reach, center + reach, explosion.filter, 0);
    std::ranges::sort(scratch.targets);

    std::vector<Shove>& shoves = scratch.shoves;
    PlacedShape& placed = scratch.placed;
    for (const Target& target : scratch.targets) {
        if (shoves.empty() || shoves.back().body != target.body) shoves.push_back({.body = target.body});
        const Body body = world[target.body];
        placed.read(body, world[target.shape]);
        add_blast(explosion, center - wide_of(body.center()), placed, shoves.back());
    }

    for (const Shove& shove : shoves) check_shove(call, world[shove.body], shove);
    for (const Shove& shove : shoves) {
        if (shove.linear == WideVec{0, 0} && shove.angular == 0) continue;
        const Vec linear = narrow(shove.linear);
        world[shove.body].apply_impulse({linear.x, linear.y});
        world[shove.body].apply_angular_impulse(static_cast<float>(shove.angular));
    }
}

} // namespace cairn
