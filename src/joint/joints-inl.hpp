// A joint's records, in each lane.

#if defined(CAIRN_JOINT_JOINTS_INL) == defined(HWY_TARGET_TOGGLE) // Once for each target.
#ifdef CAIRN_JOINT_JOINTS_INL
#undef CAIRN_JOINT_JOINTS_INL
#else
#define CAIRN_JOINT_JOINTS_INL
#endif

#include "body/motion-inl.hpp"
#include "joint/joints.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {

template <>
struct Wide<JointBodies> {
    Floats a;
    Floats b;
    Vecs axis;
};

template <>
struct Wide<JointAnchors> {
    Vecs a;
    Vecs b;
};

template <>
struct Wide<JointAngles> {
    Floats a;
    Floats b;
    Floats rest;
    Floats ratio;
};

template <>
struct Wide<JointDrive> {
    Floats speed;
    Floats max_force;
    Floats lower;
    Floats upper;
};

template <>
struct Wide<JointSprings> {
    Floats hertz;
    Floats damping_ratio;
    Floats linear_hertz;
    Floats linear_damping_ratio;
};

template <>
struct Wide<JointVectors> {
    Vecs first;
    Vecs second;
};

template <>
struct Wide<JointStrength> {
    Floats break_force;
    Floats break_torque;
    Floats max_force;
    Floats unused;
};

template <>
struct Wide<JointCaps> {
    Floats spring_force;
    Floats linear_spring_force;
    Floats overload_force;
    Floats overload_torque;
};

template <>
struct Wide<FirstForces> {
    std::array<Floats, 4> rows;
};

template <>
struct Wide<LastForces> {
    std::array<Floats, 2> rows;
    Floats tension;
    Floats unused;
};

template <>
struct Wide<FirstCorrections> {
    std::array<Floats, 4> rows;
};

template <>
struct Wide<LastCorrections> {
    std::array<Floats, 2> rows;
    Floats stamp;
    Floats unused;
};

template <>
struct Wide<Stiffness> {
    Floats of_a;
    Floats of_b;
    Floats last_of_a;
    Floats last_of_b;
};

template <>
struct Wide<Reaction> {
    Vecs force;
    Floats torque;
    Floats motor_force;
};

template <>
struct Wide<Winding> {
    Floats angle;
    Floats phase;
    Floats of_a;
    Floats of_b;
};

template <>
struct Wide<Meshing> {
    Floats a;
    Floats b;
    Floats slip;
    Floats known;
};

} // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
