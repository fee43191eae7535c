import assert from "node:assert/strict";

import { browserTest, only } from "./browser.mjs";

const PROBE = "tests/bin/page_probe.html";

/** The first and the last of each run in the key table, with the engine's names for them. */
const KEYS = {
    KeyA: "a", KeyZ: "z", Digit8: "8", Digit9: "9", Enter: "enter", Backslash: "backslash", Semicolon: "semicolon",
    CapsLock: "caps_lock", F1: "f1", F10: "f10", PrintScreen: "print_screen", PageDown: "page_down",
    ArrowRight: "right", ArrowUp: "up", NumLock: "num_lock", NumpadDivide: "kp_divide", NumpadEnter: "kp_enter",
    Numpad1: "kp_1", NumpadDecimal: "kp_period", ContextMenu: "menu", ControlLeft: "left_ctrl",
    MetaLeft: "left_super", ControlRight: "right_ctrl", MetaRight: "right_super",
};

browserTest("keys are positions, and neither a repeat nor the key that starts is a press", {}, async (tab) => {
    const { keyboard } = tab.page;
    await tab.open(PROBE);
    await keyboard.press("Shift");
    await keyboard.press("Escape");
    assert.equal(await tab.state(), "ready");
    for (const action of ["down", "down", "up"]) {
        await keyboard[action]("ArrowLeft");
    }
    for (const code of Object.keys(KEYS)) {
        await keyboard.down(code);
        await keyboard.down(code);
        await keyboard.up(code);
    }
    const expected = Object.values(KEYS).flatMap((name) => [`button ${name} 0 down`, `button ${name} 0 up`]);
    assert.deepEqual(only("button", await tab.prints(expected.at(-1))), expected);
});

browserTest("text follows the layout, repeats, and has no control characters or shortcuts", {}, async (tab) => {
    await tab.play(PROBE);
    const session = await tab.page.context().newCDPSession(tab.page);
    const [ALT, CTRL] = [1, 2];
    for (const key of [
        { code: "KeyQ", key: "a" },
        { code: "KeyQ", key: "a", autoRepeat: true },
        { code: "Enter", key: "Enter" },
        { code: "BracketLeft", key: "Dead" },
        { code: "KeyC", key: "c", modifiers: CTRL },
        { code: "KeyE", key: "€", modifiers: CTRL | ALT },
        { code: "Semicolon", key: "ж" },
    ]) {
        await session.send("Input.dispatchKeyEvent", { type: "keyDown", ...key });
    }
    const lines = await tab.prints("button q 0 down", "text U+0436");
    assert.deepEqual(only("text", lines), ["text U+0061", "text U+0061", "text U+20AC", "text U+0436"]);
});

browserTest("two mouse buttons can be held at once, and the wheel turns in notches", {}, async (tab) => {
    const { mouse } = tab.page;
    await tab.open(PROBE);
    await mouse.click(300, 100);
    await mouse.move(30, 40);
    await mouse.down();
    await mouse.down({ button: "right" });
    await mouse.up();
    await mouse.up({ button: "right" });
    await mouse.click(30, 40, { button: "middle" });
    await mouse.wheel(-120, 120);
    const lines = await tab.prints("pointer 30 40", "wheel -1 1");
    const order = ["left 0 down", "right 0 down", "left 0 up", "right 0 up", "middle 0 down", "middle 0 up"];
    assert.deepEqual(only("button", lines), order.map((change) => `button mouse_${change}`));
});

browserTest("one notch of the wheel is one in Firefox and in WebKit too", {}, async (tab) => {
    await tab.play(PROBE);
    /* As Firefox 153 and WebKitGTK 2.50 report a notch down and a notch right. */
    for (const [fields, line] of [
        [{ deltaMode: 1, deltaY: 6, wheelDeltaX: 0, wheelDeltaY: -120 }, "wheel 0 1"],
        [{ deltaMode: 1, deltaX: 2, wheelDeltaX: -120, wheelDeltaY: 0 }, "wheel 1 0"],
        [{ deltaMode: 0, deltaY: 81, wheelDeltaX: 0, wheelDeltaY: -120 }, "wheel 0 1"],
    ]) {
        await tab.page.evaluate((values) => {
            document.querySelector(".stage").dispatchEvent(Object.assign(new Event("wheel"), values));
        }, fields);
        assert.equal((await tab.prints(/^wheel/)).at(-1), line);
    }
});

browserTest("losing the focus releases what is held", {}, async (tab) => {
    await tab.play(PROBE);
    await tab.page.keyboard.down("d");
    await tab.page.mouse.down();
    await tab.page.evaluate("dispatchEvent(new Event('blur')); dispatchEvent(new Event('focus'))");
    await tab.prints("button d 0 down", "button d 0 up", "button mouse_left 0 up", "focus 0", "focus 1");
});

browserTest("gamepads start the game, take the lowest free number at a press, and rumble", {}, async (tab) => {
    const act = (script) => tab.page.evaluate(script).then(() => tab.frames());
    await tab.open(PROBE);
    /* A keyboard that shows a joystick. */
    await act("pads.plug(1); pads.press(1, 2, 1); Object.assign(pads.list[1], { mapping: '', axes: [-1, -1] })");
    await act("pads.plug(2); pads.press(2, 9, 1)");
    await act("pads.press(2, 9, 0)");
    await tab.reaches("playing");
    await act("pads.plug(0)");
    await act("pads.press(2, 3, 1); pads.list[2].axes = [0, -1, 0.5, 0]");
    const lines = await tab.prints("pad 0 in", "button pad_y 0 down", "axis 0 1 -1", "axis 0 2 0.5");
    assert.equal(only("button", lines).length, 1);
    assert.equal(only("this browser does not know the layout", lines).length, 1);

    await act("pads.press(0, 0, 1); pads.press(0, 14, 1); pads.press(0, 7, 0.25)");
    await tab.prints("pad 1 in", "button pad_a 1 down", "button pad_left 1 down", "axis 1 5 0.25");

    await act("pads.pull(2)");
    await tab.prints("button pad_y 0 up", "axis 0 1 0", "pad 0 out");
    await act("pads.plug(3); pads.press(3, 1, 1)");
    await act("pads.press(3, 1, 0)");
    await tab.prints("pad 0 in", "button pad_b 0 down", "button pad_b 0 up");

    await tab.page.keyboard.press("4");
    await tab.prints("text U+0034");
    const effect = { index: 0, type: "dual-rumble", duration: 500, strongMagnitude: 1, weakMagnitude: 0.25 };
    assert.deepEqual(await tab.page.evaluate("pads.rumbles"), [effect]);
});

browserTest("a pad in use keeps the screen on", {}, async (tab) => {
    await tab.page.addInitScript(() => {
        window.locks = [];
        navigator.wakeLock.request = async (type) => window.locks[window.locks.push({ type }) - 1];
    });
    const act = (script) => tab.page.evaluate(script).then(() => tab.frames());
    const locks = () => tab.page.evaluate("locks.map((lock) => lock.type)");
    await tab.play(PROBE);
    await act("pads.plug(0)");
    assert.deepEqual(await locks(), []);
    await act("pads.press(0, 0, 1)");
    await act("pads.press(0, 0, 0)");
    assert.deepEqual(await locks(), ["screen"]);
    /* As when the tab has been hidden. */
    await act("locks[0].onrelease(); pads.press(0, 0, 1)");
    assert.deepEqual(await locks(), ["screen", "screen"]);
});
