// Plays a scene on npm's box2d3-wasm, in its build with SIMD, on its defaults but for sleep.
/** @import { Body, Hinge, Point, Run, Scene, Shape } from "./types.js" */
import load from "box2d3-wasm";

const b2 = await load({ pthreadCount: 0 });
const substeps = 4;

/** @typedef {ReturnType<typeof b2.b2CreateWorld>} WorldId */
/** @typedef {ReturnType<typeof b2.b2CreateBody>} BodyId */

/** @type {(point: Point) => InstanceType<typeof b2.b2Vec2>} */
const vector = ({ x, y }) => new b2.b2Vec2(x, y);

/** @type {(body: BodyId, shape: Shape) => void} */
const addShape = (body, { points, radius, density, friction, group }) => {
    const def = b2.b2DefaultShapeDef();
    def.density = density;
    def.material.friction = friction;
    def.filter.groupIndex = group;
    const corners = points.map(vector);
    if (corners.length === 0) {
        b2.b2CreateCircleShape(body, def, Object.assign(new b2.b2Circle(), { center: vector({ x: 0, y: 0 }), radius }));
    } else if (corners.length === 2) {
        const [center1, center2] = corners;
        b2.b2CreateCapsuleShape(body, def, Object.assign(new b2.b2Capsule(), { center1, center2, radius }));
    } else {
        b2.b2CreatePolygonShape(body, def, b2.b2MakePolygon(b2.b2ComputeHull(corners), 0));
    }
};

/** @type {(world: WorldId, body: Body) => BodyId} */
const addBody = (world, { isStatic, position, angle, velocity, spin, shapes }) => {
    const def = b2.b2DefaultBodyDef();
    def.type = isStatic ? b2.b2BodyType.b2_staticBody : b2.b2BodyType.b2_dynamicBody;
    def.position = vector(position);
    def.rotation = b2.b2MakeRot(angle);
    def.linearVelocity = vector(velocity);
    def.angularVelocity = spin;
    const body = b2.b2CreateBody(world, def);
    for (const shape of shapes) addShape(body, shape);
    return body;
};

/** @type {(world: WorldId, bodies: BodyId[], hinge: Hinge) => void} */
const addHinge = (world, bodies, { a, b, anchor, lower, upper, friction }) => {
    const def = b2.b2DefaultRevoluteJointDef();
    def.base.bodyIdA = bodies[a];
    def.base.bodyIdB = bodies[b];
    def.base.localFrameA.p = b2.b2Body_GetLocalPoint(bodies[a], vector(anchor));
    def.base.localFrameB.p = b2.b2Body_GetLocalPoint(bodies[b], vector(anchor));
    Object.assign(def, { enableLimit: true, lowerAngle: lower, upperAngle: upper });
    Object.assign(def, { enableMotor: true, maxMotorTorque: friction });
    b2.b2CreateRevoluteJoint(world, def);
};

/** @type {(scene: Scene) => Run} */
export const openBox2d = (scene) => {
    const world = b2.b2CreateWorld(Object.assign(b2.b2DefaultWorldDef(), { enableSleep: false }));
    /** @type {BodyId[]} */
    const bodies = [];
    return {
        add(step) {
            for (const body of scene.bodies) if (body.birthStep === step) bodies.push(addBody(world, body));
            if (step === 0) for (const hinge of scene.hinges) addHinge(world, bodies, hinge);
        },
        step: () => b2.b2World_Step(world, 1 / 60, substeps),
        heightOf: (body) => b2.b2Body_GetPosition(bodies[body]).y,
        free: () => b2.b2DestroyWorld(world),
    };
};
