/* Plays each game with two thumbs on a phone, and finds in its recording that both acted in the same tick. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";

import { BUILD, SIDEWAYS, UPRIGHT, phoneTest, until } from "./browser.mjs";

/** `play` and `resume` are rows of menus, as parts of the picture's width and height. */
const GAMES = {
    shooter: {
        play: [0.5, 0.5], resume: [0.5, 0.42],
        bothAct: ({ ships: [ship] }) => ship.move.x > 0.5 && ship.reload > 0,
    },
    asteroids: {
        play: [0.15, 0.48], resume: [0.5, 0.4],
        bothAct: ({ ships: [ship] }) => ship.thrusting && ship.reloading > 0 && Math.abs(ship.heading) < 1.5,
    },
    platformer: {
        play: [0.5, 0.5], resume: [0.5, 0.4],
        bothAct: ({ fox }) => fox.body.velocity.x > 0 && fox.body.velocity.y < -100,
    },
};

/** In CSS pixels: the picture, the first button, the pause, and somewhere for the stick. */
const PHONES = [
    { name: "sideways", screen: SIDEWAYS, picture: [94, 0, 656, 369], button: [751, 305], pause: [771, 28], stick: [110, 280] },
    { name: "upright", screen: { ...UPRIGHT, ratio: 2 }, picture: [0, 183, 390, 219], button: [332, 643], pause: [364, 75], stick: [80, 640] },
];

function replay(game, path, ...flags) {
    const result = spawnSync(`${BUILD}/debug/bin/${game}`, ["--headless", "--print-state", "--replay", path, ...flags], {
        encoding: "utf8", maxBuffer: 1 << 26,
    });
    assert.equal(result.status, 0, result.stderr);
    return JSON.parse(result.stdout);
}

async function play(tab, game, phone) {
    const { bothAct, ...rows } = GAMES[game];
    const [left, top, width, height] = phone.picture;
    const choose = ([x, y]) => tab.tap(left + x * width, top + y * height);
    /* A click from a script leaves the fingers where they are. */
    const download = () => tab.download({ click: () => tab.page.getByLabel("Download recording").dispatchEvent("click") });
    const reach = (what, holds) =>
        until(what, async () => {
            const path = await download();
            const last = replay(game, path);
            await tab.frames(2);
            return holds(last) && { path, tick: last.tick };
        });
    const enter = (scene) => reach(scene, ({ scenes }) => scenes.at(-1).name === scene);

    await tab.play(`bin/${game}.html?renderer=${phone.name === "upright" ? "soft" : "gl"}&seed=7`);
    await reach("the title", ({ tick }) => tick > 2);
    await choose(rows.play);
    const { tick: began } = await enter("play");

    await tab.touch(0, ...phone.stick);
    await tab.touch(0, phone.stick[0] + 70, phone.stick[1]);
    await tab.touch(1, ...phone.button);
    const { tick: pressed } = await reach("the press", () => true);
    const { path, tick } = await reach("play", (last) => last.tick > pressed + 8);
    await tab.screenshot(`touch-${game}-${phone.name}`);
    assert.ok(!bothAct(replay(game, path, "--ticks", `${began}`).state.world));
    let at = tick;
    while (at > began && !bothAct(replay(game, path, "--ticks", `${at}`).state.world)) {
        at -= 5;
    }
    assert.ok(at > began, "in no tick did both fingers act");

    await tab.lift(0);
    await tab.lift(1);
    await tab.tap(...phone.pause);
    await enter("pause");
    await tab.screenshot(`touch-${game}-${phone.name}-paused`);
    await choose(rows.resume);
    await enter("play");
}

/* Each game once, and each way up at least once. */
for (const [game, phone] of [["shooter", PHONES[1]], ["asteroids", PHONES[0]], ["platformer", PHONES[0]]]) {
    phoneTest(`${game} is played by two fingers, ${phone.name}`, phone.screen, (tab) => play(tab, game, phone));
}
