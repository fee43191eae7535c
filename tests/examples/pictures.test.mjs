/* Each example that has a NAME.json here shows the same picture in WebGL as it does natively. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { BUILD, browserTest, readPicture } from "../web/browser.mjs";

/* pictures.py has the same numbers. */
const REDUCTION = 4;
const LEVELS = 24;
const WRONG_PIXELS = 8;
const MEAN_ERROR = 1;

const read = (name) => readFileSync(new URL(name, import.meta.url));

/** For each expected pixel, how far the mean of those shown there is from it in its worst channel. */
function errorsOf(shown, expected) {
    const sums = new Float64Array(expected.data.length);
    for (let at = 0; at < shown.data.length; at++) {
        const [x, y] = [(at >> 2) % shown.width, (at >> 2) / shown.width].map((place) => Math.floor(place / REDUCTION));
        sums[4 * (y * expected.width + x) + (at & 3)] += shown.data[at] / REDUCTION ** 2;
    }
    return Array.from({ length: sums.length / 4 }, (_, pixel) =>
        Math.max(...[0, 1, 2].map((part) => Math.abs(sums[4 * pixel + part] - expected.data[4 * pixel + part]))));
}

/** A file's bytes, and flags of which the last takes that file. */
function whatToPlay(name, { flags = [], input = [], ticks, replayed, game = true }) {
    const script = Buffer.from(input.join("\n"));
    if (!replayed) {
        return { flags: [...flags, ...(game ? ["--seed", "1"] : []), "--input"], bytes: [...script] };
    }
    const stem = join(BUILD, "web/screenshots", `example_${name}`);
    writeFileSync(`${stem}.txt`, script);
    execFileSync(process.execPath, [join(BUILD, `web/bin/${name}.js`), ...flags, "--headless", "--seed", "1",
        "--ticks", String(ticks), "--input", `${stem}.txt`, "--record", `${stem}.twr`]);
    return { flags: [...flags, "--replay"], bytes: [...readFileSync(`${stem}.twr`)] };
}

function pictureTest(name, shot) {
    const expected = readPicture(read(`${name}.png`));
    const viewport = { width: REDUCTION * expected.width, height: REDUCTION * expected.height };
    browserTest(`the example "${name}" shows its picture`, { viewport }, async (tab) => {
        await tab.page.addInitScript(({ flags, bytes }) => {
            window.Module = {
                arguments: [...flags, "/played", "--screenshot", "/shot.png"],
                preRun: [() => window.Module.FS.writeFile("/played", Uint8Array.from(bytes))],
            };
        }, whatToPlay(name, shot));
        await tab.open(`bin/${name}.html?autostart&renderer=gl&ticks=${shot.ticks}`, "ended");
        const png = Buffer.from((await tab.page.evaluate(() => window.Module.FS.readFile("/shot.png").join())).split(","));
        writeFileSync(join(BUILD, "web/screenshots", `example_${name}.png`), png);
        const shown = readPicture(png);
        assert.deepEqual({ width: shown.width, height: shown.height }, viewport);
        const errors = errorsOf(shown, expected);
        const wrong = errors.filter((error) => error > LEVELS).length;
        const mean = errors.reduce((sum, error) => sum + error) / errors.length;
        assert.ok(wrong <= (shot.wrong_pixels ?? WRONG_PIXELS) && mean <= MEAN_ERROR,
            `${wrong} pixels are wrong, and the mean error is ${mean.toFixed(2)} levels`);
    });
}

for (const file of readdirSync(new URL(".", import.meta.url)).filter((name) => name.endsWith(".json"))) {
    const shot = JSON.parse(read(file));
    if (shot.web !== false) {
        pictureTest(file.replace(/\.json$/, ""), shot);
    }
}
