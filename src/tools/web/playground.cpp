// What the playground's page calls; cairn.d.ts describes each function. Lengths are in CSS pixels.
#include <sstream>
#include <utility>

#include "tools/pacer.hpp"
#include "tools/pointer.hpp"

namespace cairn::testbed {
namespace {

struct Playground {
    Playground() { testbed.shows_panel = false; }

    Testbed testbed{Options{}};
    Pointer pointer{testbed};
    Pacer pacer;
    Painter painter;
    std::string answer; // Holds until the next call.

    const char* give(std::string text) { return (answer = std::move(text)).c_str(); }
};

Playground& playground() {
    static Playground only;
    return only;
}

// A browser's clock is coarse, so one step's time says little.
double mean_step_ms(const std::deque<Profile>& profiles) {
    const std::size_t count = std::min<std::size_t>(profiles.size(), 30);
    double sum = 0;
    for (std::size_t back = 1; back <= count; ++back) sum += profiles[profiles.size() - back].total_ms;
    return count == 0 ? 0 : sum / static_cast<double>(count);
}

std::string json_string(std::string_view text) {
    std::string json = "\"";
    for (const char letter : text) {
        if (letter == '"' || letter == '\\' || letter == '\n') json += '\\';
        json += letter == '\n' ? 'n' : letter;
    }
    return json + '"';
}

// Its address and its length in bytes.
template <class Item>
void write_array(std::ostream& json, const char* name, const std::vector<Item>& items) {
    json << json_string(name) << ":[" << reinterpret_cast<std::uintptr_t>(items.data()) << ','
         << items.size() * sizeof(Item) << "],";
}

std::string frame_json(const Testbed& testbed, const Mesh& mesh) {
    std::ostringstream json;
    json << '{';
    write_array(json, "vertices", mesh.vertices);
    write_array(json, "indices", mesh.indices);
    json << R"("labels":[)";
    for (const Label& label : mesh.labels) {
        const Vec2 pixel = testbed.camera.to_screen(label.point);
        json << (&label == mesh.labels.data() ? "[" : ",[") << json_string(label.text) << ',' << pixel.x << ','
             << pixel.y << ']';
    }
    json << R"(],"stepMs":)" << mean_step_ms(testbed.profiles()) << R"(,"bodies":)" << testbed.world().body_count()
         << R"(,"paused":)" << std::boolalpha << testbed.paused << R"(,"message":)" << json_string(testbed.message)
         << '}';
    return json.str();
}

} // namespace

// The attribute has Emscripten export a function.
extern "C" {

[[gnu::used]] const char* scenes_json() {
    std::ostringstream json;
    char before = '[';
    for (const SceneGroup& group : scene_groups()) {
        for (const SceneEntry& scene : group.scenes) {
            json << std::exchange(before, ',') << R"({"group":)" << json_string(group.name) << R"(,"name":)"
                 << json_string(scene.name) << R"(,"about":)" << json_string(scene.about) << '}';
        }
    }
    return playground().give(json.str() + ']');
}

[[gnu::used]] void open_scene(std::size_t place) {
    Testbed& testbed = playground().testbed;
    testbed.attempt([&] { testbed.open_scene(all_scenes().at(place).name); });
}

[[gnu::used]] void resize(float width, float height) {
    playground().testbed.set_screen({width, height});
    playground().testbed.fit_view();
}

[[gnu::used]] const char* next_frame(double elapsed_ms) {
    Playground& all = playground();
    all.pointer.refresh();
    all.testbed.attempt([&] { all.pacer.catch_up(all.testbed, false, elapsed_ms); });
    all.testbed.attempt([&] { all.testbed.paint(all.painter); });
    return all.give(frame_json(all.testbed, all.painter.mesh()));
}

[[gnu::used]] void move_pointer(float x, float y) {
    playground().pointer.move_to({x, y});
}

[[gnu::used]] void press(Pointer::Tool tool) {
    playground().pointer.press(tool);
}

[[gnu::used]] void release(Pointer::Tool tool, bool is_cancelled) {
    if (is_cancelled) playground().testbed.aim.reset();
    playground().pointer.release(tool);
}

[[gnu::used]] void zoom(float factor, float x, float y) {
    playground().testbed.camera.zoom(factor, {x, y});
}

[[gnu::used]] void steer(float run, bool up, bool down) {
    Input& input = playground().testbed.input;
    input.run = run;
    input.up = up;
    input.down = down;
}

[[gnu::used]] void toggle_pause() {
    playground().testbed.paused = !playground().testbed.paused;
}

[[gnu::used]] const char* status() {
    return playground().give(playground().testbed.status());
}

} // extern "C"
} // namespace cairn::testbed
