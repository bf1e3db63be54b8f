// The module that Emscripten makes of playground.cpp.

/** The hand, the gun, or panning. */
export type Tool = 0 | 1 | 2;

export interface Scene {
    group: string;
    name: string;
    about: string;
}

export interface Frame {
    /** An address and a length, in bytes. A vertex is two floats and four bytes of colour. */
    vertices: [number, number];
    indices: [number, number];
    /** A text, and the x and y of its middle. */
    labels: [string, number, number][];
    stepMs: number;
    bodies: number;
    paused: boolean;
    /** What went wrong, or nothing. */
    message: string;
}

export interface Cairn {
    HEAPU8: Uint8Array;
    UTF8ToString(address: number): string;
    /** Gives the address of a list of `Scene`, as JSON. */
    _scenes_json(): number;
    _open_scene(place: number): void;
    /** Also fits the view to the scene. */
    _resize(width: number, height: number): void;
    /** Takes the steps that are due. Gives the address of a `Frame`, as JSON. */
    _next_frame(elapsedMs: number): number;
    _move_pointer(x: number, y: number): void;
    _press(tool: Tool): void;
    _release(tool: Tool, isCancelled: boolean): void;
    _zoom(factor: number, x: number, y: number): void;
    _steer(run: number, up: boolean, down: boolean): void;
    _toggle_pause(): void;
    /** Gives the address of a line of name=value pairs. */
    _status(): number;
}

export default function load(): Promise<Cairn>;
