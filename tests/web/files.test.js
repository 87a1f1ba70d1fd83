// Downloading replays, saves and ships, and picking them from a file.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";

import { awaitTitle, choose, DESKTOP, drop, extractPack, folder, open, PHONE, picture, press, run, select, sim, VOXBAKE, VOXCADE } from "./rig.js";

const read = (name) => readFileSync(join(folder, name));

before(() => {
  extractPack();
  mkdirSync(join(folder, "comet"));
  const comet = { extends: "player", components: [{ type: "Ship", title: "Comet", order: 9 }] };
  writeFileSync(join(folder, "comet/ship.json"), JSON.stringify({ prefabs: { "own-comet": comet } }));
  run(VOXBAKE, "build comet --base game.vxpack -o Comet.vxpack --no-cache --quiet");
});

/** Does what opens the picker, and picks files. */
async function pick(page, action, names) {
  const picker = page.waitForEvent("filechooser");
  // Playwright starts to listen only after a round trip.
  await page.title();
  await action();
  await (await picker).setFiles(names.map((name) => join(folder, name)));
}

/** Does what starts a download, and returns the name of the file, which is then in `folder`. */
async function download(page, action) {
  const [file] = await Promise.all([page.waitForEvent("download"), action()]);
  await file.saveAs(join(folder, file.suggestedFilename()));
  return file.suggestedFilename();
}

/** Taps a row of the game's own menu. */
async function tapRow(page, name) {
  const find = (name) => JSON.parse(document.getElementById("game").dataset.targets ?? "[]").find((target) => target.name === name);
  const { x, y, width, height } = await (await page.waitForFunction(find, name, { polling: 50 })).jsonValue();
  await page.touchscreen.tap(x + width / 2, y + height / 2);
}

/** As on an iPhone, the picker opens and a download starts only while a real tap is being handled. */
function demandRealTaps() {
  for (const [{ prototype }, method] of [[HTMLElement, "click"], [HTMLInputElement, "showPicker"]]) {
    const original = prototype[method];
    prototype[method] = function () {
      if (window.event?.type !== "click" || !window.event.isTrusted) {
        console.error(`error: ${method} outside a tap`);
      }
      return original.call(this);
    };
  }
}

test("keys pick a save, and download it and its replay for the desktop", async (t) => {
  const { score, stateHash } = sim("--autopilot --ticks 500 --save given.vxsave");
  const page = await open(t, DESKTOP);
  const enter = () => page.keyboard.press("Enter");
  await awaitTitle(page, /title - New game$/);
  await choose(page, "Files", /files - Open a file$/);
  await picture(page, "files");
  await pick(page, enter, ["given.vxsave"]);
  await awaitTitle(page, new RegExp(`score ${score} - .*paused`));
  await choose(page, "Save and leave", /title - Continue$/);
  await choose(page, "Files", /files/);
  await choose(page, "Saved games", /saved games/);
  await press(page, ["Enter"], /saved game - Continue$/);
  await select(page, "Download");
  assert.equal(await download(page, enter), "voxcade_campaign.vxsave");
  assert.equal(sim("--load voxcade_campaign.vxsave --ticks 0").stateHash, stateHash);

  await choose(page, "Continue", /paused - Resume$/);
  await press(page, ["Enter"], /lives \d$/);
  await page.keyboard.down("Space");
  await awaitTitle(page, new RegExp(`score (?!${score} )`));
  await page.keyboard.up("Space");
  const paused = await press(page, ["Escape"], /paused - Resume$/);
  await choose(page, "Save and leave", /title - Continue$/);
  await choose(page, "Replays", /replays/);
  await press(page, ["Enter"], /replay - Watch$/);
  await select(page, "Download");
  await picture(page, "replay-download");
  const name = await download(page, enter);
  assert.match(name, /^outpost_.*\.vxreplay$/);
  const played = JSON.parse(run(VOXCADE, `replay ${name} --pack game.vxpack --headless --json`));
  assert.match(paused, new RegExp(`score ${played.score} `));
});

