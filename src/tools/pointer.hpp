#pragma once

#include "tools/testbed.hpp"

namespace cairn::testbed {

// What a mouse or a finger does to the testbed. It knows no window.
class Pointer {
public:
    enum class Tool : std::uint8_t {
        Hand, // Drags a body, or where there is none, the view.
        Gun,  // Aims a ball, which is shot on release.
        Pan,
    };

    explicit Pointer(Testbed& testbed) : testbed_(testbed) {}

    void move_to(const Vec2& pixel);
    void press(Tool tool);
    void release(Tool tool);
    // Once a frame, since the view may have moved under it.
    void refresh();

    [[nodiscard]] const Vec2& pixel() const { return pixel_; }

private:
    Testbed& testbed_;
    Vec2 pixel_{0, 0};
    bool panning_ = false;
};

} // namespace cairn::testbed
