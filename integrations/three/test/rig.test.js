// A rig with every kind of key, played by three.js, against the poses that its pack gives.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import { AnimationClip, AnimationMixer, Vector3 } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

const FIXTURE = fileURLToPath(new URL("../../../tests/fixtures/rig", import.meta.url));
const MOMENTS = JSON.parse(readFileSync(join(FIXTURE, "poses.json"), "utf8"));
/** In voxels. */
const TOLERANCE = 0.015;
const folder = mkdtempSync(join(tmpdir(), "voxcade-"));

after(() => rmSync(folder, { recursive: true }));

function load(flags) {
  const file = join(folder, "crane.glb");
  execFileSync("voxbake", ["export", join(FIXTURE, "crane.vox"), "-o", file, "--quiet", ...flags]);
  return new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).parseAsync(new Uint8Array(readFileSync(file)).buffer, "");
}

for (const [scale, ...flags] of [[1], [0.1, "--scale", "0.1", "--compress"]]) {
  test(`every part is where the pack poses it, with ${flags.join(" ") || "no flags"}`, async (context) => {
    const { scene, animations } = await load(flags);
    const mixer = new AnimationMixer(scene);
    let largest = 0;
    for (const { clip, time, parts } of MOMENTS) {
      const action = mixer.stopAllAction().clipAction(AnimationClip.findByName(animations, clip)).play();
      action.paused = true;
      action.time = time;
      mixer.update(0);
      scene.updateMatrixWorld();
      for (const [name, columns] of Object.entries(parts)) {
        const { elements } = scene.getObjectByName(name).matrixWorld;
        for (const [index, wanted] of columns.entries()) {
          const found = new Vector3().fromArray(elements, 4 * index).divideScalar(index === 3 ? scale : 1);
          const error = found.distanceTo(new Vector3(...wanted));
          assert.ok(error < TOLERANCE, `${name} is off by ${error} at ${time} of ${clip}`);
          largest = Math.max(largest, error);
        }
      }
    }
    context.diagnostic(`the largest error is ${largest.toFixed(4)} voxels`);
  });
}

test("a clip has its length, its loop and its events", async () => {
  const work = AnimationClip.findByName((await load([])).animations, "work");
  assert.equal(work.duration, 2);
  assert.deepEqual(work.userData, { loop: true, events: [{ name: "grab", time: 0.5 }, { name: "drop", time: 1.5 }] });
});
