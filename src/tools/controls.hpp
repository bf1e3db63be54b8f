#pragma once

#include <SDL.h>

#include "tools/pointer.hpp"

namespace cairn::testbed {

// Turns the mouse and the keys into commands and input, where the panel does not want them.
class Controls {
public:
    explicit Controls(Testbed& testbed) : testbed_(testbed), pointer_(testbed) {}

    void handle(const SDL_Event& event);
    // Once a frame, after the events: reads what is held down.
    void poll();

    [[nodiscard]] bool is_rewinding() const { return rewinding_; }

private:
    void type(SDL_Keycode key);
    [[nodiscard]] bool is_over_panel() const;

    Testbed& testbed_;
    Pointer pointer_;
    bool rewinding_ = false;
};

} // namespace cairn::testbed
