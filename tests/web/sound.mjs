/* Listening to a page, and measuring what was heard. */
import { until } from "./browser.mjs";

export const RATE = 48000;

/** The next `seconds` of both channels. */
export async function listen(tab, seconds) {
    const count = () => tab.game.evaluate(() => window.heard.left.length);
    const from = await count();
    const to = from + Math.round(seconds * RATE);
    await until("sound", async () => (await count()) >= to);
    const cut = (range) => JSON.stringify(Object.values(window.heard).map((side) => side.slice(...range)));
    const [left, right] = JSON.parse(await tab.game.evaluate(cut, [from, to]));
    return { left, right };
}

export function loudness(samples) {
    return Math.sqrt(samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length);
}

/** The amplitude at one frequency. */
export function amplitude(samples, hertz) {
    const part = (wave) => samples.reduce((sum, sample, i) => sum + sample * wave((2 * Math.PI * hertz * i) / RATE), 0);
    return (2 * Math.hypot(part(Math.cos), part(Math.sin))) / samples.length;
}

/** The largest jump from one sample to the next, which is what a click is. */
export function steepestStep(samples) {
    return samples.slice(1).reduce((most, sample, i) => Math.max(most, Math.abs(sample - samples[i])), 0);
}
