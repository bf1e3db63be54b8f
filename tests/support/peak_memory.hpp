#pragma once

#include <algorithm>
#include <memory_resource>

namespace cairn::test {

// Notes the most that it has had out at once.
class PeakMemory final : public std::pmr::memory_resource {
public:
    [[nodiscard]] std::size_t peak() const { return peak_; }

private:
    void* do_allocate(std::size_t size, std::size_t alignment) override {
        peak_ = std::max(peak_, bytes_ += size);
        return std::pmr::new_delete_resource()->allocate(size, alignment);
    }

    void do_deallocate(void* block, std::size_t size, std::size_t alignment) override {
        bytes_ -= size;
        std::pmr::new_delete_resource()->deallocate(block, size, alignment);
    }

    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

    std::size_t bytes_ = 0;
    std::size_t peak_ = 0;
};

// What docs/saves.md lets the loading of so many bytes take.
[[nodiscard]] constexpr std::size_t load_allowance(std::size_t file_size) {
    return 16'384 + 512 * file_size;
}

} // namespace cairn::test
