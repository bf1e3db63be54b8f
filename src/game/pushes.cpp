#include "game/pushes.hpp"

#include <algorithm>
#include <limits>

#include "core/scratch.hpp"

namespace cairn::detail {
namespace {

// Leaves room for what is added to it.
constexpr double largest_value = static_cast<double>(std::numeric_limits<float>::max()) / 4;

float bounded(double value) {
    return static_cast<float>(std::clamp(value, -largest_value, largest_value));
}

} // namespace

ForceScratch& ForceScratch::of(const Call& call, World& world) {
    std::shared_ptr<void>& slot = scratch_slot(call, world);
    if (!slot) slot = std::make_shared<ForceScratch>();
    auto& scratch = *static_cast<ForceScratch*>(slot.get());
    scratch.targets.clear();
    scratch.shoves.clear();
    scratch.swimmers.clear();
    return scratch;
}

void ForceScratch::find_targets(const World& world, WideVec lower, WideVec upper, const QueryFilter& filter,
                                std::size_t source) {
    world.overlap_box({bounded(lower.x), bounded(lower.y)}, {bounded(upper.x), bounded(upper.y)}, found, filter);
    for (const ShapeId shape : found) {
        const BodyId body = world[shape].body();
        if (world[body].type() == BodyType::Dynamic) targets.push_back({body, shape, source});
    }
}

void check_shove(const Call& call, const ConstBody& body, const Shove& shove) {
    const auto check = [&](double size, float inertia) {
        const double change = inertia > 0 ? size / static_cast<double>(inertia) : 0;
        call.require(size < largest_value && change < largest_value, "the resulting push", "within a float's range",
                     std::max(size, change));
    };
    check(length(shove.linear), body.mass());
    check(std::abs(shove.angular), body.inertia());
}

} // namespace cairn::detail
