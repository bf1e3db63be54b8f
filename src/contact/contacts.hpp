// What persists between steps for each pair of shapes whose boxes overlap.
// The normal n points from A to B, the tangent t is n turned a quarter, and r runs from a centre of mass to a point.
#pragma once

#include <array>
#include <cstdint>

#include "body/cores.hpp"
#include "contact/mixed_material.hpp"
#include "core/index_set.hpp"
#include "core/link_lists.hpp"

namespace cairn::detail {

enum class ContactIndex : std::uint32_t {};
using ContactWord = IndexWord<ContactIndex>;

// B is dynamic, unless one shape is a sensor; A may be of any type.
struct alignas(16) Pairing {
    ShapeIndex shape_a{};
    ShapeIndex shape_b{};
    BodyIndex body_a{};
    BodyIndex body_b{};

    [[nodiscard]] BodyIndex other(BodyIndex body) const { return body == body_a ? body_b : body_a; }
};

// A manifold is an Axis, Levers and Gaps, made at the bodies' cached poses. Its points are in their order along t.
struct alignas(16) Axis {
    Vec normal{0, 1};
    float tangent_lever_a = 0; // r x t, to each shape's own surface
    float tangent_lever_b = 0;
};

struct alignas(16) Levers {
    float first_a = 0; // r x n
    float first_b = 0;
    float second_a = 0;
    float second_b = 0;
};

struct alignas(16) Gaps {
    static constexpr float absent = 1e30F; // The gap of a point that is not there.

    float first = absent; // Negative in an overlap.
    float second = absent;
    float feature = -1; // Names the two edges that meet. While it stays the same, so do the points.
    float time = 0;     // The share of the step at which the shapes were compared, where they are fast.
};

// Impulses over the time step, so that a warm start suits a step of any length.
struct alignas(16) Forces {
    float first = 0;
    float second = 0;
    float friction = 0;
    float sliding = 0; // 1 while kinetic friction applies.
};

// A running mean, toward which the warm start is pulled.
struct alignas(16) MeanForces {
    float first = 0;
    float second = 0;
    float friction = 0;
    float touching = 0; // 1 where the shapes truly touched in the last solve.
};

// All that the last solve applied.
struct alignas(16) Impulses {
    float first = 0;
    float second = 0;
    float friction = 0;
    float unused = 0;
};

struct alignas(16) Rolling {
    float arm = 0; // The greatest torque, over the load.
    float torque = 0;
    std::array<float, 2> unused{};
};

// What sets a contact apart from most. With none of these it takes the short way through a step.
struct Traits {
    enum Bit : std::uint8_t {
        Sensor = 1,
        OneWay = 2,
        Hooked = 4,
        Passing = 8,   // It would touch, but a one-way shape or a hook lets it through.
        Dropping = 16, // Through a one-way shape.
    };

    std::uint8_t bits = 0;

    [[nodiscard]] bool has(Bit bit) const { return (bits & bit) != 0; }
    void set(Bit bit, bool on) { bits = static_cast<std::uint8_t>(on ? bits | bit : bits & ~bit); }
};

// What pushed an overlap apart, to warm start the next correction.
struct alignas(16) Corrections {
    float first = 0;
    float second = 0;
    float stamp = -1; // Of the substep. Older corrections count as zero.
    float unused = 0;

    // Counts substeps, as far as a float is exact.
    [[nodiscard]] static float stamp_of(std::uint32_t step, int substeps, std::uint32_t substep) {
        return static_cast<float>((step * static_cast<std::uint32_t>(substeps) + substep) % (1U << 24U));
    }
};

// A contact's records are read together, so they share cache lines.
struct alignas(64) Manifold {
    Axis axis;
    Levers levers;
    Gaps gaps;
    MixedMaterial material;
};

struct alignas(64) History {
    Forces forces;
    MeanForces mean_forces;
    Corrections corrections;
    Impulses applied;
};

class Contacts {
public:
    explicit Contacts(Allocator allocator)
        : pairings(allocator), manifolds(allocator), histories(allocator), traits(allocator), rollings(allocator),
          drifts(allocator), live(allocator), stale(allocator), speculative(allocator), active(allocator),
          reported(allocator), hooked(allocator), special(allocator), free_(allocator), lists_(allocator) {}

    // Makes room for the shapes below `count`.
    void cover_shapes(std::size_t count) { lists_.cover_nodes(count); }

    // Makes room for so many more at once, which leaves no trail of smaller arrays in the heap.
    void reserve(std::size_t more);

    // A new contact is stale. It takes the lowest free index, so the order of destruction leaves no trace.
    ContactIndex create(const Pairing& pairing);
    // At an index that is free, or beyond the extent.
    void create_at(ContactIndex contact, const Pairing& pairing);
    void destroy(ContactIndex contact);

    [[nodiscard]] std::uint32_t count() const { return live.size(); }
    [[nodiscard]] std::uint32_t extent() const { return size32(pairings); }

    [[nodiscard]] std::uint32_t count_of(ShapeIndex shape) const { return lists_.count_of(shape); }

    // Whether the two shapes have a contact.
    [[nodiscard]] bool joins(ShapeIndex one, ShapeIndex other) const;

    void set_rolling_arm(ContactIndex contact, float arm);

    // `visit` may destroy the contact that it is given.
    template <class Visit>
    void for_each_of(ShapeIndex shape, Visit visit) const {
        lists_.for_each_of(shape, visit);
    }

    Table<ContactIndex, Pairing> pairings;
    Table<ContactIndex, Manifold> manifolds;
    Table<ContactIndex, History> histories;
    Table<ContactIndex, Traits> traits;
    Table<ContactIndex, Rolling> rollings; // Empty until some contact resists rolling.
    // How far the bodies have moved against each other since the manifold was made. It has whole words of 64.
    Table<ContactIndex, float> drifts;

    IndexSet<ContactIndex> live;
    IndexSet<ContactIndex> stale;       // Their manifolds must be made again.
    IndexSet<ContactIndex> speculative; // Within the speculative margin, now or before the step ends.
    IndexSet<ContactIndex> active;      // Speculative and awake: these are solved.
    IndexSet<ContactIndex> reported;    // The game has been told of a begin, or an entry, and not yet of its end.
    IndexSet<ContactIndex> hooked;
    IndexSet<ContactIndex> special; // Those with any trait.

    static auto fields(auto& self) {
        return std::tie(self.pairings, self.manifolds, self.histories, self.traits, self.rollings, self.drifts,
                        self.live, self.stale, self.speculative, self.active, self.reported, self.hooked, self.special,
                        self.free_, self.lists_);
    }

private:
    IndexSet<ContactIndex> free_;
    LinkLists<ShapeIndex, ContactIndex> lists_;
};

} // namespace cairn::detail
