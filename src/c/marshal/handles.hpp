// What the C API's opaque pointers point to.
#pragma once

#include <memory>
#include <vector>

#include <cairn/loop.hpp>
#include <cairn/mover.hpp>
#include <cairn/world.hpp>

namespace cairn::capi {

struct HooksAdapter;
struct JobsAdapter;
struct MemoryAdapter;

// A clone shares these, since its C++ world points to the same ones.
struct Callbacks {
    std::shared_ptr<MemoryAdapter> memory;
    std::shared_ptr<JobsAdapter> job_system;
    std::shared_ptr<HooksAdapter> hooks;
};

} // namespace cairn::capi

// NOLINTBEGIN(readability-identifier-naming): the names are C's.
struct cairn_world {
    cairn::capi::Callbacks callbacks; // First, so that they outlive the world.
    cairn::World world;
    // Steps and frames that are under way. Their callbacks may come on any thread.
    int running = 0;
    // Shared with the world's loops, and set to null when it is destroyed.
    std::shared_ptr<cairn_world*> address{};
    std::vector<cairn::MoverContact> mover_hits{};
};

struct cairn_game_loop {
    std::shared_ptr<cairn_world*> world;
    cairn::GameLoop loop;
    int running = 0;
};

struct cairn_job {
    cairn::JobSystem::Job& job;
    int count;
};
// NOLINTEND(readability-identifier-naming)

namespace cairn::capi {

// Keeps a world or a loop from being destroyed for a scope.
class InUse {
public:
    explicit InUse(int& count) : count_(count) { ++count_; }
    InUse(const InUse&) = delete;
    InUse& operator=(const InUse&) = delete;
    ~InUse() { --count_; }

private:
    int& count_;
};

} // namespace cairn::capi
