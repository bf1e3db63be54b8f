#include "step/pairs.hpp"

#include "world/contact_lifetime.hpp"
#include "world/filters.hpp"

namespace cairn::detail {
namespace {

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

void PairStage::run(const StepContext& step, Editor& editor, Workers& workers) {
    State& state = editor.state;
    proxies_.run(editor);
    if (state.broadphase.changed().empty()) return state.refiltered.clear();
    state.broadphase.list_changes(changes_);
    scratch_.cover(workers);
    workers.share(size32(changes_.leaves), 16, [&](Range part, Worker worker) {
        Scratch& own = scratch_[worker];
        const auto known = static_cast<std::ptrdiff_t>(own.pairs.size());
        state.broadphase.find_new_pairs(step.simd, part.of(changes_.leaves), own.search, own.pairs);
        const auto cannot_collide = [&](ShapePair pair) {
            return !may_meet(state, pair.a, pair.b) || is_known(state, pair);
        };
        own.pairs.erase(std::remove_if(own.pairs.begin() + known, own.pairs.end(), cannot_collide), own.pairs.end());
    });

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
}

} // namespace cairn::detail
