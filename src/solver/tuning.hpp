#pragma once
#include <cstdlib>
namespace cairn::detail {
inline float knob(const char* name, float fallback) {
    const char* v = std::getenv(name);
    return v ? std::strtof(v, nullptr) : fallback;
}
struct Tuning {
    float skin = knob("SKIN", 0), pull = knob("PULL", 0.05F), mean_rate = knob("MEAN", 0.05F),
          unsolved = knob("UNS", 2e-4F), push_unsolved = knob("PUNS", 2e-5F), room = knob("ROOM", 1),
          momentum = knob("MOM", 0.85F), pushes = knob("PUSHES", 4), push_momentum = knob("PMOM", 0.7F),
          order = knob("ORDER", 0), warm_push = knob("WP", 0.9F), boost = knob("BOOST", 1), pad = knob("PAD", 0.05F), ahead = knob("AHEAD", 0), e = knob("KE", 0), f = knob("KF", 0), a = knob("KA", 0), b = knob("KB", 0.01F), c = knob("KC", 0), d = knob("KD", 0);
};
inline const Tuning tuning;
} // namespace cairn::detail
