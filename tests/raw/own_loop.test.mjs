/* Programs that own their loop, and a game's own samples, in a browser. */
import assert from "node:assert/strict";

import { browserTest, until } from "../web/browser.mjs";
import { amplitude, listen } from "../web/sound.mjs";

for (const means of ["gfx", "pixels", "gl", "game"]) {
    browserTest(`a program that owns its loop shows ${means}, gets keys, and ends with its status`, {}, async (tab) => {
        await tab.page.addInitScript(`window.Module = { arguments: ["${means}"] }`);
        await tab.play("tests/bin/own_loop.html");
        await tab.prints("native 3 0 0 #tickwell canvas", ...(means === "gl" ? [/^depth (16|24|32)$/] : []));
        await until("red and green", async () => {
            const picture = await tab.screenshot();
            return `${picture.at(316, 180)} ${picture.at(324, 180)}` === "255,0,0 0,255,0";
        });
        await tab.page.keyboard.press("a");
        await tab.prints("button a 1");
        if (means !== "game") {
            await tab.page.setViewportSize({ width: 500, height: 400 });
            await tab.page.evaluate("pads.plug(0)");
            await tab.frames();
            await tab.page.evaluate("pads.list[0].axes[0] = 1");
            await until("a resize and a pad", () => ["resize 500 360 0", "pad 0 0 1"].every((line) => tab.lines.includes(line)));
        }
        await tab.page.keyboard.press("q");
        await tab.reaches(means === "game" ? "ended" : "failed");
        assert.equal(await tab.page.getAttribute("#tickwell", "data-status"), means === "game" ? "0" : "3");
    });
}

browserTest("the gradient's tone bends an octave", { viewport: { width: 320, height: 180 } }, async (tab) => {
    await tab.play("bin/gradient.html?renderer=soft");
    const hear = (hertz) => until(`${hertz} Hz`, async () => amplitude((await listen(tab, 0.1)).left, hertz) > 0.18);
    await hear(330);
    await tab.page.keyboard.down("w");
    await hear(660);
});
