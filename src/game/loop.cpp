#include <cairn/loop.hpp>

#include <algorithm>
#include <cmath>

#include <cairn/world.hpp>

#include "core/call.hpp"
#include "game/event_log.hpp"
#include "game/trails.hpp"

namespace cairn {

using namespace detail;

namespace {

// The share of a step by which a frame may fall short and still take it: 1.0 / 60 is less than 1.0F / 60.
constexpr double rounding_allowance = 1e-6;

void check_max_steps(const Call& call, int max_steps) {
    call.require(max_steps >= 1, "max_steps", "at least 1", max_steps);
}

class RaisedFlag {
public:
    explicit RaisedFlag(bool& flag) : flag_(flag) { flag_ = true; }
    ~RaisedFlag() { flag_ = false; }
    RaisedFlag(const RaisedFlag&) = delete;
    RaisedFlag& operator=(const RaisedFlag&) = delete;

private:
    bool& flag_;
};

} // namespace

struct GameLoop::Parts {
    World* world = nullptr;
    GameLoopDef def{};
    double owed = 0; // Real time that has not been stepped, in steps.
    bool advancing = false;
    EventLog log{};
    Trails trails{};

    // Gives the number of steps that are due.
    int begin_frame(const Call& call, double seconds) {
        call.require(detail::is_finite(seconds) && seconds >= 0, "seconds", "finite and not negative", seconds);
        if (advancing) call.fail("called from within before_step or after_step");
        log.clear();
        const double total = owed + std::min(seconds / static_cast<double>(def.dt), 1e15);
        const double whole = std::floor(total + rounding_allowance);
        const double due = std::min(whole, static_cast<double>(def.max_steps));
        owed = due + std::max(total - whole, 0.0);
        return static_cast<int>(due);
    }

    void step(bool drawn) {
        const FloatMode mode;
        if (drawn) trails.note_starts(*world);
        world->step(def.dt);
        owed -= 1;
        log.add(world->events());
        if (drawn) {
            trails.note_ends(*world, def.dt);
        } else {
            trails.skip_step(*world);
        }
    }

    [[nodiscard]] float fraction() const { return static_cast<float>(std::min(owed, 1.0)); }
};

GameLoop::GameLoop(World& world, const GameLoopDef& def) {
    const Call call("GameLoop");
    call.positive("dt", def.dt);
    check_max_steps(call, def.max_steps);
    parts_ = std::make_unique<Parts>(Parts{.world = &world, .def = def});
}

GameLoop::GameLoop(GameLoop&& other) noexcept = default;
GameLoop& GameLoop::operator=(GameLoop&& other) noexcept = default;
GameLoop::~GameLoop() = default;

GameLoop::Parts& GameLoop::parts(const Call& call) const {
    if (!parts_) call.fail("the loop was moved from");
    return *parts_;
}

int GameLoop::run(double seconds, void* context, void (*game)(void*, bool, float)) {
    // No Call is open while the game runs, so that it keeps its own floating-point mode.
    const int due = [&] {
        const Call call("GameLoop::advance");
        return parts(call).begin_frame(call, seconds);
    }();
    Parts& loop = *parts_;
    const RaisedFlag advancing(loop.advancing);
    for (int left = due; left > 0; --left) {
        game(context, false, loop.def.dt);
        loop.step(left == 1);
        game(context, true, loop.def.dt);
    }
    return due;
}

std::span<const Events> GameLoop::events() const {
    return parts(Call("GameLoop::events")).log.steps();
}

void GameLoop::read_pose(BodyId body, DrawPose& pose) const {
    const Call call("GameLoop::pose");
    const Parts& loop = parts(call);
    const World& world = *loop.world;
    if (!world.contains(body)) {
        call.fail("body", "the id of a body that exists",
                  body ? text_of(body.index).append(" of generation ").append(text_of(body.generation)) : "null");
    }
    const Stance stance = loop.trails.between(world[body], loop.fraction());
    pose.position.x = stance.origin.x;
    pose.position.y = stance.origin.y;
    pose.angle = stance.angle;
}

float GameLoop::fraction() const {
    const Call call("GameLoop::fraction");
    return parts(call).fraction();
}

float GameLoop::dt() const {
    return parts(Call("GameLoop::dt")).def.dt;
}

void GameLoop::set_dt(float dt) {
    const Call call("GameLoop::set_dt");
    call.positive("dt", dt);
    if (parts(call).advancing) call.fail("called from within before_step or after_step");
    parts(call).def.dt = dt;
}

int GameLoop::max_steps() const {
    return parts(Call("GameLoop::max_steps")).def.max_steps;
}

void GameLoop::set_max_steps(int max_steps) {
    const Call call("GameLoop::set_max_steps");
    check_max_steps(call, max_steps);
    parts(call).def.max_steps = max_steps;
}

} // namespace cairn
