// A world on the game's own threads and memory.
#include <memory_resource>
#include <thread>
#include <vector>

#include <cairn/cairn.hpp>

namespace {

// [jobs]
class MyJobs final : public cairn::JobSystem {
public:
    void parallel_for(int count, Job& job) override {
        std::vector<std::thread> threads; // A game would use its pool: tbb::parallel_for, say.
        for (int index = 1; index < count; ++index) threads.emplace_back([&job, index] { job.run(index); });
        job.run(0);
        for (std::thread& thread : threads) thread.join();
    }
};
// [/jobs]

std::uint64_t hash_after_a_fall(cairn::World& world) {
    world.create_shape(world.create_body({.type = cairn::BodyType::Static}), cairn::Polygon::box({600, 1}));
    for (int i = -250; i < 250; ++i) {
        world.create_shape(world.create_body({.position = {2 * i, 2}}), cairn::Circle{.radius = 0.5F});
    }
    for (int frame = 0; frame < 30; ++frame) world.step(1.0F / 60);
    return world.state_hash();
}

} // namespace

int main() {
    // [memory]
    std::pmr::unsynchronized_pool_resource pool;
    MyJobs jobs;
    cairn::World world({.threads = 2, .job_system = &jobs, .memory = &pool});
    // [/memory]

    cairn::World plain;
    return hash_after_a_fall(world) == hash_after_a_fall(plain) ? 0 : 1;
}
