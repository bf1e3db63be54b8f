#include "tools/window.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "tools/controls.hpp"
#include "tools/view/screen.hpp"

#if __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_sdl.h>
#endif

namespace cairn::testbed {
namespace {

constexpr double step_ms = 1000.0 / 60;
constexpr double shortest_frame_ms = 6; // Where nothing waits for the screen.

class Timer {
public:
    [[nodiscard]] double ms() const { return std::chrono::duration<double, std::milli>(Clock::now() - start_).count(); }

    // Starts again, and adds the time to a running mean.
    double lap(double& mean) {
        const double time = ms();
        start_ = Clock::now();
        mean += (time - mean) / 30;
        return time;
    }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
};

class Video {
public:
    Video() {
        const std::string advice = "there is no display; --png FILE draws a picture without one";
        if (SDL_Init(SDL_INIT_VIDEO) != 0) fail_in_sdl(advice);
        if (std::string_view(SDL_GetCurrentVideoDriver()) != "offscreen") return;
        SDL_Quit(); // It has fallen back on a window that nobody sees.
        throw std::runtime_error(advice);
    }
    Video(const Video&) = delete;
    Video& operator=(const Video&) = delete;
    ~Video() { SDL_Quit(); }
};

// Keeps the steps in time with the clock. Where they cannot keep up, play slows down and the window stays lively.
class Pacer {
public:
    void catch_up(Testbed& testbed, bool rewinding, double frame_ms) {
        if (std::abs(frame_ms - step_ms) < 2) frame_ms = step_ms; // On a 60 Hz screen, one step in every frame.
        owed_ += std::min(frame_ms, 100.0) / step_ms * static_cast<double>(testbed.speed);
        if (rewinding) return rewind(testbed);
        for (const Timer timer; !testbed.paused && owed_ >= 1 && timer.ms() < step_ms / 2; owed_ -= 1)
            testbed.advance();
        owed_ -= std::floor(owed_);
    }

private:
    void rewind(Testbed& testbed) {
        const Simulation& simulation = testbed.simulation();
        testbed.paused = true;
        for (int steps = 0; (steps = simulation.step() - simulation.previous_snapshot()) > 0 && owed_ >= steps;) {
            testbed.seek(simulation.previous_snapshot());
            owed_ -= steps;
        }
    }

    double owed_ = 0; // Steps.
};

// False once the window is closed.
bool handle_events(Testbed& testbed, Controls& controls) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (event.type == SDL_QUIT) return false;
        const bool is_tab = event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_TAB; // Would focus a widget.
        if (!is_tab) ImGui_ImplSDL2_ProcessEvent(&event);
        testbed.attempt([&] { controls.handle(event); });
    }
    controls.poll();
    return true;
}

void run_frames(Testbed& testbed, SDL_Window& window, SDL_Renderer& renderer, Screen& screen) {
    Controls controls(testbed);
    Painter painter;
    Pacer pacer;
    FrameTimes& times = testbed.times;
    std::string title;
    for (Timer frame; handle_events(testbed, controls);) {
        Timer part;
        testbed.attempt([&] { pacer.catch_up(testbed, controls.is_rewinding(), frame.lap(times.frame)); });
        part.lap(times.steps);

        ImGui_ImplSDL2_NewFrame();
        testbed.set_screen({ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y});
        testbed.attempt([&] { testbed.paint(painter); });
        part.lap(times.mesh);

        screen.draw(painter.mesh(), testbed);
        part.lap(times.submit);

        SDL_RenderPresent(&renderer);
        if (title != testbed.title()) SDL_SetWindowTitle(&window, ("Cairn: " + (title = testbed.title())).c_str());
        if (const double spare = shortest_frame_ms - frame.ms(); spare > 0) SDL_Delay(static_cast<Uint32>(spare));
    }
}

} // namespace

void run_window(Testbed& testbed, int width, int height) {
    const Video video;
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    const auto window = own(SDL_CreateWindow("Cairn", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                             SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI),
                            SDL_DestroyWindow, "cannot open a window");
    // Smooth edges. Where OpenGL has none, SDL goes on to its next renderer.
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLEBUFFERS, 1);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, 4);
    const auto renderer = own(SDL_CreateRenderer(window.get(), -1, SDL_RENDERER_PRESENTVSYNC), SDL_DestroyRenderer,
                              "cannot draw in the window");
    Screen screen(*renderer);
#if IMGUI_VERSION_NUM >= 18700
    ImGui_ImplSDL2_InitForSDLRenderer(window.get(), renderer.get());
#else
    ImGui_ImplSDL2_InitForSDLRenderer(window.get());
#endif
    run_frames(testbed, *window, *renderer, screen);
    ImGui_ImplSDL2_Shutdown();
}

} // namespace cairn::testbed
