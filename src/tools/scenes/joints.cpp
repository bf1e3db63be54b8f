// A small scene for each type of joint. The manual's pictures come from these.
#include "tools/scenes/props.hpp"

namespace cairn::testbed {
namespace {

const Bounds joint_view{{-4, -0.4F}, {4, 4.6F}};
constexpr ShapeDef second_body{.user_data = colors::red};

Scene revolute_joint(World& world) {
    const BodyId ground = add_ground(world);
    const Capsule arm{{-0.7F, 0}, {0.7F, 0}, 0.22F};
    const BodyId upper = add(world, {.position = {-1.1F, 3.8F}}, arm);
    const BodyId lower = add(world, {.position = {0.3F, 3.8F}}, arm, second_body);
    world.create_joint(ground, upper, RevoluteJoint{.anchor = {-1.8F, 3.8F}});
    world.create_joint(upper, lower, RevoluteJoint{.anchor = {-0.4F, 3.8F}});
    const BodyId post = add_slab(world, {1.8F, 0.6F}, {0.15F, 0.6F});
    const BodyId plank = add_box(world, {1.8F, 1.2F}, {1.8F, 0.1F});
    world.create_joint(post, plank, RevoluteJoint{.anchor = {1.8F, 1.2F}, .limits = Limits{-0.4F, 0.4F}});
    add_box(world, {3, 1.6F}, {0.3F, 0.3F}, second_body);
    return {.view = joint_view};
}

Scene prismatic_joint(World& world) {
    const BodyId ground = add_ground(world);
    const Vec2 start{-2.4F, 1};
    const BodyId lift = add_box(world, start, {0.9F, 0.35F});
    add_box(world, start + Vec2{-0.3F, 0.7F}, {0.35F, 0.35F}, second_body);
    const JointId slider =
        world.create_joint(ground, lift, PrismaticJoint{.anchor = start, .axis = {2, 1}, .limits = Limits{0, 5.4F}});
    return {.view = joint_view, .before_step = [=](World& live, const Play& play, const Input& /*input*/) {
                live[slider].set_motor(Motor{play.step % 480 < 240 ? 1.5F : -1.5F, 200});
            }};
}

Scene distance_joint(World& world) {
    add_ground(world);
    const BodyId beam = add_slab(world, {0, 4.2F}, {3.6F, 0.12F});
    const auto hang = [&](float x, const Vec2& place, DistanceJoint joint, Color color) {
        joint.anchor_a = {x, 4.2F};
        joint.anchor_b = place;
        world.create_joint(beam, add_ball(world, place, 0.45F, {.user_data = color}), joint);
    };
    hang(-2.4F, {-3.2F, 1.5F}, {}, colors::amber);
    hang(0, {0, 2.2F}, {.spring = Spring{0.7F, 0.01F}}, colors::red);
    hang(2.4F, {3, 2.6F}, {.limits = Limits{0, 2.8F}}, colors::green);
    return {.view = joint_view, .labels = {{{-2.4F, 0.35F}, "rod"}, {{0, 0.35F}, "spring"}, {{2.4F, 0.35F}, "rope"}}};
}

Scene weld_joint(World& world) {
    add_ground(world);
    const BodyId wall = add_slab(world, {-3.4F, 2.2F}, {0.4F, 2.2F});
    for (const bool bends : {false, true}) {
        const float y = bends ? 2.4F : 3.7F;
        BodyId last = wall;
        for (int i = 0; i < 4; ++i) {
            const Vec2 root{-3 + 1.5F * real(i), y};
            const BodyId next = add_box(world, root + Vec2{0.75F, 0}, {0.75F, 0.22F}, bends ? second_body : ShapeDef{});
            world.create_joint(last, next, WeldJoint{root, bends ? std::optional(Spring{12, 0.7F}) : std::nullopt});
            last = next;
        }
    }
    return {.view = joint_view};
}

Scene wheel_joint(World& world) {
    add_bin(world, 4.2F, 3);
    add(world, {.type = BodyType::Static}, Polygon::hull({{0.6F, 0}, {1.6F, 0.45F}, {2.4F, 0.45F}, {3.4F, 0}}));
    const BodyId chassis = add(world, {.position = {-1.5F, 1.9F}}, Polygon::box({1.9F, 0.15F}).rounded(0.15F));
    std::vector<JointId> axles;
    for (const float x : {-2.9F, -0.1F}) {
        const BodyId wheel =
            add_ball(world, {x, 0.65F}, 0.65F, {.material = {.friction = 1.2F}, .user_data = colors::red});
        axles.push_back(world.create_joint(
            chassis, wheel,
            WheelJoint{.anchor = {x, 0.65F}, .limits = Limits{-0.3F, 0.5F}, .spring = Spring{2, 0.5F}}));
    }
    return {.view = joint_view, .before_step = [=](World& live, const Play& play, const Input& /*input*/) {
                for (const JointId axle : axles) live[axle].set_motor(Motor{play.step % 360 < 180 ? -1.7F : 1.7F, 30});
            }};
}

Scene target_joint(World& world) {
    const BodyId ground = add_ground(world);
    const BodyId crate = add(world, {.position = {0, 1}, .angular_damping = 2}, Polygon::box({0.6F, 0.6F}));
    const JointId pull =
        world.create_joint(ground, crate, TargetJoint{.anchor = {0.35F, 1.35F}, .spring = {0.6F, 0.8F}});
    return {
        .view = joint_view, .before_step = [=](World& live, const Play& play, const Input& /*input*/) {
            live[pull].set_target({2.8F * trig::sin(1.3F * play.time()), 3.5F + 0.4F * trig::sin(2.6F * play.time())});
        }};
}

Scene motor_joint(World& world) {
    const BodyId ground = add_ground(world);
    const BodyId paddle = add(world, {.position = {0, 1.6F}}, Polygon::box({1.2F, 0.3F}));
    const JointId drive =
        world.create_joint(ground, paddle, MotorJoint{.max_force = 300, .motor = Motor{1, 100}}, {.collide = true});
    for (const float x : {-3.0F, -2.2F, 2.2F, 3.0F}) add_box(world, {x, 0.3F}, {0.3F, 0.3F}, second_body);
    return {.view = joint_view, .before_step = [=](World& live, const Play& play, const Input& /*input*/) {
                const Vec2 goal{2 * trig::sin(play.time()), 2.3F - 0.7F * trig::cos(play.time())};
                live[drive].set_velocity(4.0F * (goal - live[paddle].position()));
            }};
}

Scene pulley_joint(World& world) {
    add_ground(world);
    const BodyId left = add_box(world, {-1.8F, 1.2F}, {0.5F, 0.5F});
    const BodyId right = add_box(world, {1.8F, 2.4F}, {0.53F, 0.53F}, second_body);
    world.create_joint(left, right, PulleyJoint{{-1.8F, 1.7F}, {1.8F, 2.93F}, {-1.8F, 4.1F}, {1.8F, 4.1F}});
    return {.view = joint_view};
}

Scene gear_joint(World& world) {
    const BodyId ground = add_ground(world);
    const BodyId small = add_ball(world, {-1.8F, 2.2F}, 0.9F);
    const BodyId large = add_ball(world, {0.9F, 2.2F}, 1.8F, second_body);
    world.create_joint(ground, small, RevoluteJoint{.anchor = {-1.8F, 2.2F}, .motor = Motor{1.5F, 50}});
    world.create_joint(ground, large, RevoluteJoint{.anchor = {0.9F, 2.2F}});
    world.create_joint(small, large, GearJoint{.ratio = 2});
    return {.view = joint_view};
}

constexpr std::array<SceneEntry, 9> joint_entries{{
    {"revolute", "A double pendulum, and a seesaw with limits.", revolute_joint},
    {"prismatic", "A lift with a motor and limits.", prismatic_joint},
    {"distance", "A rod, a spring and a rope.", distance_joint},
    {"weld", "A rigid beam, and one that bends.", weld_joint},
    {"wheel", "Driven wheels on springs.", wheel_joint},
    {"target", "A crate follows a moving target.", target_joint},
    {"motor", "A paddle that is driven by its velocity.", motor_joint},
    {"pulley", "Two weights on one rope.", pulley_joint},
    {"gear", "Two turns to one.", gear_joint},
}};

} // namespace

SceneGroup joint_scenes() {
    return {"Joints", joint_entries};
}

} // namespace cairn::testbed
