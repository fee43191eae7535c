import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { BUILD, address, browserTest, until } from "./browser.mjs";

const PROBE = "tests/bin/page_probe.html";
const COLOURS = [[192, 32, 16], [16, 192, 32], [32, 16, 192], [128, 128, 128]];

/** The four pixels around the middle, where any resampling would mix the probe's four colours. */
function middle({ at, width, height }) {
    const [x, y] = [Math.ceil(width / 2), Math.ceil(height / 2)];
    return [at(x - 1, y - 1), at(x, y - 1), at(x - 1, y), at(x, y)];
}

browserTest("the bar counts bytes, and the prompt shows the title as plain text", {}, async (tab) => {
    const { page } = tab;
    const held = new Promise((resolve) => page.route("**/page_probe.data*", resolve));
    await tab.open(PROBE, "loading");
    await until("the bar", async () => Number(await page.getAttribute(".bar", "aria-valuenow")) > 50);
    assert.ok(await page.isVisible(".bar"));
    assert.deepEqual(tab.lines, []);
    await tab.screenshot("loading");

    await (await held).continue();
    await tab.reaches("ready");
    await tab.prints("asset found");
    assert.equal(await page.innerText("h1"), "<b>Probe</b> & é");
    assert.equal(await page.title(), "<b>Probe</b> & é");
    assert.ok(await page.getByText("press any key").isVisible());
});

