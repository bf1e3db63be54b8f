// Misuse of each public call: the message names the call, the field and the value, and the world stays as it was.
#include <array>
#include <initializer_list>
#include <limits>
#include <string>
#include <string_view>
#include <utility>

#include "support/game.hpp"
#include "support/measure.hpp"

namespace cairn::test {
namespace {

constexpr float nan = std::numeric_limits<float>::quiet_NaN();
constexpr float inf = std::numeric_limits<float>::infinity();
const Vec2 zero{0, 0};

using Words = std::initializer_list<std::string_view>;

template <class Call>
std::string message_of(const Call& call) {
    try {
        static_cast<void>(call());
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

// A world asleep, so that a refused call which wakes a body shows too.
class Errors : public testing::Test {
protected:
    void SetUp() override { run(world, 2); }

    // `words` must all be in the message.
    template <class Call>
    void refuses(Words words, const Call& call) {
        const std::uint64_t before = fingerprint();
        check(words, message_of(call), before);
    }

    World world;
    Body ground = add_ground(world);
    Body box = add(world, {.position = {0, 0.5F}});
    Body upright = add(world, {.position = {5, 0.5F}, .fixed_rotation = true});
    Body lift = add(world, {.type = BodyType::Kinematic, .position = {10, 5}});
    Shape shape = first_shape(world, box);

private:
    [[nodiscard]] std::uint64_t fingerprint() const { return world.state_hash() + visible_hash(world); }

    void check(Words words, const std::string& message, std::uint64_t before) const {
        SCOPED_TRACE(testing::PrintToString(std::vector<std::string>(words.begin(), words.end())) + ": " + message);
        ASSERT_TRUE(message.starts_with("cairn: "));
        for (const std::string_view word : words) EXPECT_NE(message.find(word), std::string::npos) << word;
        EXPECT_EQ(fingerprint(), before);
    }
};

struct NotFinite {
    float value;
    const char* text;
};
constexpr std::array not_finite{NotFinite{nan, "nan"}, NotFinite{inf, "inf"}, NotFinite{-inf, "-inf"}};

// A bad value of some definition, and what the message must say of it.
template <class Def>
struct Bad {
    Def def;
    const char* field;
    const char* text;
};

TEST_F(Errors, ReadAsASentence) {
    EXPECT_EQ(message_of([&] { world.step(-1); }), "cairn: World::step: dt must be finite and not negative, but is -1");
}

TEST_F(Errors, PlacesWhoseSumsCouldOverflow) {
    const Vec2 far{3e38F, 0};
    refuses({"World::create_body", "position", "3e+38"}, [&] { return world.create_body({.position = far}); });
    refuses({"Body::set_transform", "position", "3e+38"}, [&] { box.set_transform(far, 0); });
    refuses({"Body::drive_to", "position", "3e+38"}, [&] { lift.drive_to(far, 0, 1e30F); });
    refuses({"Body::set_mass_properties", "center", "3e+38"}, [&] {
        box.set_mass_properties(MassProperties{1, far, 1});
    });
    refuses({"World::set_units_per_meter", "1e+30"}, [&] { world.set_units_per_meter(1e30F); });
}

TEST_F(Errors, AreNotRaisedByTheSaveOfTheFarthestBody) {
    const Vec2 farthest{1e18F, 1e18F};
    box.set_mass_properties(MassProperties{1, farthest, 1});
    box.set_transform(farthest, 0);
    world.shift_origin(-farthest);
    EXPECT_EQ(World::load(world.save())[box.id()].center(), 3.0F * farthest);
}

TEST_F(Errors, NumbersThatAreNotFinite) {
    for (const NotFinite& bad : not_finite) {
        const float x = bad.value;
        const Vec2 v{1, x};
        const char* const text = bad.text;
        refuses({"World::step", "dt", text}, [&] { world.step(x); });
        refuses({"World::set_gravity", "gravity", text}, [&] { world.set_gravity(v); });
        refuses({"World::set_units_per_meter", text}, [&] { world.set_units_per_meter(x); });
        refuses({"Body::world_point", "local", text}, [&] { return box.world_point(v); });
        refuses({"Body::local_point", "point", text}, [&] { return box.local_point(v); });
        refuses({"Body::velocity_at", "point", text}, [&] { return box.velocity_at(v); });
        refuses({"Body::set_transform", "position", text}, [&] { box.set_transform(v, 1); });
        refuses({"Body::set_transform", "angle", text}, [&] { box.set_transform({1, 1}, x); });
        refuses({"Body::set_velocity", text}, [&] { box.set_velocity(v); });
        refuses({"Body::set_angular_velocity", text}, [&] { box.set_angular_velocity(x); });
        refuses({"Body::drive_to", "position", text}, [&] { lift.drive_to(v, 1, 1); });
        refuses({"Body::drive_to", "angle", text}, [&] { lift.drive_to(zero, x, 1); });
        refuses({"Body::drive_to", "dt", text}, [&] { lift.drive_to(zero, 1, x); });
        refuses({"Body::set_linear_damping", text}, [&] { box.set_linear_damping(x); });
        refuses({"Body::set_angular_damping", text}, [&] { box.set_angular_damping(x); });
        refuses({"Body::set_gravity_scale", text}, [&] { box.set_gravity_scale(x); });
        refuses({"Shape::set_density", text}, [&] { shape.set_density(x); });
        for (const Body& body : {box, ground}) {
            refuses({"Body::apply_force", text}, [&] { body.apply_force(v); });
            refuses({"Body::apply_force", text}, [&] { body.apply_force(v, zero); });
            refuses({"Body::apply_force", "point", text}, [&] { body.apply_force({1, 1}, v); });
            refuses({"Body::apply_torque", text}, [&] { body.apply_torque(x); });
            refuses({"Body::apply_impulse", text}, [&] { body.apply_impulse(v); });
            refuses({"Body::apply_impulse", text}, [&] { body.apply_impulse(v, zero); });
            refuses({"Body::apply_impulse", "point", text}, [&] { body.apply_impulse({1, 1}, v); });
            refuses({"Body::apply_angular_impulse", text}, [&] { body.apply_angular_impulse(x); });
        }
    }
}

TEST_F(Errors, NumbersOutOfRange) {
    refuses({"World::step", "dt", "-0.5"}, [&] { world.step(-0.5F); });
    refuses({"World::set_units_per_meter", "is 0"}, [&] { world.set_units_per_meter(0); });
    refuses({"Body::drive_to", "dt", "is 0"}, [&] { lift.drive_to(zero, 1, 0); });
    refuses({"Body::set_linear_damping", "-1"}, [&] { box.set_linear_damping(-1); });
    refuses({"Body::set_angular_damping", "-1"}, [&] { box.set_angular_damping(-1); });
    refuses({"Shape::set_density", "-1"}, [&] { shape.set_density(-1); });
}

TEST_F(Errors, MotionThatTheBodyCannotHave) {
    refuses({"Body::set_velocity", "static"}, [&] { ground.set_velocity({1, 0}); });
    refuses({"Body::set_angular_velocity", "static"}, [&] { ground.set_angular_velocity(1); });
    refuses({"Body::set_angular_velocity", "fixed"}, [&] { upright.set_angular_velocity(1); });
    refuses({"Body::drive_to", "inematic"}, [&] { box.drive_to(zero, 0, 1); });
    refuses({"Body::drive_to", "inematic"}, [&] { ground.drive_to(zero, 0, 1); });
    EXPECT_NO_THROW(ground.set_velocity(zero));
    EXPECT_NO_THROW(ground.set_angular_velocity(0));
    EXPECT_NO_THROW(upright.set_angular_velocity(0));
}

TEST_F(Errors, FiniteArgumentsWhoseResultIsNot) {
    const Body speck = add(world, {.position = {0, 9}}, disc(0.01F));
    refuses({"Body::apply_impulse"}, [&] { speck.apply_impulse({3e38F, 0}); });
    refuses({"Body::apply_angular_impulse"}, [&] { speck.apply_angular_impulse(3e38F); });
    refuses({"Body::drive_to"}, [&] { lift.drive_to(zero, 1, 1e-44F); });
    refuses({"World::create_shape", "mass"}, [&] { world.create_shape(box.id(), square(10), {.density = 3e38F}); });
    refuses({"Shape::set_density", "mass"}, [&] { shape.set_density(1e-44F); });
    refuses({"Shape::set_geometry"}, [&] { shape.set_geometry(disc(1e-12F)); });
    refuses({"Shape::set_geometry"}, [&] { shape.set_geometry(disc(1e12F)); });
}

TEST_F(Errors, BodyDefinitions) {
    const std::initializer_list<Bad<BodyDef>> cases{
        {{.position = {nan, 0}}, "position", "nan"},
        {{.angle = inf}, "angle", "inf"},
        {{.velocity = {0, inf}}, "velocity", "inf"},
        {{.angular_velocity = nan}, "angular_velocity", "nan"},
        {{.linear_damping = -1}, "linear_damping", "-1"},
        {{.angular_damping = nan}, "angular_damping", "nan"},
        {{.gravity_scale = inf}, "gravity_scale", "inf"},
        {{.type = BodyType::Static, .velocity = {7, 0}}, "velocity", "7"},
        {{.type = BodyType::Static, .angular_velocity = 7}, "angular_velocity", "7"},
        {{.angular_velocity = 7, .fixed_rotation = true}, "angular_velocity", "7"},
    };
    for (const auto& bad : cases) {
        refuses({"World::create_body", bad.field, bad.text}, [&] { world.create_body(bad.def); });
    }
}

TEST_F(Errors, Masses) {
    const std::initializer_list<Bad<MassProperties>> cases{
        {{.mass = 0}, "mass", "is 0"},           {{.mass = -1}, "mass", "-1"},
        {{.mass = inf}, "mass", "inf"},          {{.mass = 1e-40F}, "mass", "e-4"},
        {{.center = {nan, 0}}, "center", "nan"}, {{.inertia = 0}, "inertia", "is 0"},
        {{.inertia = nan}, "inertia", "nan"},    {{.inertia = 1e-40F}, "inertia", "e-4"},
    };
    for (const auto& bad : cases) {
        refuses({"World::create_body", bad.field, bad.text}, [&] { world.create_body({.mass_properties = bad.def}); });
        refuses({"Body::set_mass_properties", bad.field, bad.text}, [&] { box.set_mass_properties(bad.def); });
    }
}

TEST_F(Errors, Geometries) {
    const std::initializer_list<Bad<Geometry>> cases{
        {Circle{}, "radius", "is 0"},
        {Circle{zero, -1}, "radius", "-1"},
        {Circle{zero, inf}, "radius", "inf"},
        {Circle{{nan, 0}, 1}, "center", "nan"},
        {Capsule{zero, {1, 0}, 0}, "radius", "is 0"},
        {Capsule{{nan, 0}, zero, 1}, "a must", "nan"},
        {Capsule{zero, {0, inf}, 1}, "b must", "inf"},
        {Segment{{inf, 0}, zero}, "a must", "inf"},
        {Segment{{7, 7}, {7, 7}}, "must", "7"},
    };
    for (const auto& bad : cases) {
        refuses({"World::create_shape", bad.field, bad.text}, [&] { world.create_shape(box.id(), bad.def); });
        refuses({"Shape::set_geometry", bad.field, bad.text}, [&] { shape.set_geometry(bad.def); });
    }
}

TEST_F(Errors, ShapeDefinitions) {
    const auto create = [&](const ShapeDef& def) { world.create_shape(box.id(), square(), def); };
    refuses({"World::create_shape", "density", "-1"}, [&] { create({.density = -1}); });
    refuses({"World::create_shape", "density", "nan"}, [&] { create({.density = nan}); });
    const std::initializer_list<Bad<Material>> cases{
        {{.friction = -1}, "friction", "-1"},
        {{.friction = nan}, "friction", "nan"},
        {{.static_friction = 0.25F}, "static_friction", "0.25"},
        {{.static_friction = nan}, "static_friction", "nan"},
        {{.restitution = 1.5F}, "restitution", "1.5"},
        {{.restitution = -0.5F}, "restitution", "-0.5"},
        {{.restitution = nan}, "restitution", "nan"},
    };
    for (const auto& bad : cases) {
        refuses({"World::create_shape", bad.field, bad.text}, [&] { create({.material = bad.def}); });
        refuses({"Shape::set_material", bad.field, bad.text}, [&] { shape.set_material(bad.def); });
    }
}

TEST_F(Errors, WorldDefinitions) {
    refuses({"World::World", "gravity", "nan"}, [] { return World({.gravity = {nan, 0}}); });
    refuses({"World::World", "units_per_meter", "-1"}, [] { return World({.units_per_meter = -1}); });
    const std::initializer_list<Bad<SolverSettings>> cases{
        {{.iterations = 0}, "iterations", "is 0"},
        {{.substeps = 0}, "substeps", "is 0"},
        {{.substeps = 9}, "substeps", "is 9"},
        {{.baumgarte = 1.5F}, "baumgarte", "1.5"},
        {{.baumgarte = nan}, "baumgarte", "nan"},
        {{.warm_start = -0.5F}, "warm_start", "-0.5"},
        {{.max_impulse = 0}, "max_impulse", "is 0"},
        {{.max_impulse = nan}, "max_impulse", "nan"},
        {{.extra_friction_iterations = -1}, "extra_friction_iterations", "-1"},
        {{.extra_friction_iterations = 9}, "extra_friction_iterations", "is 9"},
        {{.bounce_threshold = -1}, "bounce_threshold", "-1"},
        {{.slop = -1}, "slop", "-1"},
        {{.slop = inf}, "slop", "inf"},
    };
    for (const auto& bad : cases) {
        refuses({"World::World", bad.field, bad.text}, [&] { return World({.solver = bad.def}); });
        refuses({"World::set_solver", bad.field, bad.text}, [&] { world.set_solver(bad.def); });
    }
}

TEST_F(Errors, NumbersThatNameNoEnumerator) {
    refuses({"World::create_body", "type", "77"}, [&] { world.create_body({.type = BodyType{77}}); });
    refuses({"Body::set_type", "77"}, [&] { box.set_type(BodyType{77}); });
    refuses({"Shape::set_material", "friction_mix", "77"}, [&] { shape.set_material({.friction_mix = Mix{77}}); });
    refuses({"Shape::set_material", "restitution_mix", "77"},
            [&] { shape.set_material({.restitution_mix = Mix{77}}); });
    refuses({"World::set_max_simd", "77"}, [&] { world.set_max_simd(Simd{77}); });
}

TEST_F(Errors, StaleAndNullIds) {
    world.destroy(box.id());
    add(world, {});
    const World& read_only = world;
    for (const BodyId id : {box.id(), BodyId{}, BodyId{1000, 1}}) {
        refuses({"World::operator[]", "body"}, [&] { return world[id]; });
        refuses({"World::operator[]", "body"}, [&] { return read_only[id]; });
        refuses({"World::create_shape", "body"}, [&] { world.create_shape(id, square()); });
    }
    for (const ShapeId id : {shape.id(), ShapeId{}, ShapeId{1000, 1}}) {
        refuses({"World::operator[]", "shape"}, [&] { return world[id]; });
        refuses({"World::operator[]", "shape"}, [&] { return read_only[id]; });
    }
}

TEST_F(Errors, ReadingADestroyedBody) {
    world.destroy(box.id());
    add(world, {});
    refuses({"Body::type"}, [&] { return box.type(); });
    refuses({"Body::position"}, [&] { return box.position(); });
    refuses({"Body::angle"}, [&] { return box.angle(); });
    refuses({"Body::center"}, [&] { return box.center(); });
    refuses({"Body::world_point"}, [&] { return box.world_point(zero); });
    refuses({"Body::local_point"}, [&] { return box.local_point(zero); });
    refuses({"Body::velocity"}, [&] { return box.velocity(); });
    refuses({"Body::angular_velocity"}, [&] { return box.angular_velocity(); });
    refuses({"Body::velocity_at"}, [&] { return box.velocity_at(zero); });
    refuses({"Body::mass"}, [&] { return box.mass(); });
    refuses({"Body::inertia"}, [&] { return box.inertia(); });
    refuses({"Body::mass_properties"}, [&] { return box.mass_properties(); });
    refuses({"Body::linear_damping"}, [&] { return box.linear_damping(); });
    refuses({"Body::angular_damping"}, [&] { return box.angular_damping(); });
    refuses({"Body::gravity_scale"}, [&] { return box.gravity_scale(); });
    refuses({"Body::fixed_rotation"}, [&] { return box.fixed_rotation(); });
    refuses({"Body::can_sleep"}, [&] { return box.can_sleep(); });
    refuses({"Body::awake"}, [&] { return box.awake(); });
    refuses({"Body::enabled"}, [&] { return box.enabled(); });
    refuses({"Body::user_data"}, [&] { return box.user_data(); });
    refuses({"Body::shapes"}, [&] { return box.shapes(); });
}

TEST_F(Errors, EditingADestroyedBody) {
    world.destroy(box.id());
    add(world, {});
    refuses({"Body::set_transform"}, [&] { box.set_transform(zero, 0); });
    refuses({"Body::set_velocity"}, [&] { box.set_velocity(zero); });
    refuses({"Body::set_angular_velocity"}, [&] { box.set_angular_velocity(0); });
    refuses({"Body::drive_to"}, [&] { box.drive_to(zero, 0, 1); });
    refuses({"Body::apply_force"}, [&] { box.apply_force(zero); });
    refuses({"Body::apply_force"}, [&] { box.apply_force(zero, zero); });
    refuses({"Body::apply_torque"}, [&] { box.apply_torque(0); });
    refuses({"Body::apply_impulse"}, [&] { box.apply_impulse(zero); });
    refuses({"Body::apply_impulse"}, [&] { box.apply_impulse(zero, zero); });
    refuses({"Body::apply_angular_impulse"}, [&] { box.apply_angular_impulse(0); });
    refuses({"Body::set_type"}, [&] { box.set_type(BodyType::Static); });
    refuses({"Body::set_mass_properties"}, [&] { box.set_mass_properties(std::nullopt); });
    refuses({"Body::set_linear_damping"}, [&] { box.set_linear_damping(0); });
    refuses({"Body::set_angular_damping"}, [&] { box.set_angular_damping(0); });
    refuses({"Body::set_gravity_scale"}, [&] { box.set_gravity_scale(0); });
    refuses({"Body::set_fixed_rotation"}, [&] { box.set_fixed_rotation(true); });
    refuses({"Body::set_can_sleep"}, [&] { box.set_can_sleep(true); });
    refuses({"Body::set_awake"}, [&] { box.set_awake(true); });
    refuses({"Body::set_enabled"}, [&] { box.set_enabled(true); });
    refuses({"Body::set_user_data"}, [&] { box.set_user_data(0); });
}

TEST_F(Errors, UsingADestroyedShape) {
    world.destroy(shape.id());
    world.create_shape(box.id(), disc(0.1F));
    refuses({"Shape::body"}, [&] { return shape.body(); });
    refuses({"Shape::geometry"}, [&] { return shape.geometry(); });
    refuses({"Shape::density"}, [&] { return shape.density(); });
    refuses({"Shape::material"}, [&] { return shape.material(); });
    refuses({"Shape::user_data"}, [&] { return shape.user_data(); });
    refuses({"Shape::set_geometry"}, [&] { shape.set_geometry(square()); });
    refuses({"Shape::set_density"}, [&] { shape.set_density(1); });
    refuses({"Shape::set_material"}, [&] { shape.set_material({}); });
    refuses({"Shape::set_user_data"}, [&] { shape.set_user_data(0); });
}

TEST_F(Errors, UsingAWorldThatWasMovedFrom) {
    World hollow;
    const World taker(std::move(hollow));
    // NOLINTBEGIN(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
    refuses({"World::step", "moved"}, [&] { hollow.step(tick); });
    refuses({"World::create_body", "moved"}, [&] { hollow.create_body(); });
    refuses({"World::create_shape", "moved"}, [&] { hollow.create_shape(box.id(), square()); });
    refuses({"World::destroy", "moved"}, [&] { hollow.destroy(box.id()); });
    refuses({"World::contains", "moved"}, [&] { return hollow.contains(box.id()); });
    refuses({"World::operator[]", "moved"}, [&] { return hollow[box.id()]; });
    refuses({"World::bodies", "moved"}, [&] { return hollow.bodies(); });
    refuses({"World::body_count", "moved"}, [&] { return hollow.body_count(); });
    refuses({"World::shape_count", "moved"}, [&] { return hollow.shape_count(); });
    refuses({"World::gravity", "moved"}, [&] { return hollow.gravity(); });
    refuses({"World::set_gravity", "moved"}, [&] { hollow.set_gravity(zero); });
    refuses({"World::sleep", "moved"}, [&] { return hollow.sleep(); });
    refuses({"World::set_sleep", "moved"}, [&] { hollow.set_sleep(true); });
    refuses({"World::units_per_meter", "moved"}, [&] { return hollow.units_per_meter(); });
    refuses({"World::set_units_per_meter", "moved"}, [&] { hollow.set_units_per_meter(1); });
    refuses({"World::solver", "moved"}, [&] { return hollow.solver(); });
    refuses({"World::set_solver", "moved"}, [&] { hollow.set_solver({}); });
    refuses({"World::max_simd", "moved"}, [&] { return hollow.max_simd(); });
    refuses({"World::set_max_simd", "moved"}, [&] { hollow.set_max_simd(Simd::Best); });
    refuses({"World::simd", "moved"}, [&] { return hollow.simd(); });
    refuses({"World::clone", "moved"}, [&] { return hollow.clone(); });
    refuses({"World::state_hash", "moved"}, [&] { return hollow.state_hash(); });
    refuses({"World::profile", "moved"}, [&] { return hollow.profile(); });
    refuses({"World::restore", "moved"}, [&] { world.restore(hollow); });

    hollow.restore(world);
    EXPECT_EQ(hollow.state_hash(), world.state_hash());
    // NOLINTEND(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
}

} // namespace
} // namespace cairn::test
