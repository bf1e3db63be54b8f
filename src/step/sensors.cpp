#include "step/sensors.hpp"

#include "world/contact_events.hpp"

namespace cairn::detail {

void SensorStage::run(const StepContext& step, State& state, Workers& workers, IndexSet<ContactIndex>& sensed,
                      Array<SensorEvent>& entered) {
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
    workers.share(size32(pairs_), 256, [&](Range part, Worker worker) {
        stage.sense(part.of(pairs_), contacts, part.of(overlaps_), vertices_[worker]);
    });

    for (std::size_t i = 0; i < pairs_.size(); ++i) {
        const ContactIndex contact = pairs_[i];
        const Overlap overlap = overlaps_[i];
        if (contacts.reported.contains(contact)) {
            if (overlap == Overlap::Outside || overlap == Overlap::Crossed) note_end(state, contact);
        } else if (overlap == Overlap::Inside || overlap == Overlap::Crossed) {
            contacts.reported.insert(contact);
            entered.push_back(sensor_event(state, contact));
            if (overlap == Overlap::Crossed) contacts.stale.insert(contact); // The next step reports its exit.
        }
    }
}

} // namespace cairn::detail
