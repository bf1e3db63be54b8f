#include "draw/draw.hpp"

#include <algorithm>
#include <array>

#include "draw/joints.hpp"
#include "geometry/extent.hpp"
#include "query/overlap.hpp"
#include "world/contact_report.hpp"
#include "world/flood.hpp"

namespace cairn::detail {
namespace {

constexpr std::array<std::uint32_t, 11> island_colors{0xE9A23B, 0x5CC8A8, 0xE5707E, 0x7FA8F0, 0xC7D35A, 0xB98BE0,
                                                      0xF08A52, 0x58C2DC, 0xE58FC4, 0x7CC56B, 0xD9C7A0};

// Names each island by its lowest body, so that the name owes nothing to the view.
class IslandNames {
public:
    explicit IslandNames(const State& state) : state_(state) {}

    [[nodiscard]] BodyIndex of(BodyIndex body) {
        names_.resize(state_.body_slots.extent(), no_index<BodyIndex>);
        if (names_[raw(body)] == no_index<BodyIndex>) name_island_of(body);
        return names_[raw(body)];
    }

private:
    void name_island_of(BodyIndex body) {
        island_.assign(1, body);
        names_[raw(body)] = body;
        flood(state_, Links::ContactsAndJoints, island_, 0, [&](BodyIndex other) {
            return state_.is_dynamic(other) && std::exchange(names_[raw(other)], body) == no_index<BodyIndex>;
        });
        const BodyIndex lowest = std::ranges::min(island_);
        for (const BodyIndex member : island_) names_[raw(member)] = lowest;
    }

    const State& state_;
    std::vector<BodyIndex> names_;
    std::vector<BodyIndex> island_;
};

class Drawing {
public:
    Drawing(const State& state, const DrawOptions& options, Pen& pen)
        : state_(state), options_(options), pen_(pen), islands_(state) {}

    void shape(ShapeIndex shape) {
        const Figure figure = figure_of(state_, shape);
        const BodyIndex body = start(shape);
        const DrawRole role = role_of(shape, body);
        pen_.set_role(role);
        if (options_.islands && (role == DrawRole::DynamicShape || role == DrawRole::SleepingShape)) {
            const std::uint32_t color = island_colors[raw(islands_.of(body)) % island_colors.size()];
            pen_.set_color(role == DrawRole::SleepingShape ? (color >> 1U & 0x7F7F7FU) + 0x181818U : color);
        }
        pen_.figure(figure);

        pen_.set_role(DrawRole::ShapeDetail);
        if (figure.count == 1 && role != DrawRole::StaticShape && role != DrawRole::SensorShape)
            pen_.line(narrow(figure[0]), narrow(figure[0] + figure.rotation * figure.radius));
        if (state_.shapes[shape].is_one_way()) solid_face(figure, state_.shapes[shape].one_way);
    }

    void bounds(ShapeIndex shape) {
        if (!state_.has_proxy(shape)) return;
        const auto [lower, upper] = state_.broadphase.box(shape);
        start(shape);
        pen_.set_role(DrawRole::Bounds);
        pen_.loop({lower, {upper.x, lower.y}, upper, {lower.x, upper.y}});
    }

    // Each contact is drawn with its shape B, which is dynamic. One that an edit has made stale waits for a step.
    void contacts(ShapeIndex shape) {
        const BodyIndex body = start(shape);
        if (!state_.is_dynamic(body)) return;
        const Contacts& all = state_.contacts;
        contacts_.clear();
        all.for_each_of(shape, [&](ContactIndex index) {
            if (all.pairings[index].shape_b != shape || !all.reported.contains(index)) return;
            if (!all.stale.contains(index) && !all.traits[index].has(Traits::Sensor)) contacts_.push_back(index);
        });
        std::ranges::sort(contacts_, {}, [&](ContactIndex index) { return all.pairings[index].shape_a; });
        for (const ContactIndex index : contacts_) {
            Contact contact;
            report_contact(state_, index, body, contact);
            points_of(contact);
        }
    }

    void center(BodyIndex body) {
        const Vec center = state_.motions.center_of(body);
        const Vec arm = rotation_of(state_.motions.angle_of(body)) * (0.7F * pen_.mark_size());
        pen_.start(state_.id_of(body));
        pen_.set_role(DrawRole::Center);
        pen_.polygon({center, center + arm, center + perp(arm)});
        pen_.polygon({center, center - arm, center - perp(arm)});
    }

private:
    BodyIndex start(ShapeIndex shape) {
        const BodyIndex body = state_.cores[shape].body;
        pen_.start(state_.id_of(body), state_.id_of(shape));
        return body;
    }

