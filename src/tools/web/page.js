// The playground's controls, and its loop of frames.
/** @import { Cairn, Frame, Scene, Tool } from "./cairn.js" */
import load from "./cairn.js";
import { followGestures, gun, hand } from "./gestures.js";
import { makeRenderer } from "./renderer.js";

/** @type {(id: string) => HTMLElement} */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const canvas = /** @type {HTMLCanvasElement} */ (element("world"));

/** @type {(id: string, text: string) => void} */
const show = (id, text) => {
    if (element(id).textContent !== text) element(id).textContent = text;
};

/**
 * The address names the scene, so that a link can.
 * @param {Cairn} cairn
 * @returns {void}
 */
function offerScenes(cairn) {
    /** @type {Scene[]} */
    const scenes = JSON.parse(cairn.UTF8ToString(cairn._scenes_json()));
    const list = /** @type {HTMLSelectElement} */ (element("scene"));
    for (const label of new Set(scenes.map((scene) => scene.group))) {
        const group = list.appendChild(Object.assign(document.createElement("optgroup"), { label }));
        for (const { name } of scenes.filter((scene) => scene.group === label)) {
            group.append(new Option(name.replaceAll("_", " "), name));
        }
    }

    const open = () => {
        const place = Math.max(scenes.findIndex((scene) => `#${scene.name}` === location.hash), 0);
        list.selectedIndex = place;
        show("about", scenes[place].about);
        cairn._open_scene(place);
    };
    list.addEventListener("change", () => (location.hash = list.value));
    addEventListener("hashchange", open);
    element("restart").addEventListener("click", open);
    open();
}

/**
 * @param {Cairn} cairn
 * @returns {void}
 */
function offerTools(cairn) {
    /** @type {Tool} */
    let tool = hand;
    /** @type {(chosen: Tool) => void} */
    const choose = (chosen) => {
        tool = chosen;
        element("drag").ariaPressed = String(tool === hand);
        element("shoot").ariaPressed = String(tool === gun);
        show("hint", tool === hand ? "Drag a body. Pinch or scroll to zoom." : "Draw a line. A longer one is faster.");
    };
    element("drag").addEventListener("click", () => choose(hand));
    element("shoot").addEventListener("click", () => choose(gun));
    element("pause").addEventListener("click", () => cairn._toggle_pause());
    choose(hand);
    followGestures(canvas, cairn, () => tool);
}

/**
 * @param {Cairn} cairn
 * @returns {void}
 */
function followKeys(cairn) {
    /** @type {Set<string>} */
    const held = new Set();
    /** @type {(arrow: string, letter: string) => boolean} */
    const isHeld = (arrow, letter) => held.has(`Arrow${arrow}`) || held.has(`Key${letter}`);
    const steer = () =>
        cairn._steer(Number(isHeld("Right", "D")) - Number(isHeld("Left", "A")), isHeld("Up", "W"), isHeld("Down", "S"));

    addEventListener("keydown", (event) => {
        if (event.target instanceof HTMLSelectElement || event.ctrlKey || event.metaKey || event.repeat) return;
        if (event.code === "Space" && event.target === document.body) cairn._toggle_pause();
        if (event.code === "KeyI") console.log(cairn.UTF8ToString(cairn._status()));
        held.add(event.code);
        steer();
    });
    addEventListener("keyup", (event) => {
        held.delete(event.code);
        steer();
    });
    addEventListener("blur", () => {
        held.clear();
        steer();
    });
}

/**
 * @param {Cairn} cairn
 * @returns {void}
 */
function play(cairn) {
    const draw = makeRenderer(canvas, /** @type {HTMLCanvasElement} */ (element("labels")));
    new ResizeObserver(() => cairn._resize(canvas.clientWidth, canvas.clientHeight)).observe(canvas);
    let last = performance.now();
    /** @type {FrameRequestCallback} */
    const nextFrame = (now) => {
        /** @type {Frame} */
        const frame = JSON.parse(cairn.UTF8ToString(cairn._next_frame(Math.max(now - last, 0))));
        last = now;
        draw(frame, cairn.HEAPU8);
        show("figures", `${frame.stepMs.toFixed(2)} ms a step, ${frame.bodies.toLocaleString("en")} bodies`);
        show("pause", frame.paused ? "Play" : "Pause");
        show("message", frame.message);
        requestAnimationFrame(nextFrame);
    };
    requestAnimationFrame(nextFrame);
}

try {
    const cairn = await load();
    offerScenes(cairn);
    offerTools(cairn);
    followKeys(cairn);
    play(cairn);
} catch (error) {
    show("message", `The playground needs WebAssembly with SIMD, and WebGL 2. ${String(error)}`);
    throw error;
}
