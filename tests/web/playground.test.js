// Drives the playground in headless Chromium. PLAYGROUND is its address, CHROMIUM the browser's path, and PICTURES the
// folder for screenshots.
import assert from "node:assert/strict";
import { after, test } from "node:test";

import { chromium } from "playwright-core";

const { PLAYGROUND, CHROMIUM, PICTURES } = process.env;
const browser = await chromium.launch({
    executablePath: CHROMIUM,
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
});
after(() => browser.close());

const desktop = { viewport: { width: 1000, height: 640 } };
const phone = { viewport: { width: 375, height: 667 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

async function open(context, device, scene) {
    const page = await browser.newPage(device);
    page.setDefaultTimeout(120_000);
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    context.after(async () => {
        await page.close();
        assert.deepEqual(errors, []);
    });
    await page.goto(`${PLAYGROUND}#${scene}`);
    await page.getByText("ms a step").waitFor();
    return page;
}

// The key I prints the testbed's line of name=value pairs.
async function status(page) {
    const printed = page.waitForEvent("console", (message) => message.text().startsWith("step="));
    await page.evaluate(() => dispatchEvent(new KeyboardEvent("keydown", { code: "KeyI" })));
    const pairs = (await printed).text().split(" ").map((pair) => pair.split("="));
    return Object.fromEntries(pairs.map(([name, value]) => [name, isNaN(value) ? value : Number(value)]));
}

async function until(page, holds) {
    for (const deadline = Date.now() + 120_000; Date.now() < deadline; await page.waitForTimeout(30)) {
        const now = await status(page);
        if (holds(now)) return now;
    }
    const message = await page.locator("#message").textContent();
    assert.fail(`This never held: ${holds}, at ${page.url()} with ${JSON.stringify(await status(page))}. ${message}`);
}

async function pixelOf(page, x, y) {
    const [box, view] = [await page.locator("#world").boundingBox(), await status(page)];
    return {
        x: box.x + box.width / 2 + (x - view.view_x) * view.scale,
        y: box.y + box.height / 2 - (y - view.view_y) * view.scale,
    };
}

function mouseOf(page) {
    return {
        down: ({ x, y }) => page.mouse.move(x, y).then(() => page.mouse.down()),
        move: ({ x, y }) => page.mouse.move(x, y),
        up: () => page.mouse.up(),
    };
}

async function fingersOf(page) {
    const session = await page.context().newCDPSession(page);
    const touch = (type) => (...points) =>
        session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map((point, id) => ({ ...point, id })) });
    return { down: touch("touchStart"), move: touch("touchMove"), up: touch("touchEnd") };
}

// The share of the canvas that is not background, read in the frame that drew it.
function inkOf(page) {
    return page.evaluate(async () => {
        await new Promise(requestAnimationFrame);
        const copy = new OffscreenCanvas(200, 200).getContext("2d");
        copy.drawImage(document.getElementById("world"), 0, 0, 200, 200);
        const reds = copy.getImageData(0, 0, 200, 200).data.filter((_, at) => at % 4 === 0);
        return reds.filter((red) => red > 0x1b + 8).length / reds.length;
    });
}

for (const [name, device, pointerOf] of [["mouse", desktop, mouseOf], ["finger", phone, fingersOf]]) {
    test(`a ${name} drags, shoots, pauses and restarts`, async (context) => {
        const page = await open(context, device, "cairn");
        const pointer = await pointerOf(page);
        const start = await until(page, (now) => now.step > 10);
        assert.ok((await inkOf(page)) > 0.03);
        assert.match(await page.locator("#figures").textContent(), /^\d+\.\d\d ms a step, \d+ bodies$/);

        await pointer.down(await pixelOf(page, 6, 1.7));
        const held = await until(page, (now) => "held_y" in now);
        await pointer.move(await pixelOf(page, held.held_x, held.held_y + 3));
        await until(page, (now) => now.held_y > held.held_y + 2);
        await page.screenshot({ path: `${PICTURES}/${name}.png` });
        await pointer.up();
        await until(page, (now) => !("held_y" in now) && now.bodies === start.bodies);

        await page.getByRole("button", { name: "Shoot" }).click();
        await pointer.down(await pixelOf(page, start.view_x - 3, start.view_y));
        await pointer.move(await pixelOf(page, start.view_x, start.view_y));
        await pointer.up();
        await until(page, (now) => now.bodies === start.bodies + 1);

        await page.getByRole("button", { name: "Pause" }).click();
        const paused = await until(page, (now) => now.paused === 1);
        await page.waitForTimeout(300);
        assert.equal((await status(page)).step, paused.step);
        await page.getByRole("button", { name: "Restart" }).click();
        await until(page, (now) => now.step === 0 && now.bodies === start.bodies);
        await page.getByRole("button", { name: "Play" }).click();
        await until(page, (now) => now.step > 0);
    });
}

test("a phone holds the whole page, and two fingers zoom", async (context) => {
    const page = await open(context, phone, "bridge");
    for (const part of await page.locator("button, select, #figures, #world").all()) {
        const { x, y, width, height } = await part.boundingBox();
        assert.ok(x >= 0 && y >= 0 && x + width <= phone.viewport.width && y + height <= phone.viewport.height);
    }
    const [fingers, before] = [await fingersOf(page), await status(page)];
    await fingers.down({ x: 150, y: 200 }, { x: 200, y: 200 });
    await fingers.move({ x: 125, y: 200 }, { x: 225, y: 200 });
    await fingers.up();
    await until(page, (now) => Math.abs(now.scale / before.scale - 2) < 0.05);
});

test("every scene opens and steps", async (context) => {
    const page = await open(context, { viewport: { width: 400, height: 400 } }, "no_such_scene");
    const scenes = await page.locator("option").evaluateAll((options) => options.map((option) => option.value));
    assert.ok(scenes.length > 40);
    for (const scene of scenes) {
        await page.selectOption("#scene", scene);
        await until(page, (now) => now.scene === scene && now.step > 0);
        assert.equal(await page.locator("#message").textContent(), "", scene);
    }
});
