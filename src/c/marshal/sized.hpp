// Reads and writes the structs that begin with their size, which an older caller knows only the start of.
#pragma once

#include <cstddef>
#include <cstring>
#include <optional>

#include "c/marshal/values.hpp"

namespace cairn::capi {

class Copier;
struct LoadSetup;
struct WorldSetup;

// Each lists a struct's fields once, for both ways.
void copy_fields(const Copier& copy, cairn_material& c, Material& cpp);
void copy_fields(const Copier& copy, cairn_filter& c, Filter& cpp);
void copy_fields(const Copier& copy, cairn_solver_settings& c, SolverSettings& cpp);
void copy_fields(const Copier& copy, cairn_world_def& c, WorldSetup& cpp);
void copy_fields(const Copier& copy, cairn_load_options& c, LoadSetup& cpp);
void copy_fields(const Copier& copy, cairn_profile& c, Profile& cpp);
void copy_fields(const Copier& copy, cairn_body_def& c, BodyDef& cpp);
void copy_fields(const Copier& copy, cairn_shape_def& c, ShapeDef& cpp);
void copy_fields(const Copier& copy, cairn_query_filter& c, QueryFilter& cpp);
void copy_fields(const Copier& copy, cairn_draw_options& c, DrawOptions& cpp);
void copy_fields(const Copier& copy, cairn_game_loop_def& c, GameLoopDef& cpp);
void copy_fields(const Copier& copy, cairn_mover& c, Mover& cpp);
void copy_fields(const Copier& copy, cairn_explosion& c, Explosion& cpp);
void copy_fields(const Copier& copy, cairn_fluid& c, Fluid& cpp);
void copy_fields(const Copier& copy, cairn_motor& c, Motor& cpp);
void copy_fields(const Copier& copy, cairn_spring& c, Spring& cpp);
void copy_fields(const Copier& copy, cairn_revolute_joint& c, RevoluteJoint& cpp);
void copy_fields(const Copier& copy, cairn_prismatic_joint& c, PrismaticJoint& cpp);
void copy_fields(const Copier& copy, cairn_distance_joint& c, DistanceJoint& cpp);
void copy_fields(const Copier& copy, cairn_weld_joint& c, WeldJoint& cpp);
void copy_fields(const Copier& copy, cairn_wheel_joint& c, WheelJoint& cpp);
void copy_fields(const Copier& copy, cairn_target_joint& c, TargetJoint& cpp);
void copy_fields(const Copier& copy, cairn_motor_joint& c, MotorJoint& cpp);
void copy_fields(const Copier& copy, cairn_pulley_joint& c, PulleyJoint& cpp);
void copy_fields(const Copier& copy, cairn_gear_joint& c, GearJoint& cpp);
void copy_fields(const Copier& copy, cairn_joint_def& c, JointDef& cpp);

// Error for a null pointer, and for a size that no release has had.
[[nodiscard]] std::size_t size_at(const Entry& call, const char* argument, const void* sized, std::size_t largest,
                                  std::size_t unit = 4);

// Copies the fields that lie wholly within the caller's size. Pointers are only ever read.
class Copier {
public:
    enum class Way : std::uint8_t { FromC, ToC };

    Copier(const Entry& call, Way way, const void* start, std::size_t size)
        : call_(call), way_(way), end_(static_cast<const std::byte*>(start) + size) {}

    [[nodiscard]] const Entry& call() const { return call_; }
    template <class Field>
    [[nodiscard]] bool reads(const Field& field) const {
        return way_ == Way::FromC && holds(&field + 1);
    }
    template <class Field>
    [[nodiscard]] bool writes(const Field& field) const {
        return way_ == Way::ToC && holds(&field + 1);
    }

    template <class C, class Cpp>
    void operator()(C& c, Cpp& cpp) const {
        if (writes(c)) c = to_c(cpp);
        if (reads(c)) cpp = static_cast<Cpp>(c);
    }
    void operator()(bool& c, bool& cpp) const;
    void operator()(float& c, float& cpp) const;
    void operator()(cairn_vec2& c, Vec2& cpp) const;
    void operator()(cairn_body_id& c, BodyId& cpp) const;

    template <class C, class Cpp>
    void operator()(bool& is_set, C& c, std::optional<Cpp>& cpp) const {
        if (writes(c)) {
            is_set = cpp.has_value();
            c = cpp ? to_c(*cpp) : C{};
        }
        if (reads(c)) cpp = optional_of(from_c(is_set) ? &c : nullptr);
    }

