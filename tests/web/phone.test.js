// Playing on an emulated phone: both ways up, with a notch and with two fingers.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Phone } from "./phone.js";
import { awaitTitle, drop, extractPack, folder, launch, picture, run, sim, VOXBAKE } from "./rig.js";

/** A game with no font shows its message in the title. This one's says where the player is and what it does. */
function bakeProbe(name, controls) {
  const level = { clearWhenEmpty: false, script: "report", events: [{ name: "me", components: [{ type: "PlayerControl", speed: 30 }] }] };
  const report = `return { update = function()
    local me = world.find("me")
    local x = if me then math.round(world.position(me).x) + 0 else 0
    world.message("x " .. x .. (if world.held("fire") then " firing" else " quiet"))
  end }`;
  mkdirSync(join(folder, name));
  writeFileSync(join(folder, name, "game.json"), JSON.stringify({ game: { title: name, ...controls }, levels: { probe: level } }));
  writeFileSync(join(folder, name, "report.luau"), report);
  run(VOXBAKE, `build ${name} -o ${name}.vxpack --no-cache --quiet`);
}

async function startProbe(phone, name, controls) {
  bakeProbe(name, controls);
  await drop(phone.page, `${name}.vxpack`);
  await awaitTitle(phone.page, new RegExp(`^${name} - title`));
  await phone.tap("New game", /new game/);
  await phone.tap("Start", /x 0 quiet$/);
}

test("taps start a stage, a drag scores, turning pauses, and a reload in mid-flight loses nothing", async (t) => {
  const phone = await Phone.open(t);
  const { page } = phone;
  await phone.assertTargetsFit();
  await picture(page, "phone-title");
  await phone.tap("New game", /hangar - Launch$/);
  await phone.tap("Launch", /score 0 - lives 3$/);
  assert.deepEqual(await phone.assertTargetsFit(), ["pause", "bomb", "dash"]);

  await phone.turn();
  await awaitTitle(page, /paused - Resume$/);
  await phone.assertTargetsFit();
  await picture(page, "phone-paused-on-its-side");
  await phone.tap("Resume", /lives 3$/);
  assert.deepEqual(await phone.assertTargetsFit(), ["pause", "bomb", "dash"]);
  await phone.touch(1, { x: 300, y: 250 });
  await phone.touch(1, { x: 310, y: 250 });
  await awaitTitle(page, /score [1-9]/);
  await picture(page, "phone-play-on-its-side");
  await page.reload();
  await awaitTitle(page, /title - Continue$/);
  await phone.cancel();
  await phone.tap("Continue", /score [1-9].*paused/);
});

test("on its side, a row acts on release, and not after a slide, a scroll or a cancelled touch", async (t) => {
  const phone = await Phone.open(t, { width: 290, height: 640, isUpright: false });
  const { page } = phone;
  await phone.touch(1, await phone.middleOf("Endless"));
  await awaitTitle(page, /title - Endless$/);
  await phone.touch(1, { x: 560, y: 10 });
  await phone.lift(1);
  await phone.touch(1, await phone.middleOf("High scores"));
  await awaitTitle(page, /title - High scores$/);
  await phone.cancel();
  await phone.tap("Settings", /settings - Music 70%$/);
  await phone.tap("< Music", /settings - Music 60%$/);

  const sounds = await phone.middleOf("Sounds");
  await phone.touch(1, sounds);
  await phone.touch(1, { x: sounds.x, y: sounds.y - 15 });
  await phone.lift(1);
  await phone.until(async () => (await phone.middleOf("Sounds")).y < sounds.y - 14);
  assert.match(await page.title(), /settings - Sounds 80%$/);
  await picture(page, "phone-settings-on-its-side");
});

test("a second finger takes over, a quick swipe goes all the way, and two thumbs are two sticks", async (t) => {
  const phone = await Phone.open(t);
  const { page } = phone;
  await startProbe(phone, "dragged", {});
  // On a field of 32 units across 360 pixels, 50 pixels are 6 units.
  await phone.touch(1, { x: 100, y: 600 });
  await phone.touch(2, { x: 200, y: 500 });
  await phone.touch(1, { x: 150, y: 600 });
  await awaitTitle(page, /x 6 firing$/);
  await phone.lift(1);
  await phone.touch(2, { x: 100, y: 500 });
  await awaitTitle(page, /x -6 firing$/);
  await Promise.all([phone.touch(2, { x: 250, y: 500 }), phone.lift(2)]);
  await awaitTitle(page, /x 12 quiet$/);

  const axes = [{ name: "move", touch: "leftStick" }, { name: "aim", touch: "rightStick" }];
  await startProbe(phone, "twin", { axes, actions: [{ name: "fire", withAxis: "aim" }] });
  await phone.touch(1, { x: 300, y: 600 });
  await phone.touch(2, { x: 100, y: 600 });
  await phone.touch(1, { x: 300, y: 540 });
  await phone.touch(2, { x: 40, y: 600 });
  await awaitTitle(page, /x -1\d firing$/);
  await phone.lift(1);
  await awaitTitle(page, /x -1\d quiet$/);
});

test("the replay bar is dragged", async (t) => {
  extractPack();
  sim("--autopilot --ticks 1000 --record dragged.vxreplay");
  const phone = await Phone.open(t, { isUpright: false });
  const { page } = phone;
  await drop(page, "dragged.vxreplay");
  await awaitTitle(page, /replay x1$/);
  await phone.assertTargetsFit();
  const { x, y, width, height } = await phone.target("timeline");
  await phone.touch(1, { x: x + 0.25 * width, y: y + height / 2 });
  await awaitTitle(page, /replay paused at tick 2[45]\d$/);
  await phone.touch(1, { x: x + 0.65 * width, y: y - 50 });
  await awaitTitle(page, /replay paused at tick 6[45]\d$/);
  await picture(page, "phone-replay-on-its-side");
  await phone.lift(1);
  await awaitTitle(page, /replay x1$/);
});

test("with more pixels than CSS pixels, rows are as large and taps land on them", async (t) => {
  // Only this flag gives the canvas those pixels. Emulation alone, as in a browser's tools, scales just the events.
  const dense = await launch(["--force-device-scale-factor=2"]);
  try {
    for (const [name, browser] of [["real", dense], ["emulated", undefined]]) {
      await t.test(name, async (t) => {
        const phone = await Phone.open(t, { ratio: 2, browser });
        assert.equal(await phone.page.evaluate(() => document.getElementById("game").width), browser ? 720 : 360);
        await phone.assertTargetsFit();
        await phone.tap("Settings", /settings/);
        await phone.assertTargetsFit();
        await picture(phone.page, `phone-${name}-ratio`);
      });
    }
  } finally {
    await dense.close();
  }
});
