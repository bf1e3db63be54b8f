#include "step/bounds.hpp"

#include "body/prediction.hpp"
#include "world/masses.hpp"

namespace cairn::detail {

void BoundsStage::run(const StepContext& step, State& state, Workers& workers, Array<BodyIndex>& lost) {
    measure_reshaped_bodies(state);
    state.awake.copy_to(awake_);
    grow(changes_, state.body_slots.extent());
    for (const BodyIndex body : moved_) changes_[body] = {};
    scratch_.cover(workers);
    workers.share_in_pieces(size32(awake_), 128, [&](Range part, Worker worker) {
        Scratch& own = scratch_[worker];
        const std::size_t known = own.moved.size();
        predict(step, state.motions, part.of(awake_), changes_, own.moved, own.lost);
        own.fitter.fit(state, step.simd, std::span(own.moved).subspan(known), Refit::Freely);
    });
    moved_.clear();
    scratch_.move_lists(&Scratch::moved, moved_);
    scratch_.move_lists(&Scratch::lost, lost);
    scratch_.for_each([&](Scratch& own) { own.fitter.apply_to(state.broadphase); });
}

} // namespace cairn::detail
