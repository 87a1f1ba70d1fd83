// The site in `dist/web`, in headless Chromium. `scripts/test-web` runs the tests that use this.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { after, before } from "node:test";

import { Host } from "./host.js";
import { folder, SITE } from "./programs.js";

export { extractPack, folder, run, sim, SITE, VOXBAKE, VOXCADE } from "./programs.js";

const { chromium } = createRequire(import.meta.url)("playwright-core");
const { CHROMIUM, SCREENSHOTS } = process.env;
const QUIET = ["--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
/** Small, because a software adapter draws every pixel. */
export const DESKTOP = { viewport: { width: 640, height: 360 } };
export const PHONE = { viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true };
/** For a test that answers requests itself, which it cannot do for a worker's. */
export const NO_WORKER = { ...DESKTOP, serviceWorkers: "block" };

const host = new Host();
host.folders.set("*", SITE);
let browser;

export function launch(flags) {
  return chromium.launch({ executablePath: CHROMIUM, args: [...QUIET, "--use-angle=swiftshader", "--enable-unsafe-swiftshader", ...flags] });
}

before(async () => {
  await host.start();
  browser = await launch([]);
});

after(async () => {
  await browser?.close();
  host.stop();
});

export function address(path = "/some/game/") {
  return host.address(path);
}

/** A new profile with one empty tab. The test fails on any error in any of its tabs. */
export async function newProfile(t, device, own = browser) {
  const context = await own.newContext(device);
  const errors = [];
  context.setDefaultTimeout(Number(process.env.PATIENCE ?? 240) * 1000);
  context.on("weberror", (error) => errors.push(error.error().message));
  context.on("console", (line) => /error|invalid/i.test(line.text()) && errors.push(line.text()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  return context.newPage();
}

/** Opens the site in a new profile. */
export async function open(t, device, prepare = () => {}, own = browser) {
  const page = await newProfile(t, device, own);
  await page.addInitScript(prepare);
  await page.goto(address());
  return page;
}

export async function awaitTitle(page, pattern) {
  const isDone = (source) => new RegExp(source).test(document.title) || document.getElementById("progress").hidden;
  await page.waitForFunction(isDone, pattern.source, { polling: 100 });
  assert.match(await page.title(), pattern, await page.textContent("#message"));
  return page.title();
}

export async function press(page, keys, pattern) {
  for (const key of keys) {
    await page.keyboard.press(key);
  }
  return awaitTitle(page, pattern);
}

export async function picture(page, name) {
  return page.screenshot({ path: SCREENSHOTS && join(SCREENSHOTS, `${name}.png`) });
}

export function drop(page, name) {
  const send = ([name, base64]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  };
  return page.evaluate(send, [name, readFileSync(join(folder, name)).toString("base64")]);
}

/** Goes down a menu to the row whose label starts so. */
export async function select(page, label) {
  for (let row = 0; row < 12; row++) {
    const title = await page.title();
    if (title.split(" - ").at(-1).startsWith(label)) {
      return;
    }
    await page.keyboard.press("ArrowDown");
    await page.waitForFunction((before) => document.title !== before, title, { polling: 50 });
  }
  assert.fail(`there is no row ${label}`);
}

export async function choose(page, label, pattern) {
  await select(page, label);
  return press(page, ["Enter"], pattern);
}

/** Stores files as release 0.1.0 did for a site at `path`. Each is text, or a Buffer. */
export async function storeAsReleased(page, path, files) {
  await page.goto(address("/blank.html"));
  const encoded = Object.entries(files).map(([name, bytes]) => [name, Buffer.from(bytes).toString("base64")]);
  const store = ([name, encoded]) =>
    new Promise((resolve) => {
      const request = indexedDB.open(name, 1);
      request.onupgradeneeded = () => {
        const files = request.result.createObjectStore("files");
        for (const [path, base64] of encoded) {
          files.put(Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)), path);
        }
      };
      request.onsuccess = () => resolve(request.result.close());
    });
  await page.evaluate(store, [`voxcade ${path}`, encoded]);
}

/** A JSON file that the game has stored. */
export function stored(page, name) {
  const read = async (name) => {
    const { openDatabase, readDatabase } = await import("./storage.js");
    const files = await readDatabase(await openDatabase("voxcade:game:Voxcade"));
    return JSON.parse(new TextDecoder().decode(files.get(name)));
  };
  return page.evaluate(read, name);
}
