// How a replay is stored while it grows.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";

import { address, awaitTitle, choose, DESKTOP, extractPack, folder, open, press, run, VOXCADE } from "./rig.js";
import { storedReplays } from "./spies.js";

/** Lists the size of each write of a replay in `window.writes`. With `window.refusesNext`, that write fails. */
function watchWrites() {
  const { put } = IDBObjectStore.prototype;
  window.writes = [];
  IDBObjectStore.prototype.put = function (bytes, key) {
    const request = put.call(this, bytes, key);
    if (key.startsWith("replays/") && window.refusesNext) {
      window.refusesNext = false;
      request.onsuccess = () => this.transaction.abort();
    } else if (key.startsWith("replays/")) {
      window.writes.push(bytes.length);
    }
    return request;
  };
}

async function replayKeys() {
  const { openDatabase } = await import("./storage.js");
  const request = (await openDatabase("voxcade:game:Voxcade")).transaction("files").objectStore("files").getAllKeys();
  await new Promise((resolve) => (request.onsuccess = resolve));
  return request.result.filter((key) => key.startsWith("replays/"));
}

async function startRun(t) {
  const page = await open(t, DESKTOP, watchWrites);
  await awaitTitle(page, /title - New game$/);
  await press(page, ["Enter", "Enter"], /lives 3$/);
  return page;
}

/** Flies on until so many writes have been made, and pauses. Returns the size of each. */
async function pauseAfter(page, count) {
  await page.waitForFunction((count) => window.writes.length >= count, count, { polling: 50 });
  await press(page, ["Escape"], /paused - Resume$/);
  return page.evaluate(() => window.writes);
}

/** The stored replay's size, and the ticks that the desktop program finds in it and checks. */
async function checkStored(page) {
  const [bytes] = await page.evaluate(storedReplays);
  writeFileSync(join(folder, "stored.vxreplay"), Buffer.from(bytes));
  const { tick } = JSON.parse(run(VOXCADE, "replay stored.vxreplay --pack game.vxpack --headless --json"));
  return { size: bytes.length, tick };
}

before(extractPack);

test("each byte of a recording is written once, and a reload keeps every whole second", async (t) => {
  const page = await startRun(t);
  const writes = await pauseAfter(page, 4);
  await page.reload();
  await awaitTitle(page, /title - Continue$/);
  const size = writes.reduce((sum, bytes) => sum + bytes);
  assert.deepEqual(await checkStored(page), { size, tick: 60 * (writes.length - 1) });
  assert.equal((await page.evaluate(replayKeys)).length, 1);
  await choose(page, "Replays", new RegExp(`Outpost \\d+ +0:0${writes.length - 1}$`));
});

test("a tab that opens in mid-run follows the recording, and deleting it leaves no piece", async (t) => {
  const playing = await startRun(t);
  const { length } = await pauseAfter(playing, 2);
  const watching = await playing.context().newPage();
  await watching.goto(address());
  await awaitTitle(watching, /title - Continue$/);
  await press(playing, ["Enter"], /lives 3$/);
  const seconds = (await pauseAfter(playing, length + 1)).length - 1;
  assert.equal((await checkStored(playing)).tick, 60 * seconds);
  await choose(watching, "Replays", new RegExp(`Outpost \\d+ +0:0${seconds}$`));
  assert.ok((await watching.evaluate(replayKeys)).length > 1);
  await press(watching, ["Delete", "ArrowDown", "Enter"], /replays - Back$/);
  assert.deepEqual(await watching.evaluate(replayKeys), []);
});

test("a refused piece leaves no gap, and a finished recording is one record", async (t) => {
  const page = await startRun(t);
  await page.waitForFunction(() => window.writes.length > 0, null, { polling: 50 });
  await page.evaluate(() => (window.refusesNext = true));
  await page.getByText("refuses to store").waitFor();
  const writes = await pauseAfter(page, (await page.evaluate(() => window.writes.length)) + 2);
  assert.equal((await checkStored(page)).tick, 60 * writes.length);
  await choose(page, "Save and leave", /title - Continue$/);
  assert.equal((await page.evaluate(replayKeys)).length, 1);
  assert.ok((await checkStored(page)).tick >= 60 * writes.length);
});
