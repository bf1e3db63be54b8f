#pragma once

#include "core/index_set.hpp"
#include "jobs/workers.hpp"

namespace cairn::detail {

// A stage's scratch for each thread, on cache lines of its own.
template <class Scratch>
class PerWorker {
public:
    explicit PerWorker(Allocator allocator) : allocator_(allocator), slots_(allocator) {}

    // Before a loop that these threads share.
    void cover(const Workers& workers) {
        while (slots_.size() < workers.size()) slots_.push_back({Scratch{allocator_}});
    }

    [[nodiscard]] Scratch& operator[](Worker worker) { return slots_[raw(worker)].scratch; }

    template <class Visit>
    void for_each(Visit visit) {
        for (Padded& slot : slots_) visit(slot.scratch);
    }

    // Moves a list of each thread's to the end of one, in no fixed order.
    template <class T>
    void move_lists(Array<T> Scratch::*list, Array<T>& all) {
        for_each([&](Scratch& scratch) {
            all.insert(all.end(), (scratch.*list).begin(), (scratch.*list).end());
            (scratch.*list).clear();
        });
    }

    // Or into a set, whose order owes nothing to the threads.
    template <class Index>
    void move_lists(Array<Index> Scratch::*list, IndexSet<Index>& all) {
        for_each([&](Scratch& scratch) {
            for (const Index index : scratch.*list) all.insert(index);
            (scratch.*list).clear();
        });
    }

private:
    struct alignas(64) Padded {
        Scratch scratch;
    };

    Allocator allocator_;
    Array<Padded> slots_;
};

} // namespace cairn::detail
