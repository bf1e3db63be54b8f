// Prints "scene hash target threads" for several scenes on every SIMD target of this CPU, and fails where two disagree,
// or where it has no vectors. CI compares the hashes between compilers, build types and CPUs. Arguments name scenes,
// and --best leaves out all but the widest target, for builds that run slowly.
#include <algorithm>
#include <array>
#include <bit>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <set>
#include <string>

#include <cairn/cairn.hpp>

#include "scenes/load.hpp"
#include "simd/targets.hpp"
#include "support/event_copy.hpp"
#include "support/game.hpp"
#include "support/scene.hpp"

namespace cairn::hashes {
namespace {

// For the builds that are linked and never run.
#if HWY_ARCH_ARM_A64
static_assert((HWY_TARGETS & CAIRN_NEON) != 0, "This build would run scalar code on a CPU that has NEON.");
#endif

// Every x86 CPU that runs the tests has SSE4.
constexpr bool has_vectors = HWY_ARCH_X86 != 0 || HWY_ARCH_ARM_A64 != 0 || HWY_ARCH_WASM != 0;

// Of all the events and states that it has been shown.
class Trace {
public:
    void add(std::uint64_t word) { hash_ = std::rotl((hash_ ^ word) * 0x9E3779B97F4A7C15U, 29); }

    void play(World& world, const scenes::Scene& scene, int steps) {
        for (int step = 0; step < steps; ++step) {
            scenes::play(world, scene, step, step + 1);
            add(test::hash_of(world.events()));
        }
    }

    [[nodiscard]] std::uint64_t hash() const { return hash_; }

private:
    std::uint64_t hash_ = 0;
};

void bouncy_rain(World& world, Trace& trace) {
    scenes::Scene scene = scenes::rain(8, 9);
    for (scenes::BodySpec& body : scene.bodies) body.shapes.front().restitution = 0.5F;
    trace.play(world, scene, 120);
}

// A pile is crushed between a kinematic ram and the wall of its bin.
void crush(World& world, Trace& trace) {
    const BodyId ram = world.create_body({.type = BodyType::Kinematic, .position = {-9, 20}, .velocity = {3, 0}});
    world.create_shape(ram, Polygon::box({5, 20}));
    trace.play(world, scenes::rain(4, 4), 150);
}

// Every feature and edit, with rollbacks and reloads, for 1,000 steps.
void game(World& world, Trace& trace) {
    world.set_hooks(&test::level_hooks());
    world.restore(test::make_level(1));

    // Fewer awake bodies than these are stepped by one thread, however many the world has.
    for (int count = 0; count < 400; ++count)
        world.create_body({.position = {0, 100}, .gravity_scale = 0, .can_sleep = false, .user_data = test::spared});

    test::SeededChoices choices(1);
    for (int step = 1; step <= 1000;) {
        test::play_step(world, choices);
        trace.add(test::hash_of(world.events()));
        const bool has_stepped = !world.events().bodies_moved.empty();
        test::play_edits(world, choices);
        if (!has_stepped || step++ % 100 != 0) continue;
        trace.add(world.state_hash());
        world.restore(step % 200 == 1 ? world.clone() : World::load(world.save()));
    }
}

struct Case {
    const char* name;
    void (*play)(World&, Trace&);
};

constexpr std::array cases{
    Case{"pyramids", [](World& world, Trace& trace) { trace.play(world, scenes::many_pyramids(3, 6), 90); }},
    Case{"towers", [](World& world, Trace& trace) { trace.play(world, scenes::towers(2, 30), 60); }},
    Case{"tumbler", [](World& world, Trace& trace) { trace.play(world, scenes::tumbler(8), 120); }},
    Case{"rain", bouncy_rain},
    Case{"crush", crush},
    Case{"chains", [](World& world, Trace& trace) { trace.play(world, scenes::loaded_chains(2), 60); }},
    // Islands that are large enough for threads to share.
    Case{"topple", [](World& world, Trace& trace) { trace.play(world, scenes::topple(36), 5); }},
    Case{"net", [](World& world, Trace& trace) { trace.play(world, scenes::joint_net(30), 5); }},
    Case{"game", game},
};

// Prints the case's lines, and returns its distinct hashes.
std::set<std::uint64_t> hashes_of(const Case& scene, bool best_only) {
    std::set<std::uint64_t> hashes;
    for (const Simd target : {Simd::Scalar, Simd::Neon, Simd::Sse4, Simd::Avx2, Simd::Avx512, Simd::Wasm, Simd::Best}) {
        World world({.threads = target == Simd::Best ? 3 : 1, .max_simd = target});
        if (target != Simd::Best && (best_only || world.simd() != target)) continue;
        Trace trace;
        scene.play(world, trace);
        trace.add(world.state_hash());
        std::printf("%-10s %016" PRIx64 " %s %d\n", scene.name, trace.hash(),
                    std::string(to_string(world.simd())).c_str(), world.threads());
        hashes.insert(trace.hash());
    }
    return hashes;
}

int compare_targets(std::span<char*> names) {
    const bool best_only = !names.empty() && std::string_view(names.front()) == "--best";
    if (best_only) names = names.subspan(1);
    int status = EXIT_SUCCESS;
    if (has_vectors && World().simd() == Simd::Scalar) {
        std::fprintf(stderr, "This build runs scalar code on a CPU that has SIMD\n");
        status = EXIT_FAILURE;
    }
    std::set<std::uint64_t> seen;
    for (const Case& scene : cases) {
        if (!names.empty() && std::ranges::count(names, std::string_view(scene.name)) == 0) continue;
        const std::set<std::uint64_t> hashes = hashes_of(scene, best_only);
        if (hashes.size() == 1 && seen.insert(*hashes.begin()).second) continue;
        std::fprintf(stderr, "%s: every target and thread count must give one hash, which no other scene has\n",
                     scene.name);
        status = EXIT_FAILURE;
    }
    return status;
}

} // namespace
} // namespace cairn::hashes

int main(int count, char** arguments) {
    return cairn::hashes::compare_targets({arguments + 1, arguments + count});
}
