#include "tools/view/plot.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <vector>

#include "tools/view/imgui_color.hpp"

namespace cairn::testbed {
namespace {

struct Stage {
    const char* name;
    double Profile::*milliseconds;
    Color color;
};

constexpr std::array<Stage, 8> stages{{{"broadphase", &Profile::broadphase_ms, colors::blue},
                                       {"contacts", &Profile::contacts_ms, colors::green},
                                       {"islands", &Profile::islands_ms, colors::violet},
                                       {"solve", &Profile::solve_ms, colors::amber},
                                       {"integrate", &Profile::integrate_ms, colors::cyan},
                                       {"continuous", &Profile::continuous_ms, colors::red},
                                       {"events", &Profile::events_ms, colors::lime},
                                       {"total", &Profile::total_ms, colors::white}}};

// In milliseconds. A few slow steps go off the top, and do not flatten the rest.
double top_of_plot(const std::deque<Profile>& profiles) {
    std::vector<double> totals{0.001};
    for (const Profile& profile : profiles) totals.push_back(profile.total_ms);
    std::ranges::sort(totals);
    return 1.4 * totals[totals.size() * 9 / 10];
}

void plot_bars(const std::deque<Profile>& profiles, std::size_t room) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size{ImGui::GetContentRegionAvail().x, 72};
    const float floor = corner.y + size.y;
    const double top = top_of_plot(profiles);
    const auto y_of = [&](double ms) { return floor - size.y * static_cast<float>(std::min(ms / top, 1.0)); };
    const float width = size.x / static_cast<float>(room);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, {corner.x + size.x, floor}, to_imgui(colors::background));
    float x = corner.x + size.x - width * static_cast<float>(profiles.size());
    for (const Profile& profile : profiles) {
        double sum = 0;
        for (const Stage& stage : std::span(stages).first(stages.size() - 1)) {
            const double below = sum;
            sum += profile.*stage.milliseconds;
            list.AddRectFilled({x, y_of(sum)}, {x + width, y_of(below)}, to_imgui(stage.color));
        }
        x += width;
    }
    std::array<char, 32> scale{};
    std::snprintf(scale.data(), scale.size(), "%.2g ms", top);
    const ImVec2 text = ImGui::CalcTextSize(scale.data());
    list.AddRectFilled(corner, {corner.x + text.x + 6, corner.y + text.y + 2}, to_imgui(colors::background));
    list.AddText({corner.x + 3, corner.y + 1}, to_imgui(colors::white), scale.data());
    ImGui::Dummy(size);
}

} // namespace

void plot_steps(const std::deque<Profile>& profiles, std::size_t room) {
    plot_bars(profiles, room);
    for (std::size_t i = 0; i < stages.size(); ++i) {
        double mean = 0;
        for (const Profile& profile : profiles)
            mean += profile.*stages[i].milliseconds / static_cast<double>(profiles.size());
        if (i % 2 == 1) ImGui::SameLine(ImGui::GetWindowWidth() / 2);
        ImGui::TextColored(ImColor(to_imgui(stages[i].color)), "%-10s %6.3f", stages[i].name, mean);
    }
}

} // namespace cairn::testbed
