/* One Chromium, and a plain file server on loopback, for all the tests. */
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";
import { PNG } from "pngjs";

import { fakeGamepads, fakeVisibility, tapSound } from "./in_page.mjs";

export const BUILD = fileURLToPath(new URL("../../build", import.meta.url));
const PATIENCE = Number(process.env.PLAY_PATIENCE ?? 60) * 1000;

const TYPES = { ".html": "text/html", ".css": "text/css", ".svg": "image/svg+xml" };

/** A phone's screen either way up, in CSS pixels, and the edges that its notch and corners make unsafe. */
export const UPRIGHT = { width: 390, height: 844, angle: 0, insets: { left: 0, top: 47, right: 0, bottom: 34 } };
export const SIDEWAYS = { width: 844, height: 390, angle: 90, insets: { left: 47, top: 0, right: 47, bottom: 21 } };

let browser;
let server;

/* It knows only those types, and sends no length and no other header: any real server does as much. */
function serve(request, response) {
    const { pathname, searchParams } = new URL(request.url, "http://127.0.0.1");
    if (pathname === "/frame.html") {
        response.setHeader("Content-Type", "text/html");
        response.end(`<body style="margin: 0; height: 3000px"><iframe src="${searchParams.get("src")}" allowfullscreen
            style="margin: 50px; border: 0; width: 400px; height: 300px"></iframe>`);
        return;
    }
    try {
        const bytes = readFileSync(join(BUILD, "web", decodeURIComponent(pathname)));
        response.setHeader("Content-Type", TYPES[extname(pathname)] ?? "text/plain");
        response.write(bytes);
    } catch {
        response.statusCode = 404;
    }
    response.end();
}

before(async () => {
    mkdirSync(join(BUILD, "web/screenshots"), { recursive: true });
    server = createServer(serve);
    await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
    browser = await chromium.launch({
        executablePath: process.env.CHROMIUM,
        args: ["--autoplay-policy=document-user-activation-required", "--disable-quic", "--enable-unsafe-swiftshader",
            /* Otherwise WebRTC announces a name for each of the machine's addresses to the local network. */
            "--force-webrtc-ip-handling-policy=default_public_interface_only"],
    });
});

after(async () => {
    await browser?.close();
    server?.close();
});

/** By the name "localhost" the same server is another origin. */
export function address(path, host = "127.0.0.1") {
    return `http://${host}:${server.address().port}/${path}`;
}

/** Waits for `probe` to give something true, and returns that. */
export async function until(what, probe) {
    for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; await sleep(20)) {
        const result = await probe();
        if (result) {
            return result;
        }
    }
    return assert.fail(`gave up waiting for ${typeof what === "function" ? what() : what}`);
}

export const only = (kind, lines) => lines.filter((line) => line.startsWith(kind));

export function readPicture(png) {
    const { width, height, data } = PNG.sync.read(png);
    return { width, height, data, at: (x, y) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)] };
}

class Tab {
    constructor(page) {
        this.page = page;
        this.game = page.mainFrame();
        this.lines = [];
        this.read = 0;
        this.errors = [];
        this.fingers = new Map();
        page.on("console", (message) => this.lines.push(message.text()));
        page.on("pageerror", (error) => this.errors.push(error.message));
    }

    async open(path, state = "ready") {
        await this.page.goto(address(path));
        await this.reaches(state);
    }

    /** Opens a page and gets past its start prompt. */
    async play(path) {
        await this.open(path);
        await (this.screen ? this.tap(this.screen.width / 2, this.screen.height / 2) : this.page.keyboard.press("x"));
        await this.reaches("playing");
    }

    /** Opens `source`, a whole address, in a frame of 400 by 300 at 50, 50. */
    async openInFrame(source, state = "ready") {
        await this.page.goto(address(`frame.html?src=${encodeURIComponent(source)}`));
        this.game = this.page.frames()[1];
        await this.reaches(state);
    }

