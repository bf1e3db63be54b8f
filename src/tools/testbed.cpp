#include "tools/testbed.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>
#include <stdexcept>

#include <glm/common.hpp>

#include "tools/files.hpp"
#include "tools/hand.hpp"

namespace cairn::testbed {
namespace {

std::optional<Bounds> bounds_of_bodies(const World& world, bool statics) {
    std::optional<Bounds> all;
    for (const BodyId body : world.bodies()) {
        if (!world[body].enabled() || (world[body].type() == BodyType::Static) != statics) continue;
        for (const ShapeId shape : world[body].shapes()) {
            const Bounds box = world.bounds(shape);
            all = all ? Bounds{glm::min(all->lower, box.lower), glm::max(all->upper, box.upper)} : box;
        }
    }
    return all;
}

Bounds view_of(const World& world) {
    std::optional<Bounds> box = bounds_of_bodies(world, false);
    if (!box) box = bounds_of_bodies(world, true);
    const auto [lower, upper] = box.value_or(Bounds{});
    const Vec2 margin = 0.04F * (upper - lower) + 2 * world.units_per_meter();
    return {lower - margin, upper + margin};
}

} // namespace

Testbed::Testbed(const Options& options)
    : draw(options.draw), paused(options.paused), shows_panel(options.wants_window() || options.panel),
      threads(options.threads) {
    set_screen({options.width, options.height});
    if (options.open.empty()) {
        open_scene(options.scene);
    } else {
        open_file(options.open);
    }
    if (options.classic) input.rules.solver = SolverSettings::classic();
    for (int step = 0; step < options.steps; ++step) advance();
    if (options.view) camera.fit(*options.view);
}

void Testbed::open_scene(std::string_view name) {
    const std::vector<SceneEntry> scenes = all_scenes();
    const auto entry = std::ranges::find(scenes, name, &SceneEntry::name);
    if (entry == scenes.end())
        throw std::runtime_error("there is no scene '" + std::string(name) + "'; see --list, or --open for a file");
    World world;
    Scene scene = entry->build(world);
    begin(std::move(world), std::move(scene), std::string(name), *entry);
}

void Testbed::open_file(const std::string& file) {
    begin(read_world(file), {.tinted = false}, file, {.name{}, .about = "A saved world.", .build = nullptr});
    path = title_;
}

void Testbed::save_file(const std::string& file) {
    World copy = world().clone();
    Play play = simulation_.play();
    let_go(copy, play);
    write_file(file, copy.save());
    message = "Saved " + file;
}

void Testbed::begin(World world, Scene scene, std::string title, const SceneEntry& entry) {
    input = {.rules = {world.gravity(), world.sleep(), world.solver()}};
    simulation_ = Simulation(std::move(world), std::move(scene));
    title_ = std::move(title);
    entry_ = entry;
    profiles_.clear();
    message.clear();
    selection = {};
    fit_view();
}

void Testbed::restart() {
    const Rules rules = input.rules;
    const Camera view = camera;
    if (entry_.build) {
        open_scene(entry_.name);
    } else {
        open_file(title_);
    }
    input.rules = rules;
    if (!simulation_.scene().follow) camera = view;
}

void Testbed::change_scene(int places) {
    const std::vector<SceneEntry> scenes = all_scenes();
    const std::ptrdiff_t place = std::ranges::find(scenes, entry_.name, &SceneEntry::name) - scenes.begin();
    open_scene(scenes[static_cast<std::size_t>(place + places + std::ssize(scenes)) % scenes.size()].name);
}

void Testbed::advance() {
    if (world().threads() != threads) simulation_.set_threads(threads);
    if (world().max_simd() != max_simd) simulation_.set_max_simd(max_simd);
    input.view_height = camera.size.y / camera.scale;
    const Input now = input;
    input.grab.reset();
    input.shot.reset();
    input.blast = false;
    try {
        simulation_.advance(now);
    } catch (...) {
        paused = true;
        simulation_.abandon_step();
        throw;
    }
    if (profiles_.size() == most_profiles) profiles_.pop_front();
    profiles_.push_back(world().profile());
    follow();
}

void Testbed::single_step() {
    paused = true;
    advance();
}

void Testbed::seek(int step) {
    paused = true;
    simulation_.seek(step);
    follow();
}

void Testbed::set_screen(const Vec2& size) {
    camera.corner = {shows_panel ? panel_width : 0, 0};
    camera.size = glm::max(size - camera.corner, Vec2{1, 1});
}

void Testbed::fit_view() {
    const std::optional<Bounds>& view = simulation_.scene().view;
    camera.fit(view ? *view : view_of(world()));
    followed_ = {0, 0};
    follow();
}

void Testbed::follow() {
    if (!simulation_.scene().follow) return;
    const Vec2 point = simulation_.scene().follow(world(), simulation_.play());
    camera.center += point - followed_;
    followed_ = point;
}

void Testbed::paint(Painter& painter) const {
    const Scene& scene = simulation_.scene();
    const Play& play = simulation_.play();
    painter.start(camera);
    DrawOptions options = draw;
    options.mark_size = scene.largest_mark * world().units_per_meter();
    painter.paint(world(), options, scene.tinted);
    if (scene.overlay) scene.overlay(world(), play, painter);
    for (const Label& label : scene.labels) painter.label(label);
    for (const Flash& flash : play.flashes) {
        const auto age = static_cast<std::uint32_t>(256 * (play.step - flash.step) / Flash::lifetime);
        painter.ring(flash.center, flash.radius * (0.3F + 0.7F * static_cast<float>(age) / 256),
                     blend(colors::white, colors::background, age));
    }
    if (const std::optional<Shot>& shot = aim ? aim : input.shot) {
        painter.ring(shot->position, shot_radius(camera.size.y / camera.scale), colors::white);
        painter.stroke(shot->position, shot->position + shot->velocity / shot_speed, colors::white);
    }
}

std::string Testbed::status() const {
    std::ostringstream line;
    line << "step=" << simulation_.step() << " paused=" << paused << " bodies=" << world().body_count()
         << " hash=" << std::hex << world().state_hash() << std::dec << std::fixed << std::setprecision(2)
         << " view_x=" << camera.center.x << " view_y=" << camera.center.y << " scale=" << camera.scale;
    if (const JointId grip = simulation_.play().grip; world().contains(grip)) {
        const Vec2 held = world()[world()[grip].body_b()].position();
        line << " held_x=" << held.x << " held_y=" << held.y;
    }
    line << " fields=" << describe(world(), selection).size();
    if (times.frame > 0) {
        line << " steps_ms=" << times.steps << " mesh_ms=" << times.mesh << " submit_ms=" << times.submit
             << " frame_ms=" << times.frame;
    }
    line << " scene=" << title_;
    return line.str();
}

} // namespace cairn::testbed
