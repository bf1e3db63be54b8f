#include "tools/controls.hpp"

#include <cmath>
#include <iostream>

#include <imgui.h>

#include "tools/hand.hpp"

namespace cairn::testbed {

void Controls::handle(const SDL_Event& event) {
    switch (event.type) {
    case SDL_MOUSEMOTION:
        return move_to(event.motion.x, event.motion.y);
    case SDL_MOUSEBUTTONDOWN:
        move_to(event.button.x, event.button.y);
        if (!is_over_panel()) press(event.button.button);
        return;
    case SDL_MOUSEBUTTONUP:
        return release(event.button.button);
    case SDL_MOUSEWHEEL:
        if (!is_over_panel()) testbed_.camera.zoom(std::pow(1.2F, event.wheel.preciseY), pixel_);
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
    input.pointer = testbed_.camera.to_world(pixel_);
    input.run = static_cast<float>(held(SDL_SCANCODE_RIGHT) || held(SDL_SCANCODE_D)) -
                static_cast<float>(held(SDL_SCANCODE_LEFT) || held(SDL_SCANCODE_A));
    input.up = held(SDL_SCANCODE_UP) || held(SDL_SCANCODE_W);
    input.down = held(SDL_SCANCODE_DOWN) || held(SDL_SCANCODE_S);
    rewinding_ = held(SDL_SCANCODE_BACKSPACE);
    if (testbed_.aim) testbed_.aim->velocity = (input.pointer - testbed_.aim->position) * shot_speed;
}

// The panel's own answer is a frame old.
bool Controls::is_over_panel() const {
    return pixel_.x < testbed_.camera.corner.x;
}

void Controls::move_to(int x, int y) {
    Camera& camera = testbed_.camera;
    const Vec2 pixel{x, y};
    if (panning_) camera.center += camera.to_world(pixel_) - camera.to_world(pixel);
    pixel_ = pixel;
    poll();
}

void Controls::press(Uint8 button) {
    Input& input = testbed_.input;
    const Camera& camera = testbed_.camera;
    constexpr float click_pixels = 5;
    if (button == SDL_BUTTON_LEFT)
        testbed_.selection = select_at(testbed_.world(), input.pointer, click_pixels / camera.scale);
    if (button == SDL_BUTTON_RIGHT) {
        testbed_.aim = Shot{.position = input.pointer};
    } else if (button == SDL_BUTTON_LEFT && body_at(testbed_.world(), input.pointer, camera.size.y / camera.scale)) {
        input.grab = input.pointer;
        input.holding = true;
    } else {
        panning_ = true;
    }
}

void Controls::release(Uint8 button) {
    Input& input = testbed_.input;
    if (button == SDL_BUTTON_RIGHT) {
        if (testbed_.aim) input.shot = testbed_.aim;
        testbed_.aim.reset();
        return;
    }
    panning_ = false;
    if (button != SDL_BUTTON_LEFT) return;
    input.grab.reset();
    input.holding = false;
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
