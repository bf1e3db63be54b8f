#pragma once

#include <memory>

#include <SDL.h>
#include <imgui.h>

#include "tools/testbed.hpp"

namespace cairn::testbed {

template <class Resource>
using Owned = std::unique_ptr<Resource, void (*)(Resource*)>;

[[noreturn]] void fail_in_sdl(const std::string& problem);

// Throws std::runtime_error where SDL has given nothing.
template <class Resource>
[[nodiscard]] Owned<Resource> own(Resource* resource, void (*destroy)(Resource*), const std::string& problem) {
    if (!resource) fail_in_sdl(problem);
    return {resource, destroy};
}

// Draws frames with a renderer, a window's or a picture's. It holds Dear ImGui's context.
class Screen {
public:
    explicit Screen(SDL_Renderer& renderer);

    // The mesh, its labels and the panel. ImGui's DisplaySize and DisplayFramebufferScale say how large.
    void draw(const Mesh& mesh, Testbed& testbed);

private:
    void render(const Mesh& mesh);
    void render(const ImDrawList& list);

    SDL_Renderer& renderer_;
    Owned<ImGuiContext> context_;
    Owned<SDL_Texture> font_;
};

} // namespace cairn::testbed
