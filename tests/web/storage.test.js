// What a browser keeps: across reloads, tabs, addresses and releases.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";

import { address, awaitTitle, choose, DESKTOP, drop, extractPack, folder, newProfile, open, picture, press, run, select, sim, storeAsReleased, stored, VOXCADE } from "./rig.js";

const read = (name) => readFileSync(join(folder, name));
const fixture = (name) => readFileSync(join("tests/fixtures/v1", name));
const points = async (page) => (await stored(page, "scores.json")).scores.map((score) => score.points);

/** Writes NAME.vxsave, a moment before an idle player loses the last life. Returns the score then. */
function saveBeforeLoss(name, options) {
  sim(`--autopilot --ticks 400 --save ${name}.vxsave ${options}`);
  const { tick, score } = sim(`--load ${name}.vxsave`);
  sim(`--load ${name}.vxsave --ticks ${tick - 400 - 5} --save ${name}.vxsave`);
  return score;
}

async function lose(page, name) {
  await drop(page, `${name}.vxsave`);
  await awaitTitle(page, /lives 1 - paused - Resume$/);
  await press(page, ["Enter"], /lost - Continue \(3 left\)$/);
}

before(extractPack);

test("a reload at the last life keeps the score, on its board, and the continues", async (t) => {
  const score = saveBeforeLoss("hard", "--difficulty hard");
  const page = await open(t, DESKTOP);
  await awaitTitle(page, /title/);
  await drop(page, "hard.vxsave");
  await awaitTitle(page, /paused - Resume$/);
  const reloadAtLoss = () => {
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = function (key, text) {
      setItem.call(this, key, text);
      if (key.endsWith("scores.json")) {
        location.reload();
      }
    };
  };
  await page.evaluate(reloadAtLoss);
  await Promise.all([page.waitForEvent("load"), page.keyboard.press("Enter")]);
  await awaitTitle(page, /title - Continue$/);
  assert.deepEqual(await points(page), [score]);

  await choose(page, "High scores", /Board Campaign$/);
  await picture(page, "scores");
  await press(page, ["ArrowDown"], /Difficulty Hard$/);
  await press(page, ["ArrowRight"], /Difficulty Easy$/);
  await press(page, ["Escape"], /title/);
  await choose(page, "New game", /hangar/);
  await select(page, "Difficulty Normal");
  await press(page, ["Escape"], /title/);
  await choose(page, "Continue", /lost - Continue \(3 left\)$/);
});

test("two tabs keep each other's scores, settings and runs, whichever closes first", async (t) => {
  const scores = [saveBeforeLoss("one", "--seed 1"), saveBeforeLoss("two", "--seed 2 --level forge")];
  const older = await open(t, DESKTOP);
  await awaitTitle(older, /title - New game$/);
  await press(older, ["Enter", "Enter"], /lives 3$/);
  await press(older, ["Escape"], /score 0 - lives 3 - paused/);
  const newer = await older.context().newPage();
  await newer.goto(address());
  await awaitTitle(newer, /title - Continue$/);
  await press(newer, ["Enter"], /paused/);
  await choose(newer, "Settings", /Music 70%$/);
  await press(newer, ["ArrowLeft"], /Music 60%$/);
  await press(newer, ["Escape", "Escape"], /lives 3$/);
  await newer.keyboard.down("Space");
  await awaitTitle(newer, /score [1-9]/);
  await newer.keyboard.up("Space");
  const progress = await press(newer, ["Escape"], /paused - Resume$/);

  await choose(older, "Settings", /Music 60%$/);
  await press(older, ["ArrowDown", "ArrowLeft"], /Sounds 70%$/);
  await lose(older, "one");
  await lose(newer, "two");
  await older.close({ runBeforeUnload: true });
  await newer.reload();
  await awaitTitle(newer, /title - Continue$/);
  assert.deepEqual((await points(newer)).sort(), scores.sort());
  const { music, effects } = await stored(newer, "settings.json");
  assert.deepEqual([music, effects], [6, 7]);
  assert.equal(await press(newer, ["Enter"], /paused - Resume$/), progress);
});

test("what the released game stored under an earlier address follows it, once, and another game's does not", async (t) => {
  const { score } = sim("--autopilot --ticks 500 --save old.vxsave");
  const page = await newProfile(t, DESKTOP);
  const ours = '{"game": "Voxcade", "points": 4200, "seed": 1}';
  await storeAsReleased(page, "/upload/1/", {
    "saves/voxcade_campaign.vxsave": read("old.vxsave"),
    "scores.json": `{"format": "voxcade scores", "version": 1, "scores": [${ours}]}`,
    "settings.json": fixture("settings.json"),
  });
  await storeAsReleased(page, "/another/game/", { "scores.json": '{"scores": [{"game": "Other", "points": 9}]}', "settings.json": '{"music": 9}' });
  await page.goto(address("/upload/2/"));
  await awaitTitle(page, /title - Continue$/);
  assert.deepEqual(await points(page), [4200]);
  assert.deepEqual(await stored(page, "settings.json"), JSON.parse(fixture("settings.json")));
  await press(page, ["Enter"], new RegExp(`score ${score} - .*paused`));
  await press(page, ["KeyR", "ArrowDown", "Enter"], /score 0 - lives 3$/);
  await press(page, ["Escape"], /paused/);

  await page.goto(address("/upload/3/index.html"));
  await awaitTitle(page, /title - Continue$/);
  await press(page, ["ArrowDown"], /title - New game$/);
  await press(page, ["ArrowUp", "Enter"], /score 0 - .*paused/);
});

test("a cut replay is listed with its last score and is not blank at its start, and Enter can pause", async (t) => {
  sim("--autopilot --ticks 590 --record whole.vxreplay");
  const whole = read("whole.vxreplay");
  const cut = whole.subarray(0, whole.length - 100);
  const page = await newProfile(t, DESKTOP);
  await storeAsReleased(page, "/some/game/", { "replays/outpost_1.vxreplay": cut, "settings.json": '{"bindings": {"pause": ["Enter"]}}' });
  const { score } = JSON.parse(run(VOXCADE, "replay whole.vxreplay --pack game.vxpack --headless --json"));
  assert.ok(score > 0);
  await page.goto(address());
  await awaitTitle(page, /title/);
  await choose(page, "Replays", new RegExp(`Outpost ${score} +0:09$`));
  await press(page, ["Enter", "Enter"], /replay x1$/);
  await press(page, ["Enter"], /replay paused/);
  await press(page, ["ArrowLeft", "ArrowLeft"], /replay paused at tick 1$/);
  assert.ok((await picture(page, "replay-start")).length > 50_000);

  await press(page, ["Escape", "Escape"], /title/);
  await choose(page, "New game", /hangar/);
  await press(page, ["Enter"], /lives 3$/);
  await press(page, ["Enter"], /paused - Resume$/);
  await choose(page, "Settings", /settings - Music/);
});
