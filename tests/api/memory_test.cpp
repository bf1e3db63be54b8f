#include <atomic>
#include <memory_resource>

#include "scenes/load.hpp"
#include "support/allocations.hpp"
#include "support/game.hpp"
#include "support/measure.hpp"

namespace cairn::test {
namespace {

// Counts what it hands out, and notes whether two threads were ever inside it at once.
class Ledger final : public std::pmr::memory_resource {
public:
    std::size_t calls = 0;
    std::size_t bytes = 0;
    std::atomic<bool> crowded = false;

private:
    void* do_allocate(std::size_t size, std::size_t alignment) override {
        if (inside_.exchange(true)) crowded = true;
        ++calls;
        bytes += size;
        void* block = std::pmr::new_delete_resource()->allocate(size, alignment);
        inside_ = false;
        return block;
    }

    void do_deallocate(void* block, std::size_t size, std::size_t alignment) override {
        bytes -= size;
        std::pmr::new_delete_resource()->deallocate(block, size, alignment);
    }

    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

    std::atomic<bool> inside_ = false;
};

TEST(Memory, OfEveryStepComesFromTheWorldsResource) {
    Ledger ledger;
    World world = make_level(3, {.memory = &ledger});
    EXPECT_EQ(world.memory(), &ledger);
    scenes::load(world, scenes::topple(40));
    for (std::uint64_t round = 0; round < 20; ++round) {
        const std::size_t calls = ledger.calls;
        const std::size_t everywhere = allocations_in([&] {
            run(world, 0.1F);
            if (round == 10) world.step(0.5F); // It is taken in parts.
        });
        EXPECT_EQ(everywhere, ledger.calls - calls) << "round " << round;
        EXPECT_EQ(world.profile().bytes, ledger.bytes);
        play(world, round, 3);
    }
}

TEST(Memory, IsAllGivenBack) {
    Ledger ledger;
    {
        World world = make_level(4, {.memory = &ledger});
        play(world, 1, 50);
        const std::size_t alone = ledger.bytes;
        const World copy = world.clone();
        EXPECT_GT(ledger.bytes, alone);
    }
    EXPECT_EQ(ledger.bytes, 0U);
}

TEST(Memory, IsAskedForByOneThreadAtATime) {
    Ledger ledger;
    World world({.threads = 4, .memory = &ledger});
    scenes::play(world, scenes::rain(12, 60), 0, 120);
    EXPECT_FALSE(ledger.crowded);
}

TEST(Memory, StaysWithTheWorldThatIsRestored) {
    Ledger ours;
    World world({.memory = &ours});
    std::uint64_t hash = 0;
    {
        Ledger theirs;
        World other = make_level(5, {.memory = &theirs});
        play(other, 1, 20);
        const std::size_t calls = theirs.calls;
        world.restore(other);
        EXPECT_EQ(theirs.calls, calls);
        hash = play(other, 2, 20).back();
    }
    EXPECT_EQ(world.memory(), &ours);
    EXPECT_EQ(play(world, 2, 20).back(), hash);
}

} // namespace
} // namespace cairn::test
