#include "tools/panel.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <thread>

#include "tools/view/imgui_color.hpp"
#include "tools/view/plot.hpp"

namespace cairn::testbed {
namespace {

constexpr ImGuiSliderFlags clamped = ImGuiSliderFlags_AlwaysClamp;
constexpr ImGuiSliderFlags logarithmic = ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_Logarithmic;

void scene_section(Testbed& testbed) {
    ImGui::SetNextItemWidth(-1);
    if (ImGui::BeginCombo("##scene", testbed.title().c_str(), ImGuiComboFlags_HeightLargest)) {
        for (const SceneGroup& group : scene_groups()) {
            ImGui::TextDisabled("%s", std::string(group.name).c_str());
            for (const SceneEntry& entry : group.scenes) {
                if (ImGui::Selectable(("  " + std::string(entry.name)).c_str(), entry.name == testbed.title()))
                    testbed.attempt([&] { testbed.open_scene(entry.name); });
            }
        }
        ImGui::EndCombo();
    }
    ImGui::TextWrapped("%s", std::string(testbed.about()).c_str());
}

void time_section(Testbed& testbed) {
    const Simulation& simulation = testbed.simulation();
    const ImVec2 size{(ImGui::GetContentRegionAvail().x - 3 * ImGui::GetStyle().ItemSpacing.x) / 4, 0};
    if (ImGui::Button(testbed.paused ? "Play###pause" : "Pause###pause", size)) testbed.paused = !testbed.paused;
    ImGui::PushButtonRepeat(true);
    ImGui::SameLine();
    if (ImGui::Button("Back", size)) testbed.attempt([&] { testbed.seek(simulation.step() - 1); });
    ImGui::SameLine();
    if (ImGui::Button("Step", size)) testbed.attempt([&] { testbed.single_step(); });
    ImGui::PopButtonRepeat();
    ImGui::SameLine();
    if (ImGui::Button("Restart", size)) testbed.attempt([&] { testbed.restart(); });

    int step = simulation.step();
    ImGui::SetNextItemWidth(-1);
    if (ImGui::SliderInt("##step", &step, simulation.first_step(), simulation.last_step(), "step %d", clamped))
        testbed.attempt([&] { testbed.seek(step); });
}

void profile_section(const Testbed& testbed) {
    plot_steps(testbed.profiles(), Testbed::most_profiles);
    const Profile& profile = testbed.world().profile();
    ImGui::Text("bodies %zu, awake %zu, joints %zu", testbed.world().body_count(), profile.awake_bodies,
                testbed.world().joint_count());
    ImGui::Text("contacts %zu, islands %zu", profile.contacts, profile.islands);
    const FrameTimes& times = testbed.times;
    if (times.frame > 0) ImGui::Text("%.0f frames/s, drawing %.1f ms", 1000 / times.frame, times.mesh + times.submit);
}

void solver_section(SolverSettings& solver) {
    if (ImGui::RadioButton("default", solver == SolverSettings{})) solver = {};
    ImGui::SameLine();
    if (ImGui::RadioButton("classic()", solver == SolverSettings::classic())) solver = SolverSettings::classic();
    ImGui::SliderInt("iterations", &solver.iterations, 1, 64, "%d", clamped);
    ImGui::SliderInt("substeps", &solver.substeps, 1, solver.iterations, "%d", clamped);
    ImGui::SliderInt("extra friction", &solver.extra_friction_iterations, 0, solver.iterations, "%d", clamped);
    solver.substeps = std::min(solver.substeps, solver.iterations);
    solver.extra_friction_iterations = std::min(solver.extra_friction_iterations, solver.iterations);
    ImGui::SliderFloat("baumgarte", &solver.baumgarte, 0, 1, "%.2f", clamped);
    ImGui::SliderFloat("warm start", &solver.warm_start, 0, 1, "%.2f", clamped);

    constexpr float no_cap = 1e5F;
    float cap = std::min(solver.max_impulse, no_cap);
    if (ImGui::SliderFloat("max impulse", &cap, 0.1F, no_cap, std::isinf(solver.max_impulse) ? "none" : "%.1f",
                           logarithmic))
        solver.max_impulse = cap < no_cap ? cap : std::numeric_limits<float>::infinity();
    ImGui::SliderFloat("bounce threshold", &solver.bounce_threshold, 0, 5, "%.2f", clamped);
    ImGui::SliderFloat("impact speed", &solver.impact_speed, 0, 20, "%.2f", clamped);
    ImGui::SliderFloat("slop", &solver.slop, 0, 0.05F, "%.4f", clamped);
    ImGui::Checkbox("accelerate", &solver.accelerate);
    ImGui::SameLine(panel_width / 2);
    ImGui::Checkbox("direct solve", &solver.direct_solve);
}

void world_section(Testbed& testbed) {
    const int cores = static_cast<int>(std::thread::hardware_concurrency());
    ImGui::SliderInt("threads", &testbed.threads, 1, std::max({cores, testbed.threads, 2}), "%d", clamped);
    if (ImGui::BeginCombo("widest SIMD", std::string(to_string(testbed.world().simd())).c_str())) {
        for (const Simd simd : {Simd::Best, Simd::Avx512, Simd::Avx2, Simd::Sse4, Simd::Neon, Simd::Scalar}) {
            if (ImGui::Selectable(std::string(to_string(simd)).c_str(), simd == testbed.max_simd))
                testbed.max_simd = simd;
        }
        ImGui::EndCombo();
    }
    const float meter = testbed.world().units_per_meter();
    ImGui::DragFloat2("gravity", &testbed.input.rules.gravity.x, 0.1F * meter, -100 * meter, 100 * meter, "%.1f",
                      clamped);
    ImGui::SliderFloat("speed", &testbed.speed, 0.02F, 2, "%.2f", logarithmic);
    ImGui::Checkbox("bodies may sleep", &testbed.input.rules.sleep);
}

void draw_section(DrawOptions& draw) {
    int column = 0;
    for (const Layer& layer : layers()) {
        if (column > 0) ImGui::SameLine(8 + 92 * static_cast<float>(column));
        ImGui::Checkbox(layer.name, &(draw.*layer.shown));
        column = (column + 1) % 3;
    }
    if (draw.impulses) ImGui::SliderFloat("impulse scale", &draw.impulse_scale, 0.001F, 100, "%.3f", logarithmic);
}

void file_section(Testbed& testbed) {
    std::array<char, 4096> text{};
    testbed.path.copy(text.data(), text.size() - 1);
    ImGui::SetNextItemWidth(-92);
    if (ImGui::InputText("##path", text.data(), text.size())) testbed.path = text.data();
    ImGui::SameLine();
    if (ImGui::Button("Save")) testbed.attempt([&] { testbed.save_file(testbed.path); });
    ImGui::SameLine();
    if (ImGui::Button("Open")) testbed.attempt([&] { testbed.open_file(testbed.path); });
}

constexpr const char* help_text = R"(Left click  show a body or joint
Left drag   a body, or the view
Right drag  aim; let go to shoot
Wheel       zoom
E           blast at the pointer
Arrows      walk, jump, drop, drive
Space       pause
. and ,     one step on, or back
Backspace   rewind, while held
Home, End   the record's two ends
R           restart
[ and ]     change scene
F           fit the view
F5, F9      save, open
I           print the state
Tab         hide this panel)";

} // namespace

