/* The cursor, its capture, dropped files and links. page_probe.c has the keys that ask for them. */
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { address, browserTest, only, readPicture, until } from "./browser.mjs";

const PROBE = "tests/bin/page_probe.html";

const giveArgument = (tab, text) => tab.page.addInitScript((first) => (window.Module = { arguments: [first] }), text);

browserTest("a cursor's picture has the canvas's pixels, and shrinks to what a browser shows", { deviceScaleFactor: 2 }, async (tab) => {
    const cursorAfter = async (key) => {
        await tab.page.keyboard.press(key);
        await tab.prints(`button ${key.toLowerCase()} 0 up`);
        return tab.page.evaluate("document.querySelector('canvas').style.cursor");
    };
    await tab.play(PROBE);
    const [, png, rest] = (await cursorAfter("F6")).match(/base64,(.*)"\) (.*)/);
    const { width, data } = readPicture(Buffer.from(png, "base64"));
    assert.deepEqual([width, ...data.subarray(0, 4), rest], [48, 255, 128, 0, 128, "2x) 6 12, auto"]);
    assert.match(await cursorAfter("F7"), / 4x\) 32 64, auto$/);
    assert.equal(await cursorAfter("Escape"), "pointer");
});

browserTest("a captured mouse gives motion, is caught again at a click, and is freed by a crash", { deviceScaleFactor: 2 }, async (tab) => {
    const { keyboard, mouse } = tab.page;
    await tab.play(PROBE);
    await mouse.move(100, 100);
    await keyboard.press("F8");
    await tab.prints("capture 1");
    await mouse.move(110, 95);
    await mouse.down();
    await mouse.up();
    const lines = await tab.prints("motion 20 -10", "button mouse_left 0 up");
    assert.deepEqual(only("pointer", lines), []);

    await tab.page.evaluate("document.exitPointerLock()");
    await tab.prints("capture 0");
    await mouse.click(50, 50);
    await tab.prints("pointer 100 100", "capture 1");
    await keyboard.press("Escape");
    await tab.prints("capture 0");

    await keyboard.press("F8");
    await tab.prints("capture 1");
    await keyboard.press("6");
    await tab.reaches("failed");
    await tab.page.waitForFunction("document.pointerLockElement === null");
});

browserTest("dropped files can be read for a frame, a huge one only measured, and the page stays", {}, async (tab) => {
    const folder = mkdtempSync(join(tmpdir(), "tickwell-drops-"));
    const sizes = { "é 1.txt": 5, "huge.bin": 5e9, "big a": 40e6, "big b": 40e6 };
    const drop = async (...names) => {
        const data = { items: [], files: names.map((name) => join(folder, name)), dragOperationsMask: 1 };
        for (const type of ["dragEnter", "dragOver", "drop"]) {
            await tab.send("Input.dispatchDragEvent", { type, x: 30, y: 40, data });
        }
    };
    try {
        for (const [name, size] of Object.entries(sizes)) {
            writeFileSync(join(folder, name), "hello");
            truncateSync(join(folder, name), size);
        }
        mkdirSync(join(folder, "levels"));
        await tab.play(PROBE);
        await drop(...Object.keys(sizes), "levels");
        await tab.prints("drop 30 40 é 1.txt 5 [hello]", "drop 30 40 huge.bin 5000000000 [unread]",
            "drop 30 40 big a 40000000 [hello]", "still there 0", "drop 30 40 big b 40000000 [hello]",
            "drop 30 40 levels 0 [folder]", "still there 0");

        await giveArgument(tab, "no drops");
        await tab.play(PROBE);
        await drop("levels");
        await tab.page.keyboard.press("a");
        assert.deepEqual(only("drop", await tab.prints("button a 0 up")), []);
        assert.equal(tab.page.context().pages().length, 1);
    } finally {
        rmSync(folder, { recursive: true });
    }
});

browserTest("a link opens in a tab with no opener, at the next gesture if it is blocked", {}, async (tab) => {
    const link = address("frame.html?src=about:blank", "localhost");
    const opens = async (key) => {
        const [other] = await Promise.all([tab.page.context().waitForEvent("page"), tab.page.keyboard.down(key)]);
        await other.waitForURL(link);
        assert.equal(await other.evaluate("opener"), null);
        await other.close();
        await tab.page.keyboard.up(key);
    };
    await tab.play(PROBE);
    await tab.page.keyboard.press("Pause");
    await tab.prints("link 0");
    await giveArgument(tab, link);
    await tab.play(PROBE);
    await opens("Pause");
    await tab.prints("link 1");

    /* Playwright turns the browser's own blocker off. */
    await tab.page.evaluate(() => {
        const { open } = window;
        window.open = () => ((window.open = open), null);
    });
    await tab.page.keyboard.press("Pause");
    await tab.prints("link 1");
    await opens("a");
});

browserTest("text that the browser will not yet copy is copied at the next gesture", { permissions: ["clipboard-read"] }, async (tab) => {
    await tab.play(PROBE);
    /* As over HTTP, with no recent gesture. Playwright's own calls count as gestures. */
    await tab.page.evaluate(() => {
        navigator.clipboard.writeText = () => Promise.reject(new Error("not allowed"));
        document.execCommand = () => !delete document.execCommand;
    });
    await tab.page.keyboard.press("F9");
    await tab.prints("button f9 0 up");
    await tab.page.keyboard.press("a");
    await until("the text", async () => await tab.page.evaluate("navigator.clipboard.readText()") === "room 日本");
});
