/* Plays the shooter with real key events, sees and hears it, and replays the downloaded recording on Linux. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

import { BUILD, browserTest, readPicture, until } from "./browser.mjs";
import { listen, loudness } from "./sound.mjs";

const [WIDTH, HEIGHT] = [320, 180];
/** The page is twice the size of the canvas, and has the buttons below that. */
const SCALE = 2;
const viewport = { width: SCALE * WIDTH, height: SCALE * HEIGHT + 40 };

const same = (a, b, tolerance) => a.every((value, channel) => Math.abs(value - b[channel]) <= tolerance);

/** For each frame of a sheet, some twenty of its solid, bright pixels, as x from its middle, y and colour. */
function marksOf(name, across = 1, down = 1) {
    const sheet = readPicture(readFileSync(`${BUILD}/../games/shooter/assets/sprites/${name}`));
    const [width, height] = [sheet.width / across, sheet.height / down];
    const frames = Array.from({ length: across * down }, () => []);
    for (let pixel = 0; pixel < sheet.width * sheet.height; pixel++) {
        const [x, y] = [pixel % sheet.width, Math.floor(pixel / sheet.width)];
        if (sheet.data[4 * pixel + 3] === 255 && Math.max(...sheet.at(x, y)) > 100) {
            const frame = Math.floor(y / height) * across + Math.floor(x / width);
            frames[frame].push([(x % width) - (width >> 1), y % height, sheet.at(x, y)]);
        }
    }
    return frames.map((marks) => marks.filter((_, index) => index % Math.ceil(marks.length / 20) === 0));
}

/** The canvas x of the middle of one of the frames, or undefined if the page shows none. */
function locate(frames, { data, width }) {
    const shows = (x, y, colour) => colour.every((value, i) => Math.abs(data[4 * SCALE * (y * width + x) + i] - value) < 4);
    for (const marks of frames) {
        for (let place = 0; place < WIDTH * HEIGHT; place++) {
            const [x, y] = [place % WIDTH, Math.floor(place / WIDTH)];
            let misses = 0;
            if (marks.every(([dx, dy, colour]) => shows(x + dx, y + dy, colour) || ++misses < 0.4 * marks.length)) {
                return x;
            }
        }
    }
    return undefined;
}

function replayNatively(path, ...flags) {
    const result = spawnSync(`${BUILD}/release/bin/shooter`, ["--headless", "--hash", "--replay", path, ...flags], {
        encoding: "utf8",
    });
    assert.equal(result.status, 0, result.stderr);
    return result.stdout.trim();
}

async function playAndReplay(tab, renderer) {
    const { page } = tab;
    const see = (what, frames, where = () => true) =>
        until(what, async () => {
            const picture = await tab.screenshot(`shooter-${renderer}-${what}`);
            const x = locate(frames, picture);
            return x !== undefined && where(x) && picture;
        });
    const ship = marksOf("ship.png", 5);

    await tab.open(`bin/shooter.html?renderer=${renderer}&seed=7&hash`);
    assert.equal(await page.innerText("h1"), "Starwake");
    await tab.screenshot("shooter-prompt");
    await page.keyboard.press("x");
    await see("title", marksOf("logo.png"));
    await until("music", async () => loudness((await listen(tab, 0.2)).left) > 0.02);
    assert.equal(await page.evaluate("document.querySelector('canvas').getContext('2d') === null"), renderer === "gl");

    await page.keyboard.press("Enter");
    await see("start", ship, (x) => Math.abs(x - WIDTH / 2) <= 1);
    await page.keyboard.down("ArrowRight");
    await page.keyboard.down("z");
    await see("flight", ship, (x) => x > 240);
    await page.keyboard.press("Escape");
    const paused = await see("pause", marksOf("banners.png", 1, 4).slice(2, 3));

    const last = `${BUILD}/web/screenshots/shooter-${renderer}-replayed.png`;
    const midway = replayNatively(await tab.download(page.getByLabel("Download recording")), "--screenshot", last);
    assert.match(midway, /^tick \d{2,} hash /);
    const replayed = readPicture(readFileSync(last));
    const places = Array.from({ length: WIDTH * HEIGHT }, (_, place) => [place % WIDTH, Math.floor(place / WIDTH)]);
    const differing = places.filter(([x, y]) => !same(replayed.at(x, y), paused.at(SCALE * x, SCALE * y), 4));
    assert.ok(differing.length < 0.01 * places.length, `${differing.length} pixels differ`);

    await page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide'))");
    await tab.reaches("ended");
    const ending = (await tab.prints(/^tick /)).at(-1);
    assert.equal(replayNatively(await tab.download(page.getByText("Download recording"))), ending);
    assert.deepEqual(tab.lines.filter((line) => /warning|error|GL_INVALID/i.test(line)), []);
}

for (const renderer of ["gl", "soft"]) {
    browserTest(`the shooter, played with ${renderer}, replays on Linux to the same picture and hash`, { viewport }, (tab) =>
        playAndReplay(tab, renderer),
    );
}
