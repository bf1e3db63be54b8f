#include "c/marshal/callbacks.hpp"

#include <cstdio>
#include <cstdlib>
#include <new>

#include "c/marshal/sized.hpp"

namespace cairn::capi {

bool HooksAdapter::should_meet(ShapeId a, ShapeId b) {
    return table.should_meet == nullptr || table.should_meet(table.context, to_c(a), to_c(b));
}

void HooksAdapter::before_solve(const Contact& contact, ContactSettings& settings) {
    if (table.before_solve == nullptr) return;
    const cairn_contact shown = to_c(contact);
    cairn_contact_settings chosen = to_c(settings);
    table.before_solve(table.context, &shown, &chosen);
    settings = from_c(chosen);
}

void JobsAdapter::parallel_for(int count, Job& job) {
    cairn_job handle{job, count};
    table.parallel_for(table.context, count, &handle);
}

void* MemoryAdapter::do_allocate(std::size_t bytes, std::size_t alignment) {
    if (void* block = table.allocate(table.context, bytes, alignment)) return block;
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    throw std::bad_alloc();
#else
    std::fputs("cairn: out of memory\n", stderr);
    std::abort();
#endif
}

void MemoryAdapter::do_deallocate(void* block, std::size_t bytes, std::size_t alignment) {
    table.deallocate(table.context, block, bytes, alignment);
}

std::shared_ptr<HooksAdapter> adapt(const Entry& call, const cairn_contact_hooks* hooks) {
    if (hooks == nullptr) return nullptr;
    auto adapter = std::make_shared<HooksAdapter>();
    adapter->table = read_plain(call, "hooks", hooks);
    return adapter;
}

std::shared_ptr<JobsAdapter> adapt(const Entry& call, const cairn_job_system* job_system) {
    if (job_system == nullptr) return nullptr;
    auto adapter = std::make_shared<JobsAdapter>();
    adapter->table = read_plain(call, "job_system", job_system);
    adapter->table.takes_many_calls = from_c(adapter->table.takes_many_calls);
    if (adapter->table.parallel_for == nullptr) call.fail_null("job_system.parallel_for");
    return adapter;
}

std::shared_ptr<MemoryAdapter> adapt(const Entry& call, const cairn_allocator* memory) {
    if (memory == nullptr) return nullptr;
    auto adapter = std::make_shared<MemoryAdapter>();
    adapter->table = read_plain(call, "memory", memory);
    if (adapter->table.allocate == nullptr) call.fail_null("memory.allocate");
    if (adapter->table.deallocate == nullptr) call.fail_null("memory.deallocate");
    return adapter;
}

} // namespace cairn::capi

using namespace cairn;
using namespace cairn::capi;

cairn_status cairn_job_run(cairn_job* job, int32_t index) {
    return guard(__func__, [&](Entry& call) {
        if (index < 0 || index >= call.need("job", job).count) call.fail("index", "from 0 to count - 1", index);
        job->job.run(index);
    });
}
