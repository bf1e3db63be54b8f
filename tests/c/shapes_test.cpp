#include "c/twins.hpp"

namespace cairn::test {
namespace {

using CShapes = Twins;

constexpr std::array<cairn_vec2, 6> c_notched{{{0, 0}, {4, 0}, {4, 4}, {2, 3}, {0, 4}, {-1, 2}}};
const std::vector<Vec2> notched{{0, 0}, {4, 0}, {4, 4}, {2, 3}, {0, 4}, {-1, 2}};

cairn_material c_odd_material() {
    return {.size = sizeof(cairn_material),
            .friction = 0.1F,
            .has_static_friction = true,
            .static_friction = 0.2F,
            .restitution = 0.3F,
            .friction_mix = CAIRN_MIX_LARGER,
            .restitution_mix = CAIRN_MIX_MULTIPLY,
            .surface_speed = 4,
            .rolling_resistance = 0.05F,
            .user_id = 6,
            .boost = 1.7F};
}
constexpr Material odd_material{0.1F, 0.2F, 0.3F, Mix::Larger, Mix::Multiply, 4, 0.05F, 6, 1.7F};

TEST_F(CShapes, TakeEveryGeometryAndGiveItBack) {
    const BodyId body = add_body({0, 0});
    const std::array<Geometry, 5> geometries{Circle{{1, 2}, 0.25F}, Polygon::hull(notched).rounded(0.25F),
                                             Capsule{{3, 4}, {5, 6}, 0.25F}, Segment{{3, 4}, {5, 6}},
                                             Polygon::box({7, 8}, {1, 2}, 0.9F).rounded(0.25F)};
    cairn_geometry geometry{sizeof geometry, 0,      0.25F, {1, 2},           {3, 4},
                            {5, 6},          {7, 8}, 0.9F,  c_notched.data(), c_notched.size()};
    for (const Geometry& twin : geometries) {
        const ShapeId shape = cpp.create_shape(body, twin);
        EXPECT_EQ(result_of<cairn_shape_id>(cairn_world_create_shape, c, body.to_bits(), &geometry, nullptr),
                  shape.to_bits());
        EXPECT_GETS(shape, shape, radius);
        EXPECT_GETS(shape, shape, body);
        std::vector<Vec2> points;
        cpp[shape].points(points);
        const auto c_points = list_of<cairn_vec2>(cairn_shape_get_points, c, shape.to_bits());
        EXPECT_TRUE(std::equal(c_points.begin(), c_points.end(), points.begin(), points.end()));

        cairn_geometry read = cairn_geometry_default();
        const auto corners = list_of<cairn_vec2>(cairn_shape_get_geometry, c, shape.to_bits(), &read);
        const ShapeId copy = add_box(body);
        ok(cairn_shape_set_geometry(c, copy.to_bits(), &read));
        // A hull may start from another corner than a box does.
        cpp[copy].set_geometry(corners.empty() ? twin : Polygon::hull(points).rounded(0.25F));
        expect_twins("after a geometry");
        ++geometry.type;
    }
    EXPECT_EQ(result_of<std::size_t>(cairn_world_get_shape_count, c), 10);
}

TEST_F(CShapes, TakeEveryFieldOfTheirDefinition) {
    const BodyId body = add_body({0, 0});
    const cairn_material material = c_odd_material();
    const cairn_filter filter{sizeof filter, -3, 4, 5};
    const cairn_geometry circle = cairn_geometry_circle(2);
    for (const int flag : {0, 1, 2, 3}) {
        const cairn_shape_def def{sizeof def, 2,         {0, 1},    flag == 0, flag == 1,
                                  flag == 2,  flag == 3, &material, &filter,   77};
        ok(cairn_world_create_shape(c, body.to_bits(), &circle, &def, nullptr));
        cpp.create_shape(body, Circle{.radius = 2},
                         {.density = 2,
                          .material = odd_material,
                          .filter = {4, 5, -3},
                          .sensor = flag == 0,
                          .one_way = {0, 1},
                          .hooked = flag == 3,
                          .user_data = 77,
                          .sees_sensors = flag == 1,
                          .solid_ends = flag == 2});
    }
}

TEST_F(CShapes, HaveTheSettersOfCpp) {
    const ShapeId shape = add_box(add_body({0, 0}));
    EXPECT_SETS(shape, shape, density, 2);
    EXPECT_SETS(shape, shape, one_way, 0, 1);
    EXPECT_SETS(shape, shape, solid_ends, true);
    EXPECT_SETS(shape, shape, hooked, true);
    EXPECT_SETS(shape, shape, sensor, true);
    EXPECT_SETS(shape, shape, sees_sensors, true);
    EXPECT_SETS(shape, shape, user_data, 99);

    // What is read from one shape is written to another.
    const ShapeId other = add_box(add_body({5, 0}));
    cairn_material material = c_odd_material();
    cairn_filter filter{sizeof filter, -3, 4, 5};
    for (const ShapeId id : {shape, other}) {
        ok(cairn_shape_set_material(c, id.to_bits(), &material));
        ok(cairn_shape_set_filter(c, id.to_bits(), &filter));
        cpp[id].set_material(odd_material);
        cpp[id].set_filter({4, 5, -3});
        material = cairn_material_default();
        filter = cairn_filter_default();
        ok(cairn_shape_get_material(c, id.to_bits(), &material));
        ok(cairn_shape_get_filter(c, id.to_bits(), &filter));
    }
    const ShapeId doomed = add_box(cpp[other].body());
    ok(cairn_world_destroy_shape(c, doomed.to_bits()));
    cpp.destroy(doomed);
    EXPECT_FALSE(get(cairn_world_contains_shape, c, doomed));
}

TEST_F(CShapes, HaveTheNamedMaterials) {
    const BodyId body = add_body({0, 0});
    for (const auto& [init, twin] : {std::pair{&cairn_material_init_rubber, materials::rubber},
                                     {&cairn_material_init_steel, materials::steel},
                                     {&cairn_material_init_wood, materials::wood},
                                     {&cairn_material_init_ice, materials::ice},
                                     {&cairn_material_init_clay, materials::clay}}) {
        const ShapeId shape = add_box(body);
        cairn_material material;
        ok(init(&material, sizeof material));
        ok(cairn_shape_set_material(c, shape.to_bits(), &material));
        cpp[shape].set_material(twin);
    }
}

TEST_F(CShapes, ComeFromOutlinesAndChains) {
    const BodyId body = add_body({0, 0}, BodyType::Static);
    const std::array<cairn_vec2, 3> corners{{{1, 1}, {2, 1}, {2, 2}}};
    const cairn_ring hole{corners.data(), corners.size()};
    const cairn_outline outline{sizeof outline, c_notched.data(), c_notched.size(), &hole, 1};
    const Outline twin{notched, {{{1, 1}, {2, 1}, {2, 2}}}};
    const std::vector<cairn_material> surfaces(c_notched.size(), c_odd_material());
    const cairn_chain chain{sizeof chain,    true,           CAIRN_SIDE_RIGHT, c_notched.data(), c_notched.size(),
                            surfaces.data(), surfaces.size()};
    const Chain chain_twin{notched, true, Side::Right, std::vector(notched.size(), odd_material)};

    // The first call of each has no room, and must change nothing.
    const auto made = [&](auto call, const auto& source) {
        return list_of<cairn_shape_id>(call, c, body.to_bits(), &source, nullptr);
    };
    EXPECT_EQ(made(cairn_world_create_outline_shapes, outline), bits_of(cpp.create_shapes(body, twin)));
    EXPECT_EQ(made(cairn_world_create_chain_shapes, chain), bits_of(cpp.create_shapes(body, chain_twin)));
    EXPECT_EQ(made(cairn_world_replace_outline_shapes, outline), bits_of(cpp.replace_shapes(body, twin)));
    EXPECT_EQ(made(cairn_world_replace_chain_shapes, chain), bits_of(cpp.replace_shapes(body, chain_twin)));

    std::array<cairn_vec2, 64> points{};
    std::array<std::size_t, 16> sizes{};
    std::size_t count = 0;
    const std::vector<Polygon> pieces = convex_pieces(twin);
    ASSERT_EQ(result_of<std::size_t>(cairn_convex_pieces, &outline, points.data(), points.size(), &count, sizes.data(),
                                     sizes.size()),
              pieces.size());
    EXPECT_EQ(sizes[pieces.size() - 1], pieces.back().vertices().size());
    EXPECT_TRUE(points[count - 1] == pieces.back().vertices().back());
}

TEST_F(CShapes, ReportABadOutlineAsBadData) {
    const std::array<cairn_vec2, 4> bow{{{0, 0}, {2, 2}, {2, 0}, {0, 2}}};
    const cairn_outline outline{sizeof outline, bow.data(), bow.size(), nullptr, 0};
    EXPECT_EQ(cairn_world_create_outline_shapes(c, add_body({0, 0}).to_bits(), &outline, nullptr, nullptr, 0, nullptr),
              CAIRN_ERROR_BAD_DATA);
    EXPECT_THAT(cairn_last_error(), ::testing::HasSubstr("cross"));
}

TEST(CPolygons, AreThoseOfCpp) {
    const auto same = [](const std::vector<cairn_vec2>& c, const Polygon& cpp) {
        return std::equal(c.begin(), c.end(), cpp.vertices().begin(), cpp.vertices().end());
    };
    EXPECT_TRUE(same(list_of<cairn_vec2>(cairn_polygon_box, cairn_vec2{1, 2}, cairn_vec2{3, 4}, 0.5F),
                     Polygon::box({1, 2}, {3, 4}, 0.5F)));
    EXPECT_TRUE(
        same(list_of<cairn_vec2>(cairn_polygon_hull, c_notched.data(), c_notched.size()), Polygon::hull(notched)));
    EXPECT_TRUE(
        same(list_of<cairn_vec2>(cairn_polygon_transformed, c_notched.data(), c_notched.size(), cairn_vec2{3, 4}, 0.5F),
             Polygon::hull(notched).transformed({3, 4}, 0.5F)));
}

} // namespace
} // namespace cairn::test
