#include "c/marshal/views.hpp"

namespace cairn::capi {

ConstBody read_body(Entry& call, const cairn_world* world, cairn_body_id body) {
    return call.read(world)[BodyId::from_bits(body)];
}

ConstShape read_shape(Entry& call, const cairn_world* world, cairn_shape_id shape) {
    return call.read(world)[ShapeId::from_bits(shape)];
}

ConstJoint read_joint(Entry& call, const cairn_world* world, cairn_joint_id joint) {
    return call.read(world)[JointId::from_bits(joint)];
}

Body edit_body(Entry& call, cairn_world* world, cairn_body_id body) {
    return call.edit(world)[BodyId::from_bits(body)];
}

Shape edit_shape(Entry& call, cairn_world* world, cairn_shape_id shape) {
    return call.edit(world)[ShapeId::from_bits(shape)];
}

Joint edit_joint(Entry& call, cairn_world* world, cairn_joint_id joint) {
    return call.edit(world)[JointId::from_bits(joint)];
}

} // namespace cairn::capi
