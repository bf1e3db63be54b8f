#pragma once

#include <compare>
#include <cstdint>

#include "solver/impact.hpp"

namespace cairn::detail {

// Resolves a batch's bounces and fast collisions before the iterations, one after another in the order of time.
// So a blow travels along a row of balls, and each body keeps its old velocity until the moment that it is hit.
class ImpactQueue {
public:
    // Between the warm start and the iterations. Changes velocities, and the targets of the contacts around them.
    void resolve(const BatchView& view);

    // After the iterations' impulses are stored. Adds its own to them, and corrects the positions for the time before
    // each hit.
    void finish(const BatchView& view, News& news);

    template <class Visit>
    void for_each_array(Visit& visit) const {
        visit(strikers_, first_links_, striker_of_, was_hit_, first_hits_, candidates_, events_, blows_, blow_owners_);
    }

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    // A contact that may have an impact.
    struct Candidate {
        Lane at;
        std::array<std::uint32_t, 2> strikers{};
        std::array<std::uint32_t, 2> next{}; // Among each striker's candidates.
        std::array<Jacobian, 2> points{};
        std::size_t point_count = 0;
        double restitution = 0;
        bool crashing = false;
        std::uint32_t version = 0; // Events of an older one are void.
        double last_hit = -1;
        std::array<double, 2> bounce{};   // The speed at which each point parted.
        std::array<double, 3> impulses{}; // Of all its blows.
        Hit hardest{};
    };

    struct Event {
        double time = 0;
        std::uint32_t candidate = 0;
        std::uint32_t version = 0;

        friend auto operator<=>(const Event&, const Event&) = default;
    };

    // A point of a contact at some time.
    struct Approach {
        double gap = 0;
        double speed = 0;
    };

    [[nodiscard]] std::uint32_t enlist(const BatchView& view, Slot slot);
    void add_candidate(const BatchView& view, Lane at);
    [[nodiscard]] Approach approach(const BatchView& view, const Candidate& candidate, std::size_t point,
                                    double time) const;
    [[nodiscard]] double time_of_hit(const BatchView& view, const Candidate& candidate, double now, double reach) const;
    void schedule(const BatchView& view, std::uint32_t index, double now);
    void add_blow(const BatchView& view, std::uint32_t index, double time);
    void list_blows(const BatchView& view, const Event& event);
    void hit(const BatchView& view, const Event& event);
    static void note_blow(const BatchView& view, const Blow& blow, Candidate& candidate);
    void share_hit_times(const BatchView& view);
    void retarget(const BatchView& view, Lane at);
    void keep_bounce(const BatchView& view, const Candidate& candidate);

    template <class Visit>
    void for_each_candidate_of(std::uint32_t striker, Visit visit);

    Array<Striker> strikers_;
    Array<std::uint32_t> first_links_;      // Each striker's first candidate.
    Table<Slot, std::uint32_t> striker_of_; // 1 + the position in `strikers_`, or 0.
    Table<Slot, std::uint8_t> was_hit_;
    Array<double> first_hits_; // For each island.
    Array<Candidate> candidates_;
    Array<Event> events_; // A heap, the earliest on top.
    Array<Blow> blows_;
    Array<std::uint32_t> blow_owners_;
};

} // namespace cairn::detail
