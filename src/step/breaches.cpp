#include "step/breaches.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "body/prediction.hpp"
#include "step/contacts_of.hpp"
#include "step/gates.hpp"
#include "step/lost.hpp"
#include "world/pairs.hpp"
#include "world/sleep.hpp"
#include "step/touches.hpp"

namespace cairn::detail {
namespace {

// Stopping one body can send another into it. The last round heeds static shapes alone, which therefore always hold.
constexpr int rounds = 3;

float taxicab(Vec v) {
    return std::abs(v.x) + std::abs(v.y);
}

float arc_of(const Motions& motions, BodyIndex body) {
    return std::abs(motions.drifts[body].angle) * motions.bulks[body].reach;
}

bool is_off_course(const State& state, BodyIndex body) {
    const Drift& drift = state.motions.drifts[body];
    const Sweep& sweep = state.motions.sweeps[body];
    const Bulk& bulk = state.motions.bulks[body];
    const float deviation = taxicab(drift.offset - sweep.travel) + std::abs(drift.angle - sweep.angle) * bulk.reach;
    return deviation > std::min(state.tolerances().margin / 2, fast_share * bulk.thickness) + sweep.slack;
}

// Marks the bodies that are off course, and gives them contacts with all that lies along their true paths.
void follow_true_paths(Engine& engine, std::span<const BodyIndex> bodies) {
    State& state = engine.state;
    Array<BodyIndex>& off_course = engine.scratch.island;
    Array<Sweep>& expected = engine.scratch.sweeps;
    off_course.clear();
    expected.clear();
    for (const BodyIndex body : bodies) {
        if (!is_off_course(state, body)) continue;
        off_course.push_back(body);
        engine.scratch.marked.insert(body);
        expected.push_back(state.motions.sweeps[body]);
        state.motions.sweeps[body] = {state.motions.drifts[body].offset, state.motions.drifts[body].angle, 0};
    }
    refit_bodies(state, engine.simd, off_course, Refit::GrowOnly, engine.scratch.workers[0]);
    take_new_boxes(engine);
    create_new_pairs(engine);
    // The next step tells from these that the manifolds are out of date.
    for (std::size_t i = 0; i < off_course.size(); ++i) state.motions.sweeps[off_course[i]] = expected[i];
}

// Two dynamic bodies that kept to their courses were dealt with by their contact.
bool may_breach(const Engine& engine, const Pairing& pairing, bool static_only) {
    const Motions& motions = engine.state.motions;
    const BodyIndex a = pairing.body_a;
    const BodyIndex b = pairing.body_b;
    if (static_only && motions.types[a] != BodyType::Static) return false;
    float thickness = motions.bulks[b].thickness;
    bool unforeseen = true;
    if (motions.types[a] == BodyType::Dynamic) {
        unforeseen = either(engine.scratch.marked.contains(a), engine.scratch.marked.contains(b));
        thickness = std::min(thickness, motions.bulks[a].thickness);
    }
    const float motion =
        taxicab(motions.drifts[b].offset - motions.drifts[a].offset) + arc_of(motions, a) + arc_of(motions, b);
    return both(unforeseen, motion > fast_share * thickness);
}

// A pair of buried bodies that is waiting to be solved overlaps already, and has nothing left to guard.
bool is_waiting(const State& state, ContactIndex contact) {
    return state.contacts.manifolds[contact].gaps.first < 0 && !state.contacts.touching.contains(contact) &&
           state.contacts.traits[contact].bits == 0 && state.is_dynamic(state.contacts.pairings[contact].body_a);
}

// Lists the breaches among the contacts of these bodies, the earliest first.
void find_breaches(Engine& engine, const Narrowphase& stage, std::span<const BodyIndex> bodies, bool static_only) {
    const Contacts& contacts = engine.state.contacts;
    Scratch& scratch = engine.scratch;
    const ContactsOf suspects(engine, bodies, scratch.suspects);
    engine.team.share_in_pieces(suspects.part_count(), 1, [&](Range part, Worker index) {
        WorkerScratch& worker = scratch.of(index);
        const auto test = [&](ContactIndex contact) {
            const Traits traits = contacts.traits[contact];
            const Pairing& pairing = contacts.pairings[contact];
            if (traits.has(Traits::Sensor)) worker.sensed.push_back(contact);
            const Table<BodyIndex, Drift>& drifts = engine.state.motions.drifts;
            if (traits.bits != 0 &&
                !may_block(engine.state, contact, drifts[pairing.body_b].offset - drifts[pairing.body_a].offset))
                return false;
            return may_breach(engine, pairing, static_only) && !is_waiting(engine.state, contact);
        };
        const std::span<const ContactIndex> fast = worker.sieve.split(suspects.part(part.begin, worker), test).first;
        grow(worker.times, fast.size());
        stage.find_breaches(fast, contacts, worker.times, worker.vertices);
        for (std::size_t i = 0; i < fast.size(); ++i) {
            if (worker.times[i] < 1) worker.breaches.push_back({worker.times[i], fast[i]});
        }
    });
    gather_lists(scratch, &WorkerScratch::breaches, scratch.breaches);
    std::ranges::sort(scratch.breaches);
}

// From `time` on, `body` moves as if it were fixed to `carrier`.
void carry(Motions& motions, BodyIndex body, BodyIndex carrier, float time) {
    Drift& drift = motions.drifts[body];
    const Drift& other = motions.drifts[carrier];
    const Vec arm =
        (motions.anchors[body].center - motions.anchors[carrier].center) + (drift.offset - other.offset) * time;
    const float turn = other.angle * (1 - time);
    drift.offset = drift.offset * time + other.offset * (1 - time) + (rotate(turn_of(turn), arm) - arm);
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

// Takes back all that are jointed to `stopped.back()` with it, and appends them. Part of the way along their paths, a
// joint on an arm r that turns by a is open by up to  r a^2 time / 2,  so they may have to go back farther.
void stop_jointed(Engine& engine, float time, Array<BodyIndex>& stopped) {
    State& state = engine.state;
    const std::size_t first = stopped.size() - 1;
    for (std::size_t next = first; next < stopped.size(); ++next) {
        const BodyIndex member = stopped[next];
        const float sag = arc_of(state.motions, member) * std::abs(state.motions.drifts[member].angle) / 2;
        if (sag * time > state.tolerances().flush) time = state.tolerances().flush / sag;
        state.joints.lists.for_each_of(member, [&](JointIndex joint) {
            const BodyIndex other = state.joints.bodies_of(joint).other(member);
            if (state.is_dynamic(other) && state.joints.active.contains(joint) && engine.scratch.stopped.insert(other))
                stopped.push_back(other);
        });
    }
    for (const BodyIndex member : std::span(stopped).subspan(first)) {
        state.motions.drifts[member].offset *= time;
        state.motions.drifts[member].angle *= time;
    }
}

// Stops each body at its earliest breach, and lists those that were stopped.
void stop_bodies(Engine& engine, Array<BodyIndex>& stopped) {
    State& state = engine.state;
    Scratch& scratch = engine.scratch;
    stopped.clear();
    scratch.stopped.cover(state.body_slots.extent());
    for (const Breach& breach : scratch.breaches) {
        const Pairing& pairing = state.contacts.pairings[breach.contact];
        const std::optional<BodyIndex> body = body_that_gives_way(state, pairing);
        if (!body) continue;
        stopped.push_back(*body);
        // Where a path has changed since this breach was found, the next round looks again.
        if (scratch.stopped.contains(pairing.body_a) || scratch.stopped.contains(pairing.body_b)) continue;
        if (!state.awake.contains(*body)) wake(engine, *body);
        scratch.stopped.insert(*body);
        if (is_jointed(state, *body)) {
            stop_jointed(engine, breach.time, stopped);
        } else {
            carry(state.motions, *body, pairing.other(*body), breach.time);
        }
    }
    scratch.stopped.clear();
}

} // namespace

void stop_breaches(Engine& engine, const StepContext& step) {
    State& state = engine.state;
    Scratch& scratch = engine.scratch;
    Array<BodyIndex>& strays = scratch.bodies;
    collect_bodies(engine, engine.plan.bodies, strays, [&](std::span<const BodyIndex> part, Array<BodyIndex>& found) {
        find_strays(step, state.motions, part, found);
    });
    catch_overflows(engine, strays);
    if (strays.empty()) return;

    const Narrowphase stage = narrowphase_of(engine, step);
    scratch.marked.cover(state.body_slots.extent());
    for (int round = 1; round <= rounds && !strays.empty(); ++round) {
        follow_true_paths(engine, strays);
        find_breaches(engine, stage, strays, round == rounds);
        stop_bodies(engine, strays);
    }
    scratch.marked.clear();
}

} // namespace cairn::detail
