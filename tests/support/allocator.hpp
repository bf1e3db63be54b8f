#pragma once

#include "core/table.hpp"

namespace cairn::test {

// For the library's own stores, in tests that make one with no world.
inline detail::Allocator heap() {
    return detail::Allocator(*std::pmr::new_delete_resource());
}

} // namespace cairn::test
