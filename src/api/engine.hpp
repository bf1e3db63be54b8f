#pragma once

#include <optional>

#include "core/memory.hpp"
#include "jobs/thread_pool.hpp"
#include "save/snapshot.hpp"
#include "step/stepper.hpp"

namespace cairn::detail {

enum class Phase : std::uint8_t {
    Idle,
    Stepping,
    Broken, // An exception ended a step.
};

// What a World holds: its state, and the means to edit and step it.
struct Engine {
    explicit Engine(std::pmr::memory_resource& upstream) : memory(upstream) {}

    Memory memory;
    State state{Allocator(memory)};
    ContactHooks* hooks = nullptr;

    // None of the rest affects a result.
    Phase phase = Phase::Idle;
    bool shows_events = false;
    Simd max_simd = Simd::Best;
    Simd simd = Simd::Scalar;
    int threads = 1;
    JobSystem* job_system = nullptr;
    Snapshots snapshots{state, memory};
    std::shared_ptr<void> game_scratch; // See core/scratch.hpp.
    Editor editor{state, simd};
    std::optional<Stepper> stepper{std::in_place, editor}; // It is made anew after an exception.
    ThreadPool pool{state.allocator};
};

} // namespace cairn::detail
