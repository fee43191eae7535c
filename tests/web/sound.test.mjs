import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { browserTest, until } from "./browser.mjs";
import { RATE, amplitude, listen, loudness, steepestStep } from "./sound.mjs";

const PROBE = "tests/bin/page_probe.html";
const SPEAKER = readFileSync(new URL("../../src/platform/web/js/speaker.js", import.meta.url), "utf8");

/** The slope of a tone of 440 Hz at half scale, and a little for a fade. */
const SMOOTH = ((0.5 * 2 * Math.PI * 440) / RATE) * 1.15;

/** A sine keeps its amplitude at its frequency only if no sample is lost, added or silenced. */
const unbroken = (samples) => Math.abs(amplitude(samples, 440) - 0.5) < 0.001 && steepestStep(samples) < SMOOTH;

/**
 * The left channel of that tone from 0.1 s to 0.7 s, with a page that stalls for `seconds` from 0.2 s. The browser renders
 * it offline, on a clock that waits for the page, so the stall is the only one however busy the machine is.
 */
async function playThroughStall(tab, seconds) {
    await tab.page.evaluate(`${SPEAKER}; window.Speaker = Speaker; undefined`);
    return tab.page.evaluate(async ([rate, stall]) => {
        const context = new OfflineAudioContext(2, 0.7 * rate, rate);
        Object.defineProperties(context, { state: { value: "running" }, baseLatency: { value: 0.01 } });
        window.AudioContext = function () {
            return context;
        };
        let frame = 0;
        const mixBlock = () => Float32Array.from({ length: 2 * 128 }, (_, at) =>
            at % 2 ? 0 : 0.5 * Math.sin((2 * Math.PI * 440 * frame++) / rate));
        const speaker = new window.Speaker(rate, 128, mixBlock);
        speaker.wake(() => undefined);
        for (let time = 0; time < 0.69; time += 0.008) {
            if (time < 0.2 || time > 0.2 + stall) {
                context.suspend(time).then(() => {
                    speaker.topUp();
                    return context.resume();
                });
            }
        }
        return [...(await context.startRendering()).getChannelData(0).subarray(0.1 * rate)];
    }, [RATE, seconds]);
}

browserTest("sound waits for a gesture, and then comes out pure and on the right sides", {}, async (tab) => {
    await tab.open(PROBE);
    await tab.frames(10);
    assert.equal(await tab.page.evaluate("heard.left.length"), 0);
    await tab.page.mouse.click(50, 50);
    const { left, right } = await until("an unbroken tone", async () => {
        const sound = await listen(tab, 0.05);
        return unbroken(sound.left) && Math.abs(amplitude(sound.right, 660) - 0.25) < 0.001 && sound;
    });
    assert.ok(amplitude(left, 660) < 0.002 && amplitude(right, 440) < 0.002);
});

browserTest("sound plays through a frame that is 60 ms late", {}, async (tab) => {
    assert.ok(unbroken(await playThroughStall(tab, 0.06)));
});

browserTest("a stall that outlasts the queue fades out and in, with no click", {}, async (tab) => {
    const left = await playThroughStall(tab, 0.2);
    assert.ok(left.filter((sample) => sample === 0).length > 0.05 * RATE);
    assert.ok(loudness(left.slice(0, 500)) > 0.3 && loudness(left.slice(-500)) > 0.3);
    assert.ok(steepestStep(left) < SMOOTH, `a step of ${steepestStep(left)}`);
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
