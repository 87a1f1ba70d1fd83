// A PulseAudio server that plays to nowhere. Without any device, a browser never starts its sound.

import { spawn } from "node:child_process";
import { existsSync, mkdtempSync } from "node:fs";
import { join } from "node:path";

import { eventually } from "./player.js";

/** Browsers that are launched from now on use it. Returns its process. */
export async function startSpeaker(folder) {
  const home = mkdtempSync(join(folder, "sound-"));
  const socket = join(home, "socket");
  const modules = ["module-null-sink", `module-native-protocol-unix auth-anonymous=1 socket=${socket}`];
  const options = ["-n", "--exit-idle-time=-1", "--use-pid-file=no", "--realtime=no", "--high-priority=no"];
  const env = { PATH: process.env.PATH, HOME: home, XDG_RUNTIME_DIR: home };
  const server = spawn("pulseaudio", [...options, ...modules.map((module) => `--load=${module}`)], { env, stdio: "ignore" });
  await eventually(() => existsSync(socket), () => "the sound server");
  process.env.PULSE_SERVER = `unix:${socket}`;
  return server;
}
