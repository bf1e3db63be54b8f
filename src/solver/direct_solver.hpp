#pragma once

#include <cstdint>
#include <span>

#include "solver/active_set.hpp"
#include "solver/interior_point.hpp"
#include "solver/ordering.hpp"

namespace cairn::detail {

// Solves some of a batch's constraints exactly, on top of what the iterations found.
class DirectSolver {
public:
    struct Task {
        const BatchView& view;
        Table<Slot, Mover>& movers; // The velocities or the pushes,
        float tolerance;            // and a speed or a length to match.
        std::span<const Lane> contacts;
        std::span<const Lane> joints;
    };

    // What may be spent on factoring, in products of blocks.
    struct Budget {
        std::uint64_t for_each_body = 0;
        std::uint64_t for_interior_point = 0; // In all. That method factors many times.
    };

    // False, with nothing changed, where that is too dear or the constraints contradict each other.
    [[nodiscard]] bool solve(const Task& task, const Budget& budget);

    template <class Visit>
    void for_each_array(Visit& visit) const {
        visit(members_, numbers_, links_, stiffnesses_, ordering_, problem_, active_set_, interior_point_);
    }

private:
    void list_bodies(const Task& task);
    [[nodiscard]] std::uint32_t position_of(const BatchView& view, Slot slot) const;
    void pose_bodies(const Task& task);
    void pose_row(const Task& task, Slot a, Slot b, IslandRow& row) const;
    void pose_contacts(const Task& task);
    void pose_joints(const Task& task);
    void stiffen_for_push(const Task& task);
    void rein_in_push(const Task& task);
    void add_stiffness(const Task& task, Lane joint, double force);
    [[nodiscard]] bool find_solution(const Task& task, const Budget& budget);

    void take_solution(const Task& task);

    Array<Slot> members_;
    Table<Slot, std::uint32_t> numbers_; // 1 + the position in `members_`, or 0.
    Array<Ordering::Link> links_;
    Array<double> stiffnesses_; // By position.
    Ordering ordering_;
    IslandProblem problem_;
    ActiveSet active_set_;
    InteriorPoint interior_point_;
};

} // namespace cairn::detail
