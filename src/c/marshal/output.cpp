#include "c/marshal/output.hpp"

#include <array>
#include <cstdio>

namespace cairn::capi {

void Output::check(std::size_t largest) const {
    if (capacity_ > 0) call_.need("items", items_);
    call_.need("count", count_);
    if (item_size_ != largest) call_.check_size("an item", item_size_, largest);
}

bool Output::has_room(std::size_t needed) const {
    if (needed <= capacity_) return true;
    *count_ = needed;
    std::array<char, 96> problem{};
    std::snprintf(problem.data(), problem.size(), "capacity must be at least %.0f, but is %.0f",
                  static_cast<double>(needed), static_cast<double>(capacity_));
    call_.decline(CAIRN_ERROR_CAPACITY, problem.data());
    return false;
}

std::optional<Output> optional_output(Entry& call, std::uint64_t* items, std::size_t capacity, std::size_t* count) {
    if (items == nullptr && count == nullptr) return std::nullopt;
    return Output(call, items, capacity, count);
}

} // namespace cairn::capi
