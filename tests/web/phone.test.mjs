/* Fingers, and how the page fits a phone. */
import assert from "node:assert/strict";

import { SIDEWAYS, UPRIGHT, address, browserTest, only, phoneTest, until } from "./browser.mjs";

const PROBE = "tests/bin/page_probe.html";

/** The corners of what can be touched of the page's buttons, in CSS pixels; nothing if they are away. */
async function buttons(tab) {
    await tab.frames(3);
    const { x, y, width, height } = await tab.game.locator(".tools").boundingBox();
    return width * height > 0 ? [x, y, x + width, y + height] : [];
}

phoneTest("a tap starts the game and its sound, and each finger has the lowest free number", SIDEWAYS, async (tab) => {
    await tab.open(PROBE);
    assert.ok(await tab.page.getByText("Tap to play").isVisible());
    await tab.tap(400, 100);
    await tab.prints("visible 1", "touch 0 up 0 0 cancelled");
    await tab.touch(7, 200, 300);
    await tab.touch(3, 700, 310);
    await tab.touch(7, 240, 280);
    await tab.lift(7);
    await tab.touch(5, 100, 200);
    await tab.lift(5);
    await tab.lift(3);
    assert.deepEqual((await tab.prints("touch 1 up 700 310")).filter((line) => line !== "mixed"), [
        "touch 0 down 200 300", "pointer 200 300 by finger", "button mouse_left 0 down by finger",
        "touch 1 down 700 310",
        "touch 0 down 240 280", "pointer 240 280 by finger",
        "touch 0 up 240 280", "pointer 240 280 by finger", "button mouse_left 0 up by finger", "left 0 by finger",
        "touch 0 down 100 200", "touch 0 up 100 200", "touch 1 up 700 310",
    ]);
    await until("sound", () => tab.game.evaluate("heard.left.some((sample) => sample > 0.4)"));
});

phoneTest("fingers are cancelled by the system, a lost focus or a hidden tab, and an eleventh is ignored", SIDEWAYS, async (tab) => {
    await tab.play(PROBE);
    await tab.prints(/^touch/);
    for (let id = 0; id < 11; id++) {
        await tab.touch(id, 200 + 40 * id, 300);
    }
    await tab.send("Input.dispatchTouchEvent", { type: "touchCancel", touchPoints: [] });
    tab.fingers.clear();
    const lines = await tab.prints("button mouse_left 0 up cancelled by finger", "touch 9 up 560 300 cancelled");
    assert.equal(only("touch", lines).length, 20);

    for (const interruption of ["dispatchEvent(new Event('blur'))", "setHidden(true); setHidden(false)"]) {
        await tab.touch(0, 300, 200);
        await tab.page.evaluate(interruption);
        await tab.prints("touch 0 up 300 200 cancelled");
        await tab.touch(0, 350, 200);
        await tab.lift(0);
        await tab.tap(500, 100);
        assert.equal(only("touch", await tab.prints("touch 0 up 500 100")).length, 2);
    }
});

phoneTest("in a frame, fingers neither scroll nor zoom the page round it", UPRIGHT, async (tab) => {
    const view = () => tab.page.evaluate("[scrollY, visualViewport.scale, String(getSelection())]");
    await tab.openInFrame(address(`${PROBE}?autostart`, "localhost"), "playing");
    const before = await view();
    await tab.touch(0, 250, 300);
    await tab.touch(0, 250, 200);
    await tab.touch(1, 260, 210);
    await tab.touch(0, 100, 100);
    await tab.touch(1, 400, 320);
    await tab.lift(0);
    await tab.lift(1);
    await tab.tap(250, 200);
    await tab.tap(250, 200);
    const lines = await tab.prints(/^touch 1 up/, /^touch 0 up/, /^touch 0 up/);
    assert.deepEqual(lines.filter((line) => line.includes("cancelled")), []);
    assert.deepEqual(await view(), before);
    await until("sound", () => tab.game.evaluate("heard.left.some((sample) => sample > 0.4)"));
});

phoneTest("the canvas has the whole page either way up, and knows its safe area", { ...UPRIGHT, ratio: 2 }, async (tab) => {
    await tab.play(PROBE);
    await tab.prints("window 780 1688 density 2 unsafe 0 94 0 68");
    assert.deepEqual(await buttons(tab), [0, 47, 88, 91]);
    await tab.hold(SIDEWAYS);
    await tab.prints("window 1688 780 density 2 unsafe 94 0 94 42");
    assert.deepEqual(await buttons(tab), [47, 0, 91, 88]);
    await tab.hold({ angle: 270, insets: { left: 0, top: 0, right: 30, bottom: 0 } });
    await tab.prints("window 1688 780 density 2 unsafe 0 0 60 0");
    assert.match(await tab.download({ click: () => tab.tap(22, 22) }), /\.twr$/);

    /* Software draws every second pixel of so dense a screen. */
    await tab.hold({ ...SIDEWAYS, ratio: 3 });
    await tab.prints("window 1266 585 density 1.5 unsafe 71 0 71 32");
    await tab.tap(400, 200);
    assert.equal((await tab.prints(/^touch/)).at(-1), "touch 0 down 600 300");
});

phoneTest("with no bar to lie in, the buttons come when the phone is turned, and go at a touch", UPRIGHT, async (tab) => {
    const snug = { width: 640, height: 360, angle: 90, insets: {} };
    await tab.hold(snug);
    await tab.play(PROBE);
    assert.deepEqual(await buttons(tab), []);
    await tab.hold({ angle: 270 });
    await until("the buttons", async () => (await buttons(tab)).length > 0);
    await tab.tap(300, 200);
    await tab.tap(20, 20);
    await tab.prints("touch 0 up 300 200", "touch 0 up 20 20");
});

browserTest("the languages are the browser's, and a long list ends at a whole one", { locale: "pt-BR" }, async (tab) => {
    await tab.open(PROBE);
    await tab.prints("languages pt-BR");
    await tab.page.addInitScript(() => Object.defineProperty(navigator, "languages", { value: Array(99).fill("ja-JP") }));
    await tab.open(PROBE);
    await tab.prints(`languages ${Array(42).fill("ja-JP")}`);
});
