/* The site that `make site` writes, from a plain server and under a sub-path. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

import { BUILD, address, browserTest, until } from "../web/browser.mjs";

const ROOT = dirname(BUILD);
const WIDE = { viewport: { width: 1440, height: 900 } };

function makeSite(folder, ...flags) {
    execFileSync("/usr/bin/python3", ["-B", join(ROOT, "tools/site/make_site.py"), "--out", join(BUILD, "web", folder), ...flags]);
}

/** The addresses that the tab asks for outside `folder`, or in vain. */
function watchRequests(page, folder) {
    const strays = [];
    page.on("request", (request) => request.url().startsWith(address(`${folder}/`)) || strays.push(request.url()));
    page.on("response", (response) => response.ok() || strays.push(response.url()));
    return strays;
}

const scrollsSideways = (page) => page.evaluate(() => document.documentElement.scrollWidth > innerWidth);

browserTest("the site has every game and example, which play beside their source, on any screen", WIDE, async (tab) => {
    const { page } = tab;
    const folder = "some/path";
    makeSite(folder);
    const strays = watchRequests(page, folder);
    await page.goto(address(`${folder}/index.html`));
    const examples = readdirSync(join(ROOT, "examples")).map((name) => basename(name, ".c")).filter((name) =>
        [`${name}.c`, `${name}/${name}.c`].some((path) => existsSync(join(ROOT, "examples", path))));
    const expected = [...examples.map((name) => `example-${name}.html`),
        ...readdirSync(join(ROOT, "games")).map((name) => `game-${name}.html`)];
    const links = await page.locator(".card").evaluateAll((cards) => cards.map((card) => card.getAttribute("href")));
    assert.deepEqual([...links].sort(), [...new Set(expected)].sort());
    for (const link of links) {
        const html = readFileSync(join(BUILD, "web", folder, link), "utf8");
        const frame = html.match(/<iframe class="screen" src="(.*?)\.html"/);
        assert.ok(frame ? existsSync(join(BUILD, "web", folder, `${frame[1]}.wasm`)) : html.includes("Desktop only"), link);
    }
    const widths = await page.locator(".card img").evaluateAll((images) => Promise.all(images.map(async (image) => {
        image.loading = "eager";
        await image.decode();
        return image.naturalWidth;
    })));
    assert.ok(widths.length > 10 && widths.every((width) => width >= 480), `${widths}`);

    /* This one has assets too. */
    await page.click('.card[href="example-map.html"]');
    assert.equal(await page.textContent(".source code"), readFileSync(join(ROOT, "examples/map/map.c"), "utf8"));
    const [player, source] = await Promise.all(["iframe", ".source"].map((part) => page.locator(part).boundingBox()));
    assert.ok(player.x + player.width < source.x && player.y === source.y);
    tab.game = await (await page.waitForSelector("iframe")).contentFrame();
    await tab.reaches("ready");
    await page.click("iframe");
    await tab.reaches("playing");
    await tab.game.evaluate(() => addEventListener("keydown", (event) => console.log(`took ${event.defaultPrevented}`)));
    await page.keyboard.press("ArrowDown");
    await tab.prints("took true");

    await page.setViewportSize({ width: 360, height: 700 });
    assert.ok(!(await scrollsSideways(page)));
    await page.click(".brand");
    await until("the index", () => page.isVisible(".hero"));
    assert.ok(!(await scrollsSideways(page)));
    assert.deepEqual(strays, []);
});

browserTest("a new example appears by itself, and its title, name and source stay plain text", {}, async (tab) => {
    const { page } = tab;
    const root = join(BUILD, "web/odd_project");
    const name = "a <b> & 'c' #1%20é";
    const title = '</title><i>"Odd" &amp;</i>';
    const source = `/* Shows </p><u>tags</u>. Controls: press <kbd>. */\n// </code></pre><u>\nTW_GAME(State, .title = ${JSON.stringify(title)})\n`;
    rmSync(root, { recursive: true, force: true });
    mkdirSync(join(root, "examples"), { recursive: true });
    writeFileSync(join(root, "examples", `${name}.c`), `\ufeff${source.replaceAll("\n", "\r\n")}`);
    writeFileSync(join(root, `${name}.html`), "<p>Its page");
    makeSite("odd", "--root", root, "--web", root);

    const strays = watchRequests(page, "odd");
    await page.goto(address("odd/index.html"));
    assert.equal(await page.textContent(".card h3 span"), title);
    assert.equal(await page.locator("b, i, u, kbd").count(), 0);
    await page.click(".card");
    assert.equal(await page.textContent(".source code"), source);
    assert.equal(await page.title(), `${title}: Tickwell`);
    assert.equal(await page.textContent(".shows"), "Shows </p><u>tags</u>.");
    assert.equal(await page.textContent("dd"), "Press <kbd>.");
    assert.equal(await page.textContent("figcaption span"), `examples/${name}.c`);
    assert.equal(await page.frameLocator("iframe").locator("p").textContent(), "Its page");
    assert.equal(await page.locator("b, i, u, kbd").count(), 0);
    assert.deepEqual(strays, []);
});
