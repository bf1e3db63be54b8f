#include "tools/controls.hpp"

#include <cmath>
#include <iostream>

#include <imgui.h>

namespace cairn::testbed {
namespace {

Pointer::Tool tool_of(Uint8 button) {
    if (button == SDL_BUTTON_LEFT) return Pointer::Tool::Hand;
    return button == SDL_BUTTON_RIGHT ? Pointer::Tool::Gun : Pointer::Tool::Pan;
}

} // namespace

void Controls::handle(const SDL_Event& event) {
    switch (event.type) {
    case SDL_MOUSEMOTION:
        return pointer_.move_to({event.motion.x, event.motion.y});
    case SDL_MOUSEBUTTONDOWN:
        pointer_.move_to({event.button.x, event.button.y});
        if (!is_over_panel()) pointer_.press(tool_of(event.button.button));
        return;
    case SDL_MOUSEBUTTONUP:
        return pointer_.release(tool_of(event.button.button));
    case SDL_MOUSEWHEEL:
        if (!is_over_panel()) testbed_.camera.zoom(std::pow(1.2F, event.wheel.preciseY), pointer_.pixel());
        return;
    case SDL_KEYDOWN: {
        const SDL_Keycode key = event.key.keysym.sym;
        const bool may_repeat = key == SDLK_PERIOD || key == SDLK_COMMA;
        if (!ImGui::GetIO().WantTextInput && (event.key.repeat == 0 || may_repeat)) type(key);
        return;
    }
    case SDL_DROPFILE: {
        const std::string file = event.drop.file;
        SDL_free(event.drop.file);
        return testbed_.open_file(file);
    }
    default:
        return;
    }
}

void Controls::poll() {
    const Uint8* keys = SDL_GetKeyboardState(nullptr);
    const auto held = [&](SDL_Scancode key) { return keys[key] != 0 && !ImGui::GetIO().WantTextInput; };
    Input& input = testbed_.input;
    input.run = static_cast<float>(held(SDL_SCANCODE_RIGHT) || held(SDL_SCANCODE_D)) -
                static_cast<float>(held(SDL_SCANCODE_LEFT) || held(SDL_SCANCODE_A));
    input.up = held(SDL_SCANCODE_UP) || held(SDL_SCANCODE_W);
    input.down = held(SDL_SCANCODE_DOWN) || held(SDL_SCANCODE_S);
    rewinding_ = held(SDL_SCANCODE_BACKSPACE);
    pointer_.refresh();
}

// The panel's own answer is a frame old.
bool Controls::is_over_panel() const {
    return pointer_.pixel().x < testbed_.camera.corner.x;
}

void Controls::type(SDL_Keycode key) {
    const Simulation& simulation = testbed_.simulation();
    switch (key) {
    case SDLK_SPACE:
        testbed_.paused = !testbed_.paused;
        return;
    case SDLK_PERIOD:
        return testbed_.single_step();
    case SDLK_COMMA:
        return testbed_.seek(simulation.step() - 1);
    case SDLK_HOME:
        return testbed_.seek(simulation.first_step());
    case SDLK_END:
        return testbed_.seek(simulation.last_step());
    case SDLK_r:
        return testbed_.restart();
    case SDLK_LEFTBRACKET:
        return testbed_.change_scene(-1);
    case SDLK_RIGHTBRACKET:
        return testbed_.change_scene(1);
    case SDLK_f:
        return testbed_.fit_view();
    case SDLK_F5:
        return testbed_.save_file(testbed_.path);
    case SDLK_F9:
        return testbed_.open_file(testbed_.path);
    case SDLK_e:
        testbed_.input.blast = true;
        return;
    case SDLK_i:
        std::cout << testbed_.status() << '\n' << std::flush;
        return;
    case SDLK_TAB:
        testbed_.shows_panel = !testbed_.shows_panel;
        return;
    default:
        return;
    }
}

} // namespace cairn::testbed
