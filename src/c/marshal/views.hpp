// The getters and setters of bodies, shapes and joints. Those of one type share their code.
#pragma once

#include <type_traits>

#include "c/marshal/sized.hpp"

namespace cairn::capi {

// `world[id]`.
[[nodiscard]] ConstBody read_body(Entry& call, const cairn_world* world, cairn_body_id body);
[[nodiscard]] ConstShape read_shape(Entry& call, const cairn_world* world, cairn_shape_id shape);
[[nodiscard]] ConstJoint read_joint(Entry& call, const cairn_world* world, cairn_joint_id joint);
[[nodiscard]] Body edit_body(Entry& call, cairn_world* world, cairn_body_id body);
[[nodiscard]] Shape edit_shape(Entry& call, cairn_world* world, cairn_shape_id shape);
[[nodiscard]] Joint edit_joint(Entry& call, cairn_world* world, cairn_joint_id joint);

template <class View>
using IdOf = decltype(std::declval<View>().id());

// Not for a getter of a Vec2, which must be inlined: see CAIRN_ALWAYS_INLINE.
template <class View, class Cpp, class C>
[[nodiscard]] cairn_status get_field(const char* name, const cairn_world* world, std::uint64_t id,
                                     Cpp (View::*getter)() const, C* result) {
    static_assert(!std::is_same_v<Cpp, Vec2>);
    return guard(name, [&](Entry& call) {
        const View view = call.read(world)[IdOf<View>::from_bits(id)];
        call.need("result", result) = to_c((view.*getter)());
    });
}

template <class View, class Value>
[[nodiscard]] cairn_status set_field(const char* name, cairn_world* world, std::uint64_t id,
                                     void (View::*setter)(Value) const, Value value) {
    return guard(name, [&](Entry& call) { (call.edit(world)[IdOf<View>::from_bits(id)].*setter)(value); });
}

template <class C, class Cpp>
void write_optional(const Entry& call, const std::optional<Cpp>& value, C* result, bool* is_set) {
    call.need("is_set", is_set);
    if constexpr (requires { result->size; }) {
        static_cast<void>(size_at(call, "result", result, sizeof(C)));
        if (value) write_sized(call, "result", result, *value);
    } else {
        call.need("result", result);
        if (value) *result = to_c(*value);
    }
    *is_set = value.has_value();
}

template <class Tag>
void write_id(Id<Tag> id, std::uint64_t* result) {
    if (result != nullptr) *result = to_c(id);
}

} // namespace cairn::capi
