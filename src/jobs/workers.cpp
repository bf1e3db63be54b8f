#include "jobs/workers.hpp"

#include <optional>
#include <thread>
#include <utility>

#include "core/float_mode.hpp"

namespace cairn::detail {
namespace {

// Spins at first, since most waits within a step are short. Then gives way, as the thread that is awaited may need
// this core.
template <class Condition>
void wait_until(Condition condition) {
    for (int spins = 0; !condition();) {
        if (spins < 64) {
            ++spins;
#if defined(__SSE2__) || defined(_M_X64)
            _mm_pause();
#endif
        } else {
            std::this_thread::yield();
        }
    }
}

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

void Workers::lead_task(JobSystem& jobs, std::uint32_t size, const Task& task) {
    grow(queues_, size);
    size_ = size;
    lead_ = &task;
    arrivals_ = 0;
    loop_number_ = 0;
    failed_ = false;
    jobs.parallel_for(static_cast<int>(size), *this);
    if (arrivals_ == 0) run(0); // The job system has broken its word, but the step must not be lost.
    size_ = 1;
    if (failed_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Workers::run(int index) noexcept {
    const FloatMode mode;
    const std::uint32_t arrival = arrivals_.fetch_add(1);
    const auto worker = static_cast<Worker>(leader_ == Leader::FirstJob ? static_cast<std::uint32_t>(index) : arrival);
    if (worker == Worker{}) {
        run_guarded(*lead_, {}, worker);
        loop_number_.store(dismissed, std::memory_order_release);
        return;
    }
    for (std::uint32_t seen = 0; seen != dismissed;) {
        wait_until([&] { return loop_number_.load(std::memory_order_acquire) != seen; });
        seen = loop_number_.load(std::memory_order_acquire);
        take_chunks(worker);
    }
}

void Workers::share_task(std::uint32_t count, std::uint32_t grain, const Task& task) {
    task_ = &task;
    count_ = count;
    chunk_count_ = (count + grain - 1) / grain;
    chunks_left_.store(chunk_count_, std::memory_order_relaxed);
    for (std::uint32_t worker = 0; worker < size_; ++worker) {
        const std::uint64_t end = share_of(chunk_count_, worker + 1, size_);
        queues_[worker].chunks.store(end << 32U | share_of(chunk_count_, worker, size_), std::memory_order_release);
    }
    loop_number_.fetch_add(1, std::memory_order_release);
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
