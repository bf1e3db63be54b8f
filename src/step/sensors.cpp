#include "step/sensors.hpp"

#include "world/events.hpp"
#include "step/touches.hpp"

namespace cairn::detail {

void update_sensors(Engine& engine, const StepContext& step) {
    State& state = engine.state;
    Contacts& contacts = state.contacts;
    Scratch& scratch = engine.scratch;
    engine.events.entered.clear();
    scratch.suspects.cover(contacts.extent());
    merge_lists(scratch, &WorkerScratch::sensed, scratch.suspects);
    if (scratch.suspects.empty()) return;

    // Some have parted since they were noted.
    scratch.contacts.clear();
    scratch.suspects.drain([&](ContactIndex contact) {
        if (contacts.live.contains(contact) && contacts.traits[contact].has(Traits::Sensor))
            scratch.contacts.push_back(contact);
    });
    grow(scratch.overlaps, scratch.contacts.size());
    const Narrowphase stage = narrowphase_of(engine, step);
    engine.team.share(size32(scratch.contacts), 256, [&](Range part, Worker worker) {
        stage.sense(part.of(scratch.contacts), contacts, part.of(scratch.overlaps), scratch.of(worker).vertices);
    });

    for (std::size_t i = 0; i < scratch.contacts.size(); ++i) {
        const ContactIndex contact = scratch.contacts[i];
        const Overlap overlap = scratch.overlaps[i];
        if (contacts.begun.contains(contact)) {
            if (overlap == Overlap::Outside || overlap == Overlap::Crossed) note_end(state, contact);
        } else if (overlap == Overlap::Inside || overlap == Overlap::Crossed) {
            contacts.begun.insert(contact);
            engine.events.entered.push_back(sensor_event(state, contact));
            if (overlap == Overlap::Crossed) contacts.stale.insert(contact); // The next step sees it out.
        }
    }
}

} // namespace cairn::detail
