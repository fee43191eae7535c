/* Where the page puts its buttons and notices: beside the canvas, and never over it. */
import assert from "node:assert/strict";

import { address, browserTest, until } from "./browser.mjs";

/** Both have the shape 16:9. The shooter is 320 by 180 whole pixels. */
const [SMOOTH, PIXELS] = ["bin/hello.html?renderer=soft", "bin/shooter.html?renderer=soft"];
const PROBE = "tests/bin/page_probe.html";

/** The canvas's size, once it is sure that a click anywhere on it would reach it. */
async function uncoveredCanvas(tab) {
    await tab.frames(3);
    const { size, covered } = await tab.game.evaluate(() => {
        const canvas = document.querySelector("canvas");
        const { left, top, right, bottom } = canvas.getBoundingClientRect();
        const places = [];
        for (let y = top + 1; y < bottom; y += 13) {
            for (let x = left + 1; x < right; x += 13) {
                places.push([x, y]);
            }
        }
        return {
            size: [canvas.width, canvas.height],
            covered: places.filter(([x, y]) => document.elementFromPoint(x, y) !== canvas),
        };
    });
    assert.deepEqual(covered, []);
    return size;
}

async function assertCanvasSizes(tab, rows) {
    for (const [[width, height], expected] of rows) {
        await tab.page.setViewportSize({ width, height });
        await tab.page.mouse.move(width - 20, height - 20);
        assert.deepEqual(await uncoveredCanvas(tab), expected, `in a page of ${width} by ${height}`);
    }
}

browserTest("the buttons take no room from a picture of whole pixels", {}, async (tab) => {
    await tab.play(PIXELS);
    await assertCanvasSizes(tab, [
        [[320, 180], [320, 180]],
        [[640, 399], [640, 399]],
        [[640, 400], [640, 360]],
        [[390, 664], [390, 624]],
        [[844, 390], [804, 390]],
    ]);
});

browserTest("a smooth picture makes way for the buttons, unless the frame has its shape", {}, async (tab) => {
    await tab.play(SMOOTH);
    await assertCanvasSizes(tab, [[[640, 360], [640, 360]], [[640, 380], [640, 340]], [[660, 360], [620, 360]]]);
});

browserTest("fullscreen has only the canvas", { viewport: { width: 640, height: 480 } }, async (tab) => {
    await tab.play(PROBE);
    await tab.page.getByLabel("Fullscreen").click();
    await tab.page.waitForFunction("document.fullscreenElement !== null");
    assert.deepEqual(await uncoveredCanvas(tab), await tab.page.evaluate("[innerWidth, innerHeight]"));
});

browserTest("with no room to spare, the buttons are on the prompt and behind Shift+Tab", {}, async (tab) => {
    const { keyboard } = tab.page;
    await tab.open(PROBE);
    await tab.download(tab.page.getByLabel("Download recording"));
    assert.equal(await tab.state(), "ready");
    await keyboard.press("x");
    await tab.page.mouse.click(500, 340);
    await tab.prints("pointer 500 340", "button mouse_left 0 up");

    await keyboard.press("Shift+Tab");
    assert.deepEqual(await uncoveredCanvas(tab), [640, 320]);
    await keyboard.press("a");
    await tab.prints("button a 0 down");
    assert.deepEqual(await uncoveredCanvas(tab), [640, 360]);

    await keyboard.press("Shift+Tab");
    await keyboard.press("Shift+Tab");
    assert.match(await tab.download({ click: () => keyboard.press("Enter") }), /\.twr$/);
    assert.deepEqual(await uncoveredCanvas(tab), [640, 360]);
});

const posingAsWebKit = (tab) =>
    tab.page.context().addInitScript(() => Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." }));

browserTest("only WebKit's frame from another origin warns of lost progress, and links to a tab", {}, async (tab) => {
    const foreign = address(`${PROBE}?seed=3`, "localhost");
    await tab.openInFrame(foreign, "ready");
    assert.ok(await tab.game.isHidden(".banner"));
    await posingAsWebKit(tab);
    await tab.openInFrame(address(PROBE), "ready");
    assert.ok(await tab.game.isHidden(".banner"));

    await tab.openInFrame(foreign, "ready");
    assert.match(await tab.game.innerText(".banner"), /progress here is lost/);
    const [own] = await Promise.all([tab.page.context().waitForEvent("page"), tab.game.click(".banner a")]);
    await own.waitForSelector("[data-state=ready]");
    assert.equal(own.url(), foreign);
    assert.ok(await own.isHidden(".banner"));
    await own.close();

    await tab.game.click(".play");
    assert.deepEqual(await uncoveredCanvas(tab), [400, 260]);
    assert.ok(await tab.game.getByLabel("Open in its own tab").isVisible());
});

browserTest("a notice in play lies beside the canvas until it is dismissed", {}, async (tab) => {
    await posingAsWebKit(tab);
    await tab.openInFrame(address(`${PROBE}?autostart`, "localhost"), "playing");
    assert.ok(await tab.game.isVisible(".notice"));
    await uncoveredCanvas(tab);
    await tab.game.getByLabel("Dismiss").click();
    await until("the notice to go", () => tab.game.isHidden(".notice"));
    assert.deepEqual(await uncoveredCanvas(tab), [400, 260]);
});

browserTest("all the page's words are translated, as plain text, but for those that come before the game", {}, async (tab) => {
    await posingAsWebKit(tab);
    await tab.openInFrame(address(`${PROBE}?autostart`, "localhost"), "playing");
    await tab.page.mouse.click(200, 200);
    await tab.page.keyboard.press("F10");
    await tab.prints("button f10 0 up");
    const words = await tab.game.evaluate(() => [...document.querySelectorAll("main :not(h1, noscript)")].flatMap((element) => [
        element.getAttribute("title"), element.getAttribute("aria-label"),
        ...[...element.childNodes].map((node) => node.nodeValue?.trim()),
    ]));
    assert.deepEqual(words.filter((text) => text && !text.startsWith("<b>")), ["Loading"]);
    assert.equal(await tab.game.textContent(".notice:lang(ar):dir(rtl)"), "<b>Your progress here is lost when this browser closes.");
});
