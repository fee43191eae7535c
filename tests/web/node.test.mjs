/* A game's script under node, as a headless program. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { BUILD } from "./browser.mjs";

const folder = mkdtempSync(join(tmpdir(), "tickwell é "));
after(() => rmSync(folder, { recursive: true }));

const run = (program, flags) => spawnSync(program, flags, { cwd: folder, encoding: "utf8" });
const web = (...flags) => run(process.execPath, [`${BUILD}/web/bin/shooter.js`, ...flags]);
const native = (...flags) => run(`${BUILD}/release/bin/shooter`, flags);
const read = (name) => readFileSync(join(folder, name));

test("under node it reads and writes real files from any folder, as the native build does", () => {
    mkdirSync(join(folder, "real"));
    symlinkSync("real", join(folder, "link"));
    writeFileSync(join(folder, "keys.txt"), "5 down enter\n9 up enter\n20 down z\n30 down up\n");
    const flags = (name) => [
        ...["--headless", "--hash", "--seed", "1", "--ticks", "200", "--input", "real/../keys.txt"],
        ...["--record", `link/${name}.twr`, "--screenshot", join(folder, `${name}.png`), "--audio-out", `${name}.wav`],
    ];
    const [ours, theirs] = [web(...flags("web")), native(...flags("native"))];
    assert.deepEqual([ours.status, ours.stderr], [0, ""]);
    assert.match(ours.stdout, /^tick 200 hash /);
    assert.equal(ours.stdout, theirs.stdout);
    assert.ok(read("web.png").equals(read("native.png")));
    assert.equal(read("web.wav").length, read("native.wav").length);
    assert.ok(read("web.wav").subarray(100).some((byte) => byte !== 0));
    assert.equal(native("--headless", "--hash", "--replay", "real/web.twr").stdout, ours.stdout);
});

test("under node the exit status tells success, failure and a wrong call apart", () => {
    for (const [flags, status, message] of [
        [["--help"], 0, /--headless/],
        [["--headless", "--replay", "missing.twr"], 1, /^shooter: missing.twr: .*No such file/],
        [["--headless", "--ticks", "1", "--screenshot", "nowhere/a.png"], 1, /nowhere\/a.png: /],
        [[], 1, /no display.*--headless/],
        [["--frobnicate"], 2, /--frobnicate/],
    ]) {
        const result = web(...flags);
        assert.equal(result.status, status, result.stderr);
        assert.match(status === 0 ? result.stdout : result.stderr, message);
    }
});
