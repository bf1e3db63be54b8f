// Every public edit of a world, picked by a seed or by a fuzzer. The same choices give the same bits on any platform.
#pragma once

#include <cairn/cairn.hpp>

#include "support/random.hpp"

namespace cairn::test {

// Function arguments are evaluated in no fixed order: make one choice a statement, or inside braces.
class Choices {
public:
    // From 0 to `size` - 1.
    virtual std::size_t index(std::size_t size) = 0;
    // A game would give one from `low` to `high`. A fuzzer may give any float.
    virtual float number(float low, float high) = 0;

    bool one_in(std::size_t count) { return index(count) == count - 1; }
    Vec2 point(float reach) { return {number(-reach, reach), number(-reach, reach)}; }
    // Somewhere in the room of `make_level`.
    Vec2 place() { return {number(-12, 12), number(-2, 6)}; }

    template <class Range>
    auto pick(const Range& range) {
        return range[index(std::size(range))];
    }

protected:
    ~Choices() = default;
};

class SeededChoices final : public Choices {
public:
    explicit SeededChoices(std::uint64_t seed) : random_(seed) {}

    std::size_t index(std::size_t size) override { return random_.index(size); }
    float number(float low, float high) override { return random_.uniform(low, high); }

private:
    Random random_;
};

// The user data of bodies that edits leave alone, but for joining others to them.
inline constexpr std::uint64_t spared = UINT64_MAX;

// Creates a dynamic body, and then its shape.
void spawn(World& world, Choices& choices);

// Spawns, or makes one other call that changes the world. It is valid while the numbers are in their ranges.
void edit(World& world, Choices& choices);

// The parts of `edit` for joints.
void join(World& world, BodyId a, BodyId b, JointType type, Choices& choices);
void edit_joint(World& world, JointId id, Choices& choices);

} // namespace cairn::test
