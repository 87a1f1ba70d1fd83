// The site as an app: installing it, playing it offline, and updating it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { gunzipSync } from "node:zlib";

import { Host } from "./host.js";
import { shipSite } from "./programs.js";
import { awaitTitle, choose, DESKTOP, launch, newProfile, NO_WORKER, picture, press } from "./rig.js";
import { countSecondsAboveZero, isKeptOffline } from "./spies.js";

const ODD_TITLE = "Moth <&> 'Flame'";
/** Two sites, which the tests take for two versions or for two games. */
let first;
let second;

before(() => {
  first = shipSite("first", ODD_TITLE);
  second = shipSite("second", "Second");
});

async function hostOf(t, folders) {
  const host = await new Host().start();
  t.after(() => host.stop());
  host.folders = new Map(Object.entries(folders));
  // As GitHub Pages does.
  host.headers = { "Cache-Control": "max-age=600" };
  return host;
}

const until = (page, script) => page.waitForFunction(script, null, { polling: 100 });
const cacheNames = (page) => page.evaluate(() => caches.keys());

async function install(page, address) {
  await page.addInitScript(countSecondsAboveZero);
  await page.goto(address);
  await awaitTitle(page, /title - New game$/);
  await until(page, isKeptOffline);
}

/** Looks for an update, and says how its worker ended: `activated`, or `redundant` if it failed. */
function tryUpdate(page) {
  return page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    while (!["activated", "redundant"].includes(installing.state)) {
      await new Promise((resolve) => installing.addEventListener("statechange", resolve, { once: true }));
    }
    return installing.state;
  });
}

async function awaitCacheCount(page, count) {
  await page.evaluate(async (count) => {
    while ((await caches.keys()).length > count) {
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  }, count);
}

/** Fails if the browser's own cache could stand in for the worker's. */
async function goOffline(host, page) {
  host.isDown = true;
  await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
}

test("a site can be installed under its own title and icons, and plays offline with its music", async (t) => {
  const host = await hostOf(t, { "/game/": first });
  const page = await newProfile(t, DESKTOP);
  await install(page, host.address("/game/"));
  await goOffline(host, page);
  await page.goto(host.address("/game/index.html?from=home"));
  await awaitTitle(page, /^Moth <&> 'Flame' - title - New game$/);
  await press(page, ["ArrowDown"], /High scores$/);
  await until(page, () => window.secondsAboveZero > 1);

  const device = await page.context().newCDPSession(page);
  const { errors, data } = await device.send("Page.getAppManifest");
  const { name, icons } = JSON.parse(data);
  assert.deepEqual([errors, name], [[], ODD_TITLE]);
  const { installabilityErrors } = await device.send("Page.getInstallabilityErrors");
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);
  const widthOf = async (address) => (await createImageBitmap(await (await fetch(address)).blob())).width;
  assert.deepEqual(await Promise.all(icons.map(({ src }) => page.evaluate(widthOf, src))), [192, 512, 512]);
});

test("an update leaves a run alone, waits on the title screen, and spares another tab's files", async (t) => {
  const host = await hostOf(t, { "/game/": first });
  const playing = await newProfile(t, DESKTOP);
  await install(playing, host.address("/game/"));
  const [oldCache] = await cacheNames(playing);
  await press(playing, ["Enter", "Enter"], /lives 3/);
  await press(playing, ["Escape"], /paused - Resume$/);
  host.folders.set("/game/", second);
  host.asked = [];
  assert.equal(await tryUpdate(playing), "activated");
  assert.ok(host.asked.includes("pack.bin") && !host.asked.includes("program.bin"));
  await goOffline(host, playing);

  const newer = await playing.context().newPage();
  await newer.goto(host.address("/game/"));
  await awaitTitle(newer, /^Second - title/);
  await press(newer, ["ArrowDown"], /High scores$/);
  await awaitTitle(playing, /^Moth.*paused - Resume$/);
  const oldPack = await playing.evaluate(async () => (await (await import("./site.js")).download("pack.bin")).length);
  assert.equal(oldPack, gunzipSync(readFileSync(join(first, "pack.bin"))).length);
  await newer.close();

  await choose(playing, "Save and leave", /title - Continue$/);
  await press(playing, ["Escape"], /title - Update the game$/);
  await picture(playing, "update");
  await press(playing, ["Enter"], /^Second - title/);
  await awaitCacheCount(playing, 1);
  assert.notDeepEqual(await cacheNames(playing), [oldCache]);
});

test("a player who has touched nothing gets an update at once", async (t) => {
  const host = await hostOf(t, { "/game/": first });
  const page = await newProfile(t, DESKTOP);
  await install(page, host.address("/game/"));
  host.folders.set("/game/", second);
  await page.reload();
  await awaitTitle(page, /^Second - title - New game$/);
});

