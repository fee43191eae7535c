import assert from "node:assert/strict";

import { browserTest, until } from "./browser.mjs";
import { RATE, amplitude, listen, loudness, steepestStep } from "./sound.mjs";

const PROBE = "tests/bin/page_probe.html";

/** The slope of the probe's left channel, 440 Hz at half scale, and a little for a fade. */
const SMOOTH = ((0.5 * 2 * Math.PI * 440) / RATE) * 1.15;

/** A sine keeps its amplitude at its frequency only if no sample is lost, added or silenced. */
const unbroken = ({ left }) => Math.abs(amplitude(left, 440) - 0.5) < 0.001 && steepestStep(left) < SMOOTH;

function stall(tab, milliseconds) {
    return tab.page.evaluate(async (length) => {
        await new Promise(requestAnimationFrame);
        for (const end = performance.now() + length; performance.now() < end; ) {
            /* A frame that takes this long. */
        }
    }, milliseconds);
}

/* A busy machine adds stalls of its own, so each of these may take several tries; a fault would spoil them all. */
browserTest("sound waits for a gesture, and plays through a frame that is 60 ms late", {}, async (tab) => {
    await tab.open(PROBE);
    await tab.frames(10);
    assert.equal(await tab.page.evaluate("heard.left.length"), 0);
    await tab.page.mouse.click(50, 50);
    const { left, right } = await until("an unbroken tone", async () => {
        const sound = await listen(tab, 0.3, () => stall(tab, 60));
        return unbroken(sound) && sound;
    });
    assert.ok(Math.abs(amplitude(right, 660) - 0.25) < 0.001);
    assert.ok(amplitude(left, 660) < 0.001 && amplitude(right, 440) < 0.001);
});

browserTest("a stall that outlasts the queue fades out and in, with no click", {}, async (tab) => {
    await tab.play(PROBE);
    let gaps = 0;
    await until("three smooth gaps in a row", async () => {
        const { left } = await listen(tab, 0.45, () => stall(tab, 200));
        const gap = left.filter((sample) => sample === 0).length > 0.05 * RATE;
        const soundsAround = loudness(left.slice(0, 500)) > 0.3 && loudness(left.slice(-500)) > 0.3;
        if (steepestStep(left) >= SMOOTH) {
            gaps = 0;
        } else if (gap && soundsAround) {
            gaps++;
        }
        return gaps === 3;
    });
});

browserTest("with no prompt the mix keeps time unheard, until a key starts the sound", {}, async (tab) => {
    await tab.open(`${PROBE}?autostart`, "playing");
    await tab.prints("mixed");
    assert.equal(await tab.page.evaluate("heard.left.length"), 0);
    await tab.page.keyboard.press("a");
    await until("sound", async () => loudness((await listen(tab, 0.1)).left) > 0.3);
});

browserTest("sound is of the kind that an iPhone's silent switch leaves on", {}, async (tab) => {
    await tab.page.addInitScript("navigator.audioSession = { type: 'auto' }");
    await tab.play(PROBE);
    assert.equal(await tab.page.evaluate("navigator.audioSession.type"), "playback");
});

browserTest("a hidden tab is silent until it is shown", {}, async (tab) => {
    const level = async () => loudness((await listen(tab, 0.2)).left);
    await tab.play(PROBE);
    await until("sound", async () => (await level()) > 0.3);
    await tab.page.evaluate("setHidden(true)");
    await until("silence", async () => (await level()) === 0);
    await tab.page.evaluate("setHidden(false)");
    await tab.prints("visible 1", "visible 0", "visible 1");
    await until("sound", async () => (await level()) > 0.3);
});
