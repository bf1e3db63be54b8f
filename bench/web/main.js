// Times the same scenes on Cairn, Box2D and Rapier in one process, and prints a table.
// Usage: node main.js CAIRN_MODULE [ROUNDS]
/** @import { Module, Run, Scene } from "./types.js" */
import { pathToFileURL } from "node:url";

import { openBox2d } from "./box2d.js";
import { openRapier } from "./rapier.js";

const [path, rounds = "3"] = process.argv.slice(2);
if (!(Number(rounds) >= 1)) throw new Error(`The number of rounds must be at least 1, but is ${rounds}`);
/** @type {Module} */
const cairn = await (await import(pathToFileURL(path).href)).default();
/** @type {Scene[]} */
const scenes = JSON.parse(cairn.UTF8ToString(cairn._scenes_json()));

/** @type {(scene: Scene) => Run} */
const openCairn = (scene) => {
    cairn._open_scene(scenes.indexOf(scene));
    return { add: cairn._add_bodies, step: cairn._take_step, heightOf: cairn._height_of, free: () => undefined };
};

/** @type {(values: number[]) => number} */
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/**
 * Plays the scene, and lowers each of `best` to that step's time. Gives the bodies' mean height at the end.
 * Creating bodies is not timed, since the peers do that through JavaScript.
 * @type {(run: Run, scene: Scene, best: number[]) => number}
 */
const play = (run, scene, best) => {
    for (let step = 0; step < scene.steps; ++step) {
        run.add(step);
        const start = performance.now();
        run.step();
        best[step] = Math.min(best[step] ?? Infinity, performance.now() - start);
    }
    const height = mean(scene.bodies.map((_, body) => run.heightOf(body)));
    run.free();
    return height;
};

console.log("| Scene | Bodies | ms a step | Box2D | Rapier | Times as fast as Box2D | As Rapier |");
console.log("|---|--:|--:|--:|--:|--:|--:|");
for (const scene of scenes) {
    const engines = [openCairn, openBox2d, openRapier];
    /** @type {number[][]} */
    const times = engines.map(() => []);
    for (let round = 0; round < Number(rounds); ++round) {
        const heights = engines.map((open, engine) => play(open(scene), scene, times[engine]));
        if (!(Math.min(...heights) > 0.7 * Math.max(...heights))) {
            throw new Error(`${scene.name} did not end alike: the mean heights are ${heights.join(", ")}`);
        }
    }
    const [own, ...peers] = times.map(mean);
    const cells = [...[own, ...peers].map((ms) => ms.toFixed(2)), ...peers.map((ms) => (ms / own).toFixed(1))];
    console.log(`| ${scene.name} | ${scene.bodies.length.toLocaleString("en")} | ${cells.join(" | ")} |`);
}
