// The desktop programs, which make the files and the sites that a browser is given.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

export const { VOXCADE, VOXBAKE } = process.env;
export const SITE = process.env.SITE ?? "dist/web";

export const folder = mkdtempSync(join(tmpdir(), "voxcade-web-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

export function run(program, words) {
  return execFileSync(program, words.split(" "), { cwd: folder, env: { ...process.env, VOXCADE_DATA_DIR: folder }, encoding: "utf8" });
}

/** Writes the site's pack as `game.vxpack`, for the desktop program to make saves and replays with. */
export function extractPack() {
  writeFileSync(join(folder, "game.vxpack"), gunzipSync(readFileSync(join(SITE, "pack.bin"))));
}

export function sim(options) {
  return JSON.parse(run(VOXCADE, `sim --pack game.vxpack --json ${options}`));
}

export function replaceIn(file, text, replacement) {
  const path = join(folder, file);
  writeFileSync(path, readFileSync(path, "utf8").replace(text, replacement));
}

/** Gives a new project title music, which rises for half a second from 0, and loops a part that is above 0. */
export function addMusic(project) {
  copyFileSync("tests/voxbake/ramp.flac", join(folder, project, "ramp.flac"));
  replaceIn(`${project}/game.json`, '"game": {', '$&"menuSounds": {"music": "ramp"},');
  replaceIn(`${project}/voxbake.json`, '"rules": [', '$&{"match": "ramp.flac", "stream": true},');
}

/** Ships a new project with compressed music under a title, and returns the site's folder. */
export function shipSite(name, title) {
  run(VOXBAKE, `init ${name} --quiet`);
  addMusic(name);
  replaceIn(`${name}/game.json`, "My game", title);
  run(VOXBAKE, `ship ${name} --web -o ${name}-site --no-cache --quiet`);
  return join(folder, `${name}-site`);
}
