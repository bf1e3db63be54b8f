// Turns a mouse, or one or two fingers, into the testbed's pointer.
/** @import { Cairn, Tool } from "./cairn.js" */

export const hand = 0;
export const gun = 1;
const pan = 2;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Cairn} cairn
 * @param {() => Tool} chosenTool What a finger or the left button does.
 * @returns {void}
 */
export function followGestures(canvas, cairn, chosenTool) {
    /** @type {Map<number, [number, number]>} */
    const fingers = new Map();
    /** @type {Tool | null} */
    let held = null;

    /** @type {(isCancelled: boolean) => void} */
    const letGo = (isCancelled) => {
        if (held !== null) cairn._release(held, isCancelled);
        held = null;
    };
    /** The middle of the first two fingers, and how far apart they are. @type {() => [number, number, number]} */
    const grip = () => {
        const [[x, y], [otherX, otherY] = [x, y]] = fingers.values();
        return [(x + otherX) / 2, (y + otherY) / 2, Math.hypot(x - otherX, y - otherY)];
    };

    canvas.addEventListener("pointerdown", (event) => {
        canvas.setPointerCapture(event.pointerId);
        letGo(true);
        fingers.set(event.pointerId, [event.offsetX, event.offsetY]);
        held = fingers.size > 1 || event.button === 1 ? pan : event.button === 2 ? gun : chosenTool();
        const [x, y] = grip();
        cairn._move_pointer(x, y);
        cairn._press(held);
    });
    canvas.addEventListener("pointermove", (event) => {
        if (!fingers.has(event.pointerId)) return;
        const [, , before] = grip();
        fingers.set(event.pointerId, [event.offsetX, event.offsetY]);
        const [x, y, apart] = grip();
        cairn._move_pointer(x, y);
        if (before > 0 && apart > 0) cairn._zoom(apart / before, x, y);
    });
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
        canvas.addEventListener(type, (event) => {
            fingers.delete(event.pointerId);
            letGo(type === "pointercancel");
        });
    }
    canvas.addEventListener("wheel", (event) => {
        event.preventDefault();
        cairn._zoom(Math.exp(-event.deltaY / 600), event.offsetX, event.offsetY);
    });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}
