// The site in `dist/web`, in headless Chromium. `scripts/test-web` runs this.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after, before, test } from "node:test";
import { createRequire } from "node:module";
import { gunzipSync } from "node:zlib";

const { chromium } = createRequire(import.meta.url)("playwright-core");
const { CHROMIUM, VOXCADE, VOXBAKE, SCREENSHOTS } = process.env;
const SITE = "dist/web";
const TYPES = { ".html": "text/html", ".js": "text/javascript" };
const QUIET = ["--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
/** Small, because a software adapter draws every pixel. */
const DESKTOP = { viewport: { width: 640, height: 360 } };
const PHONE = { viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true };
/** How far down the phone's screen two rows of the menus are. */
const [NEW_GAME, LAUNCH] = [407, 534];

const folder = mkdtempSync(join(tmpdir(), "voxcade-web-"));
// Under a path of its own and with no special headers, as itch.io and GitHub Pages serve it.
const server = createServer((request, response) => {
  const name = request.url.replace(/^\/some\/game\//, "") || "index.html";
  if (!readdirSync(SITE).includes(name)) {
    return response.writeHead(404).end();
  }
  response.writeHead(200, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" }).end(readFileSync(join(SITE, name)));
});
let browser;

function launch(flags) {
  return chromium.launch({ executablePath: CHROMIUM, args: [...QUIET, "--use-angle=swiftshader", "--enable-unsafe-swiftshader", ...flags] });
}

before(async () => {
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  browser = await launch([]);
});

after(async () => {
  await browser?.close();
  server.close();
  rmSync(folder, { recursive: true });
});

/** Opens the site in a new profile, and fails the test on any error in the page. */
async function open(t, device, prepare = () => {}, own = browser) {
  const context = await own.newContext(device);
  const [page, errors] = [await context.newPage(), []];
  page.setDefaultTimeout(Number(process.env.PATIENCE ?? 240) * 1000);
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (line) => /error|invalid/i.test(line.text()) && errors.push(line.text()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  await page.addInitScript(prepare);
  await page.goto(`http://127.0.0.1:${server.address().port}/some/game/`);
  return page;
}

async function awaitTitle(page, pattern) {
  const isDone = (source) => new RegExp(source).test(document.title) || document.getElementById("progress").hidden;
  await page.waitForFunction(isDone, pattern.source, { polling: 100 });
  assert.match(await page.title(), pattern, await page.textContent("#message"));
  return page.title();
}

async function press(page, keys, pattern) {
  for (const key of keys) {
    await page.keyboard.press(key);
  }
  return awaitTitle(page, pattern);
}

async function picture(page, name) {
  return page.screenshot({ path: SCREENSHOTS && join(SCREENSHOTS, `${name}.png`) });
}

function drop(page, name) {
  const send = ([name, base64]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  };
  return page.evaluate(send, [name, readFileSync(join(folder, name)).toString("base64")]);
}

function run(program, words) {
  return execFileSync(program, words.split(" "), { cwd: folder, env: { ...process.env, VOXCADE_DATA_DIR: folder }, encoding: "utf8" });
}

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
  await press(page, ["Escape", "ArrowUp", "ArrowUp", "ArrowUp", "ArrowUp", "Enter"], /replays - .*Outpost/);
});

test("on a phone, taps start a stage and a drag scores, and a reload in mid-flight loses nothing", async (t) => {
  const page = await open(t, PHONE);
  await awaitTitle(page, /title - New game$/);
  await picture(page, "phone-title");
  await page.touchscreen.tap(180, NEW_GAME);
  await awaitTitle(page, /hangar - Launch$/);
  await picture(page, "phone-hangar");
  await page.touchscreen.tap(180, LAUNCH);
  await awaitTitle(page, /score 0 - lives 3$/);
  await picture(page, "phone-start");
  const device = await page.context().newCDPSession(page);
  await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 180, y: 600 }] });
  await device.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: 200, y: 600 }] });
  await awaitTitle(page, /score [1-9]/);
  await picture(page, "phone-play");
  await page.reload();
  await awaitTitle(page, /title - Continue$/);
  await press(page, ["Enter"], /score [1-9].*paused/);
});

test("a boss fight that was recorded natively reaches the same state, and a dropped pack is played", async (t) => {
  writeFileSync(join(folder, "game.vxpack"), gunzipSync(readFileSync(join(SITE, "pack.bin"))));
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
  await awaitTitle(page, /voxcade - .+ - title - New game$/);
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
