// The SIMD kernels against the plain scalar solver, on the contacts of random piles.
#include <gtest/gtest.h>

#include "solver/reference_solver.hpp"
#include "support/allocator.hpp"
#include "support/insides.hpp"
#include "support/random.hpp"
#include "support/scene.hpp"

namespace cairn::test {
namespace {

using detail::BodyIndex;
using detail::ContactIndex;

// Boxes, balls and capsules of many sizes and materials, which have fallen into a bin.
World random_pile(Random& random) {
    World world({.sleep = false});
    for (const float x : {-2.5F, 2.5F}) add_static(world, {x, 5}, Polygon::box({0.5F, 6}));
    add_static(world, {0, -0.5F}, Polygon::box({3, 0.5F}));
    for (int count = random.integer(5, 40), i = 0; i < count; ++i) {
        const float size = random.uniform(0.15F, 0.3F);
        const std::array<Geometry, 3> shapes{Polygon::box({size, 0.2F}), Circle{.radius = size},
                                             Capsule{{-0.15F, 0}, {0.15F, 0}, size / 2}};
        const Vec2 place{0.8F * static_cast<float>(i % 5 - 2), 0.5F + 0.16F * static_cast<float>(i)};
        const BodyId body = world.create_body({.position = place, .angle = random.uniform(-1, 1)});
        world.create_shape(body, shapes[random.index(shapes.size())],
                           {.density = random.log_uniform(1, 10), .material = {.friction = random.uniform(0, 1)}});
    }
    run(world, 2);
    return world;
}

// Slow enough for no impact, and out of place enough for some overlaps.
void shake(detail::State& state, Random& random) {
    state.awake.for_each([&](BodyIndex body) {
        const auto within = [&](float size) { return random.uniform(-size, size); };
        state.motions.velocities[body] = {{within(0.15F), within(0.15F)}, within(0.3F)};
        state.motions.drifts[body].offset = {within(0.004F), within(0.004F)};
        state.motions.drifts[body].angle = 0;
    });
    state.contacts.active.for_each([&](ContactIndex contact) { state.contacts.manifolds[contact].gaps.time = 0; });
}

std::vector<reference::Body> reference_bodies(const detail::State& state) {
    std::vector<reference::Body> bodies;
    state.body_slots.for_each([&](BodyIndex body) {
        const detail::Velocity& velocity = state.motions.velocities[body];
        bodies.push_back({state.motions.mass_data[body].inverse_mass,
                          state.motions.mass_data[body].inverse_inertia,
                          {{velocity.linear.x, velocity.linear.y}, velocity.angular},
                          {}});
    });
    return bodies;
}

reference::Contact reference_contact(const detail::State& state, ContactIndex index,
                                     std::vector<reference::Body>& bodies) {
    const auto& [axis, levers, gaps, material] = state.contacts.manifolds[index];
    const detail::Pairing& pairing = state.contacts.pairings[index];
    const detail::Forces& forces = state.contacts.histories[index].forces;
    reference::Body* a = &bodies[raw(pairing.body_a)];
    reference::Body* b = &bodies[raw(pairing.body_b)];
    const reference::Vector n{axis.normal.x, axis.normal.y};
    const reference::Vector t{-n.y, n.x};
    const double parted =
        dot(axis.normal, state.motions.drifts[pairing.body_b].offset - state.motions.drifts[pairing.body_a].offset);
    const auto point = [&](double lever_a, double lever_b, double force, double gap) {
        return reference::Row{a, b, n, -t * lever_a, -t * lever_b, force * tick, gap + parted};
    };

    // Between dynamic bodies, friction acts halfway across the gap.
    const double half_gap = a->inverse_mass > 0 ? std::min(gaps.first, gaps.second) / 2 : 0;
    reference::Contact contact{
        {point(levers.first_a, levers.first_b, forces.first, gaps.first)},
        {a, b, t, n * (axis.tangent_lever_a + half_gap), n * (axis.tangent_lever_b - half_gap), forces.friction * tick},
        material.friction};
    if (gaps.second != detail::Gaps::absent)
        contact.points.push_back(point(levers.second_a, levers.second_b, forces.second, gaps.second));
    return contact;
}

// In the order of their colours. Those of one colour share no body, so their own order does not matter.
std::vector<reference::Contact> reference_contacts(const detail::State& state, std::vector<reference::Body>& bodies) {
    std::vector<reference::Contact> contacts;
    for (const detail::Color color : detail::color_order) {
        state.contacts.active.for_each([&](ContactIndex contact) {
            if (state.coloring[contact] == color) contacts.push_back(reference_contact(state, contact, bodies));
        });
    }
    return contacts;
}

void solve_with_kernels(detail::State& state, Simd simd) {
    const SolverSettings classic = SolverSettings::classic();
    const detail::StepContext step{.simd = simd,
                                   .hooks = nullptr,
                                   .settings = classic,
                                   .tolerances = state.tolerances(),
                                   .gravity = state.gravity,
                                   .dt = tick,
                                   .substep = tick,
                                   .baumgarte = classic.baumgarte,
                                   .impulse_cap = classic.max_impulse,
                                   .force_time = tick,
                                   .number = 1,
                                   .last_substep = tick};
    detail::ConstraintGraph graph{heap()};
    detail::Workers workers(heap());
    detail::GraphChanges changes{heap()};
    detail::GraphBuilder(heap()).update(
        {state.motions, state.awake, state.contacts, state.coloring, state.joints, state.joint_coloring, workers},
        changes, state.partition_keys, graph);
    detail::SolverEvents events{heap()};
    detail::Solver(heap()).solve({step, graph, state.motions, state.contacts, state.joints, state.reshaped}, workers,
                                 events);
}

void expect_same_step(const detail::State& before, const std::vector<reference::Body>& expected, Simd simd) {
    detail::State after{heap()};
    after = before;
    solve_with_kernels(after, simd);
    after.awake.for_each([&](BodyIndex body) {
        const auto& [velocity, correction] = std::pair(expected[raw(body)].velocity, expected[raw(body)].correction);
        const detail::Vec moved = after.motions.drifts[body].offset - before.motions.drifts[body].offset;
        for (const int axis : {0, 1}) {
            EXPECT_NEAR(after.motions.velocities[body].linear[axis], velocity.linear[axis], 2e-5);
            EXPECT_NEAR(moved[axis], velocity.linear[axis] * tick + correction.linear[axis], 1e-6);
        }
        EXPECT_NEAR(after.motions.velocities[body].angular, velocity.angular, 1e-4);
        EXPECT_NEAR(after.motions.drifts[body].angle, velocity.angular * tick + correction.angular, 5e-6);
    });
}

TEST(ReferenceSolver, AgreesWithTheKernelsOnRandomPiles) {
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        World world = random_pile(random);
        detail::State state{heap()};
        state = WorldAccess::engine_of(world).state;
        shake(state, random);

        std::vector<reference::Body> bodies = reference_bodies(state);
        std::vector<reference::Contact> contacts = reference_contacts(state, bodies);
        ASSERT_GE(contacts.size(), 5U);
        reference::step(bodies, contacts, {state.gravity.x, state.gravity.y}, tick);
        for (const Simd simd : {Simd::Scalar, Simd::Neon, Simd::Sse4, Simd::Avx2, Simd::Avx512}) {
            world.set_max_simd(simd);
            if (world.simd() == simd) expect_same_step(state, bodies, simd);
        }
    }
}

} // namespace
} // namespace cairn::test
