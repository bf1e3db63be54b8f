#pragma once

#include <atomic>
#include <cstdint>
#include <exception>

#include <cairn/jobs.hpp>

#include "core/table.hpp"

namespace cairn::detail {

// Tells apart the threads of a step, from 0 up.
enum class Worker : std::uint32_t {};

// How a step gets its threads.
struct Threads {
    enum class Loan : std::uint8_t {
        OwnPool,   // For the whole step. Job 0 runs on the caller at once, and idle helpers spin.
        WholeStep, // From a game's job system, in one call. Helpers sleep through the serial stretches.
        EachLoop,  // The same, in a call for each loop.
    };

    JobSystem& jobs;
    Loan loan;
    std::uint32_t count;
};

// The loops of a step that threads could share, timed on one thread.
struct LoopTimes {
    double shared_ms = 0;    // All their tasks.
    double longest_ms = 0;   // The sum of each loop's longest task.
    double predicted_ms = 0; // What they would take with a core for each thread.
};

// The threads of one step. One leads, and runs the step; any others help with the loops that it shares out. The leader
// never waits for a thread that has not taken work, so it does not matter when, or whether at the same time, the job
// system runs them.
class Workers final : private JobSystem::Job {
public:
    explicit Workers(Allocator allocator) : queues_(allocator) {}

    // Work on a range of items.
    class Task {
    public:
        virtual void run(Range items, Worker worker) const = 0;

    protected:
        ~Task() = default;
    };

    // Runs `step`, whose loops these threads may share. An exception on any thread is passed on.
    template <class Step>
    void run_step(const Threads& threads, Step step) {
        threads_ = &threads;
        size_ = threads.count;
        threads.loan == Threads::Loan::EachLoop ? step() : together(step);
        size_ = 1;
    }

    // Keeps the helpers at hand during `lead`, whose loops are many and short.
    template <class Lead>
    void together(Lead lead) {
        if (size_ == 1 || lead_ != nullptr || loop_times_ != nullptr) return lead();
        lead_task(TaskOf([&](Range /*items*/, Worker /*worker*/) { lead(); }));
    }

    // Calls `work` for ranges of about `grain` items that cover `count`, and returns when all are done.
    // Outside `run_step`, that is one call on this thread.
    template <class Work>
    void share(std::uint32_t count, std::uint32_t grain, Work work) {
        if (size_ == 1 || count <= grain) return work(Range{0, count}, Worker{});
        share_task(count, grain, TaskOf(work));
    }

    // The same, but no range is longer than `grain` on one thread either: for work that should stay in the cache.
    template <class Work>
    void share_in_pieces(std::uint32_t count, std::uint32_t grain, Work work) {
        share(count, grain, [&](Range items, Worker worker) {
            for (; items.size() > grain; items.begin += grain) work(Range{items.begin, items.begin + grain}, worker);
            if (!items.empty()) work(items, worker);
        });
    }

    // For benchmarks: from now on the caller runs every task itself, and adds up their times.
    void time_loops(LoopTimes* times) { loop_times_ = times; }

    // 1 outside `run_step`.
    [[nodiscard]] std::uint32_t size() const { return size_; }

private:
    template <class Work>
    class TaskOf final : public Task {
    public:
        explicit TaskOf(Work work) : work_(work) {}
        void run(Range items, Worker worker) const override { work_(items, worker); }

    private:
        Work work_;
    };

    // The chunks that one thread starts with: the next in the low half, and the end in the high half.
    // It gets the same part of each loop, which is then in its cache. Others take from the end when they run out.
    struct alignas(64) Queue {
        Queue() = default;
        Queue(const Queue& /*other*/) {} // Queues are only copied while they are empty.
        Queue& operator=(const Queue&) = delete;

        std::atomic<std::uint64_t> chunks{0};
    };

    void lead_task(const Task& task);
    void time_task(std::uint32_t count, std::uint32_t grain, const Task& task);
    void announce(std::uint32_t loop_number);
    void share_task(std::uint32_t count, std::uint32_t grain, const Task& task);
    void lead_loop(std::uint32_t count, std::uint32_t grain, const Task& task);
    void run(int index) noexcept override;
    void take_chunks(Worker worker);
    void run_guarded(const Task& task, Range items, Worker worker) noexcept;

    Array<Queue> queues_;
    std::uint32_t size_ = 1;
    const Threads* threads_ = nullptr;
    LoopTimes* loop_times_ = nullptr;
    const Task* lead_ = nullptr;
    std::exception_ptr failure_;
    std::atomic<bool> failed_{false};
    std::atomic<std::uint32_t> arrivals_{0};

    // The loop in hand. A helper reads these only once it has claimed a chunk.
    const Task* task_ = nullptr;
    std::uint32_t count_ = 0;
    std::uint32_t chunk_count_ = 0;

    static constexpr std::uint32_t dismissed = UINT32_MAX;
    alignas(64) std::atomic<std::uint32_t> loop_number_{0};
    alignas(64) std::atomic<std::uint32_t> chunks_left_{0};
};

} // namespace cairn::detail
