#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <cairn/draw.hpp>

namespace cairn::testbed {

// A switch of the debug drawing, by its name on the command line and in the panel.
struct Layer {
    const char* name;
    bool DrawOptions::*shown;
};

[[nodiscard]] std::span<const Layer> layers();

struct Options {
    bool help = false;
    bool list = false;
    std::string scene = "cairn";
    std::string open{};
    std::string png{};
    std::string save{};
    int steps = 0;
    int width = 1280;
    int height = 720;
    int threads = 1;
    std::optional<Bounds> view = std::nullopt;
    DrawOptions draw{};
    bool classic = false;
    bool paused = false;
    bool panel = false;

    [[nodiscard]] bool wants_window() const { return png.empty() && save.empty(); }
};

// Throws std::runtime_error, saying what is wrong.
[[nodiscard]] Options parse_options(std::span<char* const> arguments);

[[nodiscard]] std::string_view usage();

} // namespace cairn::testbed
