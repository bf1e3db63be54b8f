#pragma once

#include <array>
#include <cstdint>

#include "body/motion.hpp"
#include "geometry/convex.hpp"

namespace cairn::detail {

enum class ShapeIndex : std::uint32_t {};
enum class VertexIndex : std::uint32_t {};

// A shape, as collision sees it.
struct alignas(16) Core {
    VertexIndex first{};
    std::uint32_t count = 0;
    float radius = 0;
    BodyIndex body{};
};

// The geometry of every shape, with the vertices in one pool.
class Cores {
public:
    explicit Cores(Allocator allocator) : cores_(allocator), vertices_(allocator), free_runs_(allocator) {}

    void assign(ShapeIndex shape, BodyIndex body, Convex convex);
    void release(ShapeIndex shape);

    [[nodiscard]] const Core& operator[](ShapeIndex shape) const { return cores_[shape]; }
    [[nodiscard]] const Table<ShapeIndex, Core>& table() const { return cores_; }
    [[nodiscard]] const Table<VertexIndex, Vertex>& vertices() const { return vertices_; }

    [[nodiscard]] Convex convex(ShapeIndex shape) const {
        const Core& core = cores_[shape];
        return {{&vertices_[core.first], core.count}, core.radius};
    }

    static auto fields(auto& self) { return std::tie(self.cores_, self.vertices_, self.free_runs_, self.first_free_); }

private:
    // A run of vertices that can be reused, in a list of those of its size class.
    struct FreeRun {
        VertexIndex first{};
        std::uint32_t next = 0;
    };

    [[nodiscard]] VertexIndex take_run(std::uint32_t count);
    void move_head(std::uint32_t& from, std::uint32_t& to);

    Table<ShapeIndex, Core> cores_;
    Table<VertexIndex, Vertex> vertices_;
    Array<FreeRun> free_runs_;
    // For each size class, 1 + the position of its list's head, or 0. Class 0 lists the spare entries.
    std::array<std::uint32_t, 40> first_free_{};
};

// The distance from `center` to the farthest point of the shape.
[[nodiscard]] float reach_of(Convex convex, Vec center);

// The radius of a disc that fits inside the shape.
[[nodiscard]] float thickness_of(Convex convex);

} // namespace cairn::detail
