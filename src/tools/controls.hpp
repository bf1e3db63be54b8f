#pragma once

#include <SDL.h>

#include "tools/testbed.hpp"

namespace cairn::testbed {

// Turns the mouse and the keys into commands and input, where the panel does not want them.
class Controls {
public:
    explicit Controls(Testbed& testbed) : testbed_(testbed) {}

    void handle(const SDL_Event& event);
    // Once a frame, after the events: reads what is held down.
    void poll();

    [[nodiscard]] bool is_rewinding() const { return rewinding_; }

private:
    void move_to(int x, int y);
    void press(Uint8 button);
    void release(Uint8 button);
    void type(SDL_Keycode key);
    [[nodiscard]] bool is_over_panel() const;

    Testbed& testbed_;
    Vec2 pixel_{0, 0};
    bool panning_ = false;
    bool rewinding_ = false;
};

} // namespace cairn::testbed