test("a half-finished upload or download leaves the old version whole, until a whole one has come", async (t) => {
  const host = await hostOf(t, { "/game/": first });
  const page = await newProfile(t, DESKTOP);
  await install(page, host.address("/game/"));
  await press(page, ["ArrowDown"], /High scores$/);
  host.folders.set("/game/", second);
  const old = (name) => (_, response) => response.end(readFileSync(join(first, name)));
  const half = (bytes) => bytes.subarray(0, bytes.length / 2);
  for (const [name, fault] of [
    ["pack.bin", old("pack.bin")],
    ["pack.bin", (_, response) => response.writeHead(404).end()],
    ["pack.bin", (bytes, response) => response.write(half(bytes), () => response.destroy())],
    ["index.html", old("index.html")],
    ["index.html", (bytes, response) => response.end(half(bytes))],
  ]) {
    host.faults = new Map([[name, fault]]);
    assert.equal(await tryUpdate(page), "redundant", `${name}: ${fault}`);
  }
  host.isDown = true;
  await page.reload();
  await awaitTitle(page, /^Moth.* - title/);
  await press(page, ["ArrowDown"], /High scores$/);

  // As itch.io does.
  host.faults = new Map([["index.html", (bytes, response) => response.end(`${bytes}<script></script>`)]]);
  host.isDown = false;
  await page.evaluate(() => window.dispatchEvent(new Event("online")));
  await page.evaluate(() => new Promise((resolve) => navigator.serviceWorker.addEventListener("controllerchange", resolve)));
  await goOffline(host, page);
  await page.reload();
  await awaitTitle(page, /^Second - title/);
});

test("a first visit during an upload runs no mixture, and the next one plays", async (t) => {
  const host = await hostOf(t, { "/game/": second });
  for (const [name, bytes, message] of [
    ["pack.bin", readFileSync(join(first, "pack.bin")), "pack.bin is damaged, or of another version"],
    ["streams.js", `${readFileSync(join(first, "streams.js"))}// As it was.`, "could not be loaded"],
  ]) {
    host.faults = new Map([[name, (_, response) => response.end(bytes)]]);
    const page = await newProfile(t, NO_WORKER);
    await page.goto(host.address("/game/"));
    await page.getByText(message).waitFor();
    await picture(page, "half-uploaded");
    host.faults.clear();
    await Promise.all([page.waitForEvent("load"), page.getByText("Try again").click()]);
    await awaitTitle(page, /^Second - title/);
    await page.close();
  }
});

test("a game in another's subfolder is kept beside it, and an update drops only its own caches", async (t) => {
  const host = await hostOf(t, { "/": first, "/inner/": second });
  const page = await newProfile(t, DESKTOP);
  await install(page, host.address("/"));
  await page.evaluate(() => caches.open("another program's"));
  await page.goto(host.address("/inner/"));
  await awaitTitle(page, /^Second - title/);
  await until(page, isKeptOffline);
  const [, ...others] = await cacheNames(page);

  host.folders.set("/", shipSite("third", "Third"));
  await page.goto(host.address("/"));
  await awaitTitle(page, /^Third - title/);
  await awaitCacheCount(page, 3);
  assert.deepEqual((await cacheNames(page)).slice(0, 2), others);
  await goOffline(host, page);
  await page.goto(host.address("/inner/"));
  await awaitTitle(page, /^Second - title/);
});

test("a cache that another program has deleted is filled again, also from a host that unpacks files", async (t) => {
  const host = await hostOf(t, { "/game/": second });
  host.faults.set("pack.bin", (bytes, response) => response.setHeader("Content-Encoding", "gzip").end(bytes));
  const page = await newProfile(t, DESKTOP);
  await install(page, host.address("/game/"));
  await page.evaluate(async () => caches.delete((await caches.keys())[0]));
  await page.addInitScript(() => navigator.serviceWorker.addEventListener("message", () => (window.isAnswered = true)));
  await page.reload();
  await until(page, () => window.isAnswered);
  await goOffline(host, page);
  await page.reload();
  await awaitTitle(page, /^Second - title/);
});

test("on plain http, and where workers are refused, the game plays from the network", async (t) => {
  const host = await hostOf(t, { "/game/": second });
  const own = await launch(["--no-proxy-server", "--host-resolver-rules=MAP plain.test 127.0.0.1"]);
  const plain = await newProfile(t, DESKTOP, own);
  t.after(() => own.close());
  await plain.goto(host.address("/game/").replace("127.0.0.1", "plain.test"));
  await awaitTitle(plain, /title - New game$/);
  assert.equal(await plain.evaluate(() => isSecureContext), false);
  await press(plain, ["Enter", "Enter"], /lives 3/);
  await plain.close();

  const refusing = await newProfile(t, DESKTOP);
  await refusing.addInitScript(() => {
    ServiceWorkerContainer.prototype.register = () => Promise.reject(new DOMException("refused", "SecurityError"));
  });
  await refusing.goto(host.address("/game/"));
  await awaitTitle(refusing, /title - New game$/);
  await press(refusing, ["Enter", "Enter"], /lives 3/);
});
