#include "support/invariants.hpp"

#include <algorithm>
#include <vector>

#include "save/state_hash.hpp"
#include "support/insides.hpp"
#include "world/boxes.hpp"
#include "world/contact_lifetime.hpp"
#include "world/filters.hpp"

namespace cairn::test {
namespace {

using namespace detail;

class Inspector {
public:
    explicit Inspector(const Engine& engine) : engine_(engine), state_(engine.state), contacts_(state_.contacts) {}

    // Each stage relies on those before it.
    std::string inspect() {
        for (const auto stage : {&Inspector::check_ids, &Inspector::check_bodies, &Inspector::check_shapes,
                                 &Inspector::check_contacts, &Inspector::check_joints, &Inspector::check_colors}) {
            if (broken_.empty()) (this->*stage)();
        }
        return broken_;
    }

private:
    void expect(bool holds, const char* rule) {
        if (!holds && broken_.empty()) broken_ = rule;
    }

    template <class Index>
    void check_slots(const Slots<Index>& slots, std::initializer_list<const IndexSet<Index>*> sets) {
        std::vector<Index> all(slots.free_slots().begin(), slots.free_slots().end());
        slots.for_each([&](Index index) { all.push_back(index); });
        std::ranges::sort(all);
        expect(all.size() == slots.extent() && std::ranges::adjacent_find(all) == all.end(),
               "a slot is free or in use");
        for (const IndexSet<Index>* set : sets)
            set->for_each([&](Index index) { expect(slots.in_use(index), "sets hold only live objects"); });
    }

    template <class Index, class IsStatic>
    void check_ledger(const Slots<Index>& slots, const Ledger<Index>& ledger, IsStatic is_static) {
        std::uint64_t sum = 0;
        slots.for_each([&](Index index) {
            if (ledger.loose.contains(index)) return;
            expect(is_static(index) && ledger.hashes[index] == hash_of(state_, index),
                   "a settled object is static and unchanged");
            sum += ledger.hashes[index];
        });
        expect(sum == ledger.settled_hash, "a ledger sums its hashes");
        check_slots(slots, {&ledger.loose, &ledger.touched});
    }

    void check_ids() {
        check_ledger(state_.body_slots, state_.body_ledger,
                     [&](BodyIndex body) { return state_.type_of(body) == BodyType::Static; });
        check_ledger(state_.shape_slots, state_.shape_ledger,
                     [&](ShapeIndex shape) { return state_.type_of(state_.cores[shape].body) == BodyType::Static; });
        check_slots(state_.body_slots,
                    {&state_.awake, &state_.compound, &state_.reshaped, &state_.known_asleep, &state_.sleep_changed});
        check_slots(state_.shape_slots, {&state_.refiltered, &state_.broadphase.changed()});
        check_slots(state_.joints.slots, {&state_.joints.working, &state_.joints.active});
        for (const IndexSet<ContactIndex>* set :
             {&contacts_.stale, &contacts_.speculative, &contacts_.active, &contacts_.reported, &contacts_.hooked})
            set->for_each([&](ContactIndex contact) {
                expect(contacts_.live.contains(contact), "sets hold only live contacts");
            });
    }

    void check_sleep(BodyIndex body) {
        const BodyRecord& record = state_.bodies[body];
        const Motions& motions = state_.motions;
        const bool awake = state_.awake.contains(body);
        const bool is_static = state_.type_of(body) == BodyType::Static;
        expect(!awake || (record.enabled && !is_static), "static and disabled bodies are not awake");
        expect(!is_static || motions.velocities[body].is_zero(), "a static body has no velocity");
        if (!awake) {
            const Sweep& sweep = motions.sweeps[body];
            expect(sweep.travel == Vec{0, 0} && sweep.angle == 0 && sweep.slack == 0, "a body at rest has no sweep");
            const bool may_wake = record.enabled && state_.is_dynamic(body) && state_.sleep_changed.contains(body);
            expect(may_wake || (motions.forces[body].force == Vec{0, 0} && motions.forces[body].torque == 0),
                   "a body at rest has no load that outlasts the step");
        }
        if (!record.enabled) return;
        if (!state_.is_dynamic(body))
            return expect(awake || motions.velocities[body].is_zero(), "a moving platform is awake");
        expect(awake || (state_.sleep && record.can_sleep), "a body sleeps only where it may");
        expect(state_.known_asleep.contains(body) != awake || state_.sleep_changed.contains(body),
               "a change of sleep gets an event");
    }

