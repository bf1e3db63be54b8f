// The calls that need no world.
#include "c/marshal/values.hpp"

using namespace cairn;
using namespace cairn::capi;

cairn_status cairn_get_version(cairn_version* result) {
    return guard(__func__, [&](Entry& call) { call.need("result", result) = to_c(version()); });
}

cairn_status cairn_simd_to_string(cairn_simd simd, const char** result) {
    return guard(__func__, [&](Entry& call) {
        const auto target = enum_of<Simd>(call, "simd", simd);
        if (target != Simd::Best && to_string(target) == to_string(Simd::Best))
            call.fail("simd", "one of its constants", simd);
        call.need("result", result) = to_string(target).data(); // The names are literals, so each ends in a zero.
    });
}

cairn_vec2 cairn_reflect(cairn_vec2 velocity, cairn_vec2 normal) {
    return to_c(reflect(from_c(velocity), from_c(normal)));
}

float cairn_trig_sin(float angle) {
    return trig::sin(angle);
}

float cairn_trig_cos(float angle) {
    return trig::cos(angle);
}

float cairn_trig_atan2(float y, float x) {
    return trig::atan2(y, x);
}
