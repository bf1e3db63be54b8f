#include "tools/window.hpp"

#include <stdexcept>
#include <utility>

#include "tools/controls.hpp"
#include "tools/pacer.hpp"
#include "tools/view/screen.hpp"

#if __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_sdl2.h>
#else
#include <imgui_impl_sdl.h>
#endif

namespace cairn::testbed {
namespace {

constexpr double shortest_frame_ms = 6; // Where nothing waits for the screen.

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