    void check_bodies() {
        std::uint32_t shapes = 0;
        state_.body_slots.for_each([&](BodyIndex body) {
            const BodyRecord& record = state_.bodies[body];
            ShapeIndex previous = no_index<ShapeIndex>;
            const std::uint32_t first = shapes;
            state_.for_each_shape(body, [&](ShapeIndex shape) {
                expect(state_.shape_slots.in_use(shape) && state_.cores[shape].body == body,
                       "a body lists its own shapes");
                expect(state_.shapes[shape].previous == std::exchange(previous, shape), "shapes are linked both ways");
                ++shapes;
            });
            expect(previous == record.last_shape && shapes - first == record.shape_count, "a body counts its shapes");
            expect(state_.compound.contains(body) == (record.shape_count > 1), "compounds are those of several shapes");
            const MassData& mass_data = state_.motions.mass_data[body];
            expect((mass_data.inverse_mass > 0) == state_.is_dynamic(body), "only dynamic bodies have mass");
            expect(mass_data.inverse_inertia >= 0 && (!record.fixed_rotation || mass_data.inverse_inertia == 0),
                   "inertia suits the body");
            check_sleep(body);
        });
        expect(shapes == state_.shape_slots.count(), "every shape has a body");
    }

    void check_shapes() {
        const Broadphase& broadphase = state_.broadphase;
        Array<ShapeIndex> found;
        std::uint32_t ends = 0;
        state_.shape_slots.for_each([&](ShapeIndex shape) {
            contacts_.for_each_of(shape, [&](ContactIndex contact) {
                const Pairing& pairing = contacts_.pairings[contact];
                expect(contacts_.live.contains(contact) && (pairing.shape_a == shape || pairing.shape_b == shape),
                       "a shape lists its own contacts");
                ++ends;
            });
            const BodyIndex body = state_.cores[shape].body;
            if (!state_.bodies[body].enabled)
                return expect(broadphase.layer(shape) == Broadphase::Layer::Absent, "a disabled shape has no box");
            if (const CompoundTrees::Compound* compound = state_.compound_trees.find(body)) {
                expect(state_.compound_trees.tree().box_of(shape) == local_box(state_, shape) &&
                           compound->bounds.contains(local_box(state_, shape)),
                       "a body's tree holds its shapes");
                bool listed = false;
                state_.for_each_proxy(body, [&](ShapeIndex each) { listed = listed || each == shape; });
                expect(listed == state_.has_proxy(shape), "a body lists its proxies");
                if (!listed) return expect(contacts_.count_of(shape) == 0, "a contact's shapes have proxies");
            }
            const bool is_static = state_.type_of(body) == BodyType::Static;
            expect(broadphase.layer(shape) == (is_static ? Broadphase::Layer::Static : Broadphase::Layer::Moving),
                   "a shape is in its body's layer");
            const Aabb& box = broadphase.box(shape);
            expect(broadphase.changed().contains(shape) || box == broadphase.committed_box(shape),
                   "a new box is noted");
            if (box == Aabb{}) return; // Its bounds have overflowed.
            expect(box.contains(state_.swept_boxes[shape]), "a box holds its shape's sweep");
            if (!box.overlaps({Vec(-1e38F), Vec(1e38F)})) return; // Queries stop short of the end of floats.
            found.clear();
            (is_static ? broadphase.static_tree() : broadphase.moving_tree()).query(engine_.simd, box, found);
            expect(std::ranges::count(found, shape) == 1, "a tree finds each of its shapes once");
        });
        expect(ends == 2 * contacts_.count(), "both shapes list a contact");
    }

    // Whether a constraint between the two is to be solved.
    bool is_awake(BodyIndex a, BodyIndex b) {
        expect(!state_.is_dynamic(a) || !state_.is_dynamic(b) || state_.awake.contains(a) == state_.awake.contains(b),
               "an island sleeps as one");
        return state_.awake.contains(state_.is_dynamic(b) ? b : a);
    }

    void check_pairing(ContactIndex contact) {
        const auto [a, b, body_a, body_b] = contacts_.pairings[contact];
        const Broadphase& broadphase = state_.broadphase;
        expect(state_.cores[a].body == body_a && state_.cores[b].body == body_b, "a contact has its shapes' bodies");
        expect(state_.bodies[body_a].enabled && state_.bodies[body_b].enabled && may_meet(state_, a, b),
               "a contact's shapes may meet");
        expect(state_.type_of(body_a) <= state_.type_of(body_b), "B is the more mobile");
        expect(broadphase.overlap(a, b) || contacts_.stale.contains(contact), "a contact ends once its boxes part");
        expect(broadphase.committed_box(a).overlaps(broadphase.committed_box(b)) || state_.refiltered.contains(a) ||
                   state_.refiltered.contains(b),
               "a contact is not made twice");
    }

