#include "save/history.hpp"
#include "save/model.hpp"
#include "save/rebuild.hpp"

namespace cairn::detail {
namespace {

// Otherwise the broadphase could report the pair a second time.
bool agrees_with_boxes(const State& state, ContactIndex contact) {
    const Broadphase& broadphase = state.broadphase;
    const ShapeIndex a = state.contacts.pairings[contact].shape_a;
    const ShapeIndex b = state.contacts.pairings[contact].shape_b;
    const bool is_known = broadphase.committed_box(a).overlaps(broadphase.committed_box(b)) ||
                          state.refiltered.contains(a) || state.refiltered.contains(b);
    return is_known && (broadphase.overlap(a, b) || state.contacts.stale.contains(contact));
}

void read_touch(const Call& call, const ManifoldPast& past, State& state, ContactIndex contact) {
    Contacts& contacts = state.contacts;
    Manifold& manifold = contacts.manifolds[contact];
    manifold.axis = checked_floats<Axis>(call, "a contact's axis", past.axis);
    manifold.levers = checked_floats<Levers>(call, "a contact's lever", past.levers);
    manifold.gaps = checked_floats<Gaps>(call, "a contact's gap", past.gaps);
    call.require(length(manifold.axis.normal) < 1.01F, "a contact's normal", "of unit length", manifold.axis.normal);
    call.fraction("a contact's time", manifold.gaps.time);
    check_flags(call, "a contact's sliding", past.sliding, 1);

    const auto near_forces = [&](const std::array<std::uint32_t, 3>& offsets, float scale) {
        std::array<float, 4> values{};
        for (std::size_t i = 0; i < offsets.size(); ++i) values[i] = at_offset(past.forces[i] * scale, offsets[i]);
        return values;
    };
    History& history = contacts.histories[contact];
    history = {std::bit_cast<Forces>(near_forces({}, 1)),
               std::bit_cast<MeanForces>(near_forces(past.mean_forces, 1)),
               {past.corrections[0], past.corrections[1], last_stamp(state)},
               std::bit_cast<Impulses>(near_forces(past.applied, state.last_substep))};
    history.forces.sliding = static_cast<float>(past.sliding);
    if (!contacts.rollings.empty() && contacts.rollings[contact].arm > 0)
        contacts.rollings[contact].torque = past.rolling_torque;
    contacts.drifts[contact] = past.drift;
    rebuild_touch(call, state, contact, past.color);
}

class ContactReader {
public:
    ContactReader(const Call& call, const File& file, State& state)
        : call_(call), state_(state), begun_(file.records<SavedTouch>()), materials_(file.records<MaterialPast>()),
          touches_(file.records<ManifoldPast>()) {}

    void read(const PairPast& past, ContactIndex contact) {
        check_flags(call_, "a contact's flags", past.flags, PairPast::All);
        if (!has_flag(past.flags, PairPast::Live)) return;
        const SavedTouch pair =
            has_flag(past.flags, PairPast::Reported) ? next(begun_) : SavedTouch{past.shape_a, past.shape_b, 0};
        if (!rebuild_contact(call_, state_, contact, pair.shape_a, pair.shape_b)) return;
        read_flags(past.flags, contact);
        if (past.overlap < 0) state_.contacts.manifolds[contact].gaps.first = past.overlap;
        call_.require(agrees_with_boxes(state_, contact), "a contact's shapes are not near each other");
        if (state_.contacts.hooked.contains(contact)) read_material(next(materials_), contact);
        if (has_flag(past.flags, PairPast::Speculative) && !call_.has_problem())
            read_touch(call_, next(touches_), state_, contact);
    }

    [[nodiscard]] bool is_done() const { return begun_.left() == 0 && materials_.left() == 0 && touches_.left() == 0; }

private:
    template <class Record>
    Record next(Records<Record>& records) {
        call_.require(records.left() > 0, "a contact lacks a record");
        return records.left() > 0 ? records.next() : Record{};
    }

    void read_flags(std::uint32_t flags, ContactIndex contact) {
        Contacts& contacts = state_.contacts;
        Traits& traits = contacts.traits[contact];
        const bool speculative = has_flag(flags, PairPast::Speculative);
        const bool reported = has_flag(flags, PairPast::Reported);
        const bool has_pre_solve = traits.has(Traits::OneWay) || traits.has(Traits::Hooked);
        traits.set(Traits::Passing, has_pre_solve && has_flag(flags, PairPast::Passing));
        traits.set(Traits::Dropping, traits.has(Traits::OneWay) && has_flag(flags, PairPast::Dropping));
        contacts.stale.set(contact, has_flag(flags, PairPast::Stale));
        contacts.reported.set(contact, reported);
        call_.require(traits.has(Traits::Sensor) ? !speculative : speculative || !reported,
                      "a contact's flags contradict each other");
    }

    void read_material(const MaterialPast& past, ContactIndex contact) {
        const MixedMaterial material = state_.contacts.manifolds[contact].material =
            std::bit_cast<MixedMaterial>(past.material);
        for (const float friction : {material.friction, material.static_friction})
            call_.require(friction >= 0 && friction <= greatest_friction, "a contact's friction", "from 0 to 1e+06",
                          friction);
        call_.require(material.restitution >= 0 && material.restitution <= greatest_boost, "a contact's restitution",
                      "from 0 to 10", material.restitution);
        call_.finite("a contact's surface speed", material.surface_speed);
    }

    const Call& call_;
    State& state_;
    Records<SavedTouch> begun_;
    Records<MaterialPast> materials_;
    Records<ManifoldPast> touches_;
};

} // namespace

void read_contacts(const Call& call, const File& file, State& state) {
    ContactReader reader(call, file, state);
    Records<PairPast> pairs = file.records<PairPast>();
    for (std::uint32_t index = 0; pairs.left() > 0 && !call.has_problem(); ++index)
        reader.read(pairs.next(), index_at<ContactIndex>(index));
    call.require(reader.is_done(), "some records belong to no contact");
}

} // namespace cairn::detail
