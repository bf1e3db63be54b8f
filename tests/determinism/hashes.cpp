// Prints "scene hash target" for several scenes on every SIMD target of this CPU, and fails where targets disagree.
// CI compares the hashes between compilers, build types and CPUs.
#include <array>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <set>
#include <string>
#include <vector>

#include <cairn/cairn.hpp>

#include "scenes/load.hpp"

namespace cairn::hashes {
namespace {

void bouncy_rain(World& world) {
    scenes::Scene scene = scenes::rain(8, 9);
    for (scenes::BodySpec& body : scene.bodies) body.shapes.front().restitution = 0.5F;
    scenes::play(world, scene, 0, 120);
}

void topple_with(World& world, const SolverSettings& solver) {
    world.set_solver(solver);
    scenes::play(world, scenes::topple(8), 0, 60);
}

// Every geometry, trigonometry, a driven platform, uneven steps, reused ids and a rollback.
void edits(World& world) {
    world.create_shape(world.create_body({.type = BodyType::Static}), Segment{{-30, -2}, {30, -1}});
    const BodyId platform = world.create_body({.type = BodyType::Kinematic});
    world.create_shape(platform, Polygon::box({4, 0.25F}));

    const std::array<Geometry, 4> kinds{
        Circle{{0.1F, 0}, 0.3F}, Capsule{{-0.3F, 0}, {0.3F, 0.1F}, 0.2F},
        Polygon::box({0.3F, 0.2F}, {0.1F, 0}, 0.7F).rounded(0.05F),
        Polygon::hull({{0, 0}, {0.5F, 0.1F}, {0.6F, 0.4F}, {0.3F, 0.6F}, {0, 0.5F}, {-0.1F, 0.2F}})};
    const std::array surfaces{materials::rubber, materials::steel, materials::wood, materials::ice, materials::clay};
    std::vector<BodyId> bodies;
    for (std::size_t step = 0; step < 120; ++step) {
        const auto count = static_cast<float>(step);
        if (step % 3 == 0) {
            bodies.push_back(world.create_body(
                {.position = {static_cast<float>(step % 7) - 3, 2}, .angle = count, .angular_damping = 0.1F}));
            world.create_shape(bodies.back(), kinds.at(step % 4), {.material = surfaces.at(step % 5)});
            world[bodies.back()].apply_impulse({0.1F, -0.5F}, {0, 2});
        }
        if (step % 20 == 19) world.destroy(bodies.at(step / 20));
        const float dt = 1 / static_cast<float>(40 + step % 5 * 20);
        world[platform].drive_to({count / 100, 0}, count / 1000, dt);
        world.step(dt);
        if (step == 60) world.restore(world.clone());
    }
}

struct Case {
    const char* name;
    void (*play)(World&);
};

constexpr std::array cases{
    Case{"pyramids", [](World& world) { scenes::play(world, scenes::many_pyramids(3, 6), 0, 90); }},
    Case{"towers", [](World& world) { scenes::play(world, scenes::towers(2, 30), 0, 60); }},
    Case{"tumbler", [](World& world) { scenes::play(world, scenes::tumbler(8), 0, 120); }},
    Case{"rain", bouncy_rain},
    Case{"topple", [](World& world) { topple_with(world, {}); }},
    Case{"classic", [](World& world) { topple_with(world, SolverSettings::classic()); }},
    Case{"substeps", [](World& world) { topple_with(world, {.substeps = 3}); }},
    Case{"edits", edits},
};

// Prints the case's lines, and returns its distinct hashes.
std::set<std::uint64_t> hashes_of(const Case& scene) {
    std::set<std::uint64_t> hashes;
    for (const Simd target : {Simd::Scalar, Simd::Neon, Simd::Sse4, Simd::Avx2, Simd::Avx512}) {
        World world({.max_simd = target});
        if (world.simd() != target) continue;
        scene.play(world);
        const std::uint64_t hash = world.state_hash();
        std::printf("%-10s %016" PRIx64 " %s\n", scene.name, hash, std::string(to_string(target)).c_str());
        hashes.insert(hash);
    }
    return hashes;
}

int compare_targets() {
    int status = EXIT_SUCCESS;
    std::set<std::uint64_t> seen;
    for (const Case& scene : cases) {
        const std::set<std::uint64_t> hashes = hashes_of(scene);
        if (hashes.size() == 1 && seen.insert(*hashes.begin()).second) continue;
        std::fprintf(stderr, "%s: every target must give one hash, which no other scene has\n", scene.name);
        status = EXIT_FAILURE;
    }
    return status;
}

} // namespace
} // namespace cairn::hashes

int main() {
    return cairn::hashes::compare_targets();
}