    /** Sends a command of the DevTools protocol. */
    async send(method, parameters) {
        this.session ??= await this.page.context().newCDPSession(this.page);
        return this.session.send(method, parameters);
    }

    /** Makes the page a phone's, or turns the phone. */
    async hold(screen) {
        this.screen = { ratio: 1, ...this.screen, ...screen };
        const { width, height, angle, insets, ratio } = this.screen;
        const type = width > height ? "landscapePrimary" : "portraitPrimary";
        await this.send("Emulation.setTouchEmulationEnabled", { enabled: true, maxTouchPoints: 16 });
        await this.send("Emulation.setSafeAreaInsetsOverride", { insets });
        await this.send("Emulation.setDeviceMetricsOverride", {
            width, height, deviceScaleFactor: ratio, mobile: true, screenOrientation: { type, angle },
        });
    }

    /** Puts a finger down, or moves it, in CSS pixels. Any number names it, and the others stay where they are. */
    async touch(id, x, y) {
        const type = this.fingers.has(id) ? "touchMove" : "touchStart";
        this.fingers.set(id, { id, x, y });
        await this.send("Input.dispatchTouchEvent", { type, touchPoints: [...this.fingers.values()] });
    }

    async lift(id) {
        const touchPoints = [this.fingers.get(id)];
        this.fingers.delete(id);
        await this.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints });
    }

    async tap(x, y) {
        await this.touch(15, x, y);
        await this.lift(15);
    }

    state() {
        return this.game.getAttribute("#tickwell", "data-state");
    }

    reaches(state) {
        return until(
            () => `the state "${state}" after:\n${[...this.lines, ...this.errors].join("\n")}`,
            async () => {
                const now = await this.state();
                if (now === "failed" && state !== "failed") {
                    assert.fail(await this.game.textContent(".error"));
                }
                return now === state;
            },
        );
    }

    /** Waits for these lines, in this order, and returns all that were printed since the last call. */
    async prints(...expected) {
        const from = this.read;
        for (const line of expected) {
            const matches = (text, index) => index >= this.read && (line.test?.(text) ?? text === line);
            this.read = await until(
                () => `"${line}" in:\n${this.lines.slice(from).join("\n")}`,
                () => this.lines.findIndex(matches) + 1,
            );
        }
        return this.lines.slice(from, this.read);
    }

    frames(count = 2) {
        return this.game.evaluate(async (left) => {
            while (left-- > 0) {
                await new Promise(requestAnimationFrame);
            }
        }, count);
    }

    async screenshot(name) {
        const path = name && join(BUILD, "web/screenshots", `${name}.png`);
        /* Playwright's own would undo `hold`. */
        const png = this.screen
            ? Buffer.from((await this.send("Page.captureScreenshot")).data, "base64")
            : await this.page.screenshot();
        if (path) {
            writeFileSync(path, png);
        }
        return readPicture(png);
    }

    async download(button) {
        const [download] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
        const path = join(BUILD, "web/screenshots", download.suggestedFilename());
        await download.saveAs(path);
        return path;
    }
}

/** A test in a new browser profile. `options` are Playwright's, for a context. */
export function browserTest(name, options, body) {
    test(name, { timeout: 4 * PATIENCE }, async () => {
        const context = await browser.newContext({ viewport: { width: 640, height: 360 }, ...options });
        context.setDefaultTimeout(PATIENCE);
        try {
            for (const script of [fakeGamepads, fakeVisibility, tapSound]) {
                await context.addInitScript(script);
            }
            const tab = new Tab(await context.newPage());
            await body(tab);
            assert.deepEqual(tab.errors, []);
        } finally {
            await context.close();
        }
    });
}

/** The same on a touch screen: UPRIGHT or SIDEWAYS, with a `ratio` of device pixels if that is not 1. */
export function phoneTest(name, screen, body) {
    browserTest(name, { viewport: null }, async (tab) => {
        await tab.hold(screen);
        await body(tab);
    });
}
