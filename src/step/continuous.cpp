#include "step/continuous.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "body/prediction.hpp"
#include "core/branchless.hpp"
#include "step/lost.hpp"
#include "step/pre_solve.hpp"
#include "world/flood.hpp"
#include "world/sleep.hpp"

namespace cairn::detail {
namespace {

float arc_of(const Motions& motions, BodyIndex body) {
    return std::abs(motions.drifts[body].angle) * motions.mass_data[body].reach;
}

bool is_off_course(const State& state, BodyIndex body) {
    const Drift& drift = state.motions.drifts[body];
    const Sweep& sweep = state.motions.sweeps[body];
    const MassData& mass_data = state.motions.mass_data[body];
    const float deviation =
        taxicab(drift.offset - sweep.travel) + std::abs(drift.angle - sweep.angle) * mass_data.reach;
    return deviation > std::min(state.tolerances().margin / 2, tuning::fast_share * mass_data.thickness) + sweep.slack;
}

// Whether this step's manifold shows that two dynamic bodies cannot have sunk deep, which spares them a new one.
// The manifolds of compound bodies may have had their normals changed at a seam, and show no such thing.
bool is_held_apart(const State& state, ContactIndex contact) {
    const Motions& motions = state.motions;
    const BodyIndex a = state.contacts.pairings[contact].body_a;
    const BodyIndex b = state.contacts.pairings[contact].body_b;
    if (!state.contacts.speculative.contains(contact) || !state.is_dynamic(a)) return false;
    const Manifold& manifold = state.contacts.manifolds[contact];
    const float gap = std::min(manifold.gaps.first, manifold.gaps.second) - state.tolerances().touch;
    const float closed =
        std::max(dot(manifold.axis.normal, motions.drifts[a].offset - motions.drifts[b].offset), 0.0F) +
        arc_of(motions, a) + arc_of(motions, b);
    const float thickness = std::min(motions.mass_data[a].thickness, motions.mass_data[b].thickness);
    return manifold.gaps.time == 0 && !state.compound.contains(a) && !state.compound.contains(b) &&
           gap - closed > (tuning::depth_precision - tuning::tunnel_depth) * thickness;
}

// A pair of buried bodies that is waiting to be solved overlaps already, and has nothing left to guard.
bool is_waiting(const State& state, ContactIndex contact) {
    return state.contacts.manifolds[contact].gaps.first < 0 && !state.contacts.speculative.contains(contact) &&
           state.contacts.traits[contact].bits == 0 && state.is_dynamic(state.contacts.pairings[contact].body_a);
}

// From `time` on, `body` moves as if it were fixed to `carrier`.
void carry(Motions& motions, BodyIndex body, BodyIndex carrier, float time) {
    Drift& drift = motions.drifts[body];
    const Drift& other = motions.drifts[carrier];
    const Vec arm = (motions.cached_poses[body].center - motions.cached_poses[carrier].center) +
                    (drift.offset - other.offset) * time;
    const float turn = other.angle * (1 - time);
    const Vec carried = drift.offset * time + other.offset * (1 - time) + (rotate(rotation_of(turn), arm) - arm);
    const Vec freedom = motions.restraints[body].freedom();
    drift.offset = {freedom.x > 0 ? carried.x : drift.offset.x, freedom.y > 0 ? carried.y : drift.offset.y};
    drift.angle = drift.angle * time + turn;
}

bool is_jointed(const State& state, BodyIndex body) {
    return state.joints.lists.count_of(body) > 0;
}

// Of a jointed body and a free one, the free one gives way; of two free ones, the faster. A jointed body gives way to
// static shapes alone, and is otherwise left to its contact.
std::optional<BodyIndex> body_that_gives_way(const State& state, const Pairing& pairing) {
    const BodyIndex a = pairing.body_a;
    const BodyIndex b = pairing.body_b;
    const bool b_is_free = !is_jointed(state, b);
    if (!state.is_dynamic(a) || is_jointed(state, a))
        return b_is_free || state.type_of(a) == BodyType::Static ? std::optional(b) : std::nullopt;
    const auto distance = [&](BodyIndex body) {
        return taxicab(state.motions.drifts[body].offset) + arc_of(state.motions, body);
    };
    return !b_is_free || distance(a) > distance(b) ? a : b;
}

} // namespace

// Gives the bodies that are off course contacts with all that lies along their true paths.
void ContinuousStage::follow_true_paths(const Input& input) {
    State& state = input.editor.state;
    off_course_.clear();
    expected_.clear();
    for (const BodyIndex body : fast_) {
        if (!is_off_course(state, body)) continue;
        off_course_.push_back(body);
        was_off_course_.insert(body);
        expected_.push_back(state.motions.sweeps[body]);
        state.motions.sweeps[body] = {state.motions.drifts[body].offset, state.motions.drifts[body].angle, 0};
    }
    input.workers.share(size32(off_course_), 128, [&](Range part, Worker worker) {
        scratch_[worker].fitter.fit(state, input.step.simd, part.of(off_course_), Refit::GrowOnly);
    });
    scratch_.for_each([&](Scratch& own) { own.fitter.apply_to(state.broadphase); });
    static_cast<void>(input.pairs.run(input.step, input.editor, input.workers)); // Too many are the next step's error.
    // The next step tells from these that the manifolds are out of date.
    for (std::size_t i = 0; i < off_course_.size(); ++i) state.motions.sweeps[off_course_[i]] = expected_[i];
}

// Two dynamic bodies that kept to their courses were dealt with by their contact.
bool ContinuousStage::may_tunnel(const State& state, ContactIndex contact, bool static_only) const {
    const Motions& motions = state.motions;
    const BodyIndex a = state.contacts.pairings[contact].body_a;
    const BodyIndex b = state.contacts.pairings[contact].body_b;
    const bool unforeseen =
        either(!state.is_dynamic(a), either(was_off_course_.contains(a), was_off_course_.contains(b)));
    if (!both(unforeseen, !static_only || motions.types[a] == BodyType::Static)) return false;
    if (state.contacts.special.contains(contact) &&
        !may_block(state, contact, motions.drifts[b].offset - motions.drifts[a].offset))
        return false;
    return !is_waiting(state, contact) && !is_held_apart(state, contact);
}

// Lists the times of impact among the fast bodies' contacts, the earliest first.
void ContinuousStage::find_times_of_impact(const Input& input, bool static_only) {
    const State& state = input.editor.state;
    const Contacts& contacts = state.contacts;
    const Narrowphase stage = narrowphase_of(state, input.step);
    suspects_.choose(state, fast_);
    for (const BodyIndex body : fast_) is_fast_.insert(body);
    input.workers.share_in_pieces(suspects_.part_count(), 1, [&](Range part, Worker worker) {
        Scratch& own = scratch_[worker];
        const auto has_fast_body = [&](ContactIndex contact) {
            const Pairing& pairing = contacts.pairings[contact];
            return either(is_fast_.contains(pairing.body_a), is_fast_.contains(pairing.body_b));
        };
        own.suspects.clear();
        for (const ContactWord word : suspects_.part(part.begin))
            append_word(word.first, word.bits & contacts.special.word_at(word.first), own.suspects);
        for (const ContactIndex contact : own.suspects) {
            if (contacts.traits[contact].has(Traits::Sensor) && has_fast_body(contact)) own.sensed.push_back(contact);
        }
        own.suspects.clear();
        find_fast_pairs(stage, suspects_.part(part.begin), contacts, own.suspects);
        std::erase_if(own.suspects, [&](ContactIndex contact) {
            return !has_fast_body(contact) || !may_tunnel(state, contact, static_only);
        });
        const std::span<const ContactIndex> fast = own.suspects;
        grow(own.times, fast.size());
        stage.find_times_of_impact(fast, contacts, own.times, own.vertices);
        for (std::size_t i = 0; i < fast.size(); ++i) {
            if (own.times[i] < 1) own.times_of_impact.push_back({own.times[i], fast[i]});
        }
    });
    is_fast_.clear();
    input.sensed.cover(contacts.extent());
    scratch_.move_lists(&Scratch::sensed, input.sensed);
    times_of_impact_.clear();
    scratch_.move_lists(&Scratch::times_of_impact, times_of_impact_);
    std::ranges::sort(times_of_impact_);
}

// Takes back all that are jointed to `fast_.back()` with it, and appends them. Part of the way along their paths, a
// joint on an arm r that turns by a is open by up to  r a^2 time / 2,  so they may have to go back farther.
void ContinuousStage::stop_jointed(State& state, float time) {
    const std::size_t first = fast_.size() - 1;
    flood(state, Links::Joints, fast_, first,
          [&](BodyIndex other) { return state.is_dynamic(other) && stopped_.insert(other); });
    const std::span<const BodyIndex> members = std::span(fast_).subspan(first);
    for (const BodyIndex member : members) {
        const float sag = arc_of(state.motions, member) * std::abs(state.motions.drifts[member].angle) / 2;
        time = std::min(time, state.tolerances().flush / sag);
    }
    for (const BodyIndex member : members) {
        state.motions.drifts[member].offset *= time;
        state.motions.drifts[member].angle *= time;
    }
}

// Stops each body at its earliest time of impact. The next round looks at those that were stopped.
void ContinuousStage::stop_bodies(Editor& editor) {
    State& state = editor.state;
    fast_.clear();
    for (const TimeOfImpact& impact : times_of_impact_) {
        const Pairing& pairing = state.contacts.pairings[impact.contact];
        const std::optional<BodyIndex> body = body_that_gives_way(state, pairing);
        if (!body) continue;
        fast_.push_back(*body);
        // A path has changed since this time was found.
        if (stopped_.contains(pairing.body_a) || stopped_.contains(pairing.body_b)) continue;
        if (!state.awake.contains(*body)) wake(editor, *body);
        stopped_.insert(*body);
        if (is_jointed(state, *body)) {
            stop_jointed(state, impact.time);
        } else {
            carry(state.motions, *body, pairing.other(*body), impact.time);
        }
    }
    stopped_.clear();
}

void ContinuousStage::run(const Input& input, std::span<const BodyIndex> bodies, Array<BodyIndex>& lost) {
    State& state = input.editor.state;
    scratch_.cover(input.workers);
    input.workers.share(size32(bodies), 256, [&](Range part, Worker worker) {
        find_fast_bodies(input.step, state.motions, part.of(bodies), scratch_[worker].fast);
    });
    fast_.clear();
    scratch_.move_lists(&Scratch::fast, fast_);
    catch_overflows(state, fast_, lost);
    if (fast_.empty()) return;

    was_off_course_.cover(state.body_slots.extent());
    is_fast_.cover(state.body_slots.extent());
    stopped_.cover(state.body_slots.extent());
    for (int round = 1; round <= tuning::continuous_rounds && !fast_.empty(); ++round) {
        follow_true_paths(input);
        find_times_of_impact(input, round == tuning::continuous_rounds);
        stop_bodies(input.editor);
    }
    was_off_course_.clear();
}

} // namespace cairn::detail
