// The history: what bit-exact continuation needs beyond the model. It leaves out what affects no result, and what the
// loader can derive, so that two worlds with one future have one history. Only its own revision reads it.
#pragma once

#include "save/file.hpp"
#include "world/editor.hpp"

namespace cairn::detail {

// Forces may have overflowed in a world that the API made, so any bits pass for one. At worst its bodies are lost.

// Raise this in a release that changes the meaning of any record below.
inline constexpr std::uint32_t history_revision = 2;

struct WorldPast {
    static constexpr std::string_view tag = "wrld";
    enum Flag : std::uint32_t { UnpairedSleepers = 1, All = 1 };

    std::uint32_t flags;
    std::uint32_t step_count;
    float last_substep;
    float recent_substep;
};

// By index.
struct BodyPast {
    static constexpr std::string_view tag = "body";
    enum Flag : std::uint32_t { Reshaped = 1, HasTree = 2, TreeChanged = 4, All = 7 };

    std::array<double, 4> shape_mass; // Its last bits depend on the order of past edits.
    std::array<std::uint32_t, 2>
        rotation; // Offsets from `rotation_of` the cached pose's angle: kernels may round otherwise.
    std::array<float, 4> sweep;
    float reach; // These two only where `keeps_old_measures`.
    float thickness;
    std::uint32_t flags;
    std::uint32_t partition_key;
};

static_assert(offsetof(BodyPast, partition_key) + sizeof(std::uint32_t) == sizeof(BodyPast),
              "A record has no padding.");

// Whether the body's reach and thickness may differ from what its shapes give.
[[nodiscard]] inline bool keeps_old_measures(const State& state, BodyIndex body) {
    return state.type_of(body) != BodyType::Static &&
           (state.reshaped.contains(body) || state.bodies[body].shape_count == 0);
}

// By index. The boxes are zero for a shape that has no proxy.
struct ShapePast {
    static constexpr std::string_view tag = "shap";
    enum Flag : std::uint32_t { Changed = 1, Refiltered = 2, HasProxy = 4, All = 7 };

    std::uint32_t flags;
    std::array<float, 4> box;
    std::array<float, 4> swept_box;
    std::array<float, 4> committed_box; // Only where it has changed.
};

// By index.
struct JointPast {
    static constexpr std::string_view tag = "join";

    std::array<float, sizeof(JointHistory) / sizeof(float)> history;
    std::uint32_t color;
};

// For each index up to the last contact's, so that a file pays for every row that it makes the loader allocate.
struct PairPast {
    static constexpr std::string_view tag = "pair";
    enum Flag : std::uint32_t {
        Live = 1,
        Stale = 2,
        Speculative = 4,
        Reported = 8,
        Passing = 16,
        Dropping = 32,
        All = 63
    };

    std::uint32_t flags;
    std::uint32_t shape_a; // These two only where the contact was not reported: the model lists the others, in order.
    std::uint32_t shape_b;
    float
        overlap; // The first gap where it is negative, of shapes that do not touch: all that is read of their manifold.
};

// For each hooked contact.
struct MaterialPast {
    static constexpr std::string_view tag = "grip";

    std::array<float, 4> material;
};

// For each touching contact.
struct ManifoldPast {
    static constexpr std::string_view tag = "tuch";

    std::array<float, 4> axis;
    std::array<float, 4> levers;
    std::array<float, 4> gaps;
    std::array<float, 3> forces;
    std::array<std::uint32_t, 3> mean_forces; // Offsets from the forces.
    std::array<std::uint32_t, 3> applied;     // Offsets from the forces times the last substep.
    std::array<float, 2> corrections;         // Zero unless they are of the last substep.
    float rolling_torque;
    float drift;
    std::uint32_t color;
    std::uint32_t sliding;
};

// A float as the distance of its bits from those of a guess, which packs small where the guess is good.
[[nodiscard]] inline std::uint32_t offset_from(float guess, float value) {
    return std::bit_cast<std::uint32_t>(value) - std::bit_cast<std::uint32_t>(guess);
}

[[nodiscard]] inline float at_offset(float guess, std::uint32_t offset) {
    return std::bit_cast<float>(std::bit_cast<std::uint32_t>(guess) + offset);
}

// That of the corrections from which the next step will start.
[[nodiscard]] inline float last_stamp(const State& state) {
    return Corrections::stamp_of(state.step_count, state.solver.substeps,
                                 static_cast<std::uint32_t>(state.solver.substeps) - 1);
}

[[nodiscard]] BodyPast past_of(const State& state, BodyIndex body);
[[nodiscard]] ShapePast past_of(const State& state, ShapeIndex shape);

// Those of the bodies and shapes, and then the rest.
void write_object_pasts(const State& state, RecordSink& sink);
void write_history(const State& state, RecordSink& sink);

// Whether the file has a history that this release can read.
[[nodiscard]] bool has_history(const File& file);

// Completes a world that has its model, and stops at the first problem that `call` notes.
void read_history(const Call& call, const File& file, Editor& editor);
void read_contacts(const Call& call, const File& file, State& state);

} // namespace cairn::detail
