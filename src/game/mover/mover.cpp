#include <cairn/mover.hpp>

#include "core/call.hpp"
#include "game/mover/move.hpp"

namespace cairn {

using namespace detail;

namespace {

// Squares of such lengths, and their sums, fit a float.
constexpr float mover_range = 1e15F;

void check_mover(const Call& call, const Mover& mover, const World& world, float dt) {
    const auto in_range = [&](std::string_view field, Vec value) {
        call.require(std::abs(value.x) <= mover_range && std::abs(value.y) <= mover_range, field,
                     "finite and at most 1e+15 in size", value);
    };
    const auto size = [&](std::string_view field, float value) {
        call.require(value >= 0 && value <= mover_range, field, "from 0 to 1e+15", value);
    };
    call.not_negative("dt", dt);
    in_range("position", to_vec(mover.position));
    in_range("velocity", to_vec(mover.velocity));
    call.positive("radius", mover.radius);
    size("height", mover.height);
    call.require(mover.shape <= MoverShape::Box, "shape", "a MoverShape", static_cast<int>(mover.shape));
    if (mover.shape == MoverShape::Box) {
        size("radius", mover.radius);
        call.require(mover.height >= 1e-6F * mover.radius && mover.radius >= 1e-6F * mover.height, "height",
                     "within a million times the radius", mover.height);
    } else {
        call.require(mover.height >= 2 * mover.radius, "height", "at least twice the radius", mover.height);
    }
    call.finite("up", mover.up);
    call.finite("gravity_scale", mover.gravity_scale);
    call.require(mover.max_slope >= 0 && mover.max_slope <= 1.5F, "max_slope", "from 0 to 1.5", mover.max_slope);
    size("step_height", mover.step_height);
    size("snap_distance", mover.snap_distance);
    size("mass", mover.mass);
    size("push_force", mover.push_force);
    in_range("foothold", to_vec(mover.foothold));
    in_range("ground_point", to_vec(mover.ground_point));
    in_range("last_position", to_vec(mover.last_position));
    if (mover.ground) {
        in_range("ground.point", to_vec(mover.ground->point));
        in_range("ground.normal", to_vec(mover.ground->normal));
    }
    in_range("the travel in dt", (to_vec(mover.velocity) + to_vec(world.gravity()) * mover.gravity_scale * dt) * dt);
}

} // namespace

void Mover::shift_origin(const Vec2& origin) {
    const Call call("Mover::shift_origin");
    const Vec shift = call.finite("origin", origin);
    const Vec now = call.finite("position", position);
    const Vec before = call.finite("last_position", last_position);
    assign(position, now - shift);
    assign(last_position, before - shift);
    if (ground) assign(ground->point, to_vec(ground->point) - shift);
}

void Mover::move(World& world, float dt, std::vector<MoverContact>* hits) {
    const Call call("Mover::move");
    check_mover(call, *this, world, dt);
    if (hits != nullptr) hits->clear();
    Mover next = *this;
    MoverMove(world, next, dt, hits).run();
    *this = next;
}

} // namespace cairn
