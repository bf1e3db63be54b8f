#pragma once

#include <optional>

#include <cairn/settings.hpp>

namespace cairn::testbed {

// The settings that change results.
struct Rules {
    Vec2 gravity{0, 0};
    bool sleep = true;
    SolverSettings solver{};
};

struct Shot {
    Vec2 position{0, 0};
    Vec2 velocity{0, 0};
};

// All that the user does in one step. With a record of these, a stretch of play can be repeated exactly.
struct Input {
    Rules rules{};
    Vec2 pointer{0, 0};
    float view_height = 1;                   // Sizes shots and blasts.
    std::optional<Vec2> grab = std::nullopt; // Takes hold of what is at this point,
    bool holding = false;                    // until this is false.
    std::optional<Shot> shot = std::nullopt;
    bool blast = false;
    float run = 0; // From -1 to 1.
    bool up = false;
    bool down = false;
};

} // namespace cairn::testbed
