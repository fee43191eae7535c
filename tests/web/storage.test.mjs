import assert from "node:assert/strict";

import { address, browserTest, until } from "./browser.mjs";

const PROBE = "tests/bin/page_probe.html";

/** What a second tab finds, while the first stays open. */
async function savedAs(tab) {
    const other = await tab.page.context().newPage();
    const printed = other.waitForEvent("console", (message) => message.text().startsWith("save "));
    await other.goto(address(PROBE));
    const text = (await printed).text();
    await other.close();
    return text;
}

browserTest("a rename and a removal reach storage, and a plain write does not", {}, async (tab) => {
    await tab.play(PROBE);
    for (const [key, reply, found] of [
        ["1", "saved 1", "save one"],
        ["3", "drafted 1", "save one"],
        ["2", "saved 1", "save two"],
        ["0", "removed 1", "save none"],
    ]) {
        await tab.page.keyboard.press(key);
        await tab.prints(reply);
        assert.equal(await savedAs(tab), found);
    }
});

browserTest("the game can save as its page is reloaded", {}, async (tab) => {
    await tab.play(PROBE);
    await tab.prints("save none");
    await tab.page.reload();
    assert.equal((await tab.prints(/^save /)).at(-1), "save two");
});

/** From now on this page's transactions never finish, as happens by chance to one that closes. */
function dropTransactions(page) {
    return page.evaluate("IDBTransaction.prototype.commit = IDBTransaction.prototype.abort; 0");
}

for (const [what, key, reply, found] of [["save", "2", "saved 1", "save two"], ["removal", "0", "removed 1", "save none"]]) {
    browserTest(`a ${what} that the browser drops is finished by the next run`, {}, async (tab) => {
        await tab.play(PROBE);
        await tab.page.keyboard.press("1");
        await tab.prints("saved 1");
        assert.equal(await savedAs(tab), "save one");
        await dropTransactions(tab.page);
        await tab.page.keyboard.press(key);
        await tab.prints(reply);
        assert.equal(await savedAs(tab), found);
        await until("localStorage to empty", () => tab.page.evaluate("localStorage.length === 0"));
        assert.equal(await savedAs(tab), found);
    });
}

browserTest("a dropped save does not undo a later one", {}, async (tab) => {
    await tab.play(PROBE);
    await tab.page.evaluate("window.realCommit = IDBTransaction.prototype.commit; 0");
    await dropTransactions(tab.page);
    await tab.page.keyboard.press("1");
    await tab.prints("saved 1");
    await tab.page.evaluate("IDBTransaction.prototype.commit = realCommit; 0");
    await tab.page.keyboard.press("2");
    await tab.prints("saved 1");
    assert.equal(await savedAs(tab), "save two");
});

browserTest("a full localStorage costs no save", {}, async (tab) => {
    await tab.page.context().addInitScript(() => {
        Storage.prototype.setItem = () => {
            throw new DOMException("it is full", "QuotaExceededError");
        };
    });
    await tab.play(PROBE);
    await tab.page.keyboard.press("1");
    await tab.prints("saved 1");
    assert.equal(await savedAs(tab), "save one");
    assert.equal(await tab.page.textContent(".notice"), "");
});

browserTest("without storage the game runs, and says that it won't keep a save", {}, async (tab) => {
    await tab.page.addInitScript(() => {
        indexedDB.open = () => {
            throw new DOMException("access is denied", "SecurityError");
        };
    });
    await tab.play(PROBE);
    assert.equal(await tab.page.textContent(".notice"), "");
    await tab.page.keyboard.press("1");
    await tab.prints("saved 1");
    assert.match(await tab.page.textContent(".notice"), /won't keep your progress.*access is denied/);
});

browserTest("a game's save survives a restart", {}, async (tab) => {
    for (const run of [1, 2, 3]) {
        await tab.open("tests/bin/ticker.html?autostart", "playing");
        assert.equal((await tab.prints(/^run /)).at(-1), `run ${run}`);
    }
});

browserTest("two tabs of a game keep each other's saves", {}, async (tab) => {
    const game = "tests/bin/ticker.html?autostart";
    const start = async () => {
        const page = await tab.page.context().newPage();
        const printed = page.waitForEvent("console", (message) => message.text().startsWith("left "));
        await page.goto(address(game));
        return { page, found: (await printed).text() };
    };
    /* Looking through a third game would write a save of its own at the same moment. */
    const stored = (key) => until(`a save with "${key}"`, () => tab.page.evaluate(async (wanted) => {
        const resultOf = (request) => new Promise((resolve) => {
            request.onsuccess = () => resolve(request.result);
        });
        const database = await resultOf(indexedDB.open("tickwell ticker"));
        const files = await resultOf(database.transaction("files").objectStore("files").getAll());
        database.close();
        return files.filter((bytes) => new TextDecoder().decode(bytes).includes(`${wanted}\0`)).length >= 2;
    }, key));
    await tab.open(game, "playing");
    const other = await start();
    await other.page.waitForSelector('[data-state="playing"]');
    await other.page.keyboard.down("a");
    await stored("left");
    await tab.page.keyboard.down("d");
    await stored("right");
    assert.equal((await start()).found, "left 1 right 1");
});