browserTest("a file that is missing or damaged is named", {}, async (tab) => {
    const cutShort = readFileSync(`${BUILD}/web/tests/bin/page_probe.data`).subarray(0, -1);
    for (const [file, answer, message] of [
        ["page_probe.js", { status: 404 }, /^page_probe.js: can't download it/],
        ["page_probe.wasm", { status: 404 }, /^page_probe.wasm: can't download it: the server answered 404/],
        ["page_probe.wasm", { body: "<html>" }, /^page_probe.wasm: it is damaged/],
        ["page_probe.data", { body: cutShort }, /^page_probe.data: it is damaged or cut short/],
        ["page_probe.data", { body: "<html>\n" }, /^page_probe.data: it is damaged or cut short/],
    ]) {
        await tab.page.route(`**/${file}*`, (route) => route.fulfill(answer), { times: 1 });
        await tab.open(PROBE, "failed");
        assert.match(await tab.page.innerText(".error"), message);
    }
    await tab.page.goto(`file://${BUILD}/web/${PROBE}`);
    await tab.reaches("failed");
    assert.match(await tab.page.innerText(".error"), /web server/);
});

browserTest("the address may give harmless flags only", {}, async (tab) => {
    await tab.open(`${PROBE}?record=/user/probe/save&seed=7&monkey&hash&autostart`, "playing");
    const flags = (await tab.prints("save none")).filter((line) => line.startsWith("argument"));
    assert.deepEqual(flags, ["argument --seed", "argument 7", "argument --hash"]);
});

browserTest("the script adds no name to the page, and runs beside the page's own", {}, async (tab) => {
    const names = () => tab.page.evaluate(() => Object.getOwnPropertyNames(window));
    const own = [..."abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", "FS", "page", "events"];
    const script = `<script>const ${own.map((name) => `${name} = 1`)}, Module = { arguments: ["--hash"] }</script>`;
    await tab.page.route("**/hello.html*", async (route) => {
        const body = readFileSync(`${BUILD}/web/bin/hello.html`, "utf8").replace("<script", `${script}<script`);
        await route.fulfill({ body, contentType: "text/html" });
    });
    await tab.page.route("**/hello.js*", (route) => route.fulfill({ status: 404 }), { times: 1 });
    await tab.open("bin/hello.html", "failed");
    const before = await names();
    await tab.open("bin/hello.html?autostart&ticks=2", "ended");
    await tab.prints(/^tick 2 hash /);
    assert.deepEqual((await names()).filter((name) => !before.includes(name)), []);
});

browserTest("the canvas follows the page and the device pixel ratio", { deviceScaleFactor: 2 }, async (tab) => {
    await tab.play(PROBE);
    await tab.page.mouse.move(100, 50);
    await tab.prints("pointer 200 100");
    let picture = await tab.screenshot();
    assert.deepEqual([picture.width, picture.height, ...middle(picture)], [1280, 720, ...COLOURS]);

    await tab.page.setViewportSize({ width: 301, height: 411 });
    /* The buttons have the last 40 rows. */
    await tab.prints("resize 602 742");
    picture = await tab.screenshot();
    assert.deepEqual(middle({ ...picture, height: 742 }), COLOURS);

    const session = await tab.page.context().newCDPSession(tab.page);
    const metrics = { width: 302, height: 410, deviceScaleFactor: 1.5, mobile: false };
    await session.send("Emulation.setDeviceMetricsOverride", metrics);
    await tab.prints("resize 453 555");
});

browserTest("F11, Alt+Enter and the button toggle fullscreen, unseen by the game", { viewport: { width: 640, height: 400 } }, async (tab) => {
    const { page } = tab;
    const becomes = (full) => page.waitForFunction((wanted) => Boolean(document.fullscreenElement) === wanted, full);
    await tab.play(PROBE);
    await page.keyboard.press("F11");
    await becomes(true);
    await page.keyboard.press("Alt+Enter");
    await becomes(false);
    await page.getByLabel("Fullscreen").click();
    await becomes(true);
    await page.keyboard.press("Space");
    const presses = (await tab.prints("button space 0 up")).filter((line) => line.endsWith("down"));
    assert.deepEqual(presses, ["button left_alt 0 down", "button space 0 down"]);
    await becomes(true);
});

browserTest("fullscreen asked for outside a handler waits for the next gesture", {}, async (tab) => {
    /* Playwright's own calls count as gestures, so the browser's verdict is replaced. */
    await tab.page.addInitScript(() => Object.defineProperty(navigator, "userActivation", { value: { isActive: false } }));
    await tab.play(PROBE);
    await tab.page.evaluate("pads.plug(0)");
    await tab.frames();
    await tab.page.evaluate("pads.press(0, 16, 1)");
    await tab.prints("button pad_guide 0 down");
    await tab.frames();
    assert.equal(await tab.page.evaluate("document.fullscreenElement"), null);
    await tab.page.evaluate("navigator.userActivation.isActive = true");
    await tab.page.keyboard.press("a");
    await tab.page.waitForFunction("document.fullscreenElement !== null");
});

browserTest("it plays in another site's frame, and leaves that page unscrolled", {}, async (tab) => {
    const { page } = tab;
    await page.goto(address(`frame.html?src=${address(PROBE, "localhost")}`));
    tab.game = page.frames()[1];
    await tab.reaches("ready");
    assert.equal(await tab.game.evaluate("crossOriginIsolated"), false);
    await page.frameLocator("iframe").locator(".cover").click();
    await tab.reaches("playing");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Space");
    await page.mouse.move(60, 70);
    await tab.prints("button down 0 down", "button space 0 up", "pointer 10 20");
    await tab.frames(10);
    assert.equal(await page.evaluate("scrollY"), 0);
    await until("sound", () => tab.game.evaluate("heard.left.some((sample) => sample > 0.4)"));
});

browserTest("an error is shown as text, and an ended game can start again", {}, async (tab) => {
    await tab.play(PROBE);
    await tab.page.keyboard.press("5");
    await tab.reaches("failed");
    assert.equal(await tab.page.innerText(".error"), "<i>level.png</i>: not found");
    assert.equal(await tab.page.getAttribute("#tickwell", "data-status"), "1");
    await tab.screenshot("error");

    await tab.page.getByText("Start again").click();
    await tab.reaches("ready");
    await tab.page.keyboard.type("x7");
    await tab.reaches("ended");
    await tab.screenshot("ended");
});

browserTest("after a crash the recording can be had, with its last unflushed bytes", {}, async (tab) => {
    await tab.play(PROBE);
    await tab.page.keyboard.press("6");
    await tab.reaches("failed");
    assert.match(await tab.page.innerText(".error"), /crashed.*unreachable/);
    const path = await tab.download(tab.page.getByText("Download recording"));
    assert.equal(readFileSync(path, "utf8"), "the start, then the crash");
});

browserTest("a page too wide for WebGL still has the picture in its middle, and in shape", {}, async (tab) => {
    const [width, height] = [9000, 180];
    await tab.open("bin/targets.html?renderer=gl&autostart", "playing");
    await tab.page.setViewportSize({ width, height });
    await tab.frames(4);
    const given = await tab.page.evaluate("document.querySelector('canvas').getContext('webgl2').drawingBufferWidth");
    assert.ok(given < width, "this browser's limit is larger than the test expects");
    const picture = await tab.screenshot();
    const shown = (await tab.page.locator("canvas").boundingBox()).width;
    const lit = [...Array(shown).keys()].filter((x) => picture.at(x, height / 2).some((level) => level > 0));
    const margin = (shown - (height * 16) / 9) / 2;
    assert.ok(Math.abs(lit[0] - margin) < 4 && Math.abs(shown - lit.at(-1) - margin) < 4, `${lit[0]} to ${lit.at(-1)}`);
});
