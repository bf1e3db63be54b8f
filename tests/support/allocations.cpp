// Replaces every form of new and delete: AddressSanitizer brings its own of each, and reports a mix of the two.
// Blocks come from malloc at their exact size, so it still sees overruns, leaks and late uses.
#include "support/allocations.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>

#ifdef _WIN32
#include <malloc.h>
#endif

namespace {

constexpr std::align_val_t plain{__STDCPP_DEFAULT_NEW_ALIGNMENT__};

std::atomic<std::size_t>& counter() {
    static std::atomic<std::size_t> count{0};
    return count;
}

void* try_allocate(std::size_t size, std::align_val_t alignment) noexcept {
    counter().fetch_add(1, std::memory_order_relaxed);
    const std::size_t bytes = std::max<std::size_t>(size, 1);
    const auto boundary = static_cast<std::size_t>(std::max(alignment, plain));
#ifdef _WIN32
    return _aligned_malloc(bytes, boundary);
#else
    void* block = nullptr;
    return posix_memalign(&block, boundary, bytes) == 0 ? block : nullptr;
#endif
}

void* allocate(std::size_t size, std::align_val_t alignment) {
    void* const block = try_allocate(size, alignment);
    if (block == nullptr) throw std::bad_alloc();
    return block;
}

void release(void* block) noexcept {
#ifdef _WIN32
    _aligned_free(block);
#else
    std::free(block);
#endif
}

} // namespace

std::size_t cairn::test::allocation_count() {
    return counter().load(std::memory_order_relaxed);
}

// clang-format off
void* operator new(std::size_t size) { return allocate(size, plain); }
void* operator new(std::size_t size, std::align_val_t to) { return allocate(size, to); }
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept { return try_allocate(size, plain); }
void* operator new(std::size_t size, std::align_val_t to, const std::nothrow_t& /*tag*/) noexcept {
    return try_allocate(size, to);
}
void* operator new[](std::size_t size) { return allocate(size, plain); }
void* operator new[](std::size_t size, std::align_val_t to) { return allocate(size, to); }
void* operator new[](std::size_t size, const std::nothrow_t& /*tag*/) noexcept { return try_allocate(size, plain); }
void* operator new[](std::size_t size, std::align_val_t to, const std::nothrow_t& /*tag*/) noexcept {
    return try_allocate(size, to);
}
void operator delete(void* block) noexcept { release(block); }
void operator delete[](void* block) noexcept { release(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { release(block); }
void operator delete[](void* block, std::size_t /*size*/) noexcept { release(block); }
void operator delete(void* block, std::align_val_t /*to*/) noexcept { release(block); }
void operator delete[](void* block, std::align_val_t /*to*/) noexcept { release(block); }
void operator delete(void* block, std::size_t /*size*/, std::align_val_t /*to*/) noexcept { release(block); }
void operator delete[](void* block, std::size_t /*size*/, std::align_val_t /*to*/) noexcept { release(block); }
void operator delete(void* block, const std::nothrow_t& /*tag*/) noexcept { release(block); }
void operator delete[](void* block, const std::nothrow_t& /*tag*/) noexcept { release(block); }
void operator delete(void* block, std::align_val_t /*to*/, const std::nothrow_t& /*tag*/) noexcept { release(block); }
void operator delete[](void* block, std::align_val_t /*to*/, const std::nothrow_t& /*tag*/) noexcept { release(block); }
// clang-format on
