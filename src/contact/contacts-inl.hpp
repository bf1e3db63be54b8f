// A contact's records, in each lane.

#if defined(CAIRN_CONTACT_CONTACTS_INL) == defined(HWY_TARGET_TOGGLE) // Once for each target.
#ifdef CAIRN_CONTACT_CONTACTS_INL
#undef CAIRN_CONTACT_CONTACTS_INL
#else
#define CAIRN_CONTACT_CONTACTS_INL
#endif

#include "contact/contacts.hpp"
#include "simd/gather-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {

using ContactLanes = Lanes<ContactIndex, sizeof(Manifold)>;

template <>
struct Wide<Pairing> {
    Floats shape_a;
    Floats shape_b;
    Floats body_a;
    Floats body_b;
};

template <>
struct Wide<Axis> {
    Vecs normal;
    Floats tangent_lever_a;
    Floats tangent_lever_b;
};

template <>
struct Wide<Levers> {
    Floats first_a;
    Floats first_b;
    Floats second_a;
    Floats second_b;
};

template <>
struct Wide<Gaps> {
    Floats first;
    Floats second;
    Floats feature;
    Floats time;
};

template <>
struct Wide<MixedMaterial> {
    Floats friction;
    Floats static_friction;
    Floats restitution;
    Floats surface_speed;
};

template <>
struct Wide<Forces> {
    Floats first;
    Floats second;
    Floats friction;
    Floats sliding;
};

template <>
struct Wide<MeanForces> {
    Floats first;
    Floats second;
    Floats friction;
    Floats touching;
};

template <>
struct Wide<Impulses> {
    Floats first;
    Floats second;
    Floats friction;
    Floats unused;
};

template <>
struct Wide<Corrections> {
    Floats first;
    Floats second;
    Floats stamp;
    Floats unused;
};

template <>
struct Wide<Rolling> {
    Floats arm;
    Floats torque;
    Vecs unused;
};

} // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