    template <class Enum>
    void choice(const char* name, std::int32_t& c, Enum& cpp) const {
        if (writes(c)) c = to_c(cpp);
        if (reads(c)) cpp = enum_of<Enum>(call_, name, c);
    }

    // Null keeps the default, or unsets an optional.
    template <class C, class Cpp>
    void nested(const char* name, const C* const& c, Cpp& cpp) const;
    template <class C, class Cpp>
    void nested(const char* name, const C* const& c, std::optional<Cpp>& cpp) const;

private:
    [[nodiscard]] bool holds(const void* field_end) const { return static_cast<const std::byte*>(field_end) <= end_; }

    const Entry& call_;
    Way way_;
    const std::byte* end_;
};

template <class Cpp, class C>
[[nodiscard]] Cpp read_sized(const Entry& call, const char* argument, const C* from) {
    const std::size_t size = size_at(call, argument, from, sizeof(C));
    C whole{};
    std::memcpy(&whole, from, size);
    Cpp value{};
    copy_fields(Copier(call, Copier::Way::FromC, &whole, size), whole, value);
    return value;
}

template <class Cpp, class C>
[[nodiscard]] Cpp read_or_default(const Entry& call, const char* argument, const C* from) {
    return from != nullptr ? read_sized<Cpp>(call, argument, from) : Cpp{};
}

template <class Cpp, class C>
[[nodiscard]] std::optional<Cpp> read_optional(const Entry& call, const char* argument, const C* from) {
    if (from == nullptr) return std::nullopt;
    if constexpr (requires { from->size; }) {
        return read_sized<Cpp>(call, argument, from);
    } else {
        return from_c(*from);
    }
}

template <class C, class Cpp>
void write_sized(const Entry& call, const char* argument, C* to, Cpp value) {
    const std::size_t size = size_at(call, argument, to, sizeof(C));
    C whole{};
    std::memcpy(&whole, to, size);
    copy_fields(Copier(call, Copier::Way::ToC, &whole, size), whole, value);
    std::memcpy(to, &whole, size);
}

// Plain structs have no C++ twin, and defaults of zero. They hold pointers, which a size must not cut in two.
template <class C>
[[nodiscard]] C read_plain(const Entry& call, const char* argument, const C* from) {
    C whole{};
    std::memcpy(&whole, from, size_at(call, argument, from, sizeof(C), sizeof(void*)));
    return whole;
}

template <class C>
void write_plain(const Entry& call, const char* argument, C* to, C value) {
    value.size = static_cast<std::uint32_t>(size_at(call, argument, to, sizeof(C), sizeof(void*)));
    std::memcpy(to, &value, value.size);
}

// These zero the struct, and set its size.
void clear_sized(const Entry& call, void* result, std::size_t size, std::size_t largest, std::size_t unit);
[[nodiscard]] cairn_status init_plain(const char* name, void* result, std::size_t size, std::size_t largest,
                                      std::size_t unit = sizeof(void*));

template <class C, class Cpp>
[[nodiscard]] cairn_status init(const char* name, C* result, std::size_t size, const Cpp& value) {
    const cairn_status status = init_plain(name, result, size, sizeof(C), 4);
    if (status == CAIRN_OK) write_sized(Entry(name), "result", result, value);
    return status;
}

template <class C, class Cpp>
void Copier::nested(const char* name, const C* const& c, Cpp& cpp) const {
    if (reads(c) && c != nullptr) cpp = read_sized<Cpp>(call_, name, c);
}

template <class C, class Cpp>
void Copier::nested(const char* name, const C* const& c, std::optional<Cpp>& cpp) const {
    if (reads(c)) cpp = read_optional<Cpp>(call_, name, c);
}

// The items of an array lie as far apart as the first one's size.
template <class Cpp, class C>
[[nodiscard]] std::vector<Cpp> read_sized_array(const Entry& call, const char* argument, const C* items,
                                                std::size_t count) {
    std::vector<Cpp> values;
    if (count == 0) return values;
    const std::size_t stride = size_at(call, argument, items, sizeof(C));
    values.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        C item{};
        std::memcpy(&item, reinterpret_cast<const std::byte*>(items) + i * stride, stride);
        if (item.size != stride) call.fail(argument, "must all have the same size");
        values.push_back(read_sized<Cpp>(call, argument, &item));
    }
    return values;
}

} // namespace cairn::capi
