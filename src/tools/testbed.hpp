#pragma once

#include <deque>
#include <string>

#include "tools/inspector.hpp"
#include "tools/options.hpp"
#include "tools/simulation.hpp"

namespace cairn::testbed {

inline constexpr float panel_width = 300; // Pixels.
inline constexpr float shot_speed = 5;    // In lengths of the aiming line a second.

// Running means of where a frame's time goes, in milliseconds.
struct FrameTimes {
    double steps = 0;
    double mesh = 0;   // World::draw, and making triangles.
    double submit = 0; // The panel, and handing it all to SDL.
    double frame = 0;  // From one to the next, with the wait for the screen.
};

// What the testbed shows, and its commands. It knows no window.
class Testbed {
public:
    // Opens the scene or the file, and takes the first steps. Throws std::exception where that fails, as do the
    // commands that follow.
    explicit Testbed(const Options& options);

    void open_scene(std::string_view name);
    void open_file(const std::string& file);
    void save_file(const std::string& file);
    // Keeps the view and the settings.
    void restart();
    void change_scene(int places);

    void advance();
    // These two pause.
    void single_step();
    void seek(int step);

    void set_screen(const Vec2& size);
    void fit_view();
    void paint(Painter& painter) const;
    // One line of name=value pairs, for scripts.
    [[nodiscard]] std::string status() const;

    // Runs a command of the user's. Where it fails, the panel says why.
    template <class Command>
    void attempt(Command command) {
        try {
            command();
        } catch (const std::exception& error) {
            message = error.what();
        }
    }

    [[nodiscard]] const Simulation& simulation() const { return simulation_; }
    [[nodiscard]] const World& world() const { return simulation_.world(); }
    [[nodiscard]] const std::string& title() const { return title_; }
    [[nodiscard]] std::string_view about() const { return entry_.about; }
    [[nodiscard]] const std::deque<Profile>& profiles() const { return profiles_; }

    static constexpr std::size_t most_profiles = 130;

    Camera camera;
    DrawOptions draw;
    Input input; // For the next step.
    std::optional<Shot> aim;
    Selection selection;
    bool paused = false;
    bool shows_panel = true;
    float speed = 1;
    int threads = 1;
    Simd max_simd = Simd::Best;
    std::string path = "world.cairn";
    std::string message;
    FrameTimes times;

private:
    void begin(World world, Scene scene, std::string title, const SceneEntry& entry);
    void follow();

    Simulation simulation_;
    std::string title_;
    SceneEntry entry_{}; // With no `build` for a file.
    Vec2 followed_{0, 0};
    std::deque<Profile> profiles_;
};

} // namespace cairn::testbed
