#include "step/sensors.hpp"

#include "world/contact_events.hpp"

namespace cairn::detail {

void SensorStage::run(const StepContext& step, State& state, Workers& workers, std::span<const BodyBend> bends,
                      IndexSet<ContactIndex>& sensed, Array<SensorEvent>& entered) {
    Contacts& contacts = state.contacts;
    entered.clear();
    if (sensed.empty()) return;

    // Some have parted since they were noted.
    pairs_.clear();
    sensed.drain([&](ContactIndex contact) {
        if (contacts.live.contains(contact) && contacts.traits[contact].has(Traits::Sensor)) pairs_.push_back(contact);
    });
    grow(overlaps_, pairs_.size());
    const Narrowphase stage = narrowphase_of(state, step);
    vertices_.cover(workers);
    grow(bends_, state.body_slots.extent());
    for (const auto& [body, bend] : bends) bends_[body] = bend;
    workers.share(size32(pairs_), 256, [&](Range part, Worker worker) {
        stage.sense(part.of(pairs_), contacts, bends_, part.of(overlaps_), vertices_[worker]);
    });
    for (const BodyBend& each : bends) bends_[each.body] = {};

    for (std::size_t i = 0; i < pairs_.size(); ++i) {
        const ContactIndex contact = pairs_[i];
        const Overlap overlap = overlaps_[i];
        if (contacts.reported.contains(contact)) {
            if (overlap == Overlap::Outside || overlap == Overlap::Crossed) note_end(state, contact);
        } else if (overlap == Overlap::Inside || overlap == Overlap::Crossed) {
            contacts.reported.insert(contact);
            append_sensor_events(state, contact, entered);
            if (overlap == Overlap::Crossed) contacts.stale.insert(contact); // The next step reports its exit.
        }
    }
}

} // namespace cairn::detail
