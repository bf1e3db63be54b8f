// MoverMove: walking, stepping, flying and being shoved.
#include <algorithm>

#include "game/mover/move.hpp"

namespace cairn::detail {
namespace {

constexpr int most_slides = 8;

// Where one stride would take it over several stairs, it takes strides of this share of its radius.
constexpr float stride_share = 0.1F;
constexpr int most_strides = 64;

// A slide leans this far off its surface, so that rounding cannot lead back into it.
constexpr float slide_lean = 1e-4F;

// A shove slides at most five times as far as it is meant to get.
constexpr float least_shove_cosine = 0.2F;

Vec leaning_off(Vec move, Vec normal) {
    return move + normal * (slide_lean * length(move));
}

} // namespace

// Goes as far as it can, and leaves the rest in `move`.
std::optional<Obstacle> MoverMove::advance(Vec& move, Passing passing) {
    if (length(move) == 0) return std::nullopt;
    const std::optional<Obstacle> obstacle = senses_.sweep(feet_, move, passing);
    const Vec made = obstacle ? move * (obstacle->distance / length(move)) : move;
    feet_ += made;
    move -= made;
    return obstacle;
}

// `distance` is measured along the ground, toward `side`.
void MoverMove::walk(float distance) {
    const float sign = distance < 0 ? -1 : 1;
    const float stride = std::max(stride_share * mover_.radius, std::abs(distance) / most_strides);
    for (int slide = 0; slide < most_slides + most_strides; ++slide) {
        Vec move = -perp(ground_->normal) * distance;
        if (slide > 0) move = leaning_off(move, ground_->normal);
        const std::optional<Obstacle> obstacle = advance(move);
        if (!obstacle) break;
        distance = sign * length(move);
        if (senses_.is_floor(obstacle->normal)) {
            ground_ = obstacle;
            continue;
        }
        // A step is measured from the ground here, which on a slope is not where it set out.
        if (const std::optional<Obstacle> here = senses_.ground_below(feet_, 2 * senses_.skin())) ground_ = here;
        if (!step_up(distance, std::abs(distance)) && (std::abs(distance) <= stride || !step_up(distance, stride))) {
            collide(*obstacle);
            break;
        }
        if (distance == 0) break;
    }

    const std::optional<Obstacle> below = senses_.ground_below(feet_, mover_.snap_distance + 2 * senses_.skin());
    if (below) {
        feet_ -= senses_.up() * below->distance;
    } else {
        velocity_ += velocity_of(*ground_);
    }
    ground_ = below;
}

// Up, forward and down again. False, with nothing changed, where that ends on no footing within the step's height.
bool MoverMove::step_up(float& distance, float stride) {
    if (mover_.step_height == 0) return false;
    const Vec up = senses_.up();
    const float skin = senses_.skin();
    const Vec start = feet_;
    Vec lift = up * (mover_.step_height + std::max(dot(ground_->point - feet_, up), 0.0F) + skin);
    static_cast<void>(advance(lift));
    // It must get over the corner by more than its skin, however slowly it walks.
    Vec forward = senses_.side() * std::copysign(std::max(std::min(std::abs(distance), stride), 2 * skin), distance);
    static_cast<void>(advance(forward));

    const bool got_on = std::abs(dot(feet_ - start, senses_.side())) > skin;
    const std::optional<Obstacle> top =
        got_on ? senses_.ground_below(feet_, dot(feet_ - start, up) + 2 * skin) : std::nullopt;
    if (!top || dot(top->point - ground_->point, up) > mover_.step_height + skin / 2) {
        feet_ = start;
        return false;
    }
    distance =
        std::copysign(std::max(std::abs(distance) - std::abs(dot(feet_ - start, senses_.side())), 0.0F), distance);
    feet_ -= up * top->distance;
    ground_ = top;
    return true;
}

// What is left of a move in the air, along a surface. A steep slope cannot be climbed, and does not slow a fall.
Vec MoverMove::deflected(Vec move, Vec normal) const {
    if (!senses_.is_steep(normal)) return move - normal * dot(move, normal);
    const float rise = dot(move, senses_.up());
    const Vec uphill = dot(normal, senses_.side()) > 0 ? perp(normal) : -perp(normal);
    return uphill * rise;
}

void MoverMove::fly(Vec move, const std::optional<Obstacle>& left) {
    const Vec up = senses_.up();
    const Vec base = left ? velocity_of(*left) : Vec{0, 0};
    if (left) move -= perp(left->normal) * (world_[left->shape].material().surface_speed * dt_);
    velocity_ += base;
    const auto falls_onto = [&](const Obstacle& ground) {
        return dot(velocity_, up) <= std::max(dot(velocity_of(ground), up), 0.0F);
    };

    Vec last_normal{0, 0};
    for (int slide = 0; slide < most_slides; ++slide) {
        const std::optional<Obstacle> obstacle = advance(move);
        if (!obstacle) break;
        const std::optional<Obstacle> ground = senses_.footing(feet_, *obstacle);
        if (ground && falls_onto(*ground)) {
            land(*ground);
            return walk(dot(move, senses_.side()));
        }
        senses_.is_floor(obstacle->normal) ? report(*obstacle) : collide(*obstacle);
        move = leaning_off(deflected(move, obstacle->normal), obstacle->normal);
        if (dot(move, last_normal) < 0) break; // In a corner.
        last_normal = obstacle->normal;
    }

    if (!senses_.has_ground()) return;
    const std::optional<Obstacle> below = senses_.ground_below(feet_, senses_.skin());
    if (below && dot(velocity_ - velocity_of(*below), up) <= 0) {
        feet_ -= up * below->distance;
        land(*below);
    }
}

// A move that is forced on it. It slides along what is in the way, far enough to make up what it was meant to gain.
void MoverMove::shove(Vec move, Passing passing) {
    if (length(move) == 0) return;
    const Vec heading = move / length(move);
    Vec last_normal{0, 0};
    for (int slide = 0; slide < most_slides; ++slide) {
        const std::optional<Obstacle> obstacle = advance(move, passing);
        if (!obstacle) return;
        const Vec along = perp(obstacle->normal);
        if (std::abs(dot(along, heading)) < least_shove_cosine) return;
        move = leaning_off(along * (dot(move, heading) / dot(along, heading)), obstacle->normal);
        if (dot(move, last_normal) < 0) return;
        last_normal = obstacle->normal;
    }
}

} // namespace cairn::detail
