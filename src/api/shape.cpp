// ConstShape and Shape.
#include <cairn/shape.hpp>

#include <algorithm>

#include "api/access.hpp"
#include "world/boxes.hpp"
#include "world/contact_lifetime.hpp"
#include "world/lifetime.hpp"
#include "world/masses.hpp"
#include "world/sleep.hpp"

namespace cairn {

using namespace detail;

namespace {

// Has the shape's contacts follow an edit of it.
void refresh_contacts(Engine& engine, ShapeIndex shape) {
    State& state = engine.state;
    wake_touching(engine.editor, shape);
    state.contacts.for_each_of(shape, [&](ContactIndex contact) {
        apply_materials(state, contact);
        state.contacts.stale.insert(contact);
    });
}

} // namespace

BodyId ConstShape::body() const {
    const ShapeCall call("Shape::body", *engine_, id_);
    return call.state.id_of(call.body());
}

Geometry ConstShape::geometry() const {
    const ShapeCall call("Shape::geometry", *engine_, id_);
    return to_geometry(call.record().kind, call.state.cores.convex(call.shape));
}

void ConstShape::points(std::vector<Vec2>& points) const {
    const ShapeCall call("Shape::points", *engine_, id_);
    points.clear();
    for (const Vertex& vertex : call.state.cores.convex(call.shape).vertices)
        points.emplace_back(vertex.point.x, vertex.point.y);
}

float ConstShape::radius() const {
    const ShapeCall call("Shape::radius", *engine_, id_);
    return call.state.cores[call.shape].radius;
}

std::vector<ShapeId> ConstShape::visitors() const {
    std::vector<ShapeId> list;
    visitors(list);
    return list;
}

void ConstShape::visitors(std::vector<ShapeId>& list) const {
    const ShapeCall call("Shape::visitors", *engine_, id_);
    const Contacts& contacts = call.state.contacts;
    list.clear();
    contacts.for_each_of(call.shape, [&](ContactIndex contact) {
        const Pairing& pairing = contacts.pairings[contact];
        const ShapeIndex other = pairing.shape_a == call.shape ? pairing.shape_b : pairing.shape_a;
        if (contacts.reported.contains(contact) && call.record().sees(call.state.shapes[other]))
            list.push_back(call.state.id_of(other));
    });
    std::ranges::sort(list);
}

float ConstShape::density() const {
    return ShapeCall("Shape::density", *engine_, id_).record().density;
}

Material ConstShape::material() const {
    return to_material(ShapeCall("Shape::material", *engine_, id_).record().surface);
}

Filter ConstShape::filter() const {
    const ShapeCall call("Shape::filter", *engine_, id_);
    return {call.record().category, call.record().mask, call.record().group};
}

bool ConstShape::sensor() const {
    return ShapeCall("Shape::sensor", *engine_, id_).record().sensor;
}

Float2 ConstShape::read_one_way() const {
    return to_float2(ShapeCall("Shape::one_way", *engine_, id_).record().one_way);
}

bool ConstShape::sees_sensors() const {
    return ShapeCall("Shape::sees_sensors", *engine_, id_).record().sees_sensors;
}

bool ConstShape::solid_ends() const {
    return ShapeCall("Shape::solid_ends", *engine_, id_).record().solid_ends;
}

bool ConstShape::hooked() const {
    return ShapeCall("Shape::hooked", *engine_, id_).record().hooked;
}

std::uint64_t ConstShape::user_data() const {
    return ShapeCall("Shape::user_data", *engine_, id_).record().user_data;
}

void Shape::set_geometry(const Geometry& geometry) const {
    const ShapeEdit call("Shape::set_geometry", *engine_, id_);
    const Convex convex = to_convex(call, geometry, engine_->editor.new_vertices);
    const Mass mass = mass_with(call, call.state, call.shape, convex, call.record().solid_density());
    const BodyIndex body = call.body();
    wake_touching(engine_->editor, call.shape);
    call.state.cores.release(call.shape);
    call.state.cores.assign(call.shape, body, convex);
    call.record().kind = static_cast<GeometryKind>(geometry.index());
    change_mass(engine_->editor, body, mass);
    refresh_shape(engine_->editor, call.shape);
    refresh_contacts(*engine_, call.shape);
}

void Shape::set_density(float density) const {
    const ShapeEdit call("Shape::set_density", *engine_, id_);
    call.not_negative("density", density);
    change_mass(engine_->editor, call.body(),
                mass_with(call, call.state, call.shape, call.state.cores.convex(call.shape),
                          call.record().sensor ? 0 : density));
    call.record().density = density;
}

void Shape::set_material(const Material& material) const {
    const ShapeEdit call("Shape::set_material", *engine_, id_);
    check(call, material);
    call.record().surface = to_surface(material);
    refresh_contacts(*engine_, call.shape);
}

void Shape::set_filter(const Filter& filter) const {
    const ShapeEdit call("Shape::set_filter", *engine_, id_);
    call.record().category = filter.category;
    call.record().mask = filter.mask;
    call.record().group = filter.group;
    refilter(engine_->editor, call.shape);
}

void Shape::set_sensor(bool sensor) const {
    const ShapeEdit call("Shape::set_sensor", *engine_, id_);
    if (sensor == call.record().sensor) return;
    const Mass mass = mass_with(call, call.state, call.shape, call.state.cores.convex(call.shape),
                                sensor ? 0 : call.record().density);
    withdraw_shape(engine_->editor, call.shape);
    call.record().sensor = sensor;
    change_mass(engine_->editor, call.body(), mass);
    enter_shape(engine_->editor, call.shape);
}

void Shape::set_one_way(const Vec2& normal) const {
    const ShapeEdit call("Shape::set_one_way", *engine_, id_);
    const Vec value = call.finite("normal", normal);
    if (std::exchange(call.record().one_way, value) != value) refresh_contacts(*engine_, call.shape);
}

void Shape::set_sees_sensors(bool sees) const {
    const ShapeEdit call("Shape::set_sees_sensors", *engine_, id_);
    if (sees == call.record().sees_sensors) return;
    if (call.record().sensor) withdraw_shape(engine_->editor, call.shape);
    call.record().sees_sensors = sees;
    if (call.record().sensor) enter_shape(engine_->editor, call.shape);
}

void Shape::set_solid_ends(bool solid) const {
    const ShapeEdit call("Shape::set_solid_ends", *engine_, id_);
    if (std::exchange(call.record().solid_ends, solid) != solid) refresh_contacts(*engine_, call.shape);
}

void Shape::set_hooked(bool hooked) const {
    const ShapeEdit call("Shape::set_hooked", *engine_, id_);
    if (std::exchange(call.record().hooked, hooked) != hooked) refresh_contacts(*engine_, call.shape);
}

void Shape::set_user_data(std::uint64_t user_data) const {
    ShapeEdit("Shape::set_user_data", *engine_, id_).record().user_data = user_data;
}

} // namespace cairn
