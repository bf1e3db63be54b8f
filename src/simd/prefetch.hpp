#pragma once

#include <hwy/cache_control.h>

namespace cairn::detail {

// Asks for a record's first line in the level 2 cache, which can wait for many more lines at once than level 1.
template <class Record>
HWY_INLINE void prefetch(const Record* record) {
#ifdef __GNUC__
    __builtin_prefetch(record, 0, 2);
#else
    hwy::Prefetch(record);
#endif
}

} // namespace cairn::detail