void show_panel(Testbed& testbed) {
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize({panel_width, ImGui::GetIO().DisplaySize.y});
    ImGui::Begin("Cairn", nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
    ImGui::PushItemWidth(-122);
    time_section(testbed);
    scene_section(testbed);
    if (!testbed.message.empty()) {
        ImGui::PushStyleColor(ImGuiCol_Text, to_imgui(colors::amber));
        ImGui::TextWrapped("%s", testbed.message.c_str());
        ImGui::PopStyleColor();
    }
    const std::vector<std::string> fields = describe(testbed.world(), testbed.selection);
    if (!fields.empty() && ImGui::CollapsingHeader("Clicked", ImGuiTreeNodeFlags_DefaultOpen)) {
        for (const std::string& line : fields) ImGui::TextUnformatted(line.c_str());
    }
    if (ImGui::CollapsingHeader("Step time, ms", ImGuiTreeNodeFlags_DefaultOpen)) profile_section(testbed);
    if (ImGui::CollapsingHeader("Draw", ImGuiTreeNodeFlags_DefaultOpen)) draw_section(testbed.draw);
    if (ImGui::CollapsingHeader("Solver")) solver_section(testbed.input.rules.solver);
    if (ImGui::CollapsingHeader("World")) world_section(testbed);
    if (ImGui::CollapsingHeader("File")) file_section(testbed);
    if (ImGui::CollapsingHeader("Mouse and keys", ImGuiTreeNodeFlags_DefaultOpen)) ImGui::TextDisabled("%s", help_text);
    ImGui::PopItemWidth();
    ImGui::End();
}

} // namespace cairn::testbed
