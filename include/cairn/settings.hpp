#pragma once

#include <cstdint>
#include <limits>
#include <memory_resource>
#include <optional>
#include <string_view>

#include <cairn/contact.hpp>
#include <cairn/jobs.hpp>
#include <cairn/math.hpp>

namespace cairn {

/// How contacts are solved. Lengths and speeds here are in metres, whatever the world's `units_per_meter`.
struct SolverSettings {
    /// Passes over the contacts and joints in a step; from 1 to 100,000. An island that needs more gets them on top.
    int iterations = 8;
    /// Parts of a step, which share those iterations as evenly as they divide; from 1 to `iterations`.
    int substeps = 1;
    /// The share of an overlap, beyond `slop`, that a step removes; from 0 to 1. The push leaves no velocity.
    float baumgarte = 0.2F;
    /// The share of its last impulses from which a contact starts; from 0 to 1.
    float warm_start = 1;
    /// The last iteration of each round caps each accumulated impulse at this, in N s; positive.
    float max_impulse = std::numeric_limits<float>::infinity();
    /// How many of the last iterations solve friction a second time; from 0 to `iterations`.
    int extra_friction_iterations = 0;
    /// Slower impacts do not bounce, in m/s; not negative.
    float bounce_threshold = 0.2F;
    /// Faster impacts are resolved at their own moment in the step; in m/s, and not negative.
    float impact_speed = 1;
    /// The overlap that is left alone, in metres; not negative.
    float slop = 0.001F;
    /// A hint: allows what helps the iterations converge, such as momentum between them and extra ones on a budget.
    bool accelerate = true;
    /// A hint: allows chains and trees of joints to be solved exactly, before the iterations.
    bool direct_solve = true;

    /// The textbook recipe, on the same kernels.
    [[nodiscard]] static constexpr SolverSettings classic() {
        return {.max_impulse = 100,
                .extra_friction_iterations = 4,
                .bounce_threshold = 0.1F,
                .accelerate = false,
                .direct_solve = false};
    }

    friend bool operator==(const SolverSettings&, const SolverSettings&) = default;
};

/// An instruction set for the step. Results are the same bits on all of them.
enum class Simd : std::uint8_t {
    Scalar,     ///< 1 lane, on any CPU.
    Neon,       ///< 4 lanes, on AArch64.
    Sse4,       ///< 4 lanes, on x86.
    Avx2,       ///< 8 lanes.
    Avx512,     ///< 16 lanes.
    Wasm,       ///< 4 lanes, in WebAssembly. A module that is built with it has no other, so no cap affects it.
    Best = 255, ///< As a cap: none.
};

/// "scalar", "neon", "sse4", "avx2", "avx512", "wasm" or "best".
[[nodiscard]] std::string_view to_string(Simd simd);

/// What a world starts with. `World` has a getter for each field, and a setter for all but `memory`.
struct WorldDef {
    Vec2 gravity{0, -10}; ///< In the user's units a second squared.
    bool sleep = true;    ///< Whether islands that stay still stop being simulated.
    /// Scales the world's length tolerances: 100 where a unit is a centimetre or pixel. From 1e-9 to 1e9.
    float units_per_meter = 1;
    SolverSettings solver{};
    /// How many threads share a step, the caller's included; from 1 to 1,024. Results are the same bits on any number.
    int threads = 1;
    /// Where those threads come from. It must outlive the world. Null: the world starts its own when it first needs
    /// them.
    JobSystem* job_system = nullptr;
    Simd max_simd = Simd::Best; ///< The world picks the widest target that the CPU has, up to this one.
    /// Where all the world's memory comes from, for its whole life; null for `std::pmr::get_default_resource()`.
    /// It must outlive the world and its clones. A world calls it from one thread at a time.
    std::pmr::memory_resource* memory = nullptr;
    ContactHooks* hooks = nullptr; ///< Must outlive the world and its clones.
    /// Faster hits are reported, in m/s; not negative. It changes no motion. Unset, it is
    /// `SolverSettings::impact_speed`.
    std::optional<float> hit_speed = std::nullopt;
};

/// The fields of `WorldDef` that a save does not hold, for `World::load`.
struct LoadOptions {
    int threads = 1;
    JobSystem* job_system = nullptr;
    Simd max_simd = Simd::Best;
    std::pmr::memory_resource* memory = nullptr;
    ContactHooks* hooks = nullptr;
};

} // namespace cairn
