#pragma once

#include <bit>
#include <cstdint>

#include "core/table.hpp"

namespace cairn::detail {

// Some of 64 consecutive indices: bit i stands for `first + i`.
template <TypedIndex Index>
struct IndexWord {
    Index first{};
    std::uint64_t bits = 0;

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(std::popcount(bits)); }

    template <class Visit>
    void for_each(Visit visit) const {
        for (std::uint64_t left = bits; left != 0; left &= left - 1)
            visit(static_cast<Index>(raw(first) + static_cast<std::uint32_t>(std::countr_zero(left))));
    }
};

// A set of indices that is visited in rising order, whatever the order in which it was filled.
// A second level of bits marks the words in use, so that a visit costs next to nothing for absent indices.
template <TypedIndex Index>
class IndexSet {
public:
    explicit IndexSet(Allocator allocator) : words_(allocator), used_words_(allocator) {}

    // Makes room for the indices below `count`.
    void cover(std::size_t count) {
        grow(words_, (count + 63) / 64);
        grow(used_words_, (words_.size() + 63) / 64);
    }

    [[nodiscard]] bool contains(Index index) const { return (words_[raw(index) / 64] & bit(raw(index))) != 0; }
    [[nodiscard]] std::uint32_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }

    // The members among the 64 indices from `first`, which is a multiple of 64, as bits.
    [[nodiscard]] std::uint64_t word_at(Index first) const { return words_[raw(first) / 64]; }

    // Visits each word that has a member.
    template <class Visit>
    void for_each_word(Visit visit) const {
        for_each_used([&](std::uint32_t word) {
            visit(IndexWord<Index>{static_cast<Index>(word * 64), words_[word]});
        });
    }

    // The lowest member of a set that is not empty.
    [[nodiscard]] Index first() const {
        std::uint32_t group = 0;
        while (used_words_[group] == 0) ++group;
        const std::uint32_t word = group * 64 + lowest(used_words_[group]);
        return static_cast<Index>(word * 64 + lowest(words_[word]));
    }

    // These three say whether the set changed.
    bool insert(Index index) {
        if (contains(index)) return false;
        const std::uint32_t word = raw(index) / 64;
        words_[word] |= bit(raw(index));
        used_words_[word / 64] |= bit(word);
        ++size_;
        return true;
    }

    bool erase(Index index) {
        if (!contains(index)) return false;
        const std::uint32_t word = raw(index) / 64;
        words_[word] &= ~bit(raw(index));
        if (words_[word] == 0) used_words_[word / 64] &= ~bit(word);
        --size_;
        return true;
    }

    bool set(Index index, bool member) { return member ? insert(index) : erase(index); }

    // The word has a member.
    void insert_word(IndexWord<Index> added) {
        const std::uint32_t word = raw(added.first) / 64;
        size_ += IndexWord<Index>{added.first, added.bits & ~words_[word]}.size();
        words_[word] |= added.bits;
        used_words_[word / 64] |= bit(word);
    }

    void clear() {
        for_each_used([this](std::uint32_t word) { words_[word] = 0; });
        for (std::uint64_t& used : used_words_) used = 0;
        size_ = 0;
    }

    // `visit` may erase the index that it is given.
    template <class Visit>
    void for_each(Visit visit) const {
        for_each_word([&](IndexWord<Index> word) { word.for_each([&](Index index) { visit(index); }); });
    }

    // Visits them all, and leaves the set empty.
    template <class Visit>
    void drain(Visit visit) {
        for_each(visit);
        clear();
    }

    void copy_to(Array<Index>& list) const {
        list.resize(size_);
        Index* next = list.data();
        for_each([&](Index index) { *next++ = index; });
    }

private:
    [[nodiscard]] static std::uint64_t bit(std::uint32_t position) { return std::uint64_t{1} << (position % 64); }
    [[nodiscard]] static std::uint32_t lowest(std::uint64_t bits) {
        return static_cast<std::uint32_t>(std::countr_zero(bits));
    }

    template <class Visit>
    void for_each_used(Visit visit) const {
        for (std::uint32_t group = 0; group < used_words_.size(); ++group) {
            for (std::uint64_t bits = used_words_[group]; bits != 0; bits &= bits - 1) visit(group * 64 + lowest(bits));
        }
    }

    Array<std::uint64_t> words_;
    Array<std::uint64_t> used_words_;
    std::uint32_t size_ = 0;
};

// Appends the indices of a word's bits.
template <TypedIndex Index>
void append_word(Index first, std::uint64_t bits, Array<Index>& list) {
    IndexWord<Index>{first, bits}.for_each([&](Index index) { list.push_back(index); });
}

} // namespace cairn::detail