    [[nodiscard]] DrawRole role_of(ShapeIndex shape, BodyIndex body) const {
        if (state_.shapes[shape].sensor) return DrawRole::SensorShape;
        if (state_.type_of(body) == BodyType::Static) return DrawRole::StaticShape;
        if (state_.type_of(body) == BodyType::Kinematic) return DrawRole::KinematicShape;
        return options_.sleep && !state_.awake.contains(body) ? DrawRole::SleepingShape : DrawRole::DynamicShape;
    }

    // An arrow out of the middle of the face.
    void solid_face(const Figure& figure, Vec one_way) {
        const WideVec normal = rotate(figure.rotation, widen(direction_of(one_way)));
        WideVec middle{0, 0};
        for (std::uint32_t i = 0; i < figure.count; ++i) middle += figure[i] / static_cast<double>(figure.count);
        double height = 0;
        for (std::uint32_t i = 0; i < figure.count; ++i) height = std::max(height, dot(figure[i] - middle, normal));
        const Vec foot = narrow(middle + normal * (height + figure.radius));
        pen_.set_color(island_colors.back());
        pen_.arrow(foot, foot + narrow(normal) * (2 * pen_.mark_size()));
    }

    // The points share the friction as they share the load.
    void points_of(const Contact& contact) {
        const auto points = std::span(contact.points).first(static_cast<std::size_t>(contact.point_count));
        const float load = contact.points[0].impulse + contact.points[1].impulse;
        for (const ContactPoint& point : points) {
            const Vec at = to_vec(point.point);
            if (options_.impulses && point.impulse > 0) {
                pen_.set_role(DrawRole::Impulse);
                pen_.arrow(at, at + to_vec(contact.impulse) * (options_.impulse_scale * (point.impulse / load)));
            }
            if (options_.contacts) {
                pen_.set_role(DrawRole::Contact);
                pen_.disc(at, 0.35F * pen_.mark_size());
                pen_.line(at, at + to_vec(contact.normal) * (1.5F * pen_.mark_size()));
            }
        }
    }

    const State& state_;
    const DrawOptions& options_;
    Pen& pen_;
    IslandNames islands_;
    std::vector<ContactIndex> contacts_;
};

std::vector<BodyIndex> dynamic_bodies_of(const State& state, std::span<const ShapeId> shapes) {
    std::vector<BodyIndex> bodies;
    for (const ShapeId shape : shapes) {
        const BodyIndex body = state.cores[index_at<ShapeIndex>(shape.index)].body;
        if (state.is_dynamic(body)) bodies.push_back(body);
    }
    std::ranges::sort(bodies);
    bodies.erase(std::unique(bodies.begin(), bodies.end()), bodies.end());
    return bodies;
}

} // namespace

void draw_world(const State& state, Simd simd, const Aabb& view, const DrawOptions& options, Canvas& canvas) {
    Pen pen(canvas, options.mark_size > 0 ? options.mark_size : 0.1F * state.units_per_meter);
    const Aabb nearby = view.grown(2 * pen.mark_size()); // Marks stick out of their shapes.
    const auto within_range = [](Vec point) {
        return Vec{std::clamp(point.x, -max_extent, max_extent), std::clamp(point.y, -max_extent, max_extent)};
    };
    std::vector<ShapeId> shapes;
    find_in_box({state, simd, {.sensors = true}}, {within_range(nearby.lower), within_range(nearby.upper)}, shapes);

    Drawing drawing(state, options, pen);
    const auto draw_each = [&](void (Drawing::*draw_one)(ShapeIndex)) {
        for (const ShapeId shape : shapes) (drawing.*draw_one)(index_at<ShapeIndex>(shape.index));
    };
    if (options.shapes) draw_each(&Drawing::shape);
    if (options.bounds) draw_each(&Drawing::bounds);
    if (options.joints) draw_joints(state, view, pen);
    if (options.contacts || options.impulses) draw_each(&Drawing::contacts);
    if (options.centers) {
        for (const BodyIndex body : dynamic_bodies_of(state, shapes)) drawing.center(body);
    }
}

} // namespace cairn::detail
