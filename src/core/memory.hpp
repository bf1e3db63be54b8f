#pragma once

#include <atomic>
#include <memory_resource>
#include <mutex>

namespace cairn::detail {

// Passes a world's requests on to the user's resource, one thread at a time, and counts them.
class Memory final : public std::pmr::memory_resource {
public:
    explicit Memory(std::pmr::memory_resource& upstream) : upstream_(upstream) {}

    [[nodiscard]] std::pmr::memory_resource& upstream() const { return upstream_; }
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

    // Whether the resource has thrown since `forget_failure`.
    [[nodiscard]] bool has_failed() const { return failed_.load(std::memory_order_relaxed); }
    void forget_failure() { failed_ = false; }

private:
    // Notes an exception on its way out.
    struct Attempt {
        std::atomic<bool>& failed;
        bool has_worked = false;

        ~Attempt() {
            if (!has_worked) failed = true;
        }
    };

    [[nodiscard]] std::pmr::memory_resource& source_of([[maybe_unused]] std::size_t bytes) const {
#if defined(_ITERATOR_DEBUG_LEVEL) && _ITERATOR_DEBUG_LEVEL > 0
        // In MSVC's Debug builds a container allocates two pointers in constructors that may not throw.
        if (bytes == 2 * sizeof(void*)) return *std::pmr::new_delete_resource();
#endif
        return upstream_;
    }

    void* do_allocate(std::size_t bytes, std::size_t alignment) override {
        const std::lock_guard lock(mutex_);
        Attempt attempt{failed_};
        void* block = source_of(bytes).allocate(bytes, alignment);
        attempt.has_worked = true;
        bytes_ += bytes;
        return block;
    }

    void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
        const std::lock_guard lock(mutex_);
        source_of(bytes).deallocate(block, bytes, alignment);
        bytes_ -= bytes;
    }

    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

    std::pmr::memory_resource& upstream_;
    std::mutex mutex_;
    std::size_t bytes_ = 0;
    std::atomic<bool> failed_ = false;
};

} // namespace cairn::detail
