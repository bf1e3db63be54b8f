// Plays a scene on npm's Rapier with SIMD, on its defaults but for sleep.
// Two differences spare it work: its hinges have no friction, and with only 16 groups a ragdoll passes through one in 16
// of the others.
/** @import { Body, Hinge, Run, Scene, Shape } from "./types.js" */
import rapier from "@dimforge/rapier2d-simd-compat";

await rapier.init();

/** Every capsule of the scenes is upright about its body's origin. @type {(shape: Shape) => rapier.ColliderDesc} */
const outlineOf = ({ points, radius }) => {
    if (points.length === 0) return rapier.ColliderDesc.ball(radius);
    if (points.length === 2) return rapier.ColliderDesc.capsule(Math.abs(points[0].y), radius);
    const [low, , high] = points;
    if (points.length === 4) {
        const box = rapier.ColliderDesc.cuboid((high.x - low.x) / 2, (high.y - low.y) / 2);
        return box.setTranslation((high.x + low.x) / 2, (high.y + low.y) / 2);
    }
    const corners = new Float32Array(points.flatMap(({ x, y }) => [x, y]));
    return /** @type {rapier.ColliderDesc} */ (rapier.ColliderDesc.convexHull(corners));
};

/** @type {(world: rapier.World, body: Body) => rapier.RigidBody} */
const addBody = (world, { isStatic, position, angle, velocity, spin, shapes }) => {
    const def = isStatic ? rapier.RigidBodyDesc.fixed() : rapier.RigidBodyDesc.dynamic();
    def.setTranslation(position.x, position.y).setRotation(angle).setLinvel(velocity.x, velocity.y).setAngvel(spin);
    const body = world.createRigidBody(def.setCanSleep(false));
    for (const shape of shapes) {
        const collider = outlineOf(shape).setDensity(shape.density).setFriction(shape.friction);
        const bit = 1 << (-shape.group % 16);
        if (shape.group < 0) collider.setCollisionGroups(((bit << 16) | (0xffff ^ bit)) >>> 0);
        world.createCollider(collider, body);
    }
    return body;
};

/** @type {(world: rapier.World, bodies: rapier.RigidBody[], hinge: Hinge) => void} */
const addHinge = (world, bodies, { a, b, anchor, lower, upper }) => {
    const [onA, onB] = [a, b].map((body) => {
        const { x, y } = bodies[body].translation();
        return { x: anchor.x - x, y: anchor.y - y };
    });
    const joint = world.createImpulseJoint(rapier.JointData.revolute(onA, onB), bodies[a], bodies[b], true);
    /** @type {rapier.RevoluteImpulseJoint} */ (joint).setLimits(lower, upper);
};

/** @type {(scene: Scene) => Run} */
export const openRapier = (scene) => {
    const world = new rapier.World({ x: 0, y: -10 });
    /** @type {rapier.RigidBody[]} */
    const bodies = [];
    return {
        add(step) {
            for (const body of scene.bodies) if (body.birthStep === step) bodies.push(addBody(world, body));
            if (step === 0) for (const hinge of scene.hinges) addHinge(world, bodies, hinge);
        },
        step: () => world.step(),
        heightOf: (body) => bodies[body].translation().y,
        free: () => world.free(),
    };
};
