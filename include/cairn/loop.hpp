#pragma once

#include <memory>
#include <span>

#include <cairn/events.hpp>
#include <cairn/id.hpp>
#include <cairn/math.hpp>

namespace cairn {

class World;

/// What a game loop starts with. `GameLoop` has a getter and a setter for each field.
struct GameLoopDef {
    float dt = 1.0F / 60; ///< The length of every step, in seconds; positive.
    int max_steps = 8;    ///< In one frame; at least 1. Time for further steps is dropped, so the game slows down.
};

/// Where to draw a body.
struct DrawPose {
    Vec2 position{0, 0}; ///< Of the body's origin.
    float angle = 0;     ///< In (-pi, pi].
};

/// Steps a world at a fixed rate, whatever the rate of frames. It changes the world through `World::step` alone.
class GameLoop {
public:
    /// The world must outlive the loop, at the same address.
    explicit GameLoop(World& world, const GameLoopDef& def = {});
    /// The loop that was moved from can be assigned to; other calls are errors.
    GameLoop(GameLoop&& other) noexcept;
    GameLoop& operator=(GameLoop&& other) noexcept;
    GameLoop(const GameLoop&) = delete;
    GameLoop& operator=(const GameLoop&) = delete;
    ~GameLoop();

    /// Adds a frame's real time, takes the steps that are due, and gives their number, which may be 0.
    /// Calls `before_step(dt)` before each: the place for input and forces. If that throws, its step stays due.
    /// Error where `seconds` is negative or not finite, and from within `before_step`.
    template <class BeforeStep>
    int advance(double seconds, BeforeStep&& before_step) {
        return advance(seconds, before_step, [](float /*dt*/) {});
    }
    /// Also calls `after_step(dt)` after each: the place to move a `Mover`, and to act on `World::events`.
    template <class BeforeStep, class AfterStep>
    int advance(double seconds, BeforeStep&& before_step, AfterStep&& after_step) {
        auto game = [&](bool is_after, float dt) {
            is_after ? static_cast<void>(after_step(dt)) : static_cast<void>(before_step(dt));
        };
        return run(seconds, &game, [](void* context, bool is_after, float dt) {
            (*static_cast<decltype(game)*>(context))(is_after, dt);
        });
    }
    /// The same, with nothing to do before a step.
    int advance(double seconds) {
        return advance(seconds, [](float /*dt*/) {});
    }

    /// The events of each step of the last `advance`, in order. They hold until the next `advance`.
    /// Within `before_step` they are those of the frame's steps so far, and hold until it returns.
    [[nodiscard]] std::span<const Events> events() const;

    /// The body's pose at `fraction` of the way through the last step. For a body that the step did not move, or that
    /// was teleported or restored since, it is the present pose. Error for a stale or null id.
    [[nodiscard]] DrawPose pose(BodyId body) const {
        DrawPose result;
        read_pose(body, result);
        return result;
    }

    /// The time that is left over, as a share of a step; from 0 to 1. For blending the game's own state.
    [[nodiscard]] float fraction() const;

    [[nodiscard]] float dt() const;
    /// Keeps `fraction`. Error from within `before_step`.
    void set_dt(float dt);
    [[nodiscard]] int max_steps() const;
    /// Counts from the next `advance`.
    void set_max_steps(int max_steps);

private:
    struct Parts;

    [[nodiscard]] Parts& parts(const detail::Call& call) const;
    int run(double seconds, void* context, void (*game)(void* context, bool is_after, float dt));
    void read_pose(BodyId body, DrawPose& pose) const;

    std::unique_ptr<Parts> parts_;
};

} // namespace cairn
