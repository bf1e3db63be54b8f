#pragma once

#include <span>

#include "world/state.hpp"

namespace cairn::detail {

// Contacts that include all those of some bodies, cut into parts that threads can take. Where the bodies are many, it
// is quicker to take every contact than to follow their lists.
class ContactsOf {
public:
    explicit ContactsOf(Allocator allocator) : listed_(allocator), words_(allocator), ends_(allocator) {}

    void choose(const State& state, std::span<const BodyIndex> bodies, const IndexSet<ContactIndex>* also = nullptr);

    [[nodiscard]] std::uint32_t part_count() const { return size32(ends_) - 1; }
    [[nodiscard]] std::span<const ContactWord> part(std::uint32_t number) const {
        return Range{ends_[number], ends_[number + 1]}.of(words_);
    }

private:
    IndexSet<ContactIndex> listed_;
    Array<ContactWord> words_;
    Array<std::uint32_t> ends_; // Of each part's words, after a first 0.
};

} // namespace cairn::detail
