/* What the examples' pictures can't show of shaders and targets in WebGL. */
import assert from "node:assert/strict";

import { browserTest, until } from "./browser.mjs";

browserTest("a shader's mistake is told with the author's file and line", {}, async (tab) => {
    await tab.page.route("**/crt.data*", async (route) => {
        const assets = (await (await route.fetch()).body()).toString("latin1");
        assert.ok(assets.includes("uniform float glow;"));
        /* The file's fourth line, and of the same length. */
        await route.fulfill({ body: Buffer.from(assets.replace("uniform float glow;", "float glow = nixed;"), "latin1") });
    });
    await tab.open("bin/crt.html?renderer=gl&autostart", "playing");
    await tab.prints(/crt\.glsl:4: 'nixed' : undeclared identifier; drawing without it/);
    await tab.frames(3);
    assert.equal(tab.lines.filter((line) => line.includes("crt.glsl")).length, 1);
    assert.equal(await tab.state(), "playing");
});

browserTest("a kept target is painted again after a lost GL context", {}, async (tab) => {
    await tab.open("bin/targets.html?renderer=gl&autostart", "playing");
    await tab.frames();
    const before = await tab.screenshot();
    await tab.page.evaluate(async () => {
        const canvas = document.querySelector("canvas");
        const device = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
        const next = (type) => new Promise((done) => canvas.addEventListener(type, () => setTimeout(done)));
        await Promise.all([next("webglcontextlost"), device.loseContext()]);
        await Promise.all([next("webglcontextrestored"), device.restoreContext()]);
    });
    await tab.frames(3);
    await until("the picture", async () => (await tab.screenshot()).data.equals(before.data));
    assert.deepEqual(tab.lines.filter((line) => /warning|GL_INVALID/.test(line)), []);
});
