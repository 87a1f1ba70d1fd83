// The example in headless Chromium. `npm run bake` comes first. With SCREENSHOTS, a picture goes into that folder.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { chromium } from "playwright-core";
import { createServer } from "vite";

const { CHROMIUM, SCREENSHOTS } = process.env;
const QUIET = ["--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
const errors = [];
let server;
let browser;
let page;

/** Calls a function of `probe.js`. */
function probe(name, ...values) {
  return page.evaluate(async ([name, values]) => (await import("/test/probe.js"))[name](...values), [name, values]);
}

before(async () => {
  server = await createServer({ logLevel: "warn", server: { host: "127.0.0.1", port: 0, watch: null } });
  await server.listen();
  const args = [...QUIET, "--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
  browser = await chromium.launch({ executablePath: CHROMIUM, args });
  page = await browser.newPage({ viewport: { width: 640, height: 360 } });
  page.setDefaultTimeout(240_000);
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (line) => (line.type() === "error" || line.text().startsWith("THREE.")) && errors.push(line.text()));
  await page.goto(server.resolvedUrls.local[0]);
  await probe("showAt", 0.3);
  await page.screenshot({ path: SCREENSHOTS && join(SCREENSHOTS, "three.png") });
});

after(async () => {
  await browser?.close();
  await server?.close();
});

test("the robot stands on the ground, faces −Z and has its size", async () => {
  await probe("showAt", 0);
  assert.deepEqual(await probe("bounds", "greeter", "body"), [[-0.3, 0, -0.3], [0.5, 1.1, 0.2]]);
  assert.deepEqual(await probe("position", "greeter", "antenna"), [-0.05, 2, 0.05]);
});

test("its clip turns the arm about the shoulder, and loops", async () => {
  const lowered = [[-0.5, 0.5, -0.1], [-0.3, 1.1, 0.1]];
  const level = [[-0.9, 0.9, -0.1], [-0.3, 1.1, 0.1]];
  for (const [seconds, expected] of [[0.2, lowered], [0.3, level], [1.1, lowered]]) {
    await probe("showAt", seconds);
    assert.deepEqual(await probe("bounds", "greeter", "arm"), expected);
    assert.deepEqual(await probe("position", "greeter", "arm"), [-0.4, 1, 0]);
  }
});

test("the windmill's sails go round while its cap swings", async () => {
  // Halfway through its swing the cap faces forward, and the sails have made half a turn.
  await probe("showAt", 2);
  const [low, high] = await probe("bounds", "mill", "sails");
  assert.deepEqual([low[1], high[1]], [0.8, 3]);
  const ahead = await probe("position", "mill", "sails");
  await probe("showAt", 4);
  const swung = await probe("position", "mill", "sails");
  assert.ok(Math.abs(ahead[0] - swung[0] - 0.6 * Math.sin(Math.PI / 9)) < 0.002, `${ahead} to ${swung}`);
  await probe("showAt", 0.5);
  assert.ok((await probe("bounds", "mill", "sails"))[1][1] < 2.99, "at 45 degrees no sail points up");
});

test("colours, glow, glass and metal arrive", async () => {
  const expected = { matt: ["2a2e3a", "e8702a"], metal: ["a8b4c4"], glass: ["60c8ff"], emissive: ["fff04a"] };
  assert.deepEqual(await probe("colors", "greeter"), expected);
  for (const [name, property, value] of [["emissive", "emissiveIntensity", 2], ["glass", "transmission", 0.6], ["metal", "metalness", 0.6]]) {
    assert.ok(Math.abs((await probe("material", "greeter", name, property)) - value) < 0.01, property);
  }
});

test("the chest and the antenna's sprite are drawn", async () => {
  const [red, green, blue] = await probe("pixelAt", [0.2, 1, -0.2]);
  assert.ok(red > 180 && green > 70 && green < 140 && blue < 70, `${[red, green, blue]}`);
  const [above, sky] = [await probe("pixelAt", [-0.05, 2.05, 0.05]), await probe("pixelAt", [-0.05, 2.6, 0.05])];
  assert.ok(above[0] > sky[0] + 60, `${above} against ${sky}`);
});

test("an eye glows through the visor", async () => {
  const eye = await probe("pixelAt", [0.15, 1.35, -0.2]);
  const between = await probe("pixelAt", [0, 1.35, -0.2]);
  assert.ok(eye[0] > between[0] + 80, `${eye} against ${between}`);
});

test("a far crate is coarser, and a crate's boxes hold its voxels", async () => {
  await probe("showAt", 0);
  assert.deepEqual([await probe("level", "near crate"), await probe("level", "far crate")], [0, 1]);
  const voxels = 12 ** 3 - 6 * 8 ** 2;
  assert.equal(Math.round(1000 * (await probe("colliderVolume", "near crate"))), voxels);
});

test("a click on the robot plays its sound", async () => {
  await page.mouse.click(5, 5);
  assert.equal(await probe("lastSoundSeconds"), undefined);
  await page.mouse.click(...(await probe("onScreen", [0, 0.8, -0.2])));
  assert.ok((await probe("lastSoundSeconds")) >= 0.15);
});

test("the page reports no error, and three.js no warning", () => {
  assert.deepEqual(errors, []);
});
