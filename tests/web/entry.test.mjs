/* A text field. In the probe F2 opens one, F3 one with a selection, F4 one for a code, and Escape closes it. */
import assert from "node:assert/strict";

import { SIDEWAYS, address, browserTest, only, phoneTest, until } from "./browser.mjs";

const PROBE = "tests/bin/page_probe.html";
const [ALT, CTRL, META, SHIFT] = [1, 2, 4, 8];
const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

async function openField(tab, key = "F2") {
    await tab.page.keyboard.press(key);
    await tab.prints(`button ${key.toLowerCase()} 0 up`);
}

/** What the game has been told since the last call, with runs of text in quotes. A turn of the wheel marks the end. */
async function told(tab, kinds = /^(text|edit|composition)/) {
    await tab.send("Input.dispatchMouseEvent", { type: "mouseWheel", x: 300, y: 100, deltaX: 0, deltaY: 120 });
    const lines = (await tab.prints(/^wheel/)).filter((line) => kinds.test(line));
    const quoted = lines.map((line) => line.replace(/^text U\+(.*)/, (_, code) => `"${String.fromCodePoint(parseInt(code, 16))}"`));
    return quoted.join("; ").replaceAll('"; "', "");
}

const compose = (tab, text, caret = text.length, more = {}) =>
    tab.send("Input.imeSetComposition", { text, selectionStart: caret, selectionEnd: caret, ...more });
const insert = (tab, text) => tab.send("Input.insertText", { text });
const keyDown = (tab, key) => tab.send("Input.dispatchKeyEvent", { type: key.text ? "keyDown" : "rawKeyDown", ...key });
const focused = (tab) => tab.game.evaluate("document.activeElement.className");

browserTest("a field gets text once, editing keys with their repeats, and the raw keys too", {}, async (tab) => {
    const { keyboard } = tab.page;
    await tab.play(PROBE);
    await keyboard.press("Backspace");
    assert.equal(await told(tab), "");
    await openField(tab);
    assert.deepEqual(await tab.page.locator(".entry").boundingBox(), { x: 100, y: 305, width: 1, height: 20 });
    await keyboard.press("a");
    assert.equal(await told(tab, /^(text|button)/), 'button a 0 down; "a"; button a 0 up');

    await keyboard.type("  b");
    await keyboard.press("Control+z");
    await keyboard.down("Backspace");
    await keyboard.down("Backspace");
    await keyboard.up("Backspace");
    for (const keys of ["Shift+ArrowLeft", "Control+ArrowRight", "Control+Backspace", "Home", "Tab", "Enter", "c"]) {
        await keyboard.press(keys);
    }
    /* A on a French keyboard, and its place on a Russian one. */
    await keyDown(tab, { code: "KeyQ", key: "a", windowsVirtualKeyCode: 65, modifiers: CTRL });
    await keyDown(tab, { code: "KeyA", key: "ф", windowsVirtualKeyCode: 65, modifiers: CTRL });
    await keyDown(tab, { code: "KeyA", key: "q", windowsVirtualKeyCode: 81, modifiers: CTRL });
    assert.equal(await told(tab), '"  b"; edit backspace; edit backspace; edit left selects; edit word_right; ' +
        'edit word_backspace; edit home; edit enter; "c"; edit select_all; edit select_all');

    await tab.page.evaluate(() => Object.defineProperty(navigator, "platform", { value: "MacIntel" }));
    await keyDown(tab, { code: "ArrowLeft", key: "ArrowLeft", modifiers: ALT });
    await keyDown(tab, { code: "ArrowRight", key: "ArrowRight", modifiers: META | SHIFT });
    await keyDown(tab, { code: "KeyA", key: "a", windowsVirtualKeyCode: 65, modifiers: META });
    assert.equal(await told(tab), "edit word_left; edit end selects; edit select_all");

    await openField(tab, "Escape");
    await keyboard.press("ArrowLeft");
    await keyboard.press("d");
    assert.equal(await told(tab), '"d"');
    assert.equal(await focused(tab), "");
});

browserTest("an input method composes, keeps its keys, and commits before a click", {}, async (tab) => {
    await tab.openInFrame(address(`${PROBE}?autostart`, "localhost"), "playing");
    await tab.page.mouse.click(200, 100);
    await openField(tab);
    await keyDown(tab, { code: "KeyN", key: "Process", windowsVirtualKeyCode: 229 });
    await compose(tab, "にほん");
    assert.match(await told(tab, /^(text|composition|button)/), /^composition \[にほん] 9$/);
    await compose(tab, "にほん", 1);
    await keyDown(tab, { code: "ArrowLeft", key: "ArrowLeft", windowsVirtualKeyCode: 37 });
    await tab.frames();
    assert.match(await told(tab, /^(text|edit|composition|button)/), /^(composition \[にほん] \d(; |$))+$/);
    await compose(tab, "日本語", 2);
    await tab.prints("composition [日本語] 6");
    await insert(tab, "日本語");
    assert.match(await told(tab), /composition \[] 0; "日本語"$/);

    await compose(tab, "か");
    await compose(tab, "");
    assert.equal(await told(tab), "composition [か] 3; composition [] 0");

    await compose(tab, "한");
    await tab.page.mouse.click(200, 100);
    await insert(tab, "👍🏽");
    assert.equal(await told(tab, /^(text|composition|button)/),
        'composition [한] 3; composition [] 0; "한"; button mouse_left 0 down; button mouse_left 0 up; "👍🏽"');
});

