#include "contact/narrowphase.hpp"
#include "save/model.hpp"
#include "save/rebuild.hpp"
#include "world/boxes.hpp"
#include "world/joints/winding.hpp"
#include "world/masses.hpp"
#include "world/pose.hpp"

namespace cairn::detail {
namespace {

void start_body(const Call& call, Editor& editor, BodyIndex body) {
    State& state = editor.state;
    apply_mass(state, body);
    refresh_cached_pose(editor, body);
    const Vec center = state.motions.center_of(body);
    call.finite("the centre of mass", Vec2{center.x, center.y});
    if (state.type_of(body) != BodyType::Static) measure_body(state, body);
    state.for_each_shape(body, [&](ShapeIndex shape) { enter_shape(editor, shape); });
}

void start_touch(const Call& call, Editor& editor, const SavedTouch& saved) {
    State& state = editor.state;
    Contacts& contacts = state.contacts;
    const auto contact = index_at<ContactIndex>(contacts.extent());
    check_flags(call, "a touch's flags", saved.flags, SavedTouch::All);
    if (!rebuild_contact(call, state, contact, saved.shape_a, saved.shape_b)) return;
    contacts.reported.insert(contact);
    for (const ShapeIndex shape : {contacts.pairings[contact].shape_a, contacts.pairings[contact].shape_b}) {
        if (!state.has_proxy(shape)) add_proxy(editor, shape);
    }
    Traits& traits = contacts.traits[contact];
    traits.set(Traits::Dropping, traits.has(Traits::OneWay) && has_flag(saved.flags, SavedTouch::Dropping));
    if (!traits.has(Traits::Sensor)) rebuild_touch(call, state, contact, std::nullopt);

    // The broadphase is about to report the pair, and this has it looked for first.
    state.refiltered.insert(contacts.pairings[contact].shape_b);
}

// So that `Body::contacts` has points to show before the first step.
void make_first_manifolds(Editor& editor) {
    State& state = editor.state;
    Array<ContactIndex> touching(editor.state.allocator);
    state.contacts.speculative.copy_to(touching);
    Array<Proximity> proximities(touching.size(), editor.state.allocator);
    PlacedVertices room(editor.state.allocator);
    const Narrowphase stage{editor.simd, state.cores, state.motions, state.tolerances(), 0};
    stage.collide(touching, Normals::Find, state.contacts, proximities, room);
}

} // namespace

void start_from_model(const Call& call, const File& file, Editor& editor) {
    State& state = editor.state;
    state.has_unpaired_sleepers = true;
    state.body_slots.for_each([&](BodyIndex body) { start_body(call, editor, body); });
    state.joints.slots.for_each([&](JointIndex joint) {
        start_winding(state, joint);
        rebuild_joint(call, state, joint, std::nullopt);
    });
    for (Records<SavedTouch> touches = file.records<SavedTouch>(); touches.left() > 0 && !call.has_problem();)
        start_touch(call, editor, touches.next());
    check_pairs_differ(call, editor);
    if (!call.has_problem()) make_first_manifolds(editor);
}

} // namespace cairn::detail
