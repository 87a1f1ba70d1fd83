// One row of the table `props`, as an object in the scene.

import { AnimationClip, AnimationMixer, LOD, LoopOnce, MathUtils } from "three";

import { type EmittedFolder, findNode, type Level } from "./emitted";
import { AttachmentId, ClipId, type PropsRow, SpriteId } from "./ids";

/** Level 1 shows from this far away, and each further level from twice as far. */
const FIRST_LEVEL_DISTANCE = 10;
/** A prop plays the first of these that its model has. One is of frames, and the other of a rig. */
const CLIPS = [ClipId.Wave, ClipId.Spin];

export class Prop extends LOD {
  readonly mixers: AnimationMixer[] = [];
  sound: AudioBuffer | undefined;

  static async load(folder: EmittedFolder, row: PropsRow): Promise<Prop> {
    const prop = new Prop();
    prop.name = row.id;
    prop.position.set(row.x, 0, row.z);
    prop.rotation.y = MathUtils.degToRad(row.turn);
    for (const level of await folder.model(row.model)) {
      prop.addModel(level);
    }
    const antenna = findNode(prop, AttachmentId.Antenna);
    if (antenna) {
      antenna.add(await folder.sprite(SpriteId.SpritesFlare, 0.006));
    }
    if (row.sound !== null) {
      prop.sound = await folder.sound(row.sound);
    }
    return prop;
  }

  private addModel({ level, gltf }: Level): void {
    this.addLevel(gltf.scene, level === 0 ? 0 : FIRST_LEVEL_DISTANCE * 2 ** (level - 1));
    gltf.scene.traverse((node) => {
      // A collider draws nothing, but would cost a draw call. Rays still hit it.
      node.visible = node.userData["collider"] === undefined;
    });
    const clip = CLIPS.map((name) => AnimationClip.findByName(gltf.animations, name)).find(Boolean);
    if (clip) {
      const mixer = new AnimationMixer(gltf.scene);
      const action = mixer.clipAction(clip);
      if (!clip.userData["loop"]) {
        action.setLoop(LoopOnce, 1);
      }
      action.play();
      this.mixers.push(mixer);
    }
  }
}
