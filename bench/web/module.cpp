// Cairn's side of the benchmark under node. It also describes the scenes, so that the peers get the same.
#include <array>
#include <sstream>

#include "scenes/games.hpp"
#include "scenes/load.hpp"

namespace cairn::bench {
namespace {

struct Trial {
    const char* name;
    int steps;
    scenes::Scene (*build)();
};

constexpr std::array trials{
    Trial{"Pyramid", 300, [] { return scenes::pyramid(40); }},
    Trial{"Rain", 500, [] { return scenes::rain(50, 40); }},
    Trial{"Ragdolls", 300, [] { return scenes::machine_games().front().build(); }},
};

struct Run {
    scenes::Scene scene;
    World world;
    std::vector<BodyId> bodies;
};

Run& run() {
    static Run only;
    return only;
}

template <class Items, class Write>
void write_list(std::ostream& json, const Items& items, Write write) {
    json << '[';
    for (const auto& item : items) {
        if (&item != items.data()) json << ',';
        write(json, item);
    }
    json << ']';
}

void write_point(std::ostream& json, const Vec2& point) {
    json << R"({"x":)" << point.x << R"(,"y":)" << point.y << '}';
}

void write_shape(std::ostream& json, const scenes::ShapeSpec& shape) {
    json << R"({"radius":)" << shape.radius << R"(,"density":)" << shape.density << R"(,"friction":)" << shape.friction
         << R"(,"group":)" << shape.group << R"(,"points":)";
    write_list(json, shape.points, write_point);
    json << '}';
}

void write_body(std::ostream& json, const scenes::BodySpec& body) {
    json << R"({"isStatic":)" << (body.type == BodyType::Static) << R"(,"birthStep":)" << body.birth_step
         << R"(,"angle":)" << body.angle << R"(,"spin":)" << body.angular_velocity << R"(,"position":)";
    write_point(json, body.position);
    json << R"(,"velocity":)";
    write_point(json, body.velocity);
    json << R"(,"shapes":)";
    write_list(json, body.shapes, write_shape);
    json << '}';
}

void write_hinge(std::ostream& json, const scenes::JointSpec& joint) {
    const auto& hinge = std::get<RevoluteJoint>(joint.joint);
    json << R"({"a":)" << joint.a << R"(,"b":)" << joint.b << R"(,"lower":)" << hinge.limits.value().lower
         << R"(,"upper":)" << hinge.limits.value().upper << R"(,"friction":)" << hinge.motor.value().max_force
         << R"(,"anchor":)";
    write_point(json, hinge.anchor);
    json << '}';
}

void write_trial(std::ostream& json, const Trial& trial) {
    const scenes::Scene scene = trial.build();
    json << R"({"name":")" << trial.name << R"(","steps":)" << trial.steps << R"(,"bodies":)";
    write_list(json, scene.bodies, write_body);
    json << R"(,"hinges":)";
    write_list(json, scene.joints, write_hinge);
    json << '}';
}

} // namespace

// The attribute has Emscripten export a function.
extern "C" {

[[gnu::used]] const char* scenes_json() {
    static std::string text;
    std::ostringstream json;
    json.precision(9);
    write_list(json << std::boolalpha, trials, write_trial);
    return (text = json.str()).c_str();
}

[[gnu::used]] void open_scene(std::size_t place) {
    run() = {trials.at(place).build(), World({.sleep = false}), {}};
}

[[gnu::used]] void add_bodies(int step) {
    for (const BodyId body : scenes::load(run().world, run().scene, step)) run().bodies.push_back(body);
}

[[gnu::used]] void take_step() {
    run().world.step(scenes::time_step);
}

[[gnu::used]] float height_of(std::size_t body) {
    return run().world[run().bodies.at(body)].position().y;
}

} // extern "C"
} // namespace cairn::bench
