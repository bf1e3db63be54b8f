// Two worlds that get the same calls, one through C and one through C++. The C++ API is the C one's oracle.
#pragma once

#include <cstring>
#include <vector>

#include <gmock/gmock.h>

#include <cairn/cairn.h>
#include <cairn/cairn.hpp>

// NOLINTBEGIN(readability-identifier-naming): the name is C's.
inline bool operator==(const cairn_vec2& c, const cairn::Vec2& cpp) {
    return c.x == cpp.x && c.y == cpp.y;
}
// NOLINTEND(readability-identifier-naming)

namespace cairn::test {

inline void ok(cairn_status status) {
    EXPECT_EQ(status, CAIRN_OK) << cairn_last_error();
}

// The result of a call that takes `arguments` and then a pointer to it.
template <class Result, class Call, class... Arguments>
Result result_of(Call call, Arguments... arguments) {
    Result result{};
    ok(call(arguments..., &result));
    return result;
}

// The list of a call, which is first asked how much room it needs.
template <class Item, class Call, class... Arguments>
std::vector<Item> list_of(Call call, Arguments... arguments) {
    std::vector<Item> items;
    std::size_t count = 0;
    const auto fill = [&] {
        if constexpr (requires { call(arguments..., items.data(), sizeof(Item), items.size(), &count); }) {
            return call(arguments..., items.data(), sizeof(Item), items.size(), &count);
        } else {
            return call(arguments..., items.data(), items.size(), &count);
        }
    };
    const cairn_status first = fill();
    EXPECT_EQ(first, count == 0 ? CAIRN_OK : CAIRN_ERROR_CAPACITY) << cairn_last_error();
    items.resize(count);
    ok(fill());
    items.resize(count);
    return items;
}

template <class Ids>
std::vector<std::uint64_t> bits_of(const Ids& ids) {
    std::vector<std::uint64_t> bits;
    std::ranges::transform(ids, std::back_inserter(bits), [](auto id) { return id.to_bits(); });
    return bits;
}

class Twins : public ::testing::Test {
protected:
    ~Twins() override {
        expect_twins("at the end");
        ok(cairn_world_destroy(c));
    }

    void start(const cairn_world_def& c_def, const WorldDef& def) {
        ok(cairn_world_destroy(c));
        ok(cairn_world_create(&c_def, &c));
        cpp = World(def);
    }

    // A save holds every field.
    void expect_twins(const char* when) {
        const std::vector<std::uint8_t> saved = list_of<std::uint8_t>(cairn_world_save, c);
        EXPECT_TRUE(std::ranges::equal(std::as_bytes(std::span(saved)), cpp.save())) << "The worlds differ " << when;
    }

    void step(int count = 1) {
        for (int i = 0; i < count; ++i) {
            ok(cairn_world_step(c, 1.0F / 60));
            cpp.step(1.0F / 60);
        }
    }

    BodyId add_body(Vec2 position, BodyType type = BodyType::Dynamic) {
        cairn_body_def def = cairn_body_def_default();
        def.type = static_cast<cairn_body_type>(type);
        def.position = {position.x, position.y};
        def.user_data = ++user_data_;
        ok(cairn_world_create_body(c, &def, nullptr));
        return cpp.create_body({.type = type, .position = position, .user_data = user_data_});
    }

    ShapeId add_box(BodyId body, Vec2 half = {0.5F, 0.5F}) {
        const cairn_geometry box = cairn_geometry_box(half.x, half.y);
        cairn_shape_def def = cairn_shape_def_default();
        def.user_data = ++user_data_;
        ok(cairn_world_create_shape(c, body.to_bits(), &box, &def, nullptr));
        return cpp.create_shape(body, Polygon::box(half), {.user_data = user_data_});
    }

    BodyId add_crate(Vec2 position) { return cpp[add_box(add_body(position))].body(); }
    ShapeId add_floor() { return add_box(add_body({0, -1}, BodyType::Static), {20, 1}); }

    cairn_world* c = result_of<cairn_world*>(cairn_world_create, nullptr);
    World cpp;

private:
    std::uint64_t user_data_ = 0;
};

inline std::uint64_t plain(auto id)
    requires requires { id.to_bits(); }
{
    return id.to_bits();
}

template <class Value>
auto plain(Value value)
    requires(!requires { value.to_bits(); })
{
    if constexpr (std::is_enum_v<Value>) {
        return static_cast<std::int32_t>(value);
    } else {
        return value;
    }
}

// As result_of, for a getter of a body, a shape or a joint.
template <class Result>
Result get(cairn_status (*getter)(const cairn_world*, std::uint64_t, Result*), const cairn_world* world, auto id) {
    return result_of<Result>(getter, world, id.to_bits());
}

} // namespace cairn::test

// The C getter gives what the C++ one does.
#define EXPECT_GETS(kind, id, name) EXPECT_TRUE(get(cairn_##kind##_get_##name, c, id) == plain(cpp[id].name())) << #name

// The C setter does what the C++ one does, and the getter gives the value back. It must not be the present one.
#define EXPECT_SETS(kind, id, name, ...)                                                                               \
    EXPECT_FALSE(get(cairn_##kind##_get_##name, c, id) == plain(decltype(cpp[id].name()){__VA_ARGS__})) << #name;      \
    ok(cairn_##kind##_set_##name(c, (id).to_bits(), decltype(get(cairn_##kind##_get_##name, c, id)){__VA_ARGS__}));    \
    cpp[id].set_##name(decltype(cpp[id].name()){__VA_ARGS__});                                                         \
    EXPECT_GETS(kind, id, name);                                                                                       \
    expect_twins("after set_" #name)

#define EXPECT_FIELD(c, cpp, name) EXPECT_TRUE((c).name == plain((cpp).name)) << #name
