// Runs in the page, beside the example, and measures what three.js has made of the files.

import { Box3, Color, Vector3 } from "three";

import { findNode } from "../src/emitted";
import { camera, props, renderer, scene, speaker } from "../src/main";

renderer.setAnimationLoop(null);

const rounded = (point) => point.toArray().map((coordinate) => Math.round(coordinate * 1000) / 1000 + 0);
const prop = (id) => props.find((prop) => prop.name === id);

export function showAt(seconds) {
  for (const mixer of props.flatMap((prop) => prop.mixers)) {
    mixer.setTime(seconds);
  }
  renderer.render(scene, camera);
}

export function bounds(id, part) {
  const box = new Box3().setFromObject(findNode(prop(id), part), true);
  return [box.min, box.max].map(rounded);
}

export function position(id, name) {
  return rounded(findNode(prop(id), name).getWorldPosition(new Vector3()));
}

/** The colours of each material of a prop. */
export function colors(id) {
  const found = {};
  prop(id).traverse(({ isMesh, material, geometry }) => {
    for (const index of isMesh ? geometry.index.array : []) {
      found[material.name] ??= new Set();
      found[material.name].add(new Color().fromBufferAttribute(geometry.attributes.color, index).getHexString());
    }
  });
  return Object.fromEntries(Object.entries(found).map(([name, set]) => [name, [...set].sort()]));
}

export function material(id, name, property) {
  let found;
  prop(id).traverse((node) => {
    found ??= node.material?.name === name ? node.material[property] : undefined;
  });
  return found;
}

export function level(id) {
  return prop(id).getCurrentLevel();
}

export function colliderVolume(id) {
  let volume = 0;
  for (const box of findNode(prop(id), "collider").children) {
    const { x, y, z } = box.geometry.boundingBox.getSize(new Vector3());
    volume += x * y * z;
  }
  return volume;
}

export function onScreen(point) {
  const { x, y } = new Vector3(...point).project(camera);
  return [((x + 1) / 2) * innerWidth, ((1 - y) / 2) * innerHeight];
}

/** What is drawn where a point of the scene shows. */
export function pixelAt(point) {
  showAt(0);
  const context = new OffscreenCanvas(innerWidth, innerHeight).getContext("2d");
  context.drawImage(renderer.domElement, 0, 0);
  return [...context.getImageData(...onScreen(point), 1, 1).data];
}

export function lastSoundSeconds() {
  return speaker.buffer?.duration;
}
