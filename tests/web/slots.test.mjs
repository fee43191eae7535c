/* tests/slots/earlier.c saves in the browser, and tests/compat/next/slots.c checks every value on Linux. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { BUILD, browserTest, until } from "./browser.mjs";

/** The paths and bytes of the slots that IndexedDB has, without their copies. */
function storedSlots(page) {
    return page.evaluate(async () => {
        const resultOf = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
        const database = await resultOf(indexedDB.open("tickwell traveller"));
        const store = database.transaction("files").objectStore("files");
        const [paths, contents] = await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())]);
        database.close();
        return paths.map((path, index) => [path, [...contents[index]]]).filter(([path]) => /[0-9a-f]{16}\.slot$/.test(path));
    });
}

browserTest("a slot saved in a browser loads on Linux under a changed struct", {}, async (tab) => {
    await tab.play("tests/bin/slots_earlier.html");
    await tab.prints("saved: both");
    const slots = await until("both slots to be stored", async () => {
        const found = await storedSlots(tab.page);
        return found.length === 2 && found;
    });

    const home = join(BUILD, "web/tests/work/slots");
    rmSync(home, { recursive: true, force: true });
    for (const [path, bytes] of slots) {
        const file = join(home, path.replace("/user/", ""));
        mkdirSync(dirname(file), { recursive: true });
        writeFileSync(file, new Uint8Array(bytes));
    }
    const later = [join(BUILD, "optimised/tests/bin/compat_next_slots"), "--ticks", "20", "--renderer", "soft"];
    const desktop = join(BUILD, "../scripts/with-desktop");
    const result = spawnSync(desktop, ["env", `XDG_DATA_HOME=${home}`, ...later], { encoding: "utf8" });
    assert.equal(result.status, 0, result.stderr);
    assert.match(result.stdout, /passed/);
});
