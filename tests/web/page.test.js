// The page around the game: full screen, the browser's own keys, loading and drops.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { address, awaitTitle, choose, DESKTOP, drop, folder, newProfile, open, press, run, select, storeAsReleased, VOXBAKE } from "./rig.js";

test("with no full-screen API there is no such setting, and one that was stored does not hang the game", async (t) => {
  const page = await newProfile(t, DESKTOP);
  await storeAsReleased(page, "/some/game/", { "settings.json": '{"fullscreen": true, "music": 3}' });
  await page.addInitScript(() => {
    for (const name of ["requestFullscreen", "webkitRequestFullscreen", "webkitRequestFullScreen"]) {
      delete Element.prototype[name];
    }
    for (const name of ["fullscreenEnabled", "fullscreenElement", "exitFullscreen", "webkitFullscreenElement", "webkitExitFullscreen"]) {
      delete Document.prototype[name];
    }
  });
  await page.goto(address());
  await awaitTitle(page, /title - New game$/);
  await choose(page, "Settings", /settings - Music 30%$/);
  await press(page, ["F11", "ArrowDown", "ArrowDown"], /settings - Quality Auto$/);
});

test("the full-screen setting says what is so, and leaving the full screen pauses", async (t) => {
  const page = await open(t, DESKTOP);
  await awaitTitle(page, /title - New game$/);
  await choose(page, "Settings", /settings/);
  await choose(page, "Full screen", /Full screen On$/);
  await press(page, ["Escape"], /title/);
  await choose(page, "New game", /hangar/);
  await press(page, ["Enter"], /lives 3$/);
  assert.ok(await page.evaluate(() => document.fullscreenElement));
  await page.evaluate(() => document.exitFullscreen());
  await awaitTitle(page, /paused - Resume$/);
  await choose(page, "Settings", /settings/);
  await select(page, "Full screen Off");
  await press(page, ["F11"], /Full screen On$/);
  await page.reload();
  await awaitTitle(page, /title/);
  await choose(page, "Settings", /settings/);
  await select(page, "Full screen Off");
});

test("reloading, the address bar and zoom are left to the browser, and the keys of play are not", async (t) => {
  const page = await open(t, DESKTOP);
  await awaitTitle(page, /title - New game$/);
  await press(page, ["Enter", "Enter"], /lives 3$/);
  await press(page, ["Escape"], /paused - Resume$/);
  const isLeft = (kind, init) =>
    page.evaluate(([kind, init]) => {
      const options = { ...init, bubbles: true, cancelable: true };
      const event = kind === "wheel" ? new WheelEvent(kind, options) : new KeyboardEvent(kind, options);
      return document.getElementById("game").dispatchEvent(event);
    }, [kind, init]);
  assert.ok(await isLeft("keydown", { code: "F5" }));
  for (const code of ["KeyR", "KeyL", "Equal", "Minus", "Digit0"]) {
    assert.ok(await isLeft("keydown", { code, ctrlKey: true }), code);
    assert.ok(await isLeft("keydown", { code, metaKey: true }), code);
  }
  assert.ok(await isLeft("wheel", { deltaY: 100, ctrlKey: true }));
  assert.equal(await isLeft("keydown", { code: "ArrowDown", key: "ArrowDown" }), false);
  await awaitTitle(page, /paused - Restart$/);
});

test("a script that is missing or broken gives an error instead of Loading", async (t) => {
  for (const [name, answer] of [
    ["page.js", { status: 404 }],
    ["voxcade.js", { status: 404 }],
    ["storage.js", { contentType: "text/javascript", body: "export class {" }],
    ["program.bin", { body: "<html>" }],
  ]) {
    const page = await newProfile(t, DESKTOP);
    await page.route(`**/${name}*`, (route) => route.fulfill(answer));
    await page.goto(address());
    await page.getByText("could not be loaded").waitFor();
    assert.equal(await page.isVisible("#progress"), false, name);
  }
});

test("a refused drop is not read, and one with the name of the loaded pack leaves Continue whole", async (t) => {
  const page = await open(t, DESKTOP);
  await awaitTitle(page, /title - New game$/);
  const dropVast = (start) => {
    const file = new File([start, new Uint8Array(64)], "film.bin");
    Object.defineProperty(file, "size", { value: 2 ** 31 });
    file.arrayBuffer = () => Promise.reject(new Error("it was read"));
    const event = new Event("drop", { cancelable: true });
    window.dispatchEvent(Object.assign(event, { dataTransfer: { files: [file] } }));
  };
  await page.evaluate(dropVast, "a film");
  await page.getByText("film.bin: it is not a Voxcade pack, save or replay").waitFor();
  await page.evaluate(dropVast, "VXPACK\r\n");
  await page.getByText("film.bin: it is larger than the limit").waitFor();

  run(VOXBAKE, "init own");
  run(VOXBAKE, "build own -o own.vxpack --no-cache --quiet");
  await drop(page, "own.vxpack");
  await awaitTitle(page, /My game - title - New game$/);
  await press(page, ["Enter", "Enter"], /lives 3$/);
  await press(page, ["Escape"], /paused/);
  await choose(page, "Save and leave", /title - Continue$/);
  writeFileSync(join(folder, "own.vxpack"), "VXPACK\r\nand no more");
  await drop(page, "own.vxpack");
  await select(page, "New game");
  await choose(page, "Continue", /My game - .*paused - Resume$/);
});
