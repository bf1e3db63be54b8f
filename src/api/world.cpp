// World: its life, its step, its objects and its snapshots.
#include <cairn/world.hpp>

#include "api/access.hpp"
#include "core/scratch.hpp"
#include "save/state_hash.hpp"
#include "solver/joints/passes.hpp"
#include "world/joints/lifetime.hpp"
#include "world/joints/settings.hpp"
#include "world/lifetime.hpp"
#include "world/pose.hpp"

namespace cairn {

using namespace detail;

namespace {

// The joints' passes go with the joints.
void copy_state(Engine& from, Engine& to) {
    to.editor.joint_passes = from.editor.joint_passes;
    to.snapshots.restore(from.snapshots);
}

// Drops the work that an exception left half done.
void start_afresh(Engine& engine) {
    engine.stepper.emplace(engine.editor);
    engine.memory.forget_failure();
    engine.snapshots.forget_level();
    engine.phase = Phase::Idle;
}

// Leaves the world broken, unless the step gets to its end.
class Stepping {
public:
    explicit Stepping(Phase& phase) : phase_(phase) { phase = Phase::Stepping; }
    Stepping(const Stepping&) = delete;
    Stepping& operator=(const Stepping&) = delete;
    ~Stepping() {
        if (phase_ == Phase::Stepping) phase_ = Phase::Broken;
    }

private:
    Phase& phase_;
};

// A snapshot stays packed.
Engine& engine_to_copy(const Call& call, Engine* engine) {
    if (engine == nullptr) call.fail("the world has been moved from");
    check_idle(call, *engine);
    return sound(call, *engine);
}

Threads threads_of(Engine& engine) {
    const auto count = static_cast<std::uint32_t>(engine.threads);
    if (engine.job_system == nullptr) return {engine.pool, Threads::Loan::OwnPool, count};
    const bool often = engine.job_system->takes_many_calls();
    return {*engine.job_system, often ? Threads::Loan::EachLoop : Threads::Loan::WholeStep, count};
}

} // namespace

struct ScratchAccess {
    static std::shared_ptr<void>& slot_of(const Call& call, World& world) { return world.engine(call).game_scratch; }
};

std::shared_ptr<void>& detail::scratch_slot(const Call& call, World& world) {
    return ScratchAccess::slot_of(call, world);
}

World::World() : World(WorldDef{}) {}

World::World(const WorldDef& def) {
    const Call call("World::World");
    const Vec gravity = call.finite("gravity", def.gravity);
    check_scale(call, def.units_per_meter);
    check(call, def.solver);
    call.not_negative("hit_speed", def.hit_speed.value_or(0));
    check_threads(call, def.threads);
    check(call, def.max_simd);

    std::pmr::memory_resource* memory = def.memory != nullptr ? def.memory : std::pmr::get_default_resource();
    engine_.reset(std::pmr::polymorphic_allocator<>(memory).new_object<Engine>(*memory));
    State& state = engine_->state;
    state.gravity = gravity;
    state.sleep = def.sleep;
    state.units_per_meter = def.units_per_meter;
    state.solver = def.solver;
    state.hit_speed = def.hit_speed;
    set_threads(def.threads);
    set_job_system(def.job_system);
    set_max_simd(def.max_simd);
    set_hooks(def.hooks);
}

void World::Deleter::operator()(Engine* engine) const {
    std::pmr::polymorphic_allocator<>(&engine->memory.upstream()).delete_object(engine);
}

World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Engine& World::engine(const Call& call) const {
    if (!engine_) call.fail("the world has been moved from");
    return readable(call, *engine_);
}

Engine& World::engine_to_edit(const Call& call) {
    return editable(call, engine(call));
}

void World::step(float dt) {
    const Call call("World::step");
    Engine& self = engine_to_edit(call);
    call.not_negative("dt", dt);
    self.shows_events = false;
    if (dt == 0) return;
    const Stepping stepping(self.phase);
    if (!self.stepper->step(dt, self.hooks, threads_of(self))) {
        self.phase = Phase::Idle;
        call.fail("too many shapes overlap each other: see the limits in the manual");
    }
    settle_level(self.state);
    self.stepper->profile().bytes = sizeof self + self.memory.bytes() + self.snapshots.shared_bytes();
    self.shows_events = true;
    self.phase = Phase::Idle;
}

Events World::events() const {
    const Engine& self = engine(Call("World::events"));
    return self.shows_events ? self.stepper->events() : Events{};
}

void World::moved_bodies(std::vector<MovedBody>& list) const {
    const Call call("World::moved_bodies");
    const State& state = engine(call).state;
    const std::span<const BodyEvent> moved = events().bodies_moved;
    list.resize(moved.size());
    MovedBody* next = list.data();
    for (const BodyEvent& event : moved) {
        const auto body = index_at<BodyIndex>(event.body.index);
        if (state.body_slots.generation(body) != event.body.generation) continue;
        next->body = event.body;
        next->user_data = event.user_data;
        assign(next->position, world_point(state.motions, body, {0, 0}));
        next++->angle = state.motions.angle_of(body);
    }
    list.resize(static_cast<std::size_t>(next - list.data()));
}

BodyId World::create_body(const BodyDef& def) {
    const Call call("World::create_body");
    Engine& self = engine_to_edit(call);
    return self.state.id_of(detail::create_body(call, self.editor, def));
}

ShapeId World::create_shape(BodyId body, const Geometry& geometry, const ShapeDef& def) {
    const Call call("World::create_shape");
    Engine& self = engine_to_edit(call);
    return self.state.id_of(detail::create_shape(call, self.editor, checked(call, self.state, body), geometry, def));
}

JointId World::create_joint(BodyId a, BodyId b, const AnyJoint& joint, const JointDef& def) {
    const Call call("World::create_joint");
    Engine& self = engine_to_edit(call);
    const BodyIndex first = checked(call, self.state, a);
    const JointSettings settings = settings_of(call, self.state, first, checked(call, self.state, b), joint, def);
    const JointRecord record{def.user_data, static_cast<JointType>(joint.index()), def.collide};
    self.editor.joint_passes = &joint_passes;
    return self.state.id_of(detail::create_joint(self.editor, record, settings));
}

JointId World::create_gear(JointId a, JointId b, const GearJoint& gear, const JointDef& def) {
    const Call call("World::create_gear");
    Engine& self = engine_to_edit(call);
    const std::array coupled{checked(call, self.state, a), checked(call, self.state, b)};
    const auto [body_a, body_b] = bodies_to_couple(call, self.state, coupled[0], coupled[1]);
    const JointSettings settings = settings_of(call, self.state, body_a, body_b, gear, def);
    const JointRecord record{def.user_data, JointType::Gear, def.collide, coupled};
    return self.state.id_of(detail::create_joint(self.editor, record, settings));
}

bool World::destroy(BodyId body) {
    const Call call("World::destroy");
    Engine& self = engine_to_edit(call);
    if (!contains(body)) return false;
    destroy_body(self.editor, index_at<BodyIndex>(body.index));
    return true;
}

bool World::destroy(ShapeId shape) {
    const Call call("World::destroy");
    Engine& self = engine_to_edit(call);
    if (!contains(shape)) return false;
    destroy_shape(call, self.editor, index_at<ShapeIndex>(shape.index));
    return true;
}

bool World::destroy(JointId joint) {
    const Call call("World::destroy");
    Engine& self = engine_to_edit(call);
    if (!contains(joint)) return false;
    destroy_joint(self.editor, index_at<JointIndex>(joint.index));
    return true;
}

bool World::contains(BodyId body) const {
    return engine(Call("World::contains", FloatMode::Unneeded{})).state.body_slots.holds(body.index, body.generation);
}

bool World::contains(ShapeId shape) const {
    return engine(Call("World::contains", FloatMode::Unneeded{}))
        .state.shape_slots.holds(shape.index, shape.generation);
}

bool World::contains(JointId joint) const {
    return engine(Call("World::contains", FloatMode::Unneeded{}))
        .state.joints.slots.holds(joint.index, joint.generation);
}

template <class View, class IdType>
View World::view(IdType id) const {
    const Call call("World::operator[]", FloatMode::Unneeded{});
    Engine& self = engine(call);
    return {self, self.state.id_of(checked(call, self.state, id))};
}

Body World::operator[](BodyId body) {
    return view<Body>(body);
}

ConstBody World::operator[](BodyId body) const {
    return view<ConstBody>(body);
}

Shape World::operator[](ShapeId shape) {
    return view<Shape>(shape);
}

ConstShape World::operator[](ShapeId shape) const {
    return view<ConstShape>(shape);
}

Joint World::operator[](JointId joint) {
    return view<Joint>(joint);
}

ConstJoint World::operator[](JointId joint) const {
    return view<ConstJoint>(joint);
}

IdRange<JointId> World::joints() const {
    const Engine& self = engine(Call("World::joints"));
    return {self, self.state.joints.slots.count() > 0 ? JointId{0, 1} : JointId{}};
}

IdRange<BodyId> World::bodies() const {
    const Engine& self = engine(Call("World::bodies"));
    return {self, self.state.body_slots.count() > 0 ? BodyId{0, 1} : BodyId{}};
}

std::size_t World::body_count() const {
    return engine(Call("World::body_count")).state.body_slots.count();
}

std::size_t World::shape_count() const {
    return engine(Call("World::shape_count")).state.shape_slots.count();
}

std::size_t World::joint_count() const {
    return engine(Call("World::joint_count")).state.joints.slots.count();
}

World World::clone() const {
    const Call call("World::clone");
    const Engine& self = engine_to_copy(call, engine_.get());
    World copy({.threads = self.threads,
                .job_system = self.job_system,
                .max_simd = self.max_simd,
                .memory = &self.memory.upstream(),
                .hooks = self.hooks});
    copy_state(*engine_, *copy.engine_);
    return copy;
}

void World::restore(const World& snapshot) {
    const Call call("World::restore");
    Engine& source = engine_to_copy(call, snapshot.engine_.get());
    if (!engine_) *this = World();
    Engine& self = *engine_;
    check_idle(call, self);
    self.shows_events = false;
    if (&self == &source) return;
    if (self.phase == Phase::Broken || self.memory.has_failed()) start_afresh(self);
    self.editor.graph_changes.everything = true;
    self.editor.awake_list_is_current = false;
    copy_state(source, self);
}

const Profile& World::profile() const {
    return engine(Call("World::profile")).stepper->profile();
}

} // namespace cairn
