// A site that `voxbake ship` makes of another game.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { address, awaitTitle, choose, folder, newProfile, NO_WORKER, picture, press, run, VOXBAKE } from "./rig.js";

test("a shipped site plays its own game under its own name and icon", async (t) => {
  run(VOXBAKE, "init own --quiet");
  run(VOXBAKE, "ship own --web -o site --no-cache --quiet");
  const page = await newProfile(t, NO_WORKER);
  await page.route("**/own/*", (route) => {
    const name = route.request().url().split("?")[0].split("/").at(-1) || "index.html";
    return route.fulfill({ path: join(folder, "site", name) });
  });
  await page.goto(address("/own/"));
  await awaitTitle(page, /^My game - title - New game$/);
  await picture(page, "shipped");
  const iconWidth = async () => {
    const response = await fetch(document.querySelector("link[rel=icon]").href);
    return (await createImageBitmap(await response.blob())).width;
  };
  assert.equal(await page.evaluate(iconWidth), 256);
  await choose(page, "New game", /^My game/);
  await press(page, ["Enter"], /^My game - score 0 - lives 3/);
  const stores = await page.evaluate(async () => (await indexedDB.databases()).map(({ name }) => name));
  assert.deepEqual(stores, ["voxcade:game:My%20game"]);
});
