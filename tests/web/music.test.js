// Compressed music, and the decoders that are fetched for it.

import assert from "node:assert/strict";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { address, awaitTitle, DESKTOP, drop, folder, newProfile, open, press, run, VOXBAKE } from "./rig.js";

/** Writes `NAME.vxpack`. Its title music rises for half a second from 0, and loops a part that is above 0. */
function bakeWithMusic(name) {
  run(VOXBAKE, `init ${name}`);
  copyFileSync("tests/voxbake/ramp.flac", join(folder, name, "ramp.flac"));
  const insert = (file, after, text) => {
    const path = join(folder, name, file);
    writeFileSync(path, readFileSync(path, "utf8").replace(after, after + text));
  };
  insert("game.json", '"game": {', '"menuSounds": {"music": "ramp"},');
  insert("voxbake.json", '"rules": [', '{"match": "ramp.flac", "stream": true},');
  run(VOXBAKE, `build ${name} -o ${name}.vxpack --no-cache --quiet`);
}

function countSecondsAboveZero() {
  const { start } = AudioBufferSourceNode.prototype;
  window.secondsAboveZero = 0;
  AudioBufferSourceNode.prototype.start = function (when) {
    if (this.buffer.getChannelData(0).every((sample) => sample > 0)) {
      window.secondsAboveZero += this.buffer.duration;
    }
    return start.call(this, when);
  };
}

test("compressed music plays round its loop, and only then are the decoders fetched", async (t) => {
  bakeWithMusic("looping");
  const page = await newProfile(t, DESKTOP);
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url().split("/").at(-1)));
  const decoders = () => fetched.filter((name) => name.startsWith("decoders")).sort();
  await page.addInitScript(countSecondsAboveZero);
  await page.goto(address());
  await awaitTitle(page, /title - New game$/);
  await press(page, ["Enter"], /hangar/);
  assert.deepEqual(decoders(), []);
  await drop(page, "looping.vxpack");
  await page.waitForFunction(() => window.secondsAboveZero > 1, null, { polling: 100 });
  assert.deepEqual(decoders(), ["decoders.bin", "decoders.js"]);
});

test("without its decoders the page says so, and the game goes on", async (t) => {
  bakeWithMusic("silent");
  const page = await open(t, DESKTOP);
  await page.route("**/decoders.bin", (route) => route.fulfill({ body: "not a module" }));
  await awaitTitle(page, /title - New game$/);
  await press(page, ["Enter"], /hangar/);
  await drop(page, "silent.vxpack");
  await page.getByText("The music cannot be played").waitFor();
  await awaitTitle(page, /title - New game$/);
  await press(page, ["ArrowDown"], /title - (?!New game)/);
});