    void check_touch(ContactIndex contact) {
        const Pairing& pairing = contacts_.pairings[contact];
        const ShapeRecord& a = state_.shapes[pairing.shape_a];
        const ShapeRecord& b = state_.shapes[pairing.shape_b];
        const Traits traits = contacts_.traits[contact];
        const History& history = contacts_.histories[contact];
        const bool solid = !a.sensor && !b.sensor;
        const bool speculative = contacts_.speculative.contains(contact);
        expect(traits.has(Traits::Sensor) != solid && traits.has(Traits::Hooked) == (solid && (a.hooked || b.hooked)) &&
                   traits.has(Traits::OneWay) == (solid && (a.is_one_way() || b.is_one_way())),
               "traits follow the shapes");
        expect(contacts_.hooked.contains(contact) == traits.has(Traits::Hooked), "hooked contacts are listed");
        expect(contacts_.special.contains(contact) == (traits.bits != 0), "contacts with traits are listed");
        expect(traits.has(Traits::Hooked) ||
                   contacts_.manifolds[contact].material.friction == mixed_material_of(state_, pairing).friction,
               "grip follows the materials");
        expect(contacts_.active.contains(contact) == (speculative && is_awake(pairing.body_a, pairing.body_b)),
               "the active contacts are those that touch and are awake");
        if (!solid) return expect(!speculative, "sensors touch nothing");
        expect(speculative || !contacts_.reported.contains(contact), "a contact that has begun touches");
        expect((history.mean_forces.touching != 0) == contacts_.reported.contains(contact),
               "a contact begins as it presses");
        expect(speculative ||
                   (history.forces.first == 0 && history.applied.first == 0 && history.corrections.first == 0),
               "shapes that are apart have no forces");
    }

    void check_contacts() {
        std::vector<std::pair<ShapeIndex, ShapeIndex>> pairs;
        contacts_.live.for_each([&](ContactIndex contact) {
            pairs.emplace_back(std::minmax(contacts_.pairings[contact].shape_a, contacts_.pairings[contact].shape_b));
            check_pairing(contact);
            check_touch(contact);
        });
        std::ranges::sort(pairs);
        expect(std::ranges::adjacent_find(pairs) == pairs.end(), "two shapes have one contact at most");
    }

    // Gives whether the joints that it couples, if any, let it work.
    bool check_coupled(JointIndex gear) {
        const Joints& joints = state_.joints;
        if (!joints.records[gear].is_coupling()) return true;
        const JointBodies& own = joints.bodies_of(gear);
        bool works = true;
        for (std::size_t number = 0; number < 2; ++number) {
            const JointIndex side = joints.records[gear].coupled[number];
            const BodyIndex end = number == 0 ? own.a : own.b;
            const JointBodies& bodies = joints.bodies_of(side);
            expect(joints.slots.in_use(side) && (bodies.a == end || bodies.b == end),
                   "a gear's joints exist, on its bodies");
            bool listed = false;
            joints.couplings.for_each_of(side, [&](JointIndex each) { listed = listed || each == gear; });
            expect(listed, "a joint lists its gears");
            const BodyIndex base = bodies.other(end);
            works = works && state_.bodies[base].enabled &&
                    (!state_.is_dynamic(base) || state_.is_dynamic(end) || base == own.a || base == own.b);
        }
        return works;
    }

    void check_joints() {
        const Joints& joints = state_.joints;
        std::uint32_t ends = 0;
        state_.body_slots.for_each([&](BodyIndex body) {
            joints.lists.for_each_of(body, [&](JointIndex joint) {
                const auto [a, b, axis] = joints.bodies_of(joint);
                expect(joints.slots.in_use(joint) && (a == body) != (b == body), "a body lists its own joints");
                const bool works = state_.bodies[a].enabled && state_.bodies[b].enabled &&
                                   (state_.is_dynamic(a) || state_.is_dynamic(b)) && check_coupled(joint);
                expect(joints.working.contains(joint) == works, "a joint works where its bodies let it");
                expect(joints.active.contains(joint) == (works && is_awake(a, b)),
                       "the active joints work and are awake");
                ++ends;
            });
        });
        expect(ends == 2 * joints.slots.count(), "both bodies list a joint");
    }

    template <class Index, class BodiesOf>
    void check_coloring(const Coloring<Index>& coloring, const IndexSet<Index>& colored, BodiesOf bodies_of) {
        std::vector<std::uint32_t> used(state_.body_slots.extent());
        colored.for_each([&](Index index) {
            if (coloring[index] >= overflow_color) return expect(coloring[index] == overflow_color, "a colour exists");
            for (const BodyIndex body : bodies_of(index)) {
                if (!state_.is_dynamic(body)) continue;
                expect((used[raw(body)] >> coloring[index] & 1U) == 0, "a body has each colour once");
                used[raw(body)] |= 1U << coloring[index];
            }
        });
        for (std::size_t slot = 0; slot < used.size(); ++slot)
            expect(coloring.taken(index_at<BodyIndex>(slot), index_at<BodyIndex>(slot)) == used[slot],
                   "a body knows its colours");
    }

    void check_colors() {
        check_coloring(state_.coloring, contacts_.speculative, [&](ContactIndex contact) {
            return std::array{contacts_.pairings[contact].body_a, contacts_.pairings[contact].body_b};
        });
        check_coloring(state_.joint_coloring, state_.joints.working, [&](JointIndex joint) {
            return std::array{state_.joints.bodies_of(joint).a, state_.joints.bodies_of(joint).b};
        });
    }

    const Engine& engine_;
    const State& state_;
    const Contacts& contacts_;
    std::string broken_;
};

} // namespace

std::string broken_invariant(const World& world) {
    return Inspector(WorldAccess::engine_of(world)).inspect();
}

} // namespace cairn::test
