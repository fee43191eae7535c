/* The zip of `tickwell ship --target web`, which tests/project/test_shipped.py unpacked in build/web/shipped. */
import assert from "node:assert/strict";

import { address, browserTest, readPicture, until } from "./browser.mjs";

const HERO = [255, 227, 194];

/* How far across the page the hero is, along the ground between these rows. */
async function heroAt(tab, top, bottom) {
    const picture = await tab.screenshot("shipped");
    for (let x = 0; x < picture.width; x++) {
        for (let y = top; y < bottom; y++) {
            if (picture.at(x, y).every((value, i) => Math.abs(value - HERO[i]) < 12)) {
                return x;
            }
        }
    }
    return 0;
}

browserTest("the page has the game's title and icon before any script runs", { javaScriptEnabled: false }, async (tab) => {
    await tab.page.goto(address("shipped/index.html"));
    assert.match(await tab.page.title(), /^Zoë's "big" <game> & \$HOME; 100%\?\?! \\ 日本🎮$/u);
    const icon = await fetch(address(`shipped/${await tab.page.getAttribute("link[rel=icon]", "href")}`));
    assert.deepEqual(readPicture(Buffer.from(await icon.arrayBuffer())).at(128, 128), [10, 200, 90]);
});

browserTest("it plays in a frame from another origin", {}, async (tab) => {
    await tab.page.goto(address(`frame.html?src=${address("shipped/index.html", "localhost")}`));
    tab.game = tab.page.frames()[1];
    await tab.reaches("ready");
    await tab.page.mouse.click(100, 100);
    await tab.reaches("playing");
    /* The frame is 400 by 300, at (50, 50), and its last 40 rows have the buttons. */
    await until("the hero in the middle", async () => Math.abs(await heroAt(tab, 248, 270) - 240) < 15);
    await tab.page.keyboard.down("ArrowRight");
    await until("the hero at the right", async () => await heroAt(tab, 248, 270) > 350);
});
