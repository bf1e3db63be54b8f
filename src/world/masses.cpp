#include "world/masses.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "geometry/extent.hpp"
#include "world/pose.hpp"

namespace cairn::detail {
namespace {

void check_invertible(const Call& call, std::string_view field, double value) {
    constexpr auto least = static_cast<double>(std::numeric_limits<float>::min());
    call.require(value >= least && value <= 1 / least, field, "positive with a finite inverse", value);
}

void invert_mass(State& state, BodyIndex body) {
    const BodyRecord& record = state.bodies[body];
    const double own = record.mass.mass > 0 ? record.mass.mass : 1;
    const bool turns = state.is_dynamic(body) && record.mass.mass > 0 && !record.fixed_rotation;
    MassData& mass_data = state.motions.mass_data[body];
    mass_data.inverse_mass =
        state.is_dynamic(body) ? static_cast<float>(1 / (own + static_cast<double>(record.carried_mass))) : 0;
    mass_data.inverse_inertia =
        turns ? static_cast<float>(1 / (record.mass.inertia + static_cast<double>(record.carried_inertia))) : 0;
}

} // namespace

void check_shape_mass(const Call& call, const Mass& mass) {
    if (mass.mass == 0) return;
    check_invertible(call, "the mass from density and geometry", mass.mass);
    check_invertible(call, "the inertia from density and geometry", mass.inertia);
}

Mass add_shape_mass(const Call& call, const Mass& sum, Convex convex, float density) {
    const Mass added = mass_of(convex, density);
    check_shape_mass(call, added);
    const Mass result = combine(sum, added);
    check_shape_mass(call, result);
    return result;
}

Mass checked_mass(const Call& call, const MassProperties& properties) {
    const Mass mass{static_cast<double>(properties.mass), widen(checked_point(call, "center", properties.center)),
                    static_cast<double>(properties.inertia)};
    check_invertible(call, "mass", mass.mass);
    check_invertible(call, "inertia", mass.inertia);
    return mass;
}

bool takes_mass_from_shapes(const State& state, BodyIndex body) {
    return state.is_dynamic(body) && !state.bodies[body].mass_is_given;
}

Mass sum_shape_masses(const Call& call, const State& state, BodyIndex body, ShapeIndex except) {
    Mass sum;
    state.for_each_shape(body, [&](ShapeIndex shape) {
        if (shape != except)
            sum = add_shape_mass(call, sum, state.cores.convex(shape), state.shapes[shape].solid_density());
    });
    return sum;
}

// A body of few shapes is summed again. So is one whose mass or inertia falls into another band of a factor of 16,
// which keeps the rounding of differences from building up. The bands' edges are no round numbers.
Mass mass_with(const Call& call, const State& state, ShapeIndex shape, Convex convex, float density) {
    const BodyIndex body = state.cores[shape].body;
    const Mass& before = state.bodies[body].mass;
    if (!takes_mass_from_shapes(state, body)) return before;
    const Mass added = mass_of(convex, density);
    check_shape_mass(call, added);
    const Mass with_both = combine(before, added);
    const Mass after = without(with_both, mass_of(state.cores.convex(shape), state.shapes[shape].solid_density()));
    const auto keeps_its_band = [](double from, double to) {
        return to > 0 && std::ilogb(to * 1.37) >> 2 >= std::ilogb(from * 1.37) >> 2;
    };
    if (state.bodies[body].shape_count <= 16 || with_both.mass == 0 || !keeps_its_band(with_both.mass, after.mass) ||
        !keeps_its_band(with_both.inertia, after.inertia))
        return add_shape_mass(call, sum_shape_masses(call, state, body, shape), convex, density);
    check_shape_mass(call, after);
    return after;
}

void set_load(State& state, BodyIndex body, float mass, float inertia) {
    BodyRecord& record = state.bodies[body];
    record.carried_mass = mass;
    record.carried_inertia = inertia;
    state.laden.set(body, mass + inertia > 0);
    state.touch(body);
    invert_mass(state, body);
}

Lading lading_of(const BodyRecord& record) {
    if (record.mass.mass == 0) return {.mass = 1 + record.carried_mass};
    return {.mass = 1 + record.carried_mass / static_cast<float>(record.mass.mass),
            .inertia = 1 + record.carried_inertia / static_cast<float>(record.mass.inertia)};
}

void drop_loads(State& state) {
    state.laden.for_each([&](BodyIndex body) { set_load(state, body, 0, 0); });
}

void apply_mass(State& state, BodyIndex body) {
    const BodyRecord& record = state.bodies[body];
    const bool massive = state.is_dynamic(body) && record.mass.mass > 0;
    MassData& mass_data = state.motions.mass_data[body];
    state.touch(body);
    invert_mass(state, body);
    move_center(state.motions, body, massive ? narrow(record.mass.center) : Vec{0, 0});
    if (state.type_of(body) == BodyType::Static) {
        mass_data = {};
    } else {
        state.reshaped.insert(body);
    }
}

void measure_body(State& state, BodyIndex body) {
    MassData& mass_data = state.motions.mass_data[body];
    mass_data.reach = state.bodies[body].shape_count == 0 ? state.units_per_meter : 0;
    mass_data.thickness = MassData{}.thickness;
    state.for_each_shape(body, [&](ShapeIndex shape) {
        mass_data.reach =
            std::max(mass_data.reach, reach_of(state.cores.convex(shape), state.motions.frames[body].local_center));
        if (!state.shapes[shape].sensor)
            mass_data.thickness = std::min(mass_data.thickness, thickness_of(state.cores.convex(shape)));
    });
}

void measure_reshaped_bodies(State& state) {
    state.reshaped.for_each([&](BodyIndex body) {
        if (state.type_of(body) == BodyType::Static) return;
        measure_body(state, body);
        state.for_each_contact(body, [&](ContactIndex contact) { state.contacts.stale.insert(contact); });
    });
}

} // namespace cairn::detail
