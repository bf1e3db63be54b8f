#include "world/pose.hpp"

#include "world/boxes.hpp"

namespace cairn::detail {
namespace {

WideVec wide_center(const Motions& motions, BodyIndex body) {
    return widen(motions.cached_poses[body].center) + widen(motions.drifts[body].offset);
}

void cache_pose(Editor& editor, BodyIndex body, WideVec center, float angle) {
    Motions& motions = editor.state.motions;
    editor.state.touch(body);
    motions.cached_poses[body] = {narrow(center), rotation_of(angle)};
    motions.drifts[body] = {narrow(center - widen(narrow(center))), 0, wrap_angle(angle)};
    motions.sweeps[body] = {};
    editor.state.compound_trees.set_changed(body);
    editor.state.for_each_proxy(body, [&](ShapeIndex shape) { refresh_shape(editor, shape); });
}

} // namespace

WideVec wide_world_point(const Motions& motions, BodyIndex body, Vec local) {
    return wide_center(motions, body) +
           rotate(wide_rotation(motions, body), widen(local) - widen(motions.frames[body].local_center));
}

Vec local_point(const Motions& motions, BodyIndex body, Vec point) {
    const WideVec arm = unrotate(wide_rotation(motions, body), widen(point) - wide_center(motions, body));
    return narrow(arm + widen(motions.frames[body].local_center));
}

WideVec wide_rotation(const Motions& motions, BodyIndex body) {
    return widen(motions.drifts[body].angle == 0 ? motions.cached_poses[body].rotation
                                                 : rotation_of(motions.angle_of(body)));
}

Vec arm_to(const Motions& motions, BodyIndex body, Vec point) {
    return narrow(widen(point) - wide_center(motions, body));
}

void place(Editor& editor, BodyIndex body, Vec position, float angle) {
    const WideVec arm = rotate(widen(rotation_of(angle)), widen(editor.state.motions.frames[body].local_center));
    cache_pose(editor, body, widen(position) + arm, angle);
}

void refresh_cached_pose(Editor& editor, BodyIndex body) {
    cache_pose(editor, body, wide_center(editor.state.motions, body), editor.state.motions.angle_of(body));
}

void shift_origin(Editor& editor, Vec origin) {
    State& state = editor.state;
    state.body_slots.for_each([&](BodyIndex body) {
        cache_pose(editor, body,
                   (widen(state.motions.cached_poses[body].center) - widen(origin)) +
                       widen(state.motions.drifts[body].offset),
                   state.motions.angle_of(body));
    });
    state.joints.slots.for_each([&](JointIndex joint) {
        JointVectors& wheels = state.joints.settings[joint].vectors;
        if (state.joints.records[joint].type == JointType::Pulley)
            wheels = {wheels.first - origin, wheels.second - origin};
    });
}

void move_center(Motions& motions, BodyIndex body, Vec local_center) {
    const WideVec shift = widen(local_center) - widen(motions.frames[body].local_center);
    const WideVec center = wide_center(motions, body) + rotate(wide_rotation(motions, body), shift);
    CachedPose& pose = motions.cached_poses[body];
    pose.center = narrow(widen(pose.center) + rotate(widen(pose.rotation), shift));
    motions.drifts[body].offset = narrow(center - widen(pose.center));
    motions.frames[body].local_center = local_center;
}

} // namespace cairn::detail
