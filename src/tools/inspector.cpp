#include "tools/inspector.hpp"

#include <array>
#include <iomanip>
#include <sstream>

#include <glm/geometric.hpp>

namespace cairn::testbed {
namespace {

class Lines {
public:
    template <class... Values>
    void add(std::string_view name, const Values&... values) {
        std::ostringstream line;
        line << std::left << std::setw(17) << name << std::boolalpha << std::setprecision(4);
        ((line << ' ' << values), ...);
        lines.push_back(line.str());
    }
    void add(std::string_view name, const Vec2& vector) { add(name, vector.x, vector.y); }

    std::vector<std::string> lines;
};

void describe_body(const ConstBody& body, Lines& out) {
    constexpr std::array types{"static", "kinematic", "dynamic"};
    out.add("body", body.id().index, types.at(static_cast<std::size_t>(body.type())),
            body.awake() ? "awake" : "at rest");
    out.add("position", body.position());
    out.add("angle", body.angle());
    out.add("velocity", body.velocity());
    out.add("angular velocity", body.angular_velocity());
    out.add("mass, inertia", body.mass(), body.inertia());
    out.add("damping", body.linear_damping(), body.angular_damping());
    out.add("gravity scale", body.gravity_scale());
    out.add("fixed x, y, turn", body.fixed_x(), body.fixed_y(), body.fixed_rotation());
    out.add("max speed", body.max_speed());
    out.add("can sleep", body.can_sleep());
    if (const std::optional<float> speed = body.sleep_speed()) out.add("sleep speed", *speed);
    out.add("dominance", body.dominance());
    out.add("contacts, joints", body.contacts().size(), body.joints().size());
    out.add("user data", body.user_data());
}

void describe_shape(const ConstShape& shape, Lines& out) {
    constexpr std::array kinds{"circle", "polygon", "capsule", "segment"};
    const Material material = shape.material();
    out.add("shape", shape.id().index, kinds.at(shape.geometry().index()));
    out.add("density", shape.density());
    out.add("friction, static", material.friction, material.static_friction.value_or(material.friction));
    out.add("bounce, boost", material.restitution, material.boost);
    out.add("belt, rolling", material.surface_speed, material.rolling_resistance);
    out.add("category, group", shape.filter().category, shape.filter().group);
    if (shape.one_way() != Vec2{0, 0}) out.add("one way", shape.one_way());
    if (shape.sensor()) out.add("visitors", shape.visitors().size());
}

void describe_joint(const ConstJoint& joint, Lines& out) {
    constexpr std::array types{"revolute", "prismatic", "distance", "weld", "wheel",
                               "target",   "motor",     "pulley",   "gear"};
    out.add("joint", joint.id().index, types.at(static_cast<std::size_t>(joint.type())));
    out.add("bodies", joint.body_a().index, joint.body_b().index);
    out.add("anchor", joint.anchor_b());
    out.add("angle, travel", joint.angle(), joint.travel());
    out.add("their speeds", joint.angular_speed(), joint.linear_speed());
    out.add("open by", joint.angular_separation(), joint.linear_separation());
    out.add("force", joint.force());
    out.add("torque", joint.torque());
    if (const std::optional<Limits> limits = joint.limits()) out.add("limits", limits->lower, limits->upper);
    if (const std::optional<Motor> motor = joint.motor()) out.add("motor, max force", motor->speed, motor->max_force);
    if (const std::optional<Spring> spring = joint.spring())
        out.add("spring, damping", spring->hertz, spring->damping_ratio);
    out.add("breaks at", joint.break_force(), joint.break_torque());
    out.add("collide", joint.collide());
    out.add("user data", joint.user_data());
}

} // namespace

Selection select_at(const World& world, const Vec2& point, float reach) {
    Selection selection;
    const std::vector<ShapeId> shapes = world.overlap_shape(Circle{.radius = reach}, point, 0, {.sensors = true});
    for (const JointId joint : world.joints()) {
        const float distance =
            std::min(glm::distance(world[joint].anchor_a(), point), glm::distance(world[joint].anchor_b(), point));
        if (distance >= reach) continue;
        reach = distance;
        selection.joint = joint;
    }
    if (!selection.joint && !shapes.empty()) selection.shape = shapes.back();
    return selection;
}

std::vector<std::string> describe(const World& world, const Selection& selection) {
    Lines out;
    if (world.contains(selection.joint)) describe_joint(world[selection.joint], out);
    if (world.contains(selection.shape)) {
        describe_body(world[world[selection.shape].body()], out);
        describe_shape(world[selection.shape], out);
    }
    return out.lines;
}

} // namespace cairn::testbed
