// A yard of props, laid out by a spreadsheet. A click on one plays its sound.

import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

import { EmittedFolder } from "./emitted";
import { loadProps, TableId } from "./ids";
import { Prop } from "./prop";

const folder = await EmittedFolder.open("assets");
const table = loadProps(await folder.table(TableId.Props));
export const props = await Promise.all(table.rows.map((row) => Prop.load(folder, row)));

export const scene = new THREE.Scene();
scene.background = new THREE.Color("#28304a");
const ground = new THREE.Mesh(new THREE.CircleGeometry(14, 48), new THREE.MeshStandardMaterial({ color: "#4a6a48" }));
ground.rotation.x = -Math.PI / 2;
const sun = new THREE.DirectionalLight("white", 2);
sun.position.set(-1, 3, -2);
scene.add(ground, sun, new THREE.AmbientLight("white", 1.5), ...props);

// Models face −Z.
export const camera = new THREE.PerspectiveCamera(45);
camera.position.set(-0.5, 2, -4.5);
export const renderer = new THREE.WebGLRenderer({ antialias: true });
document.body.append(renderer.domElement);
const controls = new OrbitControls(camera, renderer.domElement);
controls.target.set(-0.5, 1, 0);
controls.update();
export const speaker = new THREE.Audio(new THREE.AudioListener());

function fitWindow(): void {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}

function playClicked(event: MouseEvent): void {
  const pointer = new THREE.Vector2((2 * event.clientX) / innerWidth - 1, 1 - (2 * event.clientY) / innerHeight);
  const ray = new THREE.Raycaster();
  ray.setFromCamera(pointer, camera);
  const sound = props.find((prop) => ray.intersectObject(prop).length > 0)?.sound;
  if (sound) {
    void speaker.context.resume();
    speaker.stop();
    speaker.setBuffer(sound);
    speaker.play();
  }
}

fitWindow();
addEventListener("resize", fitWindow);
addEventListener("click", playClicked);
renderer.setAnimationLoop((milliseconds) => {
  for (const mixer of props.flatMap((prop) => prop.mixers)) {
    mixer.setTime(milliseconds / 1000);
  }
  renderer.render(scene, camera);
});
