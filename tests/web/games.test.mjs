/* The whole engine in the browser: the conformance suite, and what the host does with the page's events. */
import assert from "node:assert/strict";

import { browserTest, until } from "./browser.mjs";
import { fakeClock } from "./in_page.mjs";

const TICKER = "tests/bin/ticker.html";

/** The places of the pixels for which `wanted(red, green, blue)` holds. */
function find({ data, width }, wanted) {
    const places = [];
    for (let at = 0; at < data.length; at += 4) {
        if (wanted(data[at], data[at + 1], data[at + 2])) {
            places.push([(at / 4) % width, Math.floor(at / 4 / width)]);
        }
    }
    return places;
}

const mean = (places, axis) => places.reduce((sum, place) => sum + place[axis] + 0.5, 0) / places.length;
const lit = (picture) => find(picture, (...colour) => Math.max(...colour) > 100).length;

browserTest("the back end passes the conformance suite", {}, async (tab) => {
    await tab.page.addInitScript(`var Module = window.Module = { arguments: ["native", "gl", "sound", "fullscreen"] }`);
    await tab.play("tests/bin/test_backend.html");
    const report = await tab.prints(/^conformance: /);
    assert.equal(report.at(-1), "conformance: 0 failed", report.join("\n"));
    assert.ok(!report.some((line) => line.includes("SKIPPED")));
});

browserTest("hello starts in the middle, in software if there is no WebGL", {}, async (tab) => {
    await tab.page.addInitScript(() => {
        const { getContext } = HTMLCanvasElement.prototype;
        HTMLCanvasElement.prototype.getContext = function (kind, options) {
            return kind === "webgl2" ? null : getContext.call(this, kind, options);
        };
    });
    const circle = async () => find(await tab.screenshot(), (...colour) => Math.min(...colour) > 127);
    await tab.open("bin/hello.html?autostart", "playing");
    await tab.prints(/drawing in software: WebGL 2 is not available/);
    await tab.frames();
    const before = await circle();
    assert.deepEqual([mean(before, 0), mean(before, 1)].map(Math.round), [320, 180]);
    /* A radius of 24 on a canvas of 960, in a page of 640. */
    assert.ok(Math.abs(before.length - Math.PI * 16 ** 2) < 20);
    await tab.page.keyboard.down("d");
    await until("the circle to move right", async () => mean(await circle(), 0) > 330);
});

browserTest("a wrong flag in the address is explained", {}, async (tab) => {
    await tab.open("bin/hello.html?seed=many", "failed");
    assert.match(await tab.page.innerText(".error"), /--seed.*many/);
    assert.equal(await tab.page.getAttribute("#tickwell", "data-status"), "2");
    assert.ok(await tab.page.getByText("Download recording").isHidden());
});

browserTest("neither the prompt nor a hidden tab is followed by a burst of ticks", {}, async (tab) => {
    const ticks = () => Number(tab.lines.findLast((line) => line.startsWith("frame")).split(" ")[2]);
    /* The clock stands still but for this second, and catching up with that would make it five. */
    const ticksAfterASecond = async (resume) => {
        const before = ticks();
        await tab.page.evaluate("clock.now += 1000");
        await resume();
        await tab.frames(4);
        return ticks() - before;
    };
    await tab.page.addInitScript(fakeClock);
    await tab.open(TICKER);
    await tab.prints(/^frame/);
    assert.equal(await ticksAfterASecond(async () => {
        await tab.page.keyboard.press("x");
        await tab.reaches("playing");
    }), 1);
    await tab.page.evaluate("setHidden(true)");
    assert.equal(await ticksAfterASecond(() => tab.page.evaluate("setHidden(false)")), 1);
    assert.equal(await ticksAfterASecond(() => undefined), 5);
});

browserTest("when the player's gamepad is pulled out, another takes over", {}, async (tab) => {
    await tab.play(TICKER);
    await tab.page.evaluate("pads.plug(0); pads.plug(1)");
    await tab.frames();
    await tab.page.evaluate("pads.list[0].axes[0] = 1; pads.press(1, 0, 1)");
    await tab.prints("stick 1");
    await tab.page.evaluate("pads.pull(0)");
    await tab.prints("stick 0");
    await tab.page.evaluate("pads.list[1].axes[0] = -1");
    await tab.prints("stick -1");
});

browserTest("flat varyings come from the first vertex where the browser offers that", {}, async (tab) => {
    await tab.page.addInitScript(() => {
        const { getExtension } = WebGL2RenderingContext.prototype;
        const fake = { provokingVertexWEBGL: (convention) => console.log(`provoking ${convention.toString(16)}`) };
        WebGL2RenderingContext.prototype.getExtension = function (name) {
            return name === "WEBGL_provoking_vertex" ? fake : getExtension.call(this, name);
        };
    });
    await tab.open("bin/hello.html?renderer=gl");
    await tab.prints("provoking 8e4d");
});

browserTest("a lost GL context comes back with the same picture, even within one frame", {}, async (tab) => {
    const { page } = tab;
    await tab.open("bin/hello.html?renderer=gl&autostart", "playing");
    await tab.frames();
    const before = await tab.screenshot();
    assert.ok(lit(before) > 500);
    await page.evaluate(() => {
        const canvas = document.querySelector("canvas");
        const device = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
        const causes = (type, act) => new Promise((done) => {
            canvas.addEventListener(type, () => setTimeout(done), { once: true });
            act();
        });
        window.lose = () => causes("webglcontextlost", () => device.loseContext());
        window.restore = () => causes("webglcontextrestored", () => device.restoreContext());
    });
    const sameAgain = () => until("the picture", async () => (await tab.screenshot()).data.equals(before.data));
    await page.evaluate("lose()");
    await tab.frames();
    assert.ok(!(await tab.screenshot()).data.equals(before.data));
    await page.evaluate("restore()");
    await sameAgain();
    await page.evaluate("setHidden(true); lose().then(restore).then(() => setHidden(false))");
    await sameAgain();
    assert.equal(await tab.state(), "playing");
});
