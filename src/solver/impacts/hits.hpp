#pragma once

#include "solver/lane.hpp"
#include "solver/passes.hpp"

namespace cairn::detail {

// Finds what to report as hits, and changes no motion. A contact has one where its shapes met fast. It also has one
// where a body that was hit passes the knock on: that counts as the speed which the leap in its impulse would stop.
class HitFinder {
public:
    explicit HitFinder(Allocator allocator) : knocks_(allocator), speeds_(allocator) {}

    // After the impulses are stored.
    void find(const Passes& passes, Array<Hit>& hits);

private:
    struct Knock {
        Lane at;
        float most = 0;  // That its impulse allows,
        float speed = 0; // and that the hits which reach it do.
    };

    void pass_knocks_on(const BatchView& view);
    void note_speed(const BatchView& view, Lane at, float speed);

    Array<Knock> knocks_;
    Table<Slot, float> speeds_; // Of each dynamic body's fastest hit.
};

} // namespace cairn::detail
