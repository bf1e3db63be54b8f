#pragma once

#include <atomic>
#include <cstdint>
#include <exception>

#include <cairn/jobs.hpp>

#include "core/table.hpp"

namespace cairn::detail {

// Tells apart the threads of a step, from 0 up.
enum class Worker : std::uint32_t {};

// The threads of one step. One leads, and runs the step; any others help with the loops that it
// shares out. The leader never waits for a thread that has not taken work, so it does not matter when, or whether at
// the same time, the job system runs them.
class Workers final : private JobSystem::Job {
public:
    explicit Workers(Allocator allocator) : queues_(allocator) {}

    enum class Leader : std::uint8_t {
        FirstToArrive,
        FirstJob, // For a job system that gives job 0 to its caller, at once.
    };

    // Work on a range of items.
    class Task {
    public:
        virtual void run(Range items, Worker worker) const = 0;

    protected:
        ~Task() = default;
    };

    // Runs `lead`, with up to `size - 1` helpers from `jobs`. An exception on any thread is passed on.
    template <class Lead>
    void lead(JobSystem& jobs, Leader leader, std::uint32_t size, Lead lead) {
        leader_ = leader;
        lead_task(jobs, size, TaskOf([&](Range /*items*/, Worker /*worker*/) { lead(); }));
    }

    // Calls `work` for ranges of about `grain` items that cover `count`, and returns when all are done.
    // Outside `lead`, that is one call on this thread.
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

    // 1 outside `lead`.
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

    void lead_task(JobSystem& jobs, std::uint32_t size, const Task& task);
    void share_task(std::uint32_t count, std::uint32_t grain, const Task& task);
    void run(int index) noexcept override;
    void take_chunks(Worker worker);
    void run_guarded(const Task& task, Range items, Worker worker) noexcept;

    Array<Queue> queues_;
    std::uint32_t size_ = 1;
    Leader leader_ = Leader::FirstToArrive;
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
