// Families of machines, with anchors that are a little off and masses up to 1,000 to one.
#include <cmath>

#include "support/rigging.hpp"
#include "support/trial.hpp"

namespace cairn::test {
namespace {

// Builds from bars of a given mass, which pass through each other.
class Workshop : public Rigging {
public:
    explicit Workshop(Trial& trial) : Rigging(trial.world), trial_(trial) { trial.limit_rate(60, 120); }

    float any_mass() { return trial_.random.log_uniform(1, 1000); }
    Vec2 roughly(const Vec2& point, float error = 0.005F) { return point + trial_.random.point(error); }

    Body add_link(const Vec2& from, const Vec2& to, float mass = 1) {
        return add_bar(from, to, 0.04F, {.density = mass / (0.08F * glm::length(to - from)), .filter = {.group = -1}});
    }

    Joint pin(const Body& a, const Body& b, const Vec2& anchor, const std::optional<Motor>& motor = std::nullopt) {
        return join(a, b, RevoluteJoint{.anchor = anchor, .motor = motor});
    }

    // These two run, and give the widest gap. The second is for a machine with no motor.
    float gap_during(float seconds) {
        return trial_.worst_during(seconds, [&] { return widest_gap(); });
    }

    float gap_with_no_gain(
        float seconds, float allowed_gain, const std::function<void()>& watch = [] {}) {
        const float start = energy(world);
        float gain = 0;
        const float gap = trial_.worst_during(seconds, [&] {
            watch();
            gain = worse(gain, energy(world) - start);
            return widest_gap();
        });
        EXPECT_LT(gain, allowed_gain);
        return gap;
    }

private:
    Trial& trial_;
};

// The point at these distances from two others: on the left of the way from the first to the second, for a side of 1.
Vec2 apex(const Vec2& first, float from_first, const Vec2& second, float from_second, float side) {
    const float span = glm::length(second - first);
    const float along = (from_first * from_first - from_second * from_second + span * span) / (2 * span);
    const Vec2 way = (second - first) / span;
    return first + way * along + Vec2{-way.y, way.x} * (side * std::sqrt(from_first * from_first - along * along));
}

void expect_four_bar_follows_its_geometry(Trial& trial) {
    Workshop shop(trial);
    const std::array<Vec2, 4> pins{{{0, 0}, shop.roughly({0, 1}), shop.roughly({3, 2.5F}), {3.2F, 0}}};
    Bodies bars;
    for (std::size_t i = 0; i < 3; ++i) bars.push_back(shop.add_link(pins[i], pins[i + 1], shop.any_mass()));
    const float spin = trial.random.uniform(2, 12);
    const Joint crank = shop.pin(shop.ground, bars[0], pins[0], Motor{spin});
    shop.pin(bars[0], bars[1], pins[1]);
    const Joint knee = shop.pin(bars[1], bars[2], pins[2]);
    shop.pin(bars[2], shop.ground, pins[3]);
    EXPECT_LT(shop.gap_during(3), 0.01F);
    EXPECT_NEAR(crank.angle() / (3 * spin), 1, 0.005);
    const Vec2 expected = apex(turned(pins[1], crank.angle()), glm::length(pins[2] - pins[1]), pins[3],
                               glm::length(pins[3] - pins[2]), 1);
    EXPECT_TRUE(is_near(knee.anchor_a(), expected, 0.02F));
}

// Two rods a quarter turn apart are one more than the wheels need, and each passes its dead centre twice in a turn.
void expect_coupled_wheels_turn_together(Trial& trial) {
    Workshop shop(trial);
    const Body driver = shop.add_ball({0, 0}, 0.5F, 1);
    const Body follower = shop.add_ball({1.5F, 0}, 0.5F, 1);
    const float spin = trial.random.uniform(1, 6);
    shop.pin(shop.ground, driver, driver.position(), Motor{spin, 500});
    const Joint axle = shop.pin(shop.ground, follower, follower.position());
    const Vec2 crank = turned({0.4F, 0}, trial.random.uniform(0, 6));
    for (const Vec2& pin : {crank, turned(crank, pi / 2)})
        shop.join(driver, follower, DistanceJoint{.anchor_a = pin, .anchor_b = pin + follower.position()});
    EXPECT_LT(shop.gap_during(10), 0.002F);
    EXPECT_NEAR(axle.angle() / (10 * spin), 1, 0.005);
}

// Each stage rises to  sqrt(bar^2 - width^2)  as the foot is drawn in.
void expect_scissor_lift_raises_its_load(Trial& trial) {
    Workshop shop(trial);
    const int stages = trial.random.integer(2, 4);
    const Body foot = shop.add_ball({2, 0}, 0.1F, 0.3F);
    shop.join(shop.ground, foot,
              PrismaticJoint{.anchor = {2, 0}, .axis = {-1, 0}, .limits = Limits{0, 0.8F}, .motor = Motor{0.2F}});
    Body left = shop.ground;
    Body right = foot;
    for (int stage = 0; stage < stages; ++stage) {
        const float y = 0.6F * static_cast<float>(stage);
        const Body rising = shop.add_link({0, y}, {2, y + 0.6F});
        const Body falling = shop.add_link({2, y}, {0, y + 0.6F});
        shop.pin(rising, falling, shop.roughly({1, y + 0.3F}));
        shop.pin(std::exchange(left, falling), rising, shop.roughly({0, y}));
        shop.pin(std::exchange(right, rising), falling, shop.roughly({2, y}));
    }
    const float top = 0.6F * static_cast<float>(stages);
    const Body deck = shop.add_link({-0.2F, top}, {2.2F, top});
    shop.pin(deck, left, {0, top});
    shop.join(deck, right, WheelJoint{.anchor = {2, top}, .axis = {1, 0}, .spring = {}});
    const Body load = add(trial.world, {.position = {0.6F, top + 0.54F}}, square(), {.density = shop.any_mass()});
    EXPECT_LT(shop.gap_during(5), 0.03F);
    EXPECT_NEAR((load.position().y - 0.54F) / static_cast<float>(stages), std::sqrt(4.36F - 1.44F), 0.04F);
}

// A piston raises the boom to its limit, a motor bends the jib to its own, and a load swings below.
void expect_crane_reaches_its_limits(Trial& trial) {
    Workshop shop(trial);
    const Body boom = shop.add_link({0, 0}, {5, 3}, 20);
    const Body jib = shop.add_link({5, 3}, {9, 3}, 10);
    shop.pin(shop.ground, boom, {0, 0});
    const Joint piston = shop.join(
        shop.ground, boom,
        DistanceJoint{
            .anchor_a = {1.5F, 0}, .anchor_b = {2.5F, 1.5F}, .limits = Limits{1, 2.2F}, .motor = Motor{0.1F}});
    const Joint elbow = shop.join(boom, jib, RevoluteJoint{{5, 3}, Limits{-0.4F, 0.4F}, Motor{-0.1F}});
    const Vec2 link = turned({0, -0.3F}, trial.random.uniform(-0.5F, 0.5F));
    const Vec2 hook = Vec2{9, 3} + 10.0F * link;
    const Body chain = shop.add_chain(jib, {9, 3}, link, 10);
    shop.pin(chain, shop.add_ball(hook + link, 0.3F, shop.any_mass()), hook);
    EXPECT_LT(shop.gap_during(5), 0.01F);
    EXPECT_TRUE(is_near({piston.travel(), elbow.angle()}, {2.2F, -0.4F}, 0.002F));
}

void expect_trebuchet_throws_with_no_gain(Trial& trial) {
    Workshop shop(trial);
    const Vec2 butt = turned({1, 0}, 0.8F);
    const Vec2 tip = -4.0F * butt;
    const Body arm = shop.add_link(tip, butt, 3);
    const Body weight = shop.add_ball(butt - Vec2{0, 1}, 0.5F, trial.random.log_uniform(30, 1000));
    const Body stone = shop.add_ball(tip + Vec2{3, 0}, 0.15F, 1);
    shop.pin(shop.ground, arm, {0, 0});
    shop.pin(arm, weight, butt);
    shop.join(arm, stone, DistanceJoint{.anchor_a = tip, .anchor_b = stone.position(), .limits = Limits{0, 3}});
    float top = 0;
    const float drop = 17 * weight.mass(); // The energy of its fall.
    EXPECT_LT(shop.gap_with_no_gain(3, 0.02F * drop, [&] { top = worse(top, speed(stone)); }), 0.03F);
    EXPECT_GT(top, 15);
}

// Every bay has both diagonals, and no three bars quite meet.
void expect_overbraced_truss_stands(Trial& trial) {
    Workshop shop(trial);
    const int bays = trial.random.integer(3, 8);
    Bodies posts;
    for (int i = 0; i <= bays; ++i) posts.push_back(shop.add_link({i, 0}, {i, 1}));
    for (std::size_t bay = 0; bay + 1 < posts.size(); ++bay) {
        for (int corners = 0; corners < 4; ++corners) {
            const Vec2 from = shop.roughly({bay, corners % 2});
            const Vec2 to = shop.roughly({bay + 1, corners >> 1});
            const Body bar = shop.add_link(from, to);
            shop.pin(posts[bay], bar, from);
            shop.pin(bar, posts[bay + 1], to);
        }
    }
    shop.pin(shop.ground, posts.front(), {0, 0});
    shop.pin(shop.ground, posts.back(), {bays, 0});
    const Body load = add(trial.world, {.position = {bays / 2.0, 1.56}}, square(), {.density = shop.any_mass()});
    EXPECT_LT(shop.gap_during(4), 0.01F);
    EXPECT_NEAR(load.position().y, 1.54F, 0.04F);
    EXPECT_LT(speed(load), 0.03F);
}

void expect_welded_beam_bears_its_tip(Trial& trial) {
    Workshop shop(trial);
    Body last = shop.ground;
    const int links = trial.random.integer(3, 20);
    for (int i = 0; i < links; ++i) {
        const Body next = shop.add_link({0.5 * i, 0}, {0.5 * i + 0.5, 0}, i + 1 == links ? shop.any_mass() : 1);
        shop.join(std::exchange(last, next), next, WeldJoint{.anchor = {0.5 * i, 0}});
    }
    EXPECT_LT(trial.worst_during(3, [&] { return std::abs(last.position().y); }), 0.005F);
}

// Two rows of beads on ropes, between two posts.
void expect_net_catches_a_ball(Trial& trial) {
    Workshop shop(trial);
    const auto columns = static_cast<std::size_t>(trial.random.integer(12, 24));
    Bodies beads;
    for (std::size_t i = 0; i < 2 * columns; ++i) {
        const Body bead = shop.add_ball(0.3F * Vec2{i % columns, i < columns ? 0 : -1}, 0.12F, 1);
        const auto tie = [&](const Body& to) {
            shop.join(
                to, bead,
                DistanceJoint{.anchor_a = to.position(), .anchor_b = bead.position(), .limits = Limits{0, 0.32F}});
        };
        if (i % columns > 0) tie(beads.back());
        if (i >= columns) tie(beads[i - columns]);
        if (i % columns == 0 || i % columns == columns - 1) shop.pin(shop.ground, bead, bead.position());
        beads.push_back(bead);
    }
    const float x = 0.3F * static_cast<float>(columns) * trial.random.uniform(0.3F, 0.7F);
    const Body ball = shop.add_ball({x, 1}, 0.6F, trial.random.log_uniform(5, 300), 2);
    ball.set_velocity({0, -trial.random.uniform(0, 8)});
    EXPECT_LT(shop.gap_with_no_gain(3, ball.mass()), 0.1F);
    EXPECT_GT(ball.position().y, -1.5F);
}

void expect_struck_flail_holds(Trial& trial) {
    Workshop shop(trial);
    trial.world.set_gravity({0, 0});
    const int links = trial.random.integer(1, 8);
    const Vec2 end{0.4 * links, 0};
    const Body chain = shop.add_chain(shop.ground, {0, 0}, {0.4F, 0}, links);
    const Body head = shop.add_ball(end + Vec2{0.3F, 0}, 0.3F, trial.random.log_uniform(1, 100));
    shop.pin(chain, head, end);
    const float mass = head.mass() * trial.random.log_uniform(0.1F, 3);
    const Body shot = shop.add_ball({end.x * trial.random.uniform(0.5F, 1.2F), -1}, 0.2F, mass, 2);
    shot.set_velocity({0, trial.random.uniform(5, 20)});
    EXPECT_LT(shop.gap_with_no_gain(1, 0.01F * energy(trial.world)), 0.06F);
}

// Theo Jansen's linkage, in his units of 2 cm here. `side` mirrors the leg. Errors of 5 mm could make it jam.
void add_jansen_leg(Workshop& shop, const Body& chassis, const Body& crank, float phase, float side) {
    const Vec2 throw_at = turned({15, 0}, phase) * Vec2{side, 1};
    const Vec2 hip{-38, -7.8F};
    const Vec2 top = apex(hip, 41.5F, throw_at, 50, 1);
    const Vec2 low = apex(hip, 39.3F, throw_at, 61.9F, -1);
    const Vec2 out = apex(hip, 40.1F, top, 55.8F, 1);
    const Vec2 knee = apex(out, 39.4F, low, 36.7F, -1);
    const Vec2 toe = apex(knee, 65.7F, low, 49, -1);
    const auto placed = [&](const Vec2& point) { return crank.position() + 0.02F * point * Vec2{side, 1}; };
    const ShapeDef plate{.density = 3, .material = {.friction = 1}, .filter = {.group = -1}};
    const Body thigh = add(shop.world, {}, Polygon::hull({placed(hip), placed(top), placed(out)}), plate);
    const Body shin = add(shop.world, {}, Polygon::hull({placed(low), placed(knee), placed(toe)}), plate);
    shop.pin(chassis, thigh, placed(hip));
    for (const auto& [a, from, b, to] :
         {std::tuple(crank, throw_at, thigh, top), std::tuple(crank, throw_at, shin, low),
          std::tuple(chassis, hip, shin, low), std::tuple(thigh, out, shin, knee)}) {
        const Body link = shop.add_link(placed(from), placed(to), 0.3F);
        shop.pin(a, link, shop.roughly(placed(from), 0.002F));
        shop.pin(link, b, shop.roughly(placed(to), 0.002F));
    }
}

// A foot's stride is 68 units, and it is down for about half of a turn.
void expect_walker_walks(Trial& trial) {
    Workshop shop(trial);
    add_ground(trial.world, {.material = {.friction = 1}});
    const Body chassis = shop.add_link({-1, 2.2F}, {1, 2.2F}, trial.random.log_uniform(3, 300));
    const Body crank = shop.add_ball({0, 1.9F}, 0.3F, 2);
    const float spin = trial.random.uniform(1.5F, 4);
    shop.pin(chassis, crank, crank.position(), Motor{spin});
    for (int leg = 0; leg < 6; ++leg)
        add_jansen_leg(shop, chassis, crank, 2 * pi / 3 * static_cast<float>(leg % 3), leg < 3 ? 1 : -1);
    EXPECT_LT(shop.gap_during(8), 0.02F);
    EXPECT_NEAR(std::abs(chassis.position().x) / (8 * spin / pi * 0.02F * 68), 1, 0.25);
}

constexpr std::array quick_families{expect_four_bar_follows_its_geometry, expect_crane_reaches_its_limits,
                                    expect_trebuchet_throws_with_no_gain, expect_welded_beam_bears_its_tip,
                                    expect_struck_flail_holds};

TEST(LinkageFamilies, AFewOfTheSmallOnesHold) {
    for (const auto family : quick_families) for_each_trial(1, 2, family);
}

TEST(LinkageFamiliesSlow, ManyMoreOfTheSmallOnesHold) {
    for (const auto family : quick_families) for_each_trial(100, 16, family);
}

TEST(LinkageFamiliesSlow, CoupledWheelsTurnTogether) {
    for_each_trial(600, 100, expect_coupled_wheels_turn_together);
}

TEST(LinkageFamiliesSlow, ScissorLiftsRaiseTheirLoads) {
    for_each_trial(200, 12, expect_scissor_lift_raises_its_load);
}

TEST(LinkageFamiliesSlow, OverbracedTrussesStand) {
    for_each_trial(300, 8, expect_overbraced_truss_stands);
}

TEST(LinkageFamiliesSlow, NetsCatchBalls) {
    for_each_trial(400, 12, expect_net_catches_a_ball);
}

TEST(LinkageFamiliesSlow, WalkersWalk) {
    for_each_trial(500, 6, expect_walker_walks);
}

} // namespace
} // namespace cairn::test
