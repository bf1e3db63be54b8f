#include "c/marshal/sized.hpp"

namespace cairn::capi {

std::size_t size_at(const Entry& call, const char* argument, const void* sized, std::size_t largest, std::size_t unit) {
    if (sized == nullptr) call.fail_null(argument);
    std::uint32_t size = 0;
    std::memcpy(&size, sized, sizeof size);
    call.check_size(argument, size, largest, unit);
    return size;
}

void clear_sized(const Entry& call, void* result, std::size_t size, std::size_t largest, std::size_t unit) {
    if (result == nullptr) call.fail_null("result");
    call.check_size("result", size, largest, unit);
    const auto field = static_cast<std::uint32_t>(size);
    std::memset(result, 0, size);
    std::memcpy(result, &field, sizeof field);
}

cairn_status init_plain(const char* name, void* result, std::size_t size, std::size_t largest, std::size_t unit) {
    return guard(name, [&](const Entry& call) { clear_sized(call, result, size, largest, unit); });
}

void Copier::operator()(bool& c, bool& cpp) const {
    if (writes(c)) c = cpp;
    if (reads(c)) cpp = from_c(c);
}

void Copier::operator()(float& c, float& cpp) const {
    if (writes(c)) c = cpp;
    if (reads(c)) cpp = c;
}

void Copier::operator()(cairn_vec2& c, Vec2& cpp) const {
    if (writes(c)) c = to_c(cpp);
    if (reads(c)) cpp = from_c(c);
}

void Copier::operator()(cairn_body_id& c, BodyId& cpp) const {
    if (writes(c)) c = to_c(cpp);
    if (reads(c)) cpp = BodyId::from_bits(c);
}

} // namespace cairn::capi
