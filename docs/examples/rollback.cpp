// Two peers play one game over a link that delays, reorders and loses packets. They send each other only their inputs.
#include <algorithm>
#include <array>
#include <cairn/cairn.hpp>
#include <cstdio>
#include <map>
#include <random>
#include <vector>

#include "check.hpp"

namespace {

using Input = int; // -1, 0 or 1: left, nothing or right.

// Two balls that shove a stack of crates about. Both peers build it by the same calls, so its ids and bits are the
// same.
struct Game {
    cairn::World world;
    std::array<cairn::BodyId, 2> players;

    Game() {
        const cairn::BodyId room = world.create_body({.type = cairn::BodyType::Static});
        world.create_shapes(room, cairn::Chain{.points = {{-8, 0}, {8, 0}, {8, 10}, {-8, 10}}, .loop = true});
        for (int level = 0; level < 8; ++level) {
            const cairn::BodyId crate = world.create_body({.position = {0, 0.5F + static_cast<float>(level)}});
            world.create_shape(crate, cairn::Polygon::box({0.5F, 0.5F}), {.density = 0.2F});
        }
        players = {world.create_body({.position = {-3, 0.5F}}), world.create_body({.position = {3, 0.5F}})};
        for (const cairn::BodyId player : players) world.create_shape(player, cairn::Circle{.radius = 0.5F});
    }

    void tick(Input first, Input second) {
        world[players[0]].apply_force({20 * static_cast<float>(first), 0});
        world[players[1]].apply_force({20 * static_cast<float>(second), 0});
        world.step(1.0F / 60);
    }
};

// It repeats every input that has not been acknowledged, so a lost packet needs no other care.
struct Packet {
    std::size_t first_tick = 0;
    std::vector<Input> inputs;
    std::size_t received = 0; // How many of the other's inputs the sender has.
};

class Peer {
public:
    Game shown; // The present, on a guess at the other's latest inputs: this is the one to draw.
    int rollbacks = 0;

    explicit Peer(bool is_first) : is_first_(is_first) {}

    // Acts on the player's input at once.
    void play(Input input) {
        own_.push_back(input);
        run(shown, own_.size() - 1);
    }

    [[nodiscard]] Packet packet() const {
        return {acknowledged_, {own_.begin() + static_cast<std::ptrdiff_t>(acknowledged_), own_.end()}, others_.size()};
    }

    void receive(const Packet& packet) {
        acknowledged_ = std::max(acknowledged_, packet.received);
        const Input guess = others_input(others_.size());
        bool guessed_wrong = false;
        while (others_.size() < packet.first_tick + packet.inputs.size()) {
            others_.push_back(packet.inputs[others_.size() - packet.first_tick]);
            guessed_wrong = guessed_wrong || others_.back() != guess;
        }
        while (agreed_ticks_ < std::min(own_.size(), others_.size())) run(agreed_, agreed_ticks_++);
        if (!guessed_wrong) return;

        shown.world.restore(agreed_.world);
        for (std::size_t tick = agreed_ticks_; tick < own_.size(); ++tick) run(shown, tick);
        ++rollbacks;
    }

private:
    // The guess is that the other still holds the same key.
    [[nodiscard]] Input others_input(std::size_t tick) const {
        return others_.empty() ? 0 : others_[std::min(tick, others_.size() - 1)];
    }

    void run(Game& game, std::size_t tick) const {
        is_first_ ? game.tick(own_[tick], others_input(tick)) : game.tick(others_input(tick), own_[tick]);
    }

    bool is_first_;
    Game agreed_; // As of the last tick for which both inputs are known.
    std::size_t agreed_ticks_ = 0;
    std::size_t acknowledged_ = 0;
    std::vector<Input> own_;
    std::vector<Input> others_;
};

// One direction of the network, in memory. It loses a fifth of the packets, and holds the rest for 3 to 10 ticks.
class Link {
public:
    explicit Link(unsigned seed) : random_(seed) {}

    void carry(const Peer& from, Peer& to, int now) {
        if (random_() % 5 != 0) in_flight_.emplace(now + 3 + static_cast<int>(random_() % 8), from.packet());
        while (!in_flight_.empty() && in_flight_.begin()->first <= now)
            to.receive(in_flight_.extract(in_flight_.begin()).mapped());
    }

private:
    std::mt19937 random_;
    std::multimap<int, Packet> in_flight_; // By the time of arrival.
};

} // namespace

int main() {
    Peer left(true);
    Peer right(false);
    Link to_right(1);
    Link to_left(2);
    Game offline; // The same game, with no network in the way.

    constexpr int ticks = 600;
    int ticks_apart = 0;
    for (int now = 0; now < ticks + 30; ++now) { // The last half second only lets the link drain.
        if (now < ticks) {
            const Input first = 1 - now / 50 % 3;
            const Input second = now / 35 % 3 - 1;
            left.play(first);
            right.play(second);
            offline.tick(first, second);
        }
        to_right.carry(left, right, now);
        to_left.carry(right, left, now);
        if (left.shown.world.state_hash() != right.shown.world.state_hash()) ++ticks_apart;
    }

    std::printf("The peers differed in %d ticks, and rolled back %d and %d times.\n", ticks_apart, left.rollbacks,
                right.rollbacks);
    check(ticks_apart > 0 && left.rollbacks > 0 && right.rollbacks > 0, "the lag made both peers guess wrong");
    const std::uint64_t expected = offline.world.state_hash();
    check(left.shown.world.state_hash() == expected && right.shown.world.state_hash() == expected,
          "both end in the same bits as a game with no lag");
}
