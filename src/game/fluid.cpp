#include <algorithm>

#include <cairn/forces.hpp>

#include "game/immersion.hpp"
#include "game/support.hpp"

namespace cairn {

using namespace detail;

namespace {

void check_fluid(const Call& call, const Fluid& fluid) {
    call.require(fluid.region.vertices().size() >= 3, "region's number of vertices", "at least 3",
                 fluid.region.vertices().size());
    call.require(fluid.region.radius() == 0, "region's radius", "0", fluid.region.radius());
    call.not_negative("density", fluid.density);
    call.not_negative("linear_drag", fluid.linear_drag);
    call.not_negative("angular_drag", fluid.angular_drag);
    call.finite("flow", fluid.flow);
}

void find_swimmers(const World& world, const Fluid& fluid, std::size_t index, ForceScratch& scratch) {
    WideVec lower = wide_of(fluid.region.vertices()[0]);
    WideVec upper = lower;
    for (const Vec2& vertex : fluid.region.vertices()) {
        const WideVec corner = wide_of(vertex);
        lower = {std::min(lower.x, corner.x), std::min(lower.y, corner.y)};
        upper = {std::max(upper.x, corner.x), std::max(upper.y, corner.y)};
    }
    scratch.find_targets(world, lower, upper, fluid.filter, index);
}

void find_sides(const Polygon& region, WideVec origin, std::vector<HalfPlane>& sides) {
    sides.clear();
    WideVec last = wide_of(region.vertices().back());
    for (const Vec2& vertex : region.vertices()) {
        const WideVec normal = perp(unit_of(last - wide_of(vertex)));
        sides.push_back({normal, dot(normal, last - origin)});
        last = wide_of(vertex);
    }
}

} // namespace

void apply_fluids(World& world, std::span<const Fluid> fluids, float dt) {
    const Call call("apply_fluids");
    call.positive("dt", dt);
    for (const Fluid& fluid : fluids) check_fluid(call, fluid);

    ForceScratch& scratch = ForceScratch::of(call, world);
    auto& [found, targets, shoves, swimmers, sides, contacts, joints, placed, part] = scratch;
    for (std::size_t i = 0; i < fluids.size(); ++i) find_swimmers(world, fluids[i], i, scratch);
    std::ranges::sort(targets);

    const auto meter = static_cast<double>(world.units_per_meter());
    for (auto target = targets.begin(); target != targets.end();) {
        const Body body = world[target->body];
        Immersion immersion(world, body, dt);
        for (; target != targets.end() && target->body == body.id(); ++target) {
            const Fluid& fluid = fluids[target->source];
            placed.read(body, world[target->shape]);
            find_sides(fluid.region, wide_of(body.center()), sides);
            part.find(placed, sides);
            immersion.add(fluid, sides, part);
        }
        if (!immersion.is_wet()) continue;
        const bool settled =
            immersion.is_still(meter) && immersion.is_balanced(support_of(world, body, dt, scratch), meter);
        swimmers.push_back({immersion.load(), settled ? Wake::No : Wake::Yes});
        check_shove(call, body, swimmers.back().load);
    }

    for (const auto& [load, wake] : swimmers) {
        const Body body = world[load.body];
        const Vec force = narrow(load.linear);
        body.apply_force({force.x, force.y}, wake);
        body.apply_torque(static_cast<float>(load.angular), wake);
    }
}

} // namespace cairn
