#include <chrono>
#include <ctime>
#include <filesystem>
#include <functional>
#include <thread>

#ifdef CAIRN_TEST_TBB
#include <tbb/parallel_for.h>
#endif

#include "scenes/load.hpp"
#include "support/game.hpp"
#include "support/measure.hpp"

namespace cairn::test {
namespace {

// One island that is cut into zones, many small ones, and contacts that come and go; all beside a game's edits.
std::vector<std::uint64_t> hashes_with(const WorldDef& def) {
    std::vector<std::uint64_t> hashes;
    for (const scenes::Scene& scene : {scenes::topple(46), scenes::towers(120, 5), scenes::tumbler(24)}) {
        World world(def);
        scenes::play(world, scene, 0, 70);
        hashes.push_back(world.state_hash());
    }
    World world = make_level(1, def);
    add_ground(world, {}, {500, 0});
    add_pyramid(world, 34, 0.01F, {500, 0});
    const std::vector<std::uint64_t> played = play(world, 2, 40);
    hashes.insert(hashes.end(), played.begin(), played.end());
    return hashes;
}

const std::vector<std::uint64_t>& on_one_thread() {
    static const std::vector<std::uint64_t> hashes = hashes_with({});
    return hashes;
}

TEST(Threads, GiveTheSameBitsInAnyNumber) {
    for (const int threads : {2, 3, 8}) EXPECT_EQ(hashes_with({.threads = threads}), on_one_thread()) << threads;
}

class OneAfterAnother final : public JobSystem {
public:
    int calls = 0;

    void parallel_for(int count, Job& job) override {
        ++calls;
        for (int index = count; index-- > 0;) job.run(index);
    }
};

TEST(Threads, MayBeRunOneAfterAnother) {
    OneAfterAnother jobs;
    EXPECT_EQ(hashes_with({.threads = 4, .job_system = &jobs}), on_one_thread());
    EXPECT_GT(jobs.calls, 100);
}

// Starts a thread for each job.
class Spawning final : public JobSystem {
public:
    explicit Spawning(bool often) : often_(often) {}

    void parallel_for(int count, Job& job) override {
        ++calls;
        is_in_call = true;
        std::vector<std::thread> threads;
        for (int index = 1; index < count; ++index) threads.emplace_back([&job, index] { job.run(index); });
        job.run(0);
        for (std::thread& thread : threads) thread.join();
        is_in_call = false;
    }

    [[nodiscard]] bool takes_many_calls() const override { return often_; }

    int calls = 0;
    bool is_in_call = false;

private:
    bool often_;
};

// A hook runs in a serial stretch of the step.
class FirstPairHook final : public ContactHooks {
public:
    explicit FirstPairHook(std::function<void()> action) : action_(std::move(action)) {}

    bool should_meet(ShapeId /*a*/, ShapeId /*b*/) override {
        if (action_) std::exchange(action_, nullptr)();
        return true;
    }

private:
    std::function<void()> action_;
};

TEST(Threads, GiveTheSameBitsFromAJobSystemThatIsCalledOnceOrOften) {
    for (const bool often : {false, true}) {
        Spawning jobs(often);
        EXPECT_EQ(hashes_with({.threads = 3, .job_system = &jobs}), on_one_thread()) << often;
    }
}

TEST(Threads, AreGivenBackForSerialStretchesToAJobSystemThatTakesManyCalls) {
    Spawning jobs(true);
    std::optional<bool> was_in_call;
    FirstPairHook hook([&] { was_in_call = jobs.is_in_call; });
    World world({.threads = 3, .job_system = &jobs, .hooks = &hook});
    scenes::play(world, scenes::towers(400, 5), 0, 1);
    EXPECT_EQ(was_in_call, false);
    EXPECT_GT(jobs.calls, 1);
}

TEST(Threads, SleepThroughSerialStretchesInAJobSystemThatTakesOneCall) {
    Spawning jobs(false);
    std::optional<std::clock_t> used;
    FirstPairHook hook([&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        const std::clock_t before = std::clock();
        std::this_thread::sleep_for(std::chrono::milliseconds(200));
        used = std::clock() - before;
    });
    World world({.threads = 3, .job_system = &jobs, .hooks = &hook});
    scenes::play(world, scenes::towers(400, 5), 0, 1);
    EXPECT_LT(used.value_or(CLOCKS_PER_SEC), CLOCKS_PER_SEC / 50);
    EXPECT_EQ(jobs.calls, 1);
}

#ifdef CAIRN_TEST_TBB
class TbbJobs final : public JobSystem {
public:
    void parallel_for(int count, Job& job) override {
        tbb::parallel_for(0, count, [&](int index) { job.run(index); });
    }
};

TEST(OneTbb, CanLendItsThreads) {
    TbbJobs jobs;
    EXPECT_EQ(hashes_with({.threads = 3, .job_system = &jobs}), on_one_thread());
}
#endif

TEST(Threads, MayChangeInNumberBetweenSteps) {
    const scenes::Scene scene = scenes::topple(40);
    World steady;
    World changing;
    for (int step = 0; step < 60; ++step) {
        changing.set_threads(1 + step % 5);
        scenes::play(steady, scene, step, step + 1);
        scenes::play(changing, scene, step, step + 1);
    }
    EXPECT_EQ(changing.state_hash(), steady.state_hash());
}

TEST(Threads, StepSeparateWorldsAtOnce) {
    std::array<std::vector<std::uint64_t>, 3> hashes;
    const World level = make_level(7);
    std::vector<std::thread> threads;
    threads.reserve(hashes.size());
    for (std::vector<std::uint64_t>& result : hashes) {
        threads.emplace_back([&] {
            World world = level.clone();
            result = play(world, 1, 60);
        });
    }
    for (std::thread& thread : threads) thread.join();
    EXPECT_EQ(hashes[0], hashes[1]);
    EXPECT_EQ(hashes[0], hashes[2]);
}

TEST(Threads, AreKeptByARestoredWorldThatThenKeepsItsPartitions) {
    const scenes::Scene scene = scenes::topple(46);
    World original;
    World restored({.threads = 2});
    for (int step = 0; step < 60; step += 4) {
        restored.restore(original);
        scenes::play(original, scene, step, step + 4);
        scenes::play(restored, scene, step, step + 4);
        ASSERT_EQ(restored.state_hash(), original.state_hash()) << step;
    }
    EXPECT_EQ(restored.threads(), 2);
}

#ifdef __linux__
std::ptrdiff_t thread_count() {
    return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
}

TEST(Threads, AreNotStartedByAClone) {
    World world({.threads = 4});
    const std::ptrdiff_t idle = thread_count();
    scenes::play(world, scenes::towers(100, 5), 0, 2);
    const std::ptrdiff_t working = thread_count();
    EXPECT_GE(working, idle + 3);
    const World copy = world.clone();
    EXPECT_EQ(thread_count(), working);
}

TEST(Threads, UseNoCpuWhileIdle) {
    World world({.threads = 4});
    scenes::play(world, scenes::towers(100, 5), 0, 2);
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    const std::clock_t before = std::clock();
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    EXPECT_LT(std::clock() - before, CLOCKS_PER_SEC / 50);
}
#endif

} // namespace
} // namespace cairn::test
