import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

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

/** With `areDeaf`, neither tab hears of the other's save until both have written. */
async function saveInTwoTabs(tab, areDeaf) {
    const game = "tests/bin/ticker.html?autostart";
    const start = async () => {
        const page = await tab.page.context().newPage();
        const printed = page.waitForEvent("console", (message) => message.text().startsWith("left "));
        await page.goto(address(game));
        return { page, found: (await printed).text() };
    };
    /* Looking through a third game would write a save of its own at the same moment. */
    const stored = (...keys) => until(`a save with ${keys}`, () => tab.page.evaluate(async (wanted) => {
        const resultOf = (request) => new Promise((resolve) => {
            request.onsuccess = () => resolve(request.result);
        });
        const database = await resultOf(indexedDB.open("tickwell ticker-1"));
        const files = await resultOf(database.transaction("files").objectStore("files").getAll());
        database.close();
        return files.filter((bytes) => wanted.every((key) => new TextDecoder().decode(bytes).includes(`${key}\0`))).length >= 2;
    }, keys));
    await tab.open(game, "playing");
    const other = await start();
    await other.page.waitForSelector('[data-state="playing"]');
    if (areDeaf) {
        await stored("runs");
        await Promise.all([tab.page, other.page].map((page) => page.evaluate(() => {
            const { postMessage } = BroadcastChannel.prototype;
            const held = [];
            BroadcastChannel.prototype.postMessage = function (message) {
                held.push([this, message]);
            };
            window.deliver = () => {
                BroadcastChannel.prototype.postMessage = postMessage;
                held.forEach(([channel, message]) => channel.postMessage(message));
            };
        })));
    }
    await other.page.keyboard.down("a");
    await stored("left");
    await tab.page.keyboard.down("d");
    await stored("right");
    if (areDeaf) {
        await Promise.all([tab.page, other.page].map((page) => page.evaluate("deliver()")));
        await stored("left", "right");
    }
    assert.equal((await start()).found, "left 1 right 1");
}

browserTest("two tabs of a game keep each other's saves", {}, (tab) => saveInTwoTabs(tab, false));
browserTest("two tabs that save in the same instant lose no key", {}, (tab) => saveInTwoTabs(tab, true));

const TICKER = "tests/bin/ticker.html?autostart";

/** Puts `added` in a database, and gives all that it holds, as paths with lists of bytes. */
function exchangeFiles(page, name, added = []) {
    return page.evaluate(async ([databaseName, files]) => {
        const resultOf = (request) => new Promise((resolve) => {
            request.onsuccess = () => resolve(request.result);
        });
        const opening = indexedDB.open(databaseName, 1);
        opening.onupgradeneeded = () => opening.result.createObjectStore("files");
        const database = await resultOf(opening);
        const transaction = database.transaction("files", "readwrite");
        const store = transaction.objectStore("files");
        files.forEach(([path, bytes]) => store.put(new Uint8Array(bytes), path));
        const [paths, contents] = [store.getAllKeys(), store.getAll()];
        await new Promise((resolve) => {
            transaction.oncomplete = resolve;
        });
        database.close();
        return paths.result.map((path, index) => [path, [...contents.result[index]]]);
    }, [name, added]);
}

/* Written by Tickwell 0.1's ticker in its fourth run. */
const RELEASED_SAVE = [...Buffer.from(
    "895457530d0a1a0aaa97cbca2acfd6900100000000000000" + "01040800000072756e7300040000000000000000", "hex")];

browserTest("what 0.1 stored under the program's name is copied, and stays for another game", {}, async (tab) => {
    const former = [["/user/ticker/notes/map", [1, 2, 3]], ["/user/ticker/save.tws", RELEASED_SAVE]];
    await tab.page.goto(address("frame.html?src=about:blank"));
    await exchangeFiles(tab.page, "tickwell ticker", former);
    for (const run of [5, 6]) {
        await tab.open(TICKER, "playing");
        assert.equal((await tab.prints(/^run /)).at(-1), `run ${run}`);
    }
    assert.deepEqual((await exchangeFiles(tab.page, "tickwell ticker-1"))[0], ["/user/ticker-1/notes/map", [1, 2, 3]]);
    assert.deepEqual(await exchangeFiles(tab.page, "tickwell ticker"), former);
});

browserTest("a write that 0.1 left waiting is finished too", {}, async (tab) => {
    await tab.page.goto(address("frame.html?src=about:blank"));
    await exchangeFiles(tab.page, "tickwell ticker");
    await tab.page.evaluate((text) => localStorage.setItem("tickwell ticker/user/ticker/save.tws", text),
        JSON.stringify(RELEASED_SAVE));
    await tab.open(TICKER, "playing");
    assert.equal((await tab.prints(/^run /)).at(-1), "run 5");
});

browserTest("a large file that is dropped as the page closes is finished by the next run", {}, async (tab) => {
    await tab.page.addInitScript("window.Module = {}");
    await tab.play(PROBE);
    await dropTransactions(tab.page);
    await tab.page.evaluate(`Module.FS.writeFile("/user/probe/big.new", new Uint8Array(2e6).map((_, at) => at));
        Module.FS.rename("/user/probe/big.new", "/user/probe/big")`);
    await tab.open(PROBE);
    const isWhole = `(() => {
        const bytes = Module.FS.readFile("/user/probe/big");
        return bytes.length === 2e6 && bytes.every((byte, at) => byte === at % 256);
    })()`;
    assert.ok(await tab.page.evaluate(isWhole));
});

browserTest("the canvas says when the browser refuses a save, which is stored once it can be", {}, async (tab) => {
    const shows = (what, color) => until(what, async () => {
        const { data } = await tab.screenshot("not saving");
        return data.some((_, at) => at % 4 === 0 && color.every((level, part) => data[at + part] === level));
    });
    await tab.page.addInitScript(() => {
        const { put } = IDBObjectStore.prototype;
        window.isFull = true;
        IDBObjectStore.prototype.put = function (...request) {
            if (window.isFull) {
                throw new DOMException("The quota has been exceeded.", "QuotaExceededError");
            }
            return put.apply(this, request);
        };
    });
    await tab.open(TICKER, "playing");
    await shows("an amber warning", [0xFF, 0xC1, 0x4D]);
    await tab.page.evaluate("window.isFull = false");
    await shows("the green all clear", [0x56, 0xD6, 0x8A]);
    assert.ok((await exchangeFiles(tab.page, "tickwell ticker-1")).some(([path]) => path.endsWith("/save.tws")));
});

browserTest("a recording that is downloaded in play has its end mark", { viewport: { width: 640, height: 480 } }, async (tab) => {
    await tab.open(TICKER, "playing");
    await tab.prints(/^frame after [1-9]/);
    assert.equal(readFileSync(await tab.download(tab.page.getByLabel("Download recording"))).at(-1), 0x8A);
});
