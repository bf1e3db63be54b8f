#include <thread>

#include "c/twins.hpp"

namespace cairn::test {
namespace {

using CWorld = Twins;

TEST_F(CWorld, TakesEveryFieldOfItsDefinition) {
    const cairn_solver_settings solver{sizeof solver, 5, 2, 0.3F, 0.9F, 70, 3, false, true, 0.4F, 1.5F, 0.002F};
    const SolverSettings twin{5, 2, 0.3F, 0.9F, 70, 3, 0.4F, 1.5F, 0.002F, false, true};
    start(
        {sizeof(cairn_world_def), {1, 2}, false, 30, 2, CAIRN_SIMD_SCALAR, true, 4, &solver, nullptr, nullptr, nullptr},
        {.gravity = {1, 2}, .sleep = false, .units_per_meter = 30, .solver = twin, .hit_speed = 4});
    expect_twins("at the start");
    EXPECT_TRUE(result_of<cairn_vec2>(cairn_world_get_gravity, c) == Vec2(1, 2));
    EXPECT_FALSE(result_of<bool>(cairn_world_get_sleep, c));
    EXPECT_EQ(result_of<float>(cairn_world_get_units_per_meter, c), 30);
    EXPECT_EQ(result_of<std::int32_t>(cairn_world_get_threads, c), 2);
    EXPECT_EQ(result_of<cairn_simd>(cairn_world_get_simd, c), CAIRN_SIMD_SCALAR);

    cairn_solver_settings read = cairn_solver_settings_default();
    ok(cairn_world_get_solver(c, &read));
    start(cairn_world_def_default(), {.solver = twin});
    ok(cairn_world_set_solver(c, &read));
}

TEST_F(CWorld, HasTheSettersOfCpp) {
    add_crate({1, 2});
    const float speed = 3;
    cairn_solver_settings classic;
    ok(cairn_solver_settings_init_classic(&classic, sizeof classic));
    ok(cairn_world_set_solver(c, &classic));
    cpp.set_solver(SolverSettings::classic());
    ok(cairn_world_set_gravity(c, {1, 2}));
    cpp.set_gravity({1, 2});
    ok(cairn_world_set_sleep(c, false));
    cpp.set_sleep(false);
    ok(cairn_world_set_units_per_meter(c, 2));
    cpp.set_units_per_meter(2);
    ok(cairn_world_set_hit_speed(c, &speed));
    cpp.set_hit_speed(speed);
    ok(cairn_world_shift_origin(c, {5, 6}));
    cpp.shift_origin({5, 6});
    ok(cairn_world_set_threads(c, 3));
    EXPECT_EQ(result_of<std::int32_t>(cairn_world_get_threads, c), 3);
    ok(cairn_world_set_max_simd(c, CAIRN_SIMD_SSE4));
    EXPECT_EQ(result_of<cairn_simd>(cairn_world_get_max_simd, c), CAIRN_SIMD_SSE4);
    EXPECT_EQ(result_of<const char*>(cairn_simd_to_string, CAIRN_SIMD_AVX2), to_string(Simd::Avx2));
}

TEST_F(CWorld, RollsBackAndLoads) {
    add_floor();
    add_crate({0, 1});
    step(5);
    auto* snapshot = result_of<cairn_world*>(cairn_world_clone, c);
    std::vector<std::uint8_t> saved = list_of<std::uint8_t>(cairn_world_save, c);
    ok(cairn_world_step(c, 0.1F));
    EXPECT_NE(result_of<std::uint64_t>(cairn_world_get_state_hash, c), cpp.state_hash());
    ok(cairn_world_restore(c, snapshot));
    ok(cairn_world_destroy(snapshot));

    auto* loaded = result_of<cairn_world*>(cairn_world_load, saved.data(), saved.size(), nullptr);
    EXPECT_EQ(result_of<std::uint64_t>(cairn_world_get_state_hash, loaded), cpp.state_hash());
    ok(cairn_world_destroy(loaded));
    EXPECT_EQ(cairn_world_load(saved.data(), saved.size() - 1, nullptr, &loaded), CAIRN_ERROR_BAD_DATA);
}

TEST_F(CWorld, WritesNoMoreOfAResultThanAnOlderCallerHas) {
    add_crate({0, 1});
    step();
    cairn_profile profile;
    std::memset(&profile, 0xFF, sizeof profile);
    ok(cairn_profile_init(&profile, offsetof(cairn_profile, shapes)));
    ok(cairn_world_get_profile(c, &profile));
    EXPECT_EQ(profile.awake_bodies, 1);
    EXPECT_EQ(profile.shapes, ~std::uint64_t{0});
}

TEST(CErrors, NameTheCallAndTheArgumentOnTheirOwnThread) {
    EXPECT_EQ(cairn_world_step(nullptr, 0), CAIRN_ERROR_MISUSE);
    std::thread([] {
        EXPECT_STREQ(cairn_last_error(), "");
        EXPECT_EQ(cairn_get_version(nullptr), CAIRN_ERROR_MISUSE);
    }).join();
    EXPECT_STREQ(cairn_last_error(), "cairn_world_step: world must not be null");
}

TEST_F(CWorld, RunsOnACallersJobs) {
    struct Pool {
        int jobs = 0;
        cairn_status past_the_end = CAIRN_OK;
    } pool;
    const cairn_job_system jobs{sizeof jobs, false, &pool, [](void* context, std::int32_t count, cairn_job* job) {
                                    static_cast<Pool*>(context)->jobs += count;
                                    static_cast<Pool*>(context)->past_the_end = cairn_job_run(job, count);
                                    for (std::int32_t index = count - 1; index >= 0; --index)
                                        ok(cairn_job_run(job, index));
                                }};
    ok(cairn_world_set_threads(c, 3));
    ok(cairn_world_set_job_system(c, &jobs));
    for (int column = 0; column < 600; ++column) add_crate({2.0F * static_cast<float>(column), 0});
    step(2);
    EXPECT_GT(pool.jobs, 0);
    EXPECT_EQ(pool.past_the_end, CAIRN_ERROR_MISUSE);
    cairn_job_system read = cairn_job_system_default();
    EXPECT_TRUE(result_of<bool>(cairn_world_get_job_system, c, &read));
    EXPECT_EQ(read.context, &pool);
}

TEST(CMemory, ComesFromACallersAllocatorAndMayRunOut) {
    struct Heap {
        std::size_t bytes = 0;
        bool is_full = false;
    } heap;
    const cairn_allocator allocator{sizeof allocator, &heap,
                                    [](void* context, std::size_t bytes, std::size_t alignment) -> void* {
                                        if (static_cast<Heap*>(context)->is_full) return nullptr;
                                        static_cast<Heap*>(context)->bytes += bytes;
                                        return std::pmr::new_delete_resource()->allocate(bytes, alignment);
                                    },
                                    [](void* context, void* block, std::size_t bytes, std::size_t alignment) {
                                        static_cast<Heap*>(context)->bytes -= bytes;
                                        std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
                                    }};
    cairn_world_def def = cairn_world_def_default();
    def.memory = &allocator;
    auto* world = result_of<cairn_world*>(cairn_world_create, &def);
    auto* clone = result_of<cairn_world*>(cairn_world_clone, world);
    EXPECT_GT(heap.bytes, 0);
    heap.is_full = true;
    EXPECT_EQ(cairn_world_create_body(world, nullptr, nullptr), CAIRN_ERROR_OUT_OF_MEMORY);
    ok(cairn_world_destroy(world));
    heap.is_full = false;
    ok(cairn_world_create_body(clone, nullptr, nullptr));
    ok(cairn_world_destroy(clone));
    EXPECT_EQ(heap.bytes, 0);
}

TEST_F(CWorld, CallsHooksThatCannotChangeIt) {
    struct Belt final : ContactHooks {
        ShapeId ghost;
        bool should_meet(ShapeId a, ShapeId b) override { return a != ghost && b != ghost; }
        void before_solve(const Contact& /*contact*/, ContactSettings& settings) override {
            settings.surface_speed = 2;
        }
    };
    static Belt belt;
    static cairn_world* hooked = nullptr;
    hooked = c;
    const cairn_contact_hooks hooks{
        sizeof hooks, &belt,
        [](void* context, cairn_shape_id a, cairn_shape_id b) {
            return static_cast<Belt*>(context)->should_meet(ShapeId::from_bits(a), ShapeId::from_bits(b));
        },
        [](void* /*context*/, const cairn_contact* contact, cairn_contact_settings* settings) {
            settings->surface_speed = 2;
            EXPECT_EQ(cairn_world_destroy_body(hooked, contact->body_a), CAIRN_ERROR_MISUSE);
            EXPECT_EQ(cairn_world_destroy(hooked), CAIRN_ERROR_MISUSE);
        }};
    ok(cairn_world_set_hooks(c, &hooks));
    cpp.set_hooks(&belt);
    const ShapeId floor = add_floor();
    EXPECT_SETS(shape, floor, hooked, true);
    const BodyId crate = add_crate({0, 0.5F});
    belt.ghost = add_box(add_body({5, 0.5F}));
    step(30);
    EXPECT_GT(std::abs(get(cairn_body_get_velocity, c, crate).x), 1);
    EXPECT_LT(get(cairn_body_get_position, c, cpp[belt.ghost].body()).y, 0);
}

} // namespace
} // namespace cairn::test
