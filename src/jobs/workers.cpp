#include "jobs/workers.hpp"

#include <algorithm>
#include <optional>
#include <thread>
#include <utility>

#include "core/float_mode.hpp"
#include "core/stopwatch.hpp"
#include "core/trace.hpp"

namespace cairn::detail {
namespace {

// Spins at first, since most waits within a step are short. Then gives way, as the thread that is awaited may need
// this core. Gives up after so many turns of that.
template <class Condition>
bool wait_until(Condition condition, std::uint64_t most_yields = UINT64_MAX) {
    for (int spins = 0; spins < 64; ++spins) {
        if (condition()) return true;
#ifdef CAIRN_HAS_SSE2
        _mm_pause();
#endif
    }
    for (; most_yields > 0 && !condition(); --most_yields) std::this_thread::yield();
    return most_yields > 0;
}

// Some tens of microseconds, which is about what waking a thread takes.
constexpr std::uint64_t yields_before_sleep = 50;

std::optional<std::uint32_t> claim(std::atomic<std::uint64_t>& queue, bool from_front) {
    std::uint64_t chunks = queue.load(std::memory_order_relaxed);
    while (true) {
        const auto next = static_cast<std::uint32_t>(chunks);
        const auto end = static_cast<std::uint32_t>(chunks >> 32U);
        if (next == end) return std::nullopt;
        const std::uint64_t rest = from_front ? chunks + 1 : chunks - (std::uint64_t{1} << 32U);
        if (queue.compare_exchange_weak(chunks, rest, std::memory_order_acquire, std::memory_order_relaxed)) {
            return from_front ? next : end - 1;
        }
    }
}

std::uint32_t share_of(std::uint32_t total, std::uint32_t part, std::uint32_t parts) {
    return static_cast<std::uint32_t>(std::uint64_t{total} * part / parts);
}

} // namespace

void Workers::lead_task(const Task& task) {
    grow(queues_, size_);
    lead_ = &task;
    arrivals_ = 0;
    loop_number_ = 0;
    failed_ = false;
    threads_->jobs.parallel_for(static_cast<int>(size_), *this);
    if (arrivals_ == 0) run(0); // The job system has broken its word, but the step must not be lost.
    lead_ = nullptr;
    if (failed_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Workers::announce(std::uint32_t loop_number) {
    loop_number_.store(loop_number);
    if (threads_->loan != Threads::Loan::OwnPool) loop_number_.notify_all();
}

void Workers::run(int index) noexcept {
    const FloatMode mode;
    const bool own_pool = threads_->loan == Threads::Loan::OwnPool;
    const std::uint32_t arrival = arrivals_.fetch_add(1);
    const auto worker = static_cast<Worker>(own_pool ? static_cast<std::uint32_t>(index) : arrival);
    if (worker == Worker{}) {
        run_guarded(*lead_, {}, worker);
        return announce(dismissed);
    }
    for (std::uint32_t seen = 0; seen != dismissed;) {
        const auto has_news = [&] { return loop_number_.load(std::memory_order_acquire) != seen; };
        if (!wait_until(has_news, own_pool ? UINT64_MAX : yields_before_sleep)) loop_number_.wait(seen);
        seen = loop_number_.load(std::memory_order_acquire);
        CAIRN_TRACE("Cairn: help");
        take_chunks(worker);
    }
}

void Workers::time_task(std::uint32_t count, std::uint32_t grain, const Task& task) {
    const std::uint32_t chunks = (count + grain - 1) / grain;
    double total = 0;
    double longest = 0;
    Stopwatch watch;
    for (std::uint32_t chunk = 0; chunk < chunks; ++chunk) {
        task.run({share_of(count, chunk, chunks), share_of(count, chunk + 1, chunks)}, Worker{});
        const double time = watch.lap();
        total += time;
        longest = std::max(longest, time);
    }
    loop_times_->shared_ms += total;
    loop_times_->longest_ms += longest;
    const std::uint32_t turns = (chunks + size_ - 1) / size_;
    loop_times_->predicted_ms += std::max(longest, total * turns / chunks);
}

void Workers::share_task(std::uint32_t count, std::uint32_t grain, const Task& task) {
    if (loop_times_ != nullptr) return time_task(count, grain, task);
    together([&] { lead_loop(count, grain, task); });
}

void Workers::lead_loop(std::uint32_t count, std::uint32_t grain, const Task& task) {
    task_ = &task;
    count_ = count;
    chunk_count_ = (count + grain - 1) / grain;
    chunks_left_.store(chunk_count_, std::memory_order_relaxed);
    for (std::uint32_t worker = 0; worker < size_; ++worker) {
        const std::uint64_t end = share_of(chunk_count_, worker + 1, size_);
        queues_[worker].chunks.store(end << 32U | share_of(chunk_count_, worker, size_), std::memory_order_release);
    }
    announce(loop_number_.load(std::memory_order_relaxed) + 1);
    take_chunks(Worker{});
    wait_until([&] { return chunks_left_.load(std::memory_order_acquire) == 0; });
    if (failed_) std::rethrow_exception(failure_);
}

void Workers::take_chunks(Worker worker) {
    std::uint32_t done = 0;
    for (std::uint32_t turn = 0; turn < size_; ++turn) {
        while (const auto chunk = claim(queues_[(raw(worker) + turn) % size_].chunks, turn == 0)) {
            run_guarded(*task_, {share_of(count_, *chunk, chunk_count_), share_of(count_, *chunk + 1, chunk_count_)},
                        worker);
            ++done;
        }
    }
    if (done > 0) chunks_left_.fetch_sub(done, std::memory_order_release);
}

void Workers::run_guarded(const Task& task, Range items, Worker worker) noexcept {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
        task.run(items, worker);
    } catch (...) {
        if (!failed_.exchange(true)) failure_ = std::current_exception();
    }
#else
    task.run(items, worker);
#endif
}

} // namespace cairn::detail
