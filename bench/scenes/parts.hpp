// What the scenes are made of.
#pragma once

#include <cmath>
#include <random>

#include "scenes/scenes.hpp"

namespace cairn::scenes {

// The standard fixes mt19937's numbers, but not those of its distributions.
inline float uniform(std::mt19937& random, float low, float high) {
    return low + (high - low) * static_cast<float>(random() >> 8U) * 0x1p-24F;
}

inline float real(int count) {
    return static_cast<float>(count);
}

inline ShapeSpec box(float half_width, float half_height, float x = 0, float y = 0) {
    return {.points = {{x - half_width, y - half_height},
                       {x + half_width, y - half_height},
                       {x + half_width, y + half_height},
                       {x - half_width, y + half_height}}};
}

// Regular, with its corners 0.3 from the centre. Written out, since sines differ between platforms.
inline ShapeSpec pentagon() {
    return {.points = {{0.3F, 0}, {0.0927F, 0.2853F}, {-0.2427F, 0.1763F}, {-0.2427F, -0.1763F}, {0.0927F, -0.2853F}}};
}

inline BodySpec ground(float half_width, float top = 0) {
    return {.type = BodyType::Static, .position = {0, top - 1}, .shapes = {box(half_width, 1)}};
}

// An open box, whose floor is at y = 0.
inline BodySpec bin(float half_width, float height) {
    return {.type = BodyType::Static,
            .shapes = {box(half_width + 2, 1, 0, -1), box(1, height / 2, -half_width - 1, height / 2),
                       box(1, height / 2, half_width + 1, height / 2)}};
}

inline Vec2 direction(float angle) {
    return {std::cos(angle), std::sin(angle)};
}

} // namespace cairn::scenes
