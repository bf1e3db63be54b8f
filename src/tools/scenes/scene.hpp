#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <cairn/cairn.hpp>

#include "tools/input.hpp"
#include "tools/view/painter.hpp"

namespace cairn::testbed {

inline constexpr float time_step = 1.0F / 60;

// A ring that grows and fades where something happened.
struct Flash {
    static constexpr int lifetime = 20; // Steps.

    Vec2 center{0, 0};
    float radius = 0;
    int step = 0;
};

// All that changes, beside the world. It is copied with each snapshot.
struct Play {
    int step = 0;
    JointId grip{};
    BodyId hand{};
    bool steered = false; // The user has taken over from the scene's own driver.
    std::optional<Mover> hero = std::nullopt;
    std::vector<Flash> flashes{};
    int score = 0;

    [[nodiscard]] float time() const { return static_cast<float>(step) * time_step; }
};

// What goes with a world. Its functions keep what changes in `Play` or in the world, so that it rewinds.
struct Scene {
    std::optional<Bounds> view = std::nullopt; // Unset: all that can move.
    std::vector<Label> labels{};
    std::function<void(World&, Play&, const Input&)> before_step{};
    std::function<void(World&, Play&, const Input&)> after_step{};
    std::function<void(const World&, const Play&, Painter&)> overlay{};
    std::function<Vec2(const World&, const Play&)> follow{}; // A point that the view moves along with.
    bool tinted = true;                                      // Shapes' user data are colours.
    float largest_mark = 0.22F; // In metres. Small bodies need less, or their joints' symbols hide them.
};

struct SceneEntry {
    std::string_view name;
    std::string_view about;
    Scene (*build)(World& world);
};

struct SceneGroup {
    std::string_view name;
    std::span<const SceneEntry> scenes;
};

[[nodiscard]] SceneGroup body_scenes();
[[nodiscard]] SceneGroup game_scenes();
[[nodiscard]] SceneGroup rule_scenes();
[[nodiscard]] SceneGroup joint_scenes();
[[nodiscard]] SceneGroup machine_scenes();
[[nodiscard]] SceneGroup mechanism_scenes();
[[nodiscard]] SceneGroup benchmark_scenes();
[[nodiscard]] SceneGroup pile_benchmark_scenes();
[[nodiscard]] SceneGroup machine_benchmark_scenes();

[[nodiscard]] inline std::vector<SceneGroup> scene_groups() {
    return {body_scenes(),      game_scenes(),           rule_scenes(),
            joint_scenes(),     machine_scenes(),        mechanism_scenes(),
            benchmark_scenes(), pile_benchmark_scenes(), machine_benchmark_scenes()};
}

[[nodiscard]] inline std::vector<SceneEntry> all_scenes() {
    std::vector<SceneEntry> all;
    for (const SceneGroup& group : scene_groups()) all.insert(all.end(), group.scenes.begin(), group.scenes.end());
    return all;
}

} // namespace cairn::testbed
