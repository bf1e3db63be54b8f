#include "body/cores.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace cairn::detail {
namespace {

// Runs of up to this many vertices have their exact length, and longer ones a power of two.
constexpr std::uint32_t longest_exact_run = 8;

std::uint32_t size_class(std::uint32_t count) {
    return count <= longest_exact_run ? count
                                      : longest_exact_run - 3 + static_cast<std::uint32_t>(std::bit_width(count - 1));
}

} // namespace

void Cores::move_head(std::uint32_t& from, std::uint32_t& to) {
    const std::uint32_t head = from;
    from = free_runs_[head - 1].next;
    free_runs_[head - 1].next = to;
    to = head;
}

VertexIndex Cores::take_run(std::uint32_t count) {
    if (std::uint32_t& head = first_free_[size_class(count)]; head != 0) {
        move_head(head, first_free_[0]);
        return free_runs_[first_free_[0] - 1].first;
    }
    const auto first = index_at<VertexIndex>(vertices_.size());
    vertices_.resize(vertices_.size() + (count <= longest_exact_run ? count : std::bit_ceil(count)));
    return first;
}

void Cores::assign(ShapeIndex shape, BodyIndex body, Convex convex) {
    const VertexIndex first = take_run(size32(convex.vertices));
    std::ranges::copy(convex.vertices, &vertices_[first]);
    reset_rows(shape, cores_);
    cores_[shape] = {first, size32(convex.vertices), convex.radius, body};
}

void Cores::release(ShapeIndex shape) {
    if (first_free_[0] == 0) {
        free_runs_.emplace_back();
        first_free_[0] = size32(free_runs_);
    }
    free_runs_[first_free_[0] - 1].first = cores_[shape].first;
    move_head(first_free_[0], first_free_[size_class(cores_[shape].count)]);
}

float reach_of(Convex convex, Vec center) {
    float reach = 0;
    for (const Vertex& vertex : convex.vertices) reach = std::max(reach, length(vertex.point - center));
    return reach + convex.radius;
}

float thickness_of(Convex convex) {
    if (convex.vertices.size() < 3) return convex.radius;
    WideVec sum{0, 0};
    for (const Vertex& vertex : convex.vertices) sum += widen(vertex.point);
    const Vec middle = narrow(sum / static_cast<double>(convex.vertices.size()));
    float inner = std::numeric_limits<float>::max();
    for (const Vertex& vertex : convex.vertices) inner = std::min(inner, dot(vertex.normal, vertex.point - middle));
    return std::max(inner, 0.0F) + convex.radius;
}

} // namespace cairn::detail
