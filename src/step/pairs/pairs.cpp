#include "step/pairs/pairs.hpp"

#include <algorithm>
#include <atomic>

#include "world/contact_lifetime.hpp"
#include "world/filters.hpp"

namespace cairn::detail {
namespace {

// Limits on a step, far above any game's. Each shape of the world adds `pairs_per_shape` to both.
constexpr std::uint64_t most_pairs = 4'000'000;
constexpr std::uint64_t most_comparisons = 1'000'000'000;
constexpr std::uint64_t pairs_per_shape = 32;

// In a crowd, it pays to ask the filters once for each kind of shape, before the boxes are compared.
void drop_strangers(const State& state, Broadphase::Search& search) {
    if (search.found.size() < 512) return;
    std::array<ShapeIndex, block_width> kinds{};
    auto* end = kinds.data();
    for (const ShapeIndex shape : search.changed) {
        if (std::none_of(kinds.data(), end, [&](ShapeIndex kind) { return are_of_one_kind(state, kind, shape); }))
            *end++ = shape;
    }
    std::erase_if(search.found, [&](ShapeIndex other) {
        return std::none_of(kinds.data(), end, [&](ShapeIndex kind) { return kinds_may_meet(state, kind, other); });
    });
}

bool hook_lets_meet(const StepContext& step, const State& state, ShapeIndex a, ShapeIndex b) {
    return step.hooks == nullptr || step.hooks->should_meet(state.id_of(a), state.id_of(b));
}

// Whether the pair has a contact already, as one of a refiltered shape may.
bool is_known(const State& state, ShapePair pair) {
    return (state.refiltered.contains(pair.a) || state.refiltered.contains(pair.b)) &&
           state.contacts.joins(pair.a, pair.b);
}

} // namespace

void review_refiltered(const StepContext& step, Editor& editor) {
    if (step.hooks == nullptr) return;
    editor.state.refiltered.for_each([&](ShapeIndex shape) {
        destroy_contacts(editor, shape, [&](const Pairing& pairing) {
            return !hook_lets_meet(step, editor.state, pairing.shape_a, pairing.shape_b);
        });
    });
}

bool PairStage::run(const StepContext& step, Editor& editor, Workers& workers) {
    State& state = editor.state;
    proxies_.run(editor);
    if (state.broadphase.changed().empty()) {
        state.refiltered.clear();
        return true;
    }
    state.broadphase.list_changes(changes_);
    scratch_.cover(workers);
    const std::uint64_t allowance = pairs_per_shape * state.shape_slots.count();
    std::atomic<std::uint64_t> pair_count = state.contacts.count();
    std::atomic<std::uint64_t> comparisons = 0;
    const auto is_over = [&] {
        return pair_count > most_pairs + allowance || comparisons > most_comparisons + allowance;
    };
    workers.share_in_pieces(size32(changes_.leaves), 16, [&](Range part, Worker worker) {
        if (is_over()) return;
        Scratch& own = scratch_[worker];
        const std::size_t known = own.pairs.size();
        std::uint64_t compared = 0;
        for (const Broadphase::Leaf& leaf : part.of(changes_.leaves)) {
            state.broadphase.find_neighbours(step.simd, leaf, own.search);
            compared += own.search.found.size();
            drop_strangers(state, own.search);
            state.broadphase.find_new_pairs(step.simd, own.search);
            compared += own.search.pairs.size();
            for (const ShapePair pair : own.search.pairs) {
                if (may_meet(state, pair.a, pair.b) && !is_known(state, pair)) own.pairs.push_back(pair);
            }
        }
        pair_count += own.pairs.size() - known;
        comparisons += compared;
    });
    if (is_over()) {
        scratch_.for_each([](Scratch& own) { own.pairs.clear(); });
        return false;
    }

    // Sorted, so that neither the threads nor the layout of the trees affect the contacts' indices.
    pairs_.clear();
    scratch_.move_lists(&Scratch::pairs, pairs_);
    sort_pairs(pairs_, unsorted_);
    state.contacts.reserve(pairs_.size());
    for (const ShapePair pair : pairs_) {
        if (hook_lets_meet(step, state, pair.a, pair.b)) create_contact(state, pair);
    }
    state.broadphase.commit();
    state.refiltered.clear();
    return true;
}

} // namespace cairn::detail
