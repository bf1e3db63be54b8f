#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

#include <cairn/jobs.hpp>

#include "core/table.hpp"

namespace cairn::detail {

// The job system of a world that is given none. Threads start when they are first needed, and sleep between steps:
// they stay up for a tenth of a millisecond, in case another follows at once.
class ThreadPool final : public JobSystem {
public:
    explicit ThreadPool(Allocator allocator) : threads_(allocator) {}

    ThreadPool(const ThreadPool&) = delete;
    ThreadPool(ThreadPool&&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    ThreadPool& operator=(ThreadPool&&) = delete;
    ~ThreadPool() override { stop(); }

    // The caller runs job 0, and then whatever no other thread has begun.
    void parallel_for(int count, Job& job) override;

    // Ends the threads. They start again if they are needed.
    void stop();

private:
    void serve();
    void run_next(std::unique_lock<std::mutex>& lock);

    Array<std::thread> threads_;
    std::mutex mutex_;
    std::condition_variable work_came_;
    std::condition_variable work_done_;
    std::atomic<std::uint32_t> calls_{0};
    Job* job_ = nullptr;
    int count_ = 0;
    int next_ = 0;
    int running_ = 0;
    bool stopping_ = false;
};

} // namespace cairn::detail
