// Draws a frame: its triangles in one call to WebGL, and its labels on a canvas above.
/** @import { Frame } from "./cairn.js" */

const vertexSource = `#version 300 es
    layout(location = 0) in vec2 pixel;
    layout(location = 1) in vec4 rgba;
    uniform vec2 size;
    out vec4 color;
    void main() {
        gl_Position = vec4((pixel / size - 0.5) * vec2(2, -2), 0, 1);
        color = rgba;
    }`;

const fragmentSource = `#version 300 es
    precision mediump float;
    in vec4 color;
    out vec4 result;
    void main() { result = color; }`;

/**
 * Gives the function that draws.
 * @param {HTMLCanvasElement} world
 * @param {HTMLCanvasElement} labels
 * @returns {(frame: Frame, heap: Uint8Array) => void}
 */
export function makeRenderer(world, labels) {
    const gl = world.getContext("webgl2", { alpha: false, depth: false });
    const text = labels.getContext("2d");
    if (!gl || !text) throw new Error("This browser has no WebGL 2.");

    let program = prepare(gl);
    // A phone takes the context from a page in the background.
    world.addEventListener("webglcontextlost", (event) => event.preventDefault());
    world.addEventListener("webglcontextrestored", () => (program = prepare(gl)));

    return (frame, heap) => {
        const { clientWidth: width, clientHeight: height } = world;
        const density = Math.min(devicePixelRatio, 2);
        const [columns, rows] = [Math.round(width * density), Math.round(height * density)];
        for (const canvas of [world, labels]) {
            if (canvas.width !== columns || canvas.height !== rows) [canvas.width, canvas.height] = [columns, rows];
        }

        /** @type {(span: [number, number]) => Uint8Array} */
        const bytes = ([address, length]) => heap.subarray(address, address + length);
        gl.viewport(0, 0, columns, rows);
        gl.uniform2f(gl.getUniformLocation(program, "size"), width, height);
        gl.clear(gl.COLOR_BUFFER_BIT);
        gl.bufferData(gl.ARRAY_BUFFER, bytes(frame.vertices), gl.STREAM_DRAW);
        gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, bytes(frame.indices), gl.STREAM_DRAW);
        gl.drawElements(gl.TRIANGLES, frame.indices[1] / 4, gl.UNSIGNED_INT, 0);

        text.setTransform(density, 0, 0, density, 0, 0);
        text.clearRect(0, 0, width, height);
        const lineHeight = Math.min(13, Math.max(9, width / 60));
        text.font = `${lineHeight}px system-ui, sans-serif`;
        text.fillStyle = "#dde3ec";
        text.textAlign = "center";
        text.textBaseline = "middle";
        for (const [words, x, y] of frame.labels) {
            const lines = words.split("\n");
            lines.forEach((line, at) => text.fillText(line, x, y + (at - (lines.length - 1) / 2) * lineHeight));
        }
    };
}

/**
 * @param {WebGL2RenderingContext} gl
 * @returns {WebGLProgram}
 */
function prepare(gl) {
    const program = gl.createProgram();
    for (const [type, source] of /** @type {const} */ ([
        [gl.VERTEX_SHADER, vertexSource],
        [gl.FRAGMENT_SHADER, fragmentSource],
    ])) {
        const shader = /** @type {WebGLShader} */ (gl.createShader(type));
        gl.shaderSource(shader, source);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 12, 0);
    gl.vertexAttribPointer(1, 4, gl.UNSIGNED_BYTE, true, 12, 8);
    gl.enableVertexAttribArray(0);
    gl.enableVertexAttribArray(1);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
    gl.clearColor(0x1b / 255, 0x1f / 255, 0x27 / 255, 1);
    return program;
}
