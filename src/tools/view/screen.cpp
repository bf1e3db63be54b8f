#include "tools/view/screen.hpp"

#include <cmath>
#include <stdexcept>

#include "tools/panel.hpp"
#include "tools/view/imgui_color.hpp"

namespace cairn::testbed {
namespace {

void set_style(ImGuiStyle& style) {
    style.WindowBorderSize = 0;
    style.FrameRounding = style.GrabRounding = 3;
    style.ScrollbarSize = 10;
    style.AntiAliasedLinesUseTex = false; // That needs a filtered texture, which would blur the font.
    const auto set = [&](Color color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImColor(to_imgui(color));
    };
    set(colors::white, {ImGuiCol_Text});
    set(0x8A94A6, {ImGuiCol_TextDisabled});
    set(0x12151B, {ImGuiCol_WindowBg, ImGuiCol_PopupBg});
    set(0x252B36, {ImGuiCol_FrameBg, ImGuiCol_Header});
    set(0x364052, {ImGuiCol_Button, ImGuiCol_FrameBgHovered, ImGuiCol_HeaderHovered});
    set(0x4A5770, {ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive, ImGuiCol_FrameBgActive, ImGuiCol_HeaderActive});
    set(colors::amber, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
}

Owned<SDL_Texture> make_font(SDL_Renderer& renderer) {
    unsigned char* pixels = nullptr;
    int width = 0;
    int height = 0;
    ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&pixels, &width, &height);
    auto texture = own(SDL_CreateTexture(&renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height),
                       SDL_DestroyTexture, "cannot make the font's texture");
    SDL_UpdateTexture(texture.get(), nullptr, pixels, 4 * width);
    SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_BLEND);
    return texture;
}

void show_labels(const Mesh& mesh, const Camera& camera) {
    for (const Label& label : mesh.labels) {
        const Vec2 middle = camera.to_screen(label.point);
        const ImVec2 size = ImGui::CalcTextSize(label.text.c_str());
        const ImVec2 corner{std::round(middle.x - size.x / 2), std::round(middle.y - size.y / 2)};
        ImGui::GetBackgroundDrawList()->AddText(corner, to_imgui(colors::white), label.text.c_str());
    }
}

} // namespace

void fail_in_sdl(const std::string& problem) {
    throw std::runtime_error(problem + " (SDL: " + SDL_GetError() + ")");
}

Screen::Screen(SDL_Renderer& renderer)
    : renderer_(renderer), context_(ImGui::CreateContext(), ImGui::DestroyContext), font_(make_font(renderer)) {
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    set_style(ImGui::GetStyle());
}

void Screen::draw(const Mesh& mesh, Testbed& testbed) {
    ImGui::NewFrame();
    show_labels(mesh, testbed.camera);
    if (testbed.shows_panel) show_panel(testbed);
    ImGui::Render();

    const ImVec2 scale = ImGui::GetIO().DisplayFramebufferScale;
    SDL_RenderSetScale(&renderer_, scale.x, scale.y);
    render(mesh);
    const ImDrawData& data = *ImGui::GetDrawData();
    for (int i = 0; i < data.CmdListsCount; ++i) render(*data.CmdLists[i]);
    SDL_RenderSetClipRect(&renderer_, nullptr);
    SDL_RenderSetScale(&renderer_, 1, 1); // SDL would scale the mouse's events too.
}

void Screen::render(const Mesh& mesh) {
    const auto channel = [](std::uint32_t shift) { return static_cast<Uint8>(colors::background >> shift); };
    SDL_SetRenderDrawColor(&renderer_, channel(16), channel(8), channel(0), 255);
    SDL_RenderClear(&renderer_);
    if (mesh.indices.empty()) return;
    constexpr int stride = sizeof(Mesh::Vertex);
    SDL_SetRenderDrawBlendMode(&renderer_, SDL_BLENDMODE_BLEND);
    if (SDL_RenderGeometryRaw(&renderer_, nullptr, &mesh.vertices[0].pixel.x, stride,
                              reinterpret_cast<const SDL_Color*>(mesh.vertices[0].rgba.data()), stride, nullptr, 0,
                              static_cast<int>(mesh.vertices.size()), mesh.indices.data(),
                              static_cast<int>(mesh.indices.size()), sizeof(std::uint32_t)) != 0)
        fail_in_sdl("cannot draw the world");
}

void Screen::render(const ImDrawList& list) {
    constexpr int stride = sizeof(ImDrawVert);
    for (const ImDrawCmd& command : list.CmdBuffer) {
        const ImVec4& box = command.ClipRect;
        const SDL_Rect clip{static_cast<int>(box.x), static_cast<int>(box.y), static_cast<int>(box.z - box.x),
                            static_cast<int>(box.w - box.y)};
        if (command.ElemCount == 0 || clip.w <= 0 || clip.h <= 0) continue;
        SDL_RenderSetClipRect(&renderer_, &clip);
        const ImDrawVert& first = list.VtxBuffer.Data[command.VtxOffset];
        SDL_RenderGeometryRaw(
            &renderer_, font_.get(), &first.pos.x, stride, reinterpret_cast<const SDL_Color*>(&first.col), stride,
            &first.uv.x, stride, list.VtxBuffer.Size - static_cast<int>(command.VtxOffset),
            list.IdxBuffer.Data + command.IdxOffset, static_cast<int>(command.ElemCount), sizeof(ImDrawIdx));
    }
}

} // namespace cairn::testbed
