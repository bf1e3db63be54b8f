// The scenes as module.cpp describes them, and what the benchmark asks of an engine.

export interface Point {
    x: number;
    y: number;
}

/** A circle where it has no points, a capsule where it has two, and otherwise their hull. */
export interface Shape {
    points: Point[];
    radius: number;
    density: number;
    friction: number;
    /** Shapes of one negative group pass through each other. */
    group: number;
}

export interface Body {
    isStatic: boolean;
    birthStep: number;
    position: Point;
    angle: number;
    velocity: Point;
    spin: number;
    shapes: Shape[];
}

/** Between two bodies of step 0 that are not turned. */
export interface Hinge {
    a: number;
    b: number;
    anchor: Point;
    lower: number;
    upper: number;
    /** A torque. */
    friction: number;
}

export interface Scene {
    name: string;
    steps: number;
    bodies: Body[];
    hinges: Hinge[];
}

export interface Run {
    /** Creates what is born at this step. */
    add(step: number): void;
    step(): void;
    heightOf(body: number): number;
    free(): void;
}

export interface Module {
    UTF8ToString(address: number): string;
    _scenes_json(): number;
    _open_scene(place: number): void;
    _add_bodies(step: number): void;
    _take_step(): void;
    _height_of(body: number): number;
}
