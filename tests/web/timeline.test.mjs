/* The timeline in a page: it shows over WebGL, seeks, and hands its files over as downloads. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { browserTest, until } from "./browser.mjs";

const ACCENT = [0x58, 0xA6, 0xFF];

browserTest("the timeline shows, and downloads a GIF and a trace", {}, async (tab) => {
    const press = (key) => ({ click: () => tab.page.keyboard.press(key) });
    await tab.play("bin/platformer.html");
    await tab.frames(4);
    await tab.page.keyboard.press("F1");
    await until("the pause button", async () => (await tab.screenshot("timeline")).at(90, 288).join() === ACCENT.join());
    for (const key of ["Home", "Period", "Period"]) {
        await tab.page.keyboard.press(key);
        await tab.frames();
    }
    await tab.page.keyboard.press("BracketRight");
    assert.equal(readFileSync(await tab.download(press("g"))).subarray(0, 6).toString(), "GIF89a");
    const { traceEvents } = JSON.parse(readFileSync(await tab.download(press("j")), "utf8"));
    assert.ok(traceEvents.some(({ name }) => name === "render"));
});
