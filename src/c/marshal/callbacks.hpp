// The C++ interfaces that a world keeps, each made from a C struct of functions.
#pragma once

#include <memory>
#include <memory_resource>

#include <cairn/settings.hpp>

#include "c/marshal/entry.hpp"
#include "c/marshal/handles.hpp"

namespace cairn::capi {

struct HooksAdapter final : ContactHooks {
    [[nodiscard]] bool should_meet(ShapeId a, ShapeId b) override;
    void before_solve(const Contact& contact, ContactSettings& settings) override;

    cairn_contact_hooks table{};
};

struct JobsAdapter final : JobSystem {
    void parallel_for(int count, Job& job) override;
    [[nodiscard]] bool takes_many_calls() const override { return table.takes_many_calls; }

    cairn_job_system table{};
};

struct MemoryAdapter final : std::pmr::memory_resource {
    cairn_allocator table{};

private:
    void* do_allocate(std::size_t bytes, std::size_t alignment) override;
    void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override;
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

// Each gives null for null.
[[nodiscard]] std::shared_ptr<HooksAdapter> adapt(const Entry& call, const cairn_contact_hooks* hooks);
[[nodiscard]] std::shared_ptr<JobsAdapter> adapt(const Entry& call, const cairn_job_system* job_system);
[[nodiscard]] std::shared_ptr<MemoryAdapter> adapt(const Entry& call, const cairn_allocator* memory);

// Definitions that own what they point to.
struct WorldSetup : WorldDef {
    Callbacks callbacks;
};

struct LoadSetup : LoadOptions {
    Callbacks callbacks;
};

} // namespace cairn::capi
