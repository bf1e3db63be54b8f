#include "geometry/extent.hpp"
#include "geometry/outline/outline.hpp"
#include "geometry/predicates.hpp"

namespace cairn::detail {
namespace {

// False where the path turns back on itself: that tip is a part of the chain.
bool runs_straight(Vec a, Vec b, Vec c) {
    return orientation(a, b, c) == 0 && precedes(a, b) == precedes(b, c);
}

bool can_join(const Chain& chain, const ChainLink& first, const ChainLink& second) {
    return runs_straight(to_vec(first.segment.a), to_vec(first.segment.b), to_vec(second.segment.b)) &&
           (chain.materials.empty() || chain.materials[first.start] == chain.materials[second.start]);
}

std::vector<ChainLink> links_of(const Chain& chain, std::size_t edge_count) {
    std::vector<ChainLink> links;
    for (std::size_t start = 0; start < edge_count; ++start) {
        const Vec a = to_vec(chain.points[start]);
        const Vec b = to_vec(chain.points[(start + 1) % chain.points.size()]);
        const ChainLink link{{.a{a.x, a.y}, .b{b.x, b.y}}, start};
        if (a == b) continue;
        if (!links.empty() && can_join(chain, links.back(), link)) {
            assign(links.back().segment.b, b);
        } else {
            links.push_back(link);
        }
    }
    if (chain.loop && links.size() > 1 && can_join(chain, links.back(), links.front())) {
        assign(links.front().segment.a, to_vec(links.back().segment.a));
        links.pop_back();
    }
    return links;
}

} // namespace

std::vector<ChainLink> try_links_of(const Call& /*call*/, const Chain& chain, std::string& problem) {
    problem = count_problem(chain.points.size());
    if (problem.empty()) problem = extent_problem("points", chain.points);
    const std::size_t edge_count = chain.points.size() - (chain.loop || chain.points.empty() ? 0 : 1);
    if (problem.empty() && !chain.materials.empty() && chain.materials.size() != edge_count) {
        problem = "materials must have one for each of the " + std::to_string(edge_count) + " segments, but has " +
                  std::to_string(chain.materials.size());
    }
    if (!problem.empty()) return {};
    std::vector<ChainLink> links = links_of(chain, edge_count);
    if (links.size() >= (chain.loop ? 3U : 1U)) return links;
    problem = chain.loop ? "a loop must have at least 3 corners" : "a chain must have at least 2 different points";
    return {};
}

} // namespace cairn::detail
