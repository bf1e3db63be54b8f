#include <set>

#include "c/twins.hpp"

namespace cairn::test {
namespace {

template <class C>
void expect_same_pair(const C& c, const ContactEvent& cpp) {
    EXPECT_FIELD(c, cpp, body_a);
    EXPECT_FIELD(c, cpp, body_b);
    EXPECT_FIELD(c, cpp, shape_a);
    EXPECT_FIELD(c, cpp, shape_b);
    EXPECT_FIELD(c, cpp, body_data_a);
    EXPECT_FIELD(c, cpp, body_data_b);
    EXPECT_FIELD(c, cpp, shape_data_a);
    EXPECT_FIELD(c, cpp, shape_data_b);
}

void expect_same_event(const cairn_contact_event& c, const ContactEvent& cpp) {
    expect_same_pair(c, cpp);
}

void expect_same_event(const cairn_hit_event& c, const HitEvent& cpp) {
    expect_same_pair(c, cpp);
    EXPECT_FIELD(c, cpp, point);
    EXPECT_FIELD(c, cpp, normal);
    EXPECT_FIELD(c, cpp, speed);
    EXPECT_FIELD(c, cpp, impulse);
}

void expect_same_event(const cairn_sensor_event& c, const SensorEvent& cpp) {
    EXPECT_THAT(c, ::testing::FieldsAre(cpp.sensor_body.to_bits(), cpp.visitor_body.to_bits(),
                                        cpp.sensor_shape.to_bits(), cpp.visitor_shape.to_bits(), cpp.sensor_body_data,
                                        cpp.visitor_body_data, cpp.sensor_shape_data, cpp.visitor_shape_data));
}

void expect_same_event(const cairn_body_event& c, const BodyEvent& cpp) {
    EXPECT_FIELD(c, cpp, body);
    EXPECT_FIELD(c, cpp, user_data);
}

void expect_same_event(const cairn_joint_event& c, const JointEvent& cpp) {
    EXPECT_FIELD(c, cpp, joint);
    EXPECT_FIELD(c, cpp, body_a);
    EXPECT_FIELD(c, cpp, body_b);
    EXPECT_FIELD(c, cpp, user_data);
}

class CEvents : public Twins {
protected:
    // Of the world's list and of the loop's.
    template <class C, class Event, class OfLoop>
    void compare(cairn_status (*of_world)(const cairn_world*, C*, std::size_t, std::size_t, std::size_t*),
                 OfLoop of_loop, std::span<const Event> events, const char* name) {
        for (const std::vector<C>& list : {list_of<C>(of_world, c), list_of<C>(of_loop, loop, 0)}) {
            ASSERT_EQ(list.size(), events.size()) << name;
            for (std::size_t i = 0; i < list.size(); ++i) expect_same_event(list[i], events[i]);
        }
        if (!events.empty()) seen.insert(name);
    }

    ~CEvents() override { ok(cairn_game_loop_destroy(loop)); }

    cairn_game_loop* loop = result_of<cairn_game_loop*>(cairn_game_loop_create, c, nullptr);
    std::set<std::string> seen;
};

#define COMPARE(name) compare(cairn_world_events_##name, cairn_game_loop_events_##name, cpp.events().name, #name)

TEST_F(CEvents, AreThoseOfCpp) {
    const BodyId ground = cpp[add_floor()].body();
    const BodyId crate = add_crate({0, 3});
    const ShapeId gate = add_box(add_body({0, 2}, BodyType::Static), {1, 0.1F});
    EXPECT_SETS(shape, gate, sensor, true);
    const cairn_weld_joint weld = cairn_weld_joint_default();
    for (const float strength : {1.0F, 1e6F}) {
        const BodyId load = add_crate({5, 5});
        const cairn_joint_def def{sizeof def, false, strength, 1e6F, 1, 1e6F, nullptr, 7};
        ok(cairn_world_create_weld_joint(c, ground.to_bits(), load.to_bits(), &weld, &def, nullptr));
        cpp.create_joint(ground, load, WeldJoint{}, {std::nullopt, false, strength, 1e6F, 7, 1, 1e6F});
    }
    const BodyId stray = add_crate({-50, 0});
    EXPECT_SETS(body, stray, gravity_scale, 3e38F);

    for (int frame = 0; frame < 200; ++frame) {
        if (frame == 180) {
            EXPECT_SETS(body, crate, velocity, 0, 5);
        }
        ASSERT_EQ(result_of<std::int32_t>(cairn_game_loop_advance, loop, 1.0F / 60, nullptr, nullptr, nullptr), 1);
        cpp.step(1.0F / 60);
        COMPARE(contacts_began);
        COMPARE(contacts_ended);
        COMPARE(hits);
        COMPARE(sensors_entered);
        COMPARE(sensors_exited);
        COMPARE(bodies_moved);
        COMPARE(bodies_slept);
        COMPARE(bodies_woke);
        COMPARE(bodies_lost);
        COMPARE(joints_broken);
        COMPARE(joints_overloaded);
        EXPECT_EQ(list_of<cairn_shape_id>(cairn_shape_get_visitors, c, gate.to_bits()), bits_of(cpp[gate].visitors()));
    }
    EXPECT_THAT(seen, ::testing::SizeIs(11));
}

TEST_F(CEvents, FitTheItemsOfAnOlderCaller) {
    const std::array crates{add_crate({0, 3}), add_crate({2, 5})};
    step();
    struct Older {
        cairn_body_id body;
        cairn_vec2 position;
    };
    std::array<Older, 2> moved{};
    auto* items = reinterpret_cast<cairn_moved_body*>(moved.data());
    ASSERT_EQ(result_of<std::size_t>(cairn_world_get_moved_bodies, c, items, sizeof(Older), moved.size()), 2);
    EXPECT_EQ(moved[1].body, crates[1].to_bits());
    EXPECT_TRUE(moved[1].position == cpp[crates[1]].position());
}

} // namespace
} // namespace cairn::test
