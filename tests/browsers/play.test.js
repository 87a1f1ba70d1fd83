// The site in Firefox and in WebKit. `scripts/test-browsers` runs these.

import assert from "node:assert/strict";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";

import { Host } from "../web/host.js";
import { extractPack, folder, run, shipSite, sim, SITE, VOXCADE } from "../web/programs.js";
import { countSecondsAboveZero, isKeptOffline, storedReplays } from "../web/spies.js";
import * as firefox from "./firefox.js";
import { eventually, Player } from "./player.js";
import { startSpeaker } from "./speaker.js";
import * as webkit from "./webkit.js";

/** A flat or empty canvas packs into far less. */
const FULL_PICTURE = 50_000;

/** Opens a site in a new profile. */
async function open(t, name, site) {
  const host = await new Host().start();
  t.after(() => host.stop());
  host.folders.set("/some/game/", site);
  const browser = await { firefox, webkit }[name].launch(folder);
  t.after(() => browser.close());
  t.diagnostic(browser.version);
  await browser.goto(host.address("/some/game/"));
  const player = new Player(name, browser);
  await player.sees(/title - New game$/);
  return { host, browser, player };
}

/** Each way in which the player of a replay moved sideways. docs/saves-and-replays.md has the bytes. */
function sidewaysMoves(replay) {
  const moves = new Set();
  for (let chunk = 12; chunk < replay.length; chunk += 16 + replay.readUInt32LE(chunk + 1)) {
    const end = chunk + 8 + replay.readUInt32LE(chunk + 1);
    for (let run = chunk + 16; replay[chunk] === "I".charCodeAt(0) && run < end; run += 4 + 2 * replay[run]) {
      moves.add(replay.readInt8(run + 1));
    }
  }
  return moves;
}

let speaker;

before(async () => {
  extractPack();
  speaker = await startSpeaker(folder);
});

after(() => speaker?.kill());

for (const name of ["firefox", "webkit"]) {
  describe(name, () => {
    test("keys fly a stage, a reload resumes it, and the desktop accepts its recording", async (t) => {
      const { browser, player } = await open(t, name, SITE);
      assert.ok((await player.picture("title")).length > FULL_PICTURE);
      await player.press(["Enter"], /hangar - Launch$/);
      await player.press(["Enter"], /score 0 - lives 3$/);
      const start = await player.picture("start");
      await browser.keyDown("Space");
      await player.sees(/score [1-9]/);
      await browser.keyDown("ArrowLeft");
      const recording = async () => Buffer.from((await browser.evaluate(storedReplays))[0]);
      await eventually(async () => sidewaysMoves(await recording()).has(-127), () => "a move to the left");
      await browser.keyUp("ArrowLeft");
      await browser.keyUp("Space");
      const later = await player.picture("steered");
      assert.ok(later.length > FULL_PICTURE && !later.equals(start));

      const left = await player.press(["Escape"], /paused - Resume$/);
      await browser.reload();
      await player.sees(/title - Continue$/);
      writeFileSync(join(folder, "played.vxreplay"), await recording());
      assert.ok(JSON.parse(run(VOXCADE, "replay played.vxreplay --pack game.vxpack --headless --json")).score > 0);
      assert.equal(await player.press(["Enter"], /paused - Resume$/), left);
      await player.press(["Enter"], /lives \d$/);
    });

    test("a reload in mid-flight keeps the run", async (t) => {
      const { browser, player } = await open(t, name, SITE);
      await player.press(["Enter"], /hangar - Launch$/);
      await player.press(["Enter"], /score 0 - lives 3$/);
      await browser.keyDown("Space");
      await player.sees(/score [1-9]/);
      await browser.keyUp("Space");
      await browser.reload();
      await player.sees(/title - Continue$/);
      await player.press(["Enter"], /score [1-9].*paused - Resume$/);
    });

    test("a boss fight from the desktop is picked from a file, and plays to the same state", async (t) => {
      const { tick } = sim("--autopilot --level hive --difficulty easy");
      sim(`--autopilot --level hive --difficulty easy --ticks ${tick - 1200} --save boss.vxsave`);
      const { stateHash } = sim("--autopilot --load boss.vxsave --record boss.vxreplay");
      const { browser, player } = await open(t, name, SITE);
      await browser.pick(join(folder, "boss.vxreplay"));
      await player.sees(/replay x1$/);
      await player.picture("replay");
      await player.press(Array(4).fill("ArrowUp"), new RegExp(`end of replay - cleared - state hash ${stateHash}$`));
    });

    test("a saved game is downloaded as the desktop reads it", async (t) => {
      const { score, stateHash } = sim("--autopilot --ticks 500 --save given.vxsave");
      const { browser, player } = await open(t, name, SITE);
      await browser.pick(join(folder, "given.vxsave"));
      await player.sees(new RegExp(`score ${score} - .*paused`));
      await player.choose("Save and leave", /title - Continue$/);
      await player.choose("Files", /files/);
      await player.choose("Saved games", /saved games/);
      await player.press(["Enter"], /saved game - Continue$/);
      await player.choose("Download", /Download$/);
      const file = join(browser.downloads, "voxcade_campaign.vxsave");
      await eventually(() => statSync(file, { throwIfNoEntry: false })?.size, () => file);
      assert.equal(sim(`--load ${file} --ticks 0`).stateHash, stateHash);
    });

    test("with its host down a site plays, music and all, and later takes an update", async (t) => {
      const { host, browser, player } = await open(t, name, shipSite(`${name}-first`, "First"));
      await player.until(isKeptOffline);
      host.isDown = true;
      await browser.reload();
      await player.sees(/^First - title - New game$/);
      await browser.evaluate(countSecondsAboveZero);
      await player.press(["ArrowDown"], /title - High scores$/);
      await player.until(() => window.secondsAboveZero > 1);

      host.folders.set("/some/game/", shipSite(`${name}-second`, "Second"));
      host.isDown = false;
      await browser.evaluate(() => window.dispatchEvent(new Event("online")));
      const offersUpdate = async () => /Update the game$/.test(await player.press(["Escape"], /^First - title/));
      await eventually(offersUpdate, () => "the update");
      host.isDown = true;
      await player.press(["Enter"], /^Second - title - New game$/);
      await player.until(async () => (await caches.keys()).length === 1);
    });
  });
}
