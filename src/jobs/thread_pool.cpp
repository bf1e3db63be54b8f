#include "jobs/thread_pool.hpp"

#include <chrono>

namespace cairn::detail {

void ThreadPool::parallel_for(int count, Job& job) {
#if !defined(__EMSCRIPTEN__) || defined(__EMSCRIPTEN_PTHREADS__) // Otherwise the caller runs every job.
    while (static_cast<int>(threads_.size()) + 1 < count) threads_.emplace_back([this] { serve(); });
#endif
    std::unique_lock lock(mutex_);
    job_ = &job;
    count_ = count;
    next_ = 0;
    ++calls_;
    work_came_.notify_all();
    while (next_ < count_) run_next(lock);

    // The others are on their way out, so a short look saves going to sleep.
    for (int looks = 0; running_ > 0 && looks < 100; ++looks) {
        lock.unlock();
        std::this_thread::yield();
        lock.lock();
    }
    work_done_.wait(lock, [this] { return running_ == 0; });
}

void ThreadPool::stop() {
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
    }
    work_came_.notify_all();
    for (std::thread& thread : threads_) thread.join();
    threads_.clear();
    stopping_ = false;
}

void ThreadPool::serve() {
    std::unique_lock lock(mutex_);
    while (true) {
        work_came_.wait(lock, [this] { return stopping_ || next_ < count_; });
        if (stopping_) return;
        run_next(lock);
        if (running_ == 0) work_done_.notify_one();
        if (next_ < count_) continue;

        const std::uint32_t seen = calls_;
        lock.unlock();
        const auto bedtime = std::chrono::steady_clock::now() + std::chrono::microseconds(100);
        while (calls_ == seen && std::chrono::steady_clock::now() < bedtime) std::this_thread::yield();
        while (!lock.try_lock()) std::this_thread::yield();
    }
}

void ThreadPool::run_next(std::unique_lock<std::mutex>& lock) {
    const int index = next_++;
    Job& job = *job_;
    ++running_;
    lock.unlock();
    job.run(index);
    lock.lock();
    --running_;
}

} // namespace cairn::detail
