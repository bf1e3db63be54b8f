#include "c/twins.hpp"

namespace cairn::test {
namespace {

class CQueries : public Twins {
protected:
    const ShapeId floor = add_floor();
    const ShapeId low = add_box(add_body({0, 1}));
    const ShapeId high = add_box(add_body({0.25F, 3}));
    const cairn_geometry ball = cairn_geometry_circle(0.25F);
    const Circle twin_ball{.radius = 0.25F};
    const cairn_vec2 above{0.1F, 9};
    const cairn_vec2 down{0, -10};
};

void expect_same_hit(const cairn_cast_hit& c, const CastHit& cpp) {
    EXPECT_FIELD(c, cpp, shape);
    EXPECT_FIELD(c, cpp, body);
    EXPECT_FIELD(c, cpp, point);
    EXPECT_FIELD(c, cpp, normal);
    EXPECT_FIELD(c, cpp, fraction);
}

void expect_same_gap(const cairn_separation& c, const Separation& cpp) {
    EXPECT_FIELD(c, cpp, distance);
    EXPECT_FIELD(c, cpp, point_a);
    EXPECT_FIELD(c, cpp, point_b);
    EXPECT_FIELD(c, cpp, normal);
}

TEST_F(CQueries, CastAsInCpp) {
    cairn_cast_hit hit{};
    EXPECT_TRUE(result_of<bool>(cairn_world_cast_ray, c, above, down, nullptr, &hit, sizeof hit));
    expect_same_hit(hit, cpp.cast_ray({0.1F, 9}, {0, -10}).value());
    EXPECT_TRUE(result_of<bool>(cairn_world_cast_shape, c, &ball, above, 0.0F, down, nullptr, &hit, sizeof hit));
    expect_same_hit(hit, cpp.cast_shape(twin_ball, {0.1F, 9}, 0, {0, -10}).value());
    EXPECT_FALSE(result_of<bool>(cairn_world_cast_ray, c, above, above, nullptr, &hit, sizeof hit));
    EXPECT_TRUE(result_of<bool>(cairn_world_cast_ray_any, c, above, down, nullptr));
    EXPECT_FALSE(result_of<bool>(cairn_world_cast_ray_any, c, above, above, nullptr));
    expect_same_hit(list_of<cairn_cast_hit>(cairn_world_cast_ray_all, c, above, down, nullptr).at(2),
                    cpp.cast_ray_all({0.1F, 9}, {0, -10}).at(2));
    expect_same_hit(list_of<cairn_cast_hit>(cairn_world_cast_shape_all, c, &ball, above, 0.0F, down, nullptr).at(2),
                    cpp.cast_shape_all(twin_ball, {0.1F, 9}, 0, {0, -10}).at(2));
}

TEST_F(CQueries, FindOverlapsAndDistances) {
    using Ids = std::vector<cairn_shape_id>;
    EXPECT_EQ(list_of<cairn_shape_id>(cairn_world_overlap_point, c, cairn_vec2{0, 3}, nullptr), Ids{high.to_bits()});
    EXPECT_EQ(list_of<cairn_shape_id>(cairn_world_overlap_box, c, cairn_vec2{0, 1}, cairn_vec2{1, 2}, nullptr),
              Ids{low.to_bits()});
    EXPECT_EQ(list_of<cairn_shape_id>(cairn_world_overlap_shape, c, &ball, cairn_vec2{5, 0.2F}, 0.0F, nullptr),
              Ids{floor.to_bits()});
    expect_same_gap(result_of<cairn_separation>(cairn_world_get_distance, c, low.to_bits(), high.to_bits()),
                    cpp.distance(low, high));
    expect_same_gap(result_of<cairn_separation>(cairn_world_get_point_distance, c, above, high.to_bits()),
                    cpp.distance({0.1F, 9}, high));
    expect_same_gap(
        result_of<cairn_separation>(cairn_world_get_geometry_distance, c, &ball, above, 0.0F, high.to_bits()),
        cpp.distance(twin_ball, {0.1F, 9}, 0, high));
    EXPECT_FIELD(get(cairn_world_get_bounds, c, high), cpp.bounds(high), lower);
    EXPECT_FIELD(get(cairn_world_get_bounds, c, high), cpp.bounds(high), upper);
}

TEST_F(CQueries, ObeyTheirFilter) {
    const auto first_hit = [&](const cairn_query_filter& filter) {
        cairn_cast_hit hit{};
        result_of<bool>(cairn_world_cast_ray, c, above, down, &filter, &hit, sizeof hit);
        return ShapeId::from_bits(hit.shape);
    };
    EXPECT_SETS(shape, high, sensor, true);
    cairn_query_filter filter = cairn_query_filter_default();
    EXPECT_EQ(first_hit(filter), low);
    filter.sensors = true;
    EXPECT_EQ(first_hit(filter), high);
    filter.ignore = cpp[high].body().to_bits();
    EXPECT_EQ(first_hit(filter), low);
    filter.context = c;
    filter.accept = [](void* context, cairn_shape_id shape) {
        auto* world = static_cast<cairn_world*>(context);
        EXPECT_EQ(cairn_world_destroy_shape(world, shape), CAIRN_ERROR_MISUSE);
        return result_of<cairn_bounds>(cairn_world_get_bounds, world, shape).lower.y < 0;
    };
    EXPECT_EQ(first_hit(filter), floor);
    filter.mask = 2;
    EXPECT_EQ(first_hit(filter), ShapeId{});
}

// Each mark as its role, its colour and its last point.
class Marks final : public Canvas {
public:
    std::vector<std::tuple<int, std::uint32_t, std::uint64_t, float, float>> list;

    void add(const cairn_vec2& point, const cairn_draw_style& style) {
        list.emplace_back(style.role, style.color, style.shape, point.x, point.y);
    }
    void add(const Vec2& point, const DrawStyle& style) {
        list.emplace_back(plain(style.role), style.color, style.shape.to_bits(), point.x, point.y);
    }
    void polygon(std::span<const Vec2> vertices, const DrawStyle& style) override { add(vertices.back(), style); }
    void circle(const Vec2& center, float radius, const DrawStyle& style) override { add(center * radius, style); }
    void line(const Vec2& a, const Vec2& b, const DrawStyle& style) override { add(Vec2(a.x, b.y), style); }
};

TEST_F(CQueries, DrawAsInCpp) {
    step(40);
    Marks marks;
    const cairn_canvas canvas{
        sizeof canvas, &marks,
        [](void* context, const cairn_vec2* vertices, std::size_t count, const cairn_draw_style* style) {
            static_cast<Marks*>(context)->add(vertices[count - 1], *style);
        },
        [](void* context, const cairn_vec2* center, float radius, const cairn_draw_style* style) {
            static_cast<Marks*>(context)->add(cairn_vec2{center->x * radius, center->y * radius}, *style);
        },
        [](void* context, const cairn_vec2* a, const cairn_vec2* b, const cairn_draw_style* style) {
            static_cast<Marks*>(context)->add(cairn_vec2{a->x, b->y}, *style);
        }};
    cairn_draw_options options = cairn_draw_options_default();
    options.contacts = options.impulses = options.centers = true;
    options.mark_size = 0.3F;
    options.impulse_scale = 2;
    ok(cairn_world_draw(c, &canvas, &options));
    Marks twin;
    cpp.draw(twin, {.contacts = true, .impulses = true, .centers = true, .mark_size = 0.3F, .impulse_scale = 2});
    EXPECT_GT(twin.list.size(), 8);
    EXPECT_EQ(marks.list, twin.list);
}

} // namespace
} // namespace cairn::test
