/* A browser in a desktop's room, through the real relay. Both are from build/release. */
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { BUILD, browserTest, until } from "./browser.mjs";

const TICKS = "90";

/** Gives `body` a relay's name, and a function that starts another program and waits for its lines. */
async function withRelay(body) {
    const folder = mkdtempSync(join(tmpdir(), "tickwell-"));
    const children = [];
    const start = (program, ...flags) => {
        const child = spawn(join(BUILD, "release/bin", program), flags, { cwd: folder });
        let output = "";
        children.push(child);
        child.stdout.on("data", (text) => (output += text));
        child.stderr.on("data", (text) => (output += text));
        return (pattern) => until(() => `${pattern} from ${program} in:\n${output}`, () => output.match(pattern)?.[1]);
    };
    try {
        await body(await start("tickwell-relay", "--listen", "127.0.0.1:0", "--keys", ".")(/^relay (\S+)\n/m), start);
    } finally {
        children.forEach((child) => child.kill("SIGKILL"));
        rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    }
}

function giveFlags(tab, ...flags) {
    return tab.page.addInitScript((given) => (window.Module = { arguments: given }), flags);
}

browserTest("a link joins a desktop's room, and a hidden tab plays on to its hash", {}, (tab) => withRelay(async (relay, start) => {
    const flags = ["--relay", relay, "--ticks", TICKS, "--hash"];
    const desktopPrints = start("split_screen", ...flags, "--headless", "--monkey", "--host", "--wait-for", "2");
    const code = await desktopPrints(/^room (\S+)\n/m);
    await giveFlags(tab, ...flags, "--renderer", "soft");
    await tab.play(`bin/split_screen.html#room=${code}`);
    await tab.frames();
    await tab.page.keyboard.down("w");
    await tab.page.evaluate("setHidden(true)");
    await tab.prints(await desktopPrints(new RegExp(`^(tick ${TICKS} hash \\S+)\n`, "m")));
}));

browserTest("a relay with another certificate is refused in plain words", {}, (tab) => withRelay(async (relay) => {
    await giveFlags(tab, "--relay", relay.slice(0, -1) + (relay.endsWith("0") ? "1" : "0"), "--host", "--monkey");
    await tab.open("bin/split_screen.html?autostart", "failed");
    assert.match(await tab.page.innerText(".error"), /The relay is not the one that this game knows/);
}));

test("only an online game's script has WebRTC", () => {
    const hasIt = (name) => /RTCPeerConnection|WebSocket/.test(readFileSync(join(BUILD, `web/bin/${name}.js`), "utf8"));
    assert.deepEqual(["hello", "split_screen"].map(hasIt), [false, true]);
});
