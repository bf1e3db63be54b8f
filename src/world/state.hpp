// All that affects a world's future. It is flat arrays of indices, so a copy of it is a snapshot.
// What is added here must also be saved, or derived by the loader: see src/save.
#pragma once

#include <cstdint>

#include <cairn/events.hpp>
#include <cairn/id.hpp>
#include <cairn/settings.hpp>

#include "body/cores.hpp"
#include "broadphase/broadphase.hpp"
#include "broadphase/compound_trees.hpp"
#include "contact/contacts.hpp"
#include "core/index_set.hpp"
#include "core/slots.hpp"
#include "core/stamped.hpp"
#include "geometry/mass.hpp"
#include "geometry/tolerances.hpp"
#include "graph/graph.hpp"

namespace cairn::detail {

// What a step seldom needs of a body.
struct BodyRecord {
    std::uint64_t user_data = 0;
    Mass mass; // The user's or, for a dynamic body, that of the shapes.
    ShapeIndex first_shape = no_index<ShapeIndex>;
    ShapeIndex last_shape = no_index<ShapeIndex>;
    std::uint32_t shape_count = 0;
    bool mass_is_given = false;
    bool fixed_rotation = false;
    bool can_sleep = true;
    bool enabled = true;
};

struct ShapeRecord {
    std::uint64_t user_data = 0;
    std::uint64_t category = 0;
    std::uint64_t mask = 0;
    std::int32_t group = 0;
    Surface surface;
    Vec one_way{0, 0};
    float density = 0;
    ShapeIndex previous = no_index<ShapeIndex>;
    ShapeIndex next = no_index<ShapeIndex>;
    GeometryKind kind{};
    bool sensor = false;
    bool hooked = false;
    std::uint8_t unused = 0;

    [[nodiscard]] bool is_one_way() const { return one_way.x != 0 || one_way.y != 0; }
    [[nodiscard]] float solid_density() const { return sensor ? 0 : density; }
};

static_assert(sizeof(ShapeRecord) == 80, "It is hashed, so it has no padding.");

struct State {
    Allocator allocator;
    Vec gravity{0, 0};
    bool sleep = true;
    float units_per_meter = 1;
    SolverSettings solver{};
    std::uint32_t step_count = 0;
    float last_substep = 0;
    float recent_substep = 0;           // The longest of late.
    bool has_unpaired_sleepers = false; // A body was made asleep, or put to sleep, since the last step.

    Slots<BodyIndex> body_slots{allocator};
    Table<BodyIndex, BodyRecord> bodies{allocator};
    Motions motions{allocator};
    IndexSet<BodyIndex> awake{allocator};
    IndexSet<BodyIndex> compound{allocator};      // Those with several shapes.
    IndexSet<BodyIndex> reshaped{allocator};      // Those whose shapes or centre have changed since the last step.
    IndexSet<BodyIndex> known_asleep{allocator};  // As far as the game has been told.
    IndexSet<BodyIndex> sleep_changed{allocator}; // Those that have slept or woken since it was, or were loaded asleep.

    Slots<ShapeIndex> shape_slots{allocator};
    Stamped<Table<ShapeIndex, ShapeRecord>> shapes{
        allocator}; // Every edit of these two calls one of the `note_` functions.
    Stamped<Cores> cores{allocator};
    IndexSet<ShapeIndex> refiltered{allocator};     // Since the last step.
    Table<ShapeIndex, Aabb> swept_boxes{allocator}; // Without the padding of the broadphase's.

    Broadphase broadphase{allocator};
    CompoundTrees compound_trees{allocator};
    Contacts contacts{allocator};
    Coloring<ContactIndex> coloring{allocator};
    Joints joints{allocator};
    Coloring<JointIndex> joint_coloring{allocator};
    PartitionKeys partition_keys{allocator};

    // Events that wait for the end of a step.
    Array<ContactEvent> ends{allocator};
    Array<SensorEvent> exits{allocator};

    [[nodiscard]] Tolerances tolerances() const { return Tolerances(units_per_meter); }
    [[nodiscard]] BodyType type_of(BodyIndex body) const { return motions.types[body]; }
    [[nodiscard]] bool is_dynamic(BodyIndex body) const { return type_of(body) == BodyType::Dynamic; }
    [[nodiscard]] BodyId id_of(BodyIndex body) const { return {raw(body), body_slots.generation(body)}; }
    [[nodiscard]] JointId id_of(JointIndex joint) const { return {raw(joint), joints.slots.generation(joint)}; }
    [[nodiscard]] ShapeId id_of(ShapeIndex shape) const { return {raw(shape), shape_slots.generation(shape)}; }

    // After a shape is made or edited.
    void note_record(ShapeIndex shape) {
        shapes.note_edit(std::array{raw(shape), raw(cores[shape].body)});
        shapes.note_edit(shapes[shape]);
    }

    void note_core(ShapeIndex shape) {
        cores.note_edit(std::uint64_t{raw(shape)});
        cores.note_edit(cores[shape]);
        for (const Vertex& vertex : cores.convex(shape).vertices) cores.note_edit(vertex.point);
    }

    void note_removal(ShapeIndex shape) {
        shapes.note_edit(std::array{raw(shape), UINT32_MAX});
        cores.note_edit(std::array{raw(shape), UINT32_MAX});
    }

    // `visit` may destroy the shape that it is given.
    template <class Visit>
    void for_each_shape(BodyIndex body, Visit visit) const {
        const ShapeIndex last = bodies[body].last_shape; // Most bodies have one, whose record then need not be read.
        for (ShapeIndex shape = bodies[body].first_shape; shape != no_index<ShapeIndex>;) {
            const ShapeIndex next = shape == last ? no_index<ShapeIndex> : shapes[shape].next;
            visit(shape);
            shape = next;
        }
    }

    [[nodiscard]] bool has_proxy(ShapeIndex shape) const {
        return broadphase.layer(shape) != Broadphase::Layer::Absent;
    }

    // The shapes that can have contacts, in no fixed order: all of them, unless the body has a tree.
    template <class Visit>
    void for_each_proxy(BodyIndex body, Visit visit) const {
        const CompoundTrees::Compound* own = compound_trees.find(body);
        own != nullptr ? compound_trees.for_each_proxy(*own, visit) : for_each_shape(body, visit);
    }

    template <class Visit>
    void for_each_contact(BodyIndex body, Visit visit) const {
        for_each_proxy(body, [&](ShapeIndex shape) { contacts.for_each_of(shape, visit); });
    }
};

} // namespace cairn::detail
