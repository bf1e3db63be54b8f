// All that affects a world's future. It is flat arrays of indices, so a copy of it is a snapshot.
// What is added here must also be saved, or derived by the loader: see src/save.
#pragma once

#include <cstdint>
#include <optional>

#include <cairn/events.hpp>
#include <cairn/id.hpp>
#include <cairn/settings.hpp>

#include "body/cores.hpp"
#include "broadphase/broadphase.hpp"
#include "broadphase/compound_trees.hpp"
#include "contact/contacts.hpp"
#include "core/index_set.hpp"
#include "core/ledger.hpp"
#include "core/slots.hpp"
#include "geometry/mass.hpp"
#include "geometry/tolerances.hpp"
#include "graph/graph.hpp"

namespace cairn::detail {

// What a step seldom needs of a body.
struct BodyRecord {
    std::uint64_t user_data = 0;
    Mass mass;                 // The user's or, for a dynamic body, that of the shapes.
    float carried_mass = 0;    // In the next step,
    float carried_inertia = 0; // and about the centre of mass.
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
    bool sees_sensors = false;
    bool solid_ends = false;

    [[nodiscard]] bool is_one_way() const { return one_way.x != 0 || one_way.y != 0; }
    [[nodiscard]] float solid_density() const { return sensor ? 0 : density; }
    [[nodiscard]] bool sees(const ShapeRecord& other) const { return sensor && (!other.sensor || sees_sensors); }

    friend bool operator==(const ShapeRecord&, const ShapeRecord&) = default;
};

struct State {
    Allocator allocator;
    Vec gravity{0, 0};
    bool sleep = true;
    float units_per_meter = 1;
    SolverSettings solver{};
    std::optional<float> hit_speed{};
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
    IndexSet<BodyIndex> laden{allocator};         // Those that carry something in the next step.
    Ledger<BodyIndex> body_ledger{allocator};

    Slots<ShapeIndex> shape_slots{allocator};
    Table<ShapeIndex, ShapeRecord> shapes{allocator};
    Cores cores{allocator};
    IndexSet<ShapeIndex> refiltered{allocator};     // Since the last step.
    Table<ShapeIndex, Aabb> swept_boxes{allocator}; // Without the padding of the broadphase's.
    Ledger<ShapeIndex> shape_ledger{allocator};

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

    // A store that has a table by body or by shape lists its members so, for src/save/snapshot.cpp.
    static auto fields(auto& self) {
        return std::tie(self.gravity, self.sleep, self.units_per_meter, self.solver, self.hit_speed, self.step_count,
                        self.last_substep, self.recent_substep, self.has_unpaired_sleepers, self.body_slots,
                        self.bodies, self.motions, self.awake, self.compound, self.reshaped, self.known_asleep,
                        self.sleep_changed, self.laden, self.body_ledger, self.shape_slots, self.shapes, self.cores,
                        self.refiltered, self.swept_boxes, self.shape_ledger, self.broadphase, self.compound_trees,
                        self.contacts, self.coloring, self.joints, self.joint_coloring, self.partition_keys, self.ends,
                        self.exits);
    }

    [[nodiscard]] Tolerances tolerances() const { return Tolerances(units_per_meter); }
    [[nodiscard]] BodyType type_of(BodyIndex body) const { return motions.types[body]; }
    [[nodiscard]] bool is_dynamic(BodyIndex body) const { return type_of(body) == BodyType::Dynamic; }
    [[nodiscard]] BodyId id_of(BodyIndex body) const { return {raw(body), body_slots.generation(body)}; }
    [[nodiscard]] JointId id_of(JointIndex joint) const { return {raw(joint), joints.slots.generation(joint)}; }
    [[nodiscard]] ShapeId id_of(ShapeIndex shape) const { return {raw(shape), shape_slots.generation(shape)}; }

    // Every edit of a static body or shape calls one of these.
    void touch(BodyIndex body) { body_ledger.touch(body); }
    void touch(ShapeIndex shape) { shape_ledger.touch(shape); }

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
