// GraphBuilder: finds the islands among the loose bodies.
#include <algorithm>

#include "graph/builder.hpp"

namespace cairn::detail {
namespace {

// Fewer are not worth another thread's time.
constexpr std::uint32_t edges_per_part = 1024;

} // namespace

void GraphBuilder::find_islands(const Input& input, ConstraintGraph& graph) {
    const Motions& motions = input.motions;
    grow(ranks_, motions.types.size());
    nodes_.clear();
    graph.kinematic.clear();
    for (const IndexWord<BodyIndex> word : loose_bodies_) {
        word.for_each([&](BodyIndex body) {
            if (motions.types[body] == BodyType::Kinematic) return graph.kinematic.push_back(body);
            ranks_[body] = size32(nodes_);
            nodes_.push_back({.body = body});
        });
    }
    sets_.reset(nodes_.size());
    join_by_contacts(input);
    join_by_joints(input);

    // A member's parent comes before it.
    found_.clear();
    for (std::uint32_t rank = 0; rank < nodes_.size(); ++rank) {
        const std::uint32_t parent = sets_.parent_of(rank);
        nodes_[rank].island = parent == rank ? size32(found_) : nodes_[parent].island;
        if (parent == rank) found_.push_back({.island = {}, .lowest = nodes_[rank].body});
        ++found_[nodes_[rank].island].island.bodies.end;
    }
    count_constraints(input.workers);
}

void GraphBuilder::join_by_contacts(const Input& input) {
    first_edges_.assign(1, 0);
    for (const ContactWord word : loose_contacts_) first_edges_.push_back(first_edges_.back() + word.size());
    edges_.resize(first_edges_.back());
    parts_ = std::clamp(size32(edges_) / edges_per_part, 1U, input.workers.size());
    const std::uint32_t grain = size32(loose_contacts_) / parts_ + 1;
    input.workers.share(size32(loose_contacts_), grain, [&](Range words, Worker /*worker*/) {
        Edge* edge = edges_.data() + first_edges_[words.begin];
        for (const ContactWord word : words.of(loose_contacts_)) {
            word.for_each([&](ContactIndex contact) {
                const Pairing& pairing = input.contacts.pairings[contact];
                *edge = {contact, rank_of(input.motions, pairing.body_a), ranks_[pairing.body_b]};
                if (edge->rank_a < kinematic_rank) sets_.unite(edge->rank_a, edge->rank_b);
                ++edge;
            });
        }
    });
}

void GraphBuilder::join_by_joints(const Input& input) {
    joint_edges_.clear();
    for (const IndexWord<JointIndex> word : loose_joints_) {
        word.for_each([&](JointIndex joint) {
            const std::uint32_t a = rank_of(input.motions, input.joints.bodies_of(joint).a);
            const std::uint32_t b = rank_of(input.motions, input.joints.bodies_of(joint).b);
            joint_edges_.push_back({joint, a, b});
            if (std::max(a, b) < kinematic_rank) sets_.unite(a, b);
        });
    }
}

// A tally is twice an island's contacts in one part, plus 1 where any is with a static or kinematic body.
void GraphBuilder::count_constraints(Workers& workers) {
    const std::size_t stride = found_.size() + block_width; // No two threads write to one cache line.
    tallies_.assign(parts_ * stride, 0);
    workers.share_in_pieces(parts_, 1, [&](Range part, Worker /*worker*/) {
        std::uint32_t* tallies = &tallies_[part.begin * stride];
        for (const Edge& edge : edges_of(part.begin)) {
            std::uint32_t& tally = tallies[nodes_[edge.rank_b].island];
            tally = (tally + 2) | static_cast<std::uint32_t>(edge.rank_a >= kinematic_rank);
        }
    });
    for (std::size_t index = 0; index < found_.size(); ++index) {
        Island& island = found_[index].island;
        for (std::size_t at = index; at < tallies_.size(); at += stride) {
            island.contact_count += tallies_[at] / 2;
            island.is_grounded |= tallies_[at] % 2 == 1;
        }
    }
    for (const JointEdge& edge : joint_edges_) {
        Island& island = found_[nodes_[std::min(edge.rank_a, edge.rank_b)].island].island;
        ++island.joint_count;
        island.is_grounded |= std::max(edge.rank_a, edge.rank_b) >= kinematic_rank;
    }
}

} // namespace cairn::detail
