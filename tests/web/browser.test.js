// Playing in a browser.

import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { awaitTitle, DESKTOP, drop, extractPack, launch, open, picture, press, run, SITE, VOXBAKE, VOXCADE } from "./rig.js";

test("the download is under 8 MB", () => {
  // The page never fetches the licences.
  assert.ok(readdirSync(SITE).filter((name) => name !== "licences.txt").reduce((sum, name) => sum + statSync(join(SITE, name)).size, 0) < 8e6);
});

test("the title draws unasked, keys play a stage, and a reload continues it with its settings", async (t) => {
  const page = await open(t, DESKTOP);
  await awaitTitle(page, /title - New game$/);
  // A flat or empty canvas would pack into far less.
  const first = await picture(page, "title");
  assert.ok(first.length > 50_000 && !first.equals(await picture(page, "title")));
  await press(page, ["Enter", "ArrowUp", "ArrowLeft"], /hangar - Difficulty Easy$/);
  await press(page, ["ArrowDown", "Enter"], /score 0 - lives 3$/);
  await page.keyboard.down("Space");
  await awaitTitle(page, /score [1-9]/);
  await page.keyboard.up("Space");
  await page.evaluate(() => {
    Object.defineProperties(document, { hidden: { value: true }, visibilityState: { value: "hidden" } });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  const left = await awaitTitle(page, /paused - Resume$/);
  await page.reload();
  await awaitTitle(page, /title - Continue$/);
  assert.equal(await press(page, ["Enter"], /paused - Resume$/), left);
  await press(page, ["ArrowUp", "Enter", "ArrowDown", "Enter", "ArrowUp"], /hangar - Difficulty Easy$/);
  await press(page, ["Escape", "ArrowUp", "ArrowUp", "ArrowUp", "ArrowUp", "ArrowUp", "Enter"], /replays - .*Outpost/);
});

test("a boss fight that was recorded natively reaches the same state, and a dropped pack is played", async (t) => {
  extractPack();
  const sim = "sim --pack game.vxpack --autopilot --json";
  const { tick } = JSON.parse(run(VOXCADE, `${sim} --level hive --difficulty easy`));
  const start = JSON.parse(run(VOXCADE, `${sim} --level hive --difficulty easy --ticks ${tick - 2400} --save boss.vxsave`));
  assert.ok(Object.keys(start.live).some((prefab) => prefab.includes("queen")));
  const { stateHash } = JSON.parse(run(VOXCADE, `${sim} --load boss.vxsave --record boss.vxreplay`));
  const page = await open(t, DESKTOP);
  await awaitTitle(page, /title/);
  await drop(page, "boss.vxreplay");
  await awaitTitle(page, /replay x1$/);
  await press(page, Array(4).fill("ArrowUp"), new RegExp(`end of replay - cleared - state hash ${stateHash}$`));

  run(VOXBAKE, "init own");
  run(VOXBAKE, "build own -o own.vxpack --no-cache --quiet");
  await drop(page, "own.vxpack");
  await awaitTitle(page, /^(?!voxcade).+ - title - New game$/);
});

test("a lost WebGL context costs a reload and not the run", async (t) => {
  const page = await open(t, DESKTOP);
  await awaitTitle(page, /title - New game$/);
  await press(page, ["Enter", "Enter"], /score 0 - lives 3$/);
  await picture(page, "before-loss");
  await page.evaluate(() => document.getElementById("game").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
  await awaitTitle(page, /title - Continue$/);
});

test("WebGPU is used where there is one, and a lost device is replaced", async (t) => {
  const own = await launch(["--enable-unsafe-webgpu", "--enable-features=Vulkan", "--use-vulkan=swiftshader", "--use-webgpu-adapter=swiftshader"]);
  const spy = () => {
    const { requestDevice } = GPUAdapter.prototype;
    GPUAdapter.prototype.requestDevice = async function (descriptor) {
      return (window.device = await requestDevice.call(this, descriptor));
    };
  };
  const page = await open(t, DESKTOP, spy, own);
  t.after(() => own.close());
  await awaitTitle(page, /title - New game$/);
  assert.ok(await page.evaluate(() => document.getElementById("game").getContext("webgpu") !== null));
  await press(page, ["Enter", "Enter"], /score 0 - lives 3$/);
  await page.evaluate(() => (window.first = window.device).destroy());
  await awaitTitle(page, /paused - Resume$/);
  assert.ok(await page.evaluate(() => window.device !== window.first));
  assert.ok((await picture(page, "webgpu")).length > 50_000);
});

test("without WebGL2 the page says so", async (t) => {
  const page = await open(t, DESKTOP, () => {
    HTMLCanvasElement.prototype.getContext = () => null;
    delete Navigator.prototype.gpu;
  });
  await page.getByText("needs WebGL2").waitFor();
  assert.equal(await page.isVisible("#progress"), false);
});

test("with storage refused the game says so and still plays", async (t) => {
  const page = await open(t, DESKTOP, () => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("refused", "SecurityError");
    };
  });
  await awaitTitle(page, /title - New game$/);
  assert.match(await page.textContent("#notice"), /refuses to store/);
  await press(page, ["Enter", "Enter", "Escape"], /paused - Resume$/);
});