phoneTest("a phone's keyboard composes words, rewrites them, and deletes without naming a key", SIDEWAYS, async (tab) => {
    const erase = () => keyDown(tab, { key: "Unidentified", windowsVirtualKeyCode: 229, commands: ["deleteBackward"] });
    await tab.play(PROBE);
    await openField(tab);
    await erase();
    await erase();
    assert.equal(await told(tab), "edit backspace; edit backspace");
    await compose(tab, "helo");
    await insert(tab, "hello ");
    assert.match(await told(tab), /^composition \[helo] 4; .*composition \[] 0; "hello "$/);

    /* A word that has ended is out of its reach, but it may take up the one at the caret again. */
    assert.equal(await tab.page.inputValue(".entry"), " ");
    await insert(tab, "wor");
    await compose(tab, "word", 4, { replacementStart: 1, replacementEnd: 4 });
    assert.equal(await told(tab), `"wor"; ${"edit backspace; ".repeat(3)}composition [word] 4`);
    await insert(tab, "ที่");
    await told(tab);
    /* The browser takes one mark, where the game's Backspace takes the whole character. */
    await erase();
    await insert(tab, "\n");
    await erase();
    assert.equal(await told(tab), 'edit backspace; "ที"; edit enter; edit backspace');
});

phoneTest("a tap brings the right keyboard, and the field slides clear of it", SIDEWAYS, async (tab) => {
    const setVisibleHeight = (value) => tab.page.evaluate((height) => {
        Object.defineProperty(visualViewport, "height", { value: height, configurable: true });
    }, value);
    await tab.play(PROBE);
    await tab.page.evaluate(() => {
        window.focusedIn = [];
        let gesture = "no gesture";
        addEventListener("touchend", () => (gesture = "touchend"), true);
        addEventListener("touchend", () => (gesture = "no gesture"));
        addEventListener("focusin", () => window.focusedIn.push(gesture));
    });
    await openField(tab, "F4");
    assert.equal(await tab.page.getAttribute(".entry", "inputmode"), "email");
    await tab.tap(500, 100);
    /* As the keyboard's own "Done" does. */
    await tab.page.evaluate("document.activeElement.blur()");
    await tab.tap(500, 100);
    assert.equal(await focused(tab), "");
    await tab.tap(100, 310);
    assert.deepEqual(await tab.page.evaluate("focusedIn"), ["no gesture", "touchend", "touchend"]);

    const top = async () => (await tab.page.locator("canvas").boundingBox()).y;
    await setVisibleHeight(150);
    await until("the canvas to slide", async () => await top() === 150 - 12 - 330);
    await tab.tap(100, 120);
    assert.deepEqual(only("window", await tab.prints("touch 0 up 100 312")), []);
    await setVisibleHeight(SIDEWAYS.height);
    await until("the canvas to return", async () => await top() === 0);
});

browserTest("the clipboard pastes as text, copies and cuts the selection, and takes the game's text", CLIPBOARD, async (tab) => {
    const { keyboard } = tab.page;
    const write = (text) => tab.page.evaluate((value) => navigator.clipboard.writeText(value), text);
    const holds = (text) => until(text, async () => await tab.page.evaluate("navigator.clipboard.readText()") === text);
    await tab.play(PROBE);
    await write("<é>\r\n\tb\u0007");
    await keyboard.press("Control+v");
    assert.equal(await told(tab), "");
    for (const key of ["F4", "F2"]) {
        await openField(tab, key);
        assert.equal(await focused(tab), key === "F2" ? "entry" : "");
        await keyboard.press("Control+x");
        await keyboard.press("Control+v");
        await keyboard.press("z");
        await keyboard.press("Shift+Insert");
        assert.equal(await told(tab), '"<é>"; edit enter; " bz<é>"; edit enter; " b"');
    }
    await write("x".repeat(2 ** 20 + 1));
    await keyboard.press("Control+v");
    await tab.prints(/can't be pasted/);

    await openField(tab, "F3");
    for (const [keys, edits] of [["Control+c", ""], ["Control+x", "edit backspace"], ["Shift+Delete", "edit backspace"]]) {
        await write("other");
        await keyboard.press(keys);
        assert.equal(await told(tab), edits);
        await holds("<b>né</b>");
    }
    await keyboard.press("F9");
    await holds("room 日本");
});

browserTest("a menu's field takes typing, composing and pasting, and gives it all to the clipboard", CLIPBOARD, async (tab) => {
    const { keyboard } = tab.page;
    await tab.play("bin/menus.html?renderer=soft");
    await tab.page.evaluate(() => navigator.clipboard.writeText("é!"));
    await keyboard.press("Enter");
    await until("the field to open", async () => await focused(tab) === "entry");
    await keyboard.type("a z");
    await keyboard.press("Backspace");
    await compose(tab, "にほん");
    await insert(tab, "日本");
    await keyboard.press("Home");
    await keyboard.press("Control+v");
    await keyboard.press("Control+a");
    /* The page learns of the selection only when the game has drawn it. */
    assert.equal(await until("a copy", async () => {
        await keyboard.press("Control+c");
        return (await tab.page.evaluate("navigator.clipboard.readText()")).replace(/^é!$/, "");
    }), "é!a 日本");
    await keyboard.press("Enter");
    await until("the field to close", async () => await focused(tab) === "");
});
