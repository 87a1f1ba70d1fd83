// Compressed music, and the decoders that are fetched for it.

import assert from "node:assert/strict";
import { test } from "node:test";

import { addMusic } from "./programs.js";
import { address, awaitTitle, DESKTOP, drop, newProfile, NO_WORKER, open, press, run, VOXBAKE } from "./rig.js";
import { countSecondsAboveZero } from "./spies.js";

/** Writes `NAME.vxpack`. */
function bakeWithMusic(name) {
  run(VOXBAKE, `init ${name}`);
  addMusic(name);
  run(VOXBAKE, `build ${name} -o ${name}.vxpack --no-cache --quiet`);
}

test("compressed music plays round its loop, and only then are the decoders fetched", async (t) => {
  bakeWithMusic("looping");
  const page = await newProfile(t, DESKTOP);
  const fetched = [];
  page.on("request", (request) => fetched.push(new URL(request.url()).pathname.split("/").at(-1)));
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
  const page = await open(t, NO_WORKER);
  await page.route("**/decoders.bin*", (route) => route.fulfill({ body: "not a module" }));
  await awaitTitle(page, /title - New game$/);
  await press(page, ["Enter"], /hangar/);
  await drop(page, "silent.vxpack");
  await page.getByText("The music cannot be played").waitFor();
  await awaitTitle(page, /title - New game$/);
  await press(page, ["ArrowDown"], /title - (?!New game)/);
});

test("sound stops while the tab is hidden, and a gesture starts one that the browser has stopped", async (t) => {
  const page = await open(t, DESKTOP, () => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
      window.sound = this.context;
      return start.call(this, when);
    };
  });
  const awaitSound = (state) => page.waitForFunction((state) => window.sound?.state === state, state, { polling: 50 });
  const setHidden = (value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
  await awaitTitle(page, /title - New game$/);
  await page.keyboard.press("ArrowDown");
  await awaitSound("running");
  await page.evaluate(setHidden, true);
  await awaitSound("suspended");
  await page.evaluate(setHidden, false);
  await awaitSound("running");
  await page.evaluate(() => window.sound.suspend());
  await page.keyboard.press("ArrowDown");
  await awaitSound("running");
});
