#include "tools/view/picture.hpp"

#include <array>
#include <stdexcept>
#include <vector>

#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

#include "tools/files.hpp"
#include "tools/view/screen.hpp"

namespace cairn::testbed {
namespace {

// SDL's software renderer does not smooth edges, so the picture is drawn so many times as wide, and averaged.
constexpr int samples = 3;

std::array<std::uint8_t, 3> mean_color(const SDL_Surface& surface, int x, int y) {
    std::array<std::uint32_t, 3> sums{};
    for (int row = samples * y; row < samples * (y + 1); ++row) {
        const auto* pixel = static_cast<const std::uint32_t*>(surface.pixels) + row * (surface.pitch / 4) + samples * x;
        for (const std::uint32_t color : std::span(pixel, samples)) {
            for (std::uint32_t i = 0; i < 3; ++i) sums[i] += color >> (16 - 8 * i) & 0xFFU;
        }
    }
    const auto mean = [&](std::size_t i) { return static_cast<std::uint8_t>(sums[i] / (samples * samples)); };
    return {mean(0), mean(1), mean(2)};
}

std::vector<std::byte> png_of(const SDL_Surface& surface) {
    const int width = surface.w / samples;
    const int height = surface.h / samples;
    std::vector<std::array<std::uint8_t, 3>> pixels;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) pixels.push_back(mean_color(surface, x, y));
    }
    const auto append = [](void* to, void* data, int size) {
        auto& bytes = *static_cast<std::vector<std::byte>*>(to);
        bytes.insert(bytes.end(), static_cast<std::byte*>(data), static_cast<std::byte*>(data) + size);
    };
    std::vector<std::byte> bytes;
    stbi_write_force_png_filter = 0; // Flat colours pack best as they are.
    stbi_write_png_compression_level = 32;
    if (stbi_write_png_to_func(append, &bytes, width, height, 3, pixels.data(), 3 * width) == 0)
        throw std::runtime_error("cannot encode the picture");
    return bytes;
}

} // namespace

void write_picture(Testbed& testbed, const std::string& path, int width, int height) {
    const auto surface =
        own(SDL_CreateRGBSurfaceWithFormat(0, samples * width, samples * height, 32, SDL_PIXELFORMAT_RGB888),
            SDL_FreeSurface, "cannot make the picture");
    const auto renderer =
        own(SDL_CreateSoftwareRenderer(surface.get()), SDL_DestroyRenderer, "cannot draw the picture");
    Screen screen(*renderer);
    ImGui::GetIO().DisplaySize = {static_cast<float>(width), static_cast<float>(height)};
    ImGui::GetIO().DisplayFramebufferScale = {samples, samples};

    Painter painter;
    testbed.paint(painter);
    if (testbed.shows_panel) screen.draw({}, testbed); // The panel takes a frame to measure itself.
    screen.draw(painter.mesh(), testbed);
    SDL_RenderFlush(renderer.get());
    write_file(path, png_of(*surface));
}

} // namespace cairn::testbed