test("on a phone, a ship is picked and downloaded from within real taps", async (t) => {
  const page = await open(t, PHONE, demandRealTaps);
  const tapButton = (name) => page.getByRole("button", { name }).tap();
  await awaitTitle(page, /title - New game$/);
  await tapRow(page, "Files");
  await tapRow(page, "Open a file");
  await tapButton("Close");
  await picture(page, "phone-files");
  await tapRow(page, "Open a file");
  await page.getByRole("dialog").waitFor();
  await picture(page, "phone-pick");
  assert.equal(await page.getAttribute("#picker", "accept"), "");
  await pick(page, () => tapButton("Choose a file"), ["Comet.vxpack"]);
  await awaitTitle(page, /title - New game$/);

  await tapRow(page, "Files");
  await tapRow(page, "Ships");
  await awaitTitle(page, /ships - comet Download$/);
  await picture(page, "phone-ships");
  await tapRow(page, "comet");
  const name = await download(page, () => tapButton("comet"));
  assert.ok(read(name).equals(read("Comet.vxpack")));
  await press(page, ["Escape"], /files - Ships$/);
});

async function saveAndChooseDownload(page) {
  await press(page, ["Escape"], /paused/);
  await choose(page, "Save and leave", /title - Continue$/);
  await choose(page, "Files", /files/);
  await choose(page, "Saved games", /saved games/);
  await press(page, ["Enter"], /saved game - Continue$/);
  await choose(page, "Download", /Download$/);
}

test("a run with a ship of one's own comes with that ship, and another browser takes both at once", async (t) => {
  const page = await open(t, DESKTOP);
  await awaitTitle(page, /title - New game$/);
  await press(page, ["Enter"], /hangar/);
  await drop(page, "Comet.vxpack");
  await awaitTitle(page, /title - New game$/);
  await press(page, ["Enter", "ArrowLeft", "Enter"], /lives 3$/);
  await saveAndChooseDownload(page);
  await page.getByText("needs the others too").waitFor();
  await picture(page, "download-several");
  const save = await download(page, () => page.keyboard.press("Enter"));
  const ship = await download(page, () => page.getByRole("button", { name: "comet" }).click());
  await page.close();

  const other = await open(t, DESKTOP);
  await awaitTitle(other, /title - New game$/);
  await choose(other, "Files", /files - Open a file$/);
  await pick(other, () => other.keyboard.press("Enter"), [save, ship]);
  await awaitTitle(other, /lives 3 - paused - Resume$/);
});

test("a run of a pack that is not the site's comes with the copy that was kept of it", async (t) => {
  run(VOXBAKE, "init own --quiet");
  run(VOXBAKE, "build own -o own.vxpack --no-cache --quiet");
  const page = await open(t, DESKTOP);
  await awaitTitle(page, /title - New game$/);
  await drop(page, "own.vxpack");
  await awaitTitle(page, /My game - title - New game$/);
  await press(page, ["Enter", "Enter"], /lives 3$/);
  await saveAndChooseDownload(page);
  const name = await download(page, () => page.getByRole("button", { name: ".vxpack" }).click());
  assert.match(name, /^my-game-[0-9a-f]{8}\.vxpack$/);
  assert.ok(read(name).equals(read("own.vxpack")));
});

test("where the picker is refused the dialog speaks the player's language, and a wrong file is named", async (t) => {
  writeFileSync(join(folder, "<b>notes.txt"), "Not a file of the game");
  const page = await open(t, DESKTOP, () => {
    HTMLInputElement.prototype.showPicker = () => {
      throw new DOMException("refused", "SecurityError");
    };
  });
  await awaitTitle(page, /title - New game$/);
  await choose(page, "Settings", /settings/);
  await choose(page, "Language", /Deutsch$/);
  await press(page, ["Escape"], /title/);
  await choose(page, "Dateien", /Datei öffnen$/);
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Datei auswählen" }).waitFor();
  await pick(page, () => page.keyboard.press("Enter"), ["<b>notes.txt"]);
  await page.getByText("<b>notes.txt: it is not a Voxcade pack, save or replay").waitFor();
  await press(page, ["ArrowDown"], /files - Spielstände$/);
});
