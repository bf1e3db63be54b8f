// GraphBuilder: packs islands into batches. The range of all keys is halved until the small islands in each piece are
// light enough. So a batch depends only on the islands with keys near its own, and not on the order of past changes.
#include <algorithm>
#include <bit>

#include "graph/builder.hpp"

namespace cairn::detail {
namespace {

// Halving seldom leaves less than `batch_weight`.
constexpr std::uint32_t heaviest_batch = 2 * batch_weight;

} // namespace

// False where more batches must be taken apart first.
bool GraphBuilder::plan_batches(const ConstraintGraph& graph) {
    small_.clear();
    for (const std::uint32_t base : {0U, jointless_key}) {
        for (std::uint32_t index = 0; index < found_.size(); ++index) {
            const Island& island = found_[index].island;
            const std::uint32_t key = base + raw(found_[index].lowest);
            if (island.weight() < batch_weight && (island.joint_count == 0) == (base == jointless_key))
                small_.push_back({{key, key, island.weight()}, index});
        }
    }
    kept_.clear();
    for (std::uint32_t index = 0; index < graph.batches.size(); ++index) {
        if (!graph.batches[index].is_one_large_island()) kept_.push_back({graph.batches[index].parcel, index, true});
    }
    std::ranges::sort(kept_, {}, &Item::first_key);
    items_.resize(small_.size() + kept_.size());
    std::ranges::merge(small_, kept_, items_.begin(), {}, &Item::first_key, &Item::first_key);

    weights_.assign(1, 0);
    for (const Item& item : items_) weights_.push_back(weights_.back() + item.weight);
    for (std::size_t i = 1; i < items_.size(); ++i) {
        if (items_[i - 1].last_key > items_[i].first_key) doomed_[items_[i - 1].index] = 1;
    }
    const auto all_are_kept = [&] { return std::ranges::count(doomed_, 1) == 0; };
    plan_.clear();
    if (!items_.empty() && all_are_kept()) halve({0, size32(items_)});
    return all_are_kept();
}

// Dooms the batches that it would cut, or add to.
void GraphBuilder::halve(Range range) { // NOLINT(misc-no-recursion): a key has 32 bits
    const std::span<const Item> items = range.of(items_);
    const std::uint32_t bit = std::bit_floor(items.front().first_key ^ items.back().last_key);
    if (weights_[range.end] - weights_[range.begin] <= heaviest_batch && bit != jointless_key) {
        if (items.size() == 1 && items.front().is_batch) return;
        for (const Item& item : items) {
            if (item.is_batch) doomed_[item.index] = 1;
        }
        return plan_.push_back(range);
    }
    const std::uint32_t middle = items.back().last_key & ~(bit - 1);
    const auto upper = std::ranges::lower_bound(items, middle, {}, &Item::last_key);
    if (upper->first_key < middle) {
        doomed_[upper->index] = 1;
        return;
    }
    const std::uint32_t cut = range.begin + static_cast<std::uint32_t>(upper - items.begin());
    halve({range.begin, cut});
    halve({cut, range.end});
}

void GraphBuilder::add_batches(ConstraintGraph& graph) {
    first_new_batch_ = size32(graph.batches);
    for (std::uint32_t index = 0; index < found_.size(); ++index) {
        const std::uint32_t weight = found_[index].island.weight();
        if (weight >= batch_weight) add_batch(std::array{Item{{0, 0, weight}, index}}, graph);
    }
    for (const Range items : plan_) add_batch(items.of(items_), graph);
    if (found_.empty()) return;

    graph.bodies.resize(graph.batches.back().bodies.end);
    graph.island_of.resize(graph.bodies.size());
    for (const Node& node : nodes_) {
        FoundIsland& found = found_[node.island];
        const std::uint32_t position = found.island.bodies.begin++;
        graph.bodies[position] = node.body;
        graph.island_of[position] = found.number;
    }
}

void GraphBuilder::add_batch(std::span<const Item> items, ConstraintGraph& graph) {
    const std::uint32_t first_body = graph.batches.empty() ? 0 : graph.batches.back().bodies.end;
    Batch& batch = graph.batches.emplace_back();
    batch.islands = {size32(graph.islands), size32(graph.islands) + size32(items)};
    batch.bodies = {first_body, first_body};
    batch.parcel = {items.front().first_key, items.back().last_key, 0};
    for (const Item& item : items) {
        FoundIsland& found = found_[item.index];
        found.island.bodies = {batch.bodies.end, batch.bodies.end + found.island.bodies.size()};
        found.number = size32(graph.islands) - batch.islands.begin;
        graph.islands.push_back(found.island);
        batch.bodies.end = found.island.bodies.end;
        batch.parcel.weight += item.weight;
    }
}

} // namespace cairn::detail
