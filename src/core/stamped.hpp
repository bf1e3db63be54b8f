#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/hash.hpp"

namespace cairn::detail {

// A store that seldom changes. Its stamp is a hash of all its edits, so assigning one that has had the same costs
// nothing. The stamp affects no result.
template <class Store>
class Stamped : public Store {
public:
    using Store::Store;
    Stamped(const Stamped&) = delete;
    ~Stamped() = default;

    Stamped& operator=(const Stamped& other) {
        if (this == &other || stamp_ == other.stamp_) return *this;
        Store::operator=(other);
        stamp_ = other.stamp_;
        return *this;
    }

    // Every edit must be described here, by records that have no padding. The address keeps a forged save from
    // aiming at another store's stamp.
    template <class Record>
    void note_edit(const Record& record) {
        std::uint64_t hash = hash_with(1, std::bit_cast<std::uintptr_t>(this));
        for (const std::uint64_t word : std::bit_cast<std::array<std::uint64_t, sizeof record / 8>>(record))
            hash = hash_with(hash, word);
        stamp_ = hash_with(hash_with(stamp_, 1), hash);
    }

    // After an exception, which may have left an edit or an assignment half done.
    void distrust() { note_edit(stamp_); }

private:
    std::uint64_t stamp_ = 0;
};

} // namespace cairn::detail
