#pragma once

#include <cstdint>
#include <span>

#include <cairn/settings.hpp>

#include "contact/contacts.hpp"
#include "contact/placed_vertex.hpp"
#include "geometry/tolerances.hpp"

namespace cairn::detail {

enum class Proximity : std::uint8_t {
    Apart,
    Speculative, // Within the margin, now or before the step ends.
};

enum class Normals : std::uint8_t {
    Find,
    Keep, // Those that the contacts have been given.
};

enum class Overlap : std::uint8_t {
    Outside,
    Crossed, // Outside at the end of the step, but not all through it.
    Grazing, // Too near to tell.
    Inside,
};

struct Narrowphase {
    // Contacts are taken so many at a time, and those that need another look are gathered up to fill the lanes again.
    static constexpr std::uint32_t group_size = 384;

    Simd simd;
    const Cores& cores;
    const Motions& motions;
    Tolerances tolerances;
    float dt;

    // Makes the manifolds of the listed contacts, and carries their forces over to the new points.
    void collide(std::span<const ContactIndex> list, Normals normals, Contacts& contacts, std::span<Proximity> results,
                 PlacedVertices& room) const;

    // After the solver: follows the pairs along their bodies' drifts. For one that would sink deep or pass through,
    // gives the share of the step at which it first touches, and for any other 1.
    void find_times_of_impact(std::span<const ContactIndex> list, const Contacts& contacts, std::span<float> times,
                              PlacedVertices& room) const;

    // After the solver too, and along the same paths but for their bends: how far the pairs overlap.
    void sense(std::span<const ContactIndex> list, const Contacts& contacts, const Table<BodyIndex, Bend>& bends,
               std::span<Overlap> results, PlacedVertices& room) const;
};

} // namespace cairn::detail
