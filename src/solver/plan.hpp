// The order of solving: islands, packed into batches that fit the cache, whose contacts lie in blocks by colour.
// It follows from the state alone, and is kept for as long as no contact begins or ends and no body wakes or sleeps.
#pragma once

#include <cstdint>

#include "contact/contacts.hpp"
#include "core/index_set.hpp"
#include "solver/coloring.hpp"

namespace cairn::detail {

// Where a body is while its batch is solved. No two blocks of a colour share a slot: first come the dynamic bodies,
// then a copy of the kinematic body of each contact that has one, then a slot for each block that stands for every
// static body.
enum class Slot : std::uint32_t {};

// Contacts of one colour. Spare lanes repeat the last contact.
struct Block {
    Column<Slot> a;
    Column<Slot> b;
    Column<ContactIndex> contacts;
};

// Dynamic bodies that touch.
struct Island {
    Range bodies;
    std::uint32_t contact_count = 0;
    std::uint32_t batch = 0;
};

// Whole islands, which are solved together and apart from all others.
struct Batch {
    Range islands;
    Range bodies;
    Range carriers;
    Range blocks;
    Range colors;

    [[nodiscard]] std::uint32_t first_carrier_slot() const { return blocks_for(bodies.size()) * block_width; }
    [[nodiscard]] std::uint32_t first_static_slot() const {
        return first_carrier_slot() + blocks_for(carriers.size()) * block_width;
    }
    [[nodiscard]] std::uint32_t slot_count() const {
        return first_static_slot() + blocks_for(blocks.size()) * block_width;
    }
};

struct Plan {
    Array<Batch> batches;
    Array<Island> islands;
    Array<BodyIndex> bodies;        // Island by island.
    Array<std::uint32_t> island_of; // For each of `bodies`.
    Array<BodyIndex> carriers;      // The kinematic body of each contact that has one,
    Array<BodyIndex> riders;        // and the dynamic one.
    Array<Block> blocks;
    Array<std::uint8_t> lanes_used; // For each block.
    Array<Range> colors;            // Blocks, counted from their batch's first.
    Array<BodyIndex> kinematic;     // All that are awake.

    template <class Visit>
    void for_each_array(Visit& visit) const {
        visit(batches, islands, bodies, island_of, carriers, riders, blocks, lanes_used, colors, kinematic);
    }
};

class Planner {
public:
    void make(const Motions& motions, const IndexSet<BodyIndex>& awake, const Contacts& contacts,
              const Coloring& coloring, Plan& plan);

    template <class Visit>
    void for_each_array(Visit& visit) const {
        visit(ranks_, nodes_, parents_, edges_, cursors_);
    }

private:
    static constexpr std::uint32_t static_rank = UINT32_MAX;
    static constexpr std::uint32_t kinematic_rank = UINT32_MAX - 1;

    // An awake dynamic body. Its rank is its position among these.
    struct Node {
        BodyIndex body{};

        std::uint32_t island = 0;
        Slot slot{};
    };

    struct Edge {
        ContactIndex contact{};
        std::uint32_t rank_a = 0;
        std::uint32_t rank_b = 0;
        std::uint32_t bucket = 0; // Of `cursors_`.
    };

    void unite(std::uint32_t a, std::uint32_t b);
    void find_islands(const Motions& motions, const IndexSet<BodyIndex>& awake, const Contacts& contacts, Plan& plan);
    void pack_batches(Plan& plan);
    void lay_out_blocks(const Coloring& coloring, Plan& plan);
    void fill_blocks(const Contacts& contacts, Plan& plan);

    Table<BodyIndex, std::uint32_t> ranks_;
    Array<Node> nodes_;
    Array<std::uint32_t> parents_; // Of each rank in the union-find forest; never above that rank.
    Array<Edge> edges_;
    Array<std::uint32_t> cursors_; // For each batch, one for each colour and one for its carriers.
};

} // namespace cairn::detail
