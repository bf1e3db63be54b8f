#pragma once

#include "step/manifolds.hpp"
#include "step/pairs/pairs.hpp"
#include "world/boxes.hpp"

namespace cairn::detail {

// Continuous collision: the last guard against tunnelling. Speculative contacts were made for the motion that was
// expected, and a body that was knocked off that course, or turns fast, can meet something else. It is put back to its
// time of impact, with its velocity kept, and the next step resolves that impact.
class ContinuousStage {
public:
    struct Input {
        const StepContext& step;
        Editor& editor;
        Workers& workers;
        PairStage& pairs;
        IndexSet<ContactIndex>& sensed; // It gets the sensors' pairs that the fast bodies may have crossed.
    };

    explicit ContinuousStage(Allocator allocator)
        : scratch_(allocator), fast_(allocator), off_course_(allocator), was_off_course_(allocator),
          expected_(allocator), suspects_(allocator), is_fast_(allocator), times_of_impact_(allocator),
          stopped_(allocator) {}

    // Takes the bodies that were solved. Those whose motion has overflowed go to `lost`.
    void run(const Input& input, std::span<const BodyIndex> bodies, Array<BodyIndex>& lost);

private:
    // A pair that would sink deep or pass through, and the share of the step at which it first touches.
    struct TimeOfImpact {
        float time = 0;
        ContactIndex contact{};

        friend auto operator<=>(const TimeOfImpact&, const TimeOfImpact&) = default;
    };

    struct Scratch {
        Allocator allocator;
        Array<BodyIndex> fast{allocator};
        BoxFitter fitter{allocator};
        Array<ContactIndex> suspects{allocator};
        PlacedVertices vertices{allocator};
        Array<float> times{allocator};
        Array<TimeOfImpact> times_of_impact{allocator};
        Array<ContactIndex> sensed{allocator};
    };

    void follow_true_paths(const Input& input);
    [[nodiscard]] bool may_tunnel(const State& state, ContactIndex contact, bool static_only) const;
    void find_times_of_impact(const Input& input, bool static_only);
    void stop_jointed(State& state, float time);
    void stop_bodies(Editor& editor);

    PerWorker<Scratch> scratch_;
    Array<BodyIndex> fast_;              // The bodies that this round looks at.
    Array<BodyIndex> off_course_;        // In this round,
    IndexSet<BodyIndex> was_off_course_; // and in any.
    Array<Sweep> expected_;
    ContactsOf suspects_;
    IndexSet<BodyIndex> is_fast_; // As `fast_`, while their pairs are looked at.
    Array<TimeOfImpact> times_of_impact_;
    IndexSet<BodyIndex> stopped_;
};

} // namespace cairn::detail
