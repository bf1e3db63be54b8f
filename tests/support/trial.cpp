#include "support/trial.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

namespace cairn::test {
namespace {

constexpr std::array step_rates{30.0F, 60.0F, 120.0F, 240.0F};

} // namespace

Trial::Trial(int number)
    : seed(number), random(static_cast<std::uint64_t>(number)),
      dt(1 / step_rates[static_cast<std::size_t>(number % 4)]), size(0.25F * std::pow(8.0F, random.uniform(0, 1))),
      density(std::pow(10.0F, random.uniform(-1, 3))) {}

Body Trial::add_box(const Vec2& place, const Vec2& half, float weight, float angle) {
    return add(world, {.position = size * place, .angle = angle}, Polygon::box(size * half),
               {.density = density * weight / (4 * half.x * half.y)});
}

void Trial::limit_rate(float least_hertz, float most_hertz) {
    dt = std::clamp(dt, 1 / most_hertz, 1 / least_hertz);
}

void Trial::run(float seconds) {
    test::run(world, seconds, dt);
}

float Trial::worst_during(float seconds, const std::function<float()>& measure) {
    return test::worst_during(world, seconds, measure, dt);
}

void for_each_trial(int first_seed, int count, const std::function<void(Trial&)>& check) {
    const char* offset = std::getenv("CAIRN_TRIAL_OFFSET"); // NOLINT(concurrency-mt-unsafe): no test sets it
    const int first = first_seed + (offset != nullptr ? std::stoi(offset) : 0);
    for (int seed = first; seed < first + count; ++seed) {
        Trial trial(seed);
        SCOPED_TRACE(testing::Message() << "seed " << seed << ": " << 1 / trial.dt << " Hz, size " << trial.size);
        check(trial);
    }
}

} // namespace cairn::test
