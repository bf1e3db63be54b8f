#include "tools/pointer.hpp"

#include "tools/hand.hpp"

namespace cairn::testbed {

void Pointer::move_to(const Vec2& pixel) {
    Camera& camera = testbed_.camera;
    if (panning_) camera.center += camera.to_world(pixel_) - camera.to_world(pixel);
    pixel_ = pixel;
    refresh();
}

void Pointer::press(Tool tool) {
    Input& input = testbed_.input;
    const Camera& camera = testbed_.camera;
    constexpr float click_pixels = 5;
    if (tool == Tool::Hand)
        testbed_.selection = select_at(testbed_.world(), input.pointer, click_pixels / camera.scale);
    if (tool == Tool::Gun) {
        testbed_.aim = Shot{.position = input.pointer};
    } else if (tool == Tool::Hand && body_at(testbed_.world(), input.pointer, camera.size.y / camera.scale)) {
        input.grab = input.pointer;
        input.holding = true;
    } else {
        panning_ = true;
    }
}

void Pointer::release(Tool tool) {
    Input& input = testbed_.input;
    if (tool == Tool::Gun) {
        if (testbed_.aim) input.shot = testbed_.aim;
        testbed_.aim.reset();
        return;
    }
    panning_ = false;
    if (tool != Tool::Hand) return;
    input.grab.reset();
    input.holding = false;
}

void Pointer::refresh() {
    const Vec2 point = testbed_.camera.to_world(pixel_);
    testbed_.input.pointer = point;
    if (testbed_.aim) testbed_.aim->velocity = (point - testbed_.aim->position) * shot_speed;
}

} // namespace cairn::testbed
