// Loads assets from a folder that `voxbake build --emit` has written. It knows no particular asset, so you can copy it.

import { AudioLoader, type Object3D, SRGBColorSpace, Sprite, SpriteMaterial, TextureLoader } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { type GLTF, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

type Kind = "model" | "sound" | "sprite" | "table";

interface Index {
  assets: { kind: string; name: string; files: { path: string; hash: string }[] }[];
}

interface Rectangle {
  x: number;
  y: number;
  w: number;
  h: number;
}

interface AtlasFrame {
  frame: Rectangle;
  spriteSourceSize: Rectangle;
  sourceSize: { w: number; h: number };
  pivot: { x: number; y: number };
}

interface AtlasPage {
  frames: Record<string, AtlasFrame>;
  meta: { size: { w: number; h: number } };
}

export interface Level {
  /** Its voxels are 2 to this power wide. The model itself is level 0. */
  level: number;
  gltf: GLTF;
}

async function fetchJson(url: string, cache: RequestCache = "default"): Promise<unknown> {
  const response = await fetch(url, { cache });
  if (!response.ok) {
    throw new Error(`${url}: ${response.status} ${response.statusText}`);
  }
  return response.json();
}

/** A part or an attachment point. The loader changes names that repeat or have spaces, and keeps the true one. */
export function findNode(root: Object3D, name: string): Object3D | undefined {
  let found: Object3D | undefined;
  root.traverse((node) => {
    if (node.userData["name"] === name) {
      found ??= node;
    }
  });
  return found;
}

export class EmittedFolder {
  private readonly gltfLoader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);

  private constructor(
    private readonly folder: string,
    private readonly index: Index,
  ) {}

  static async open(folder: string): Promise<EmittedFolder> {
    return new EmittedFolder(folder, (await fetchJson(`${folder}/index.json`, "no-cache")) as Index);
  }

  /** The model, and then its levels of detail. */
  async model(name: string): Promise<[Level, ...Level[]]> {
    const [own, ...coarser] = this.urls("model", name);
    const load = async (url: string, level: number): Promise<Level> => ({
      level,
      gltf: await this.gltfLoader.loadAsync(url),
    });
    const levelOf = (url: string): number => Number(/\.lod(\d)\.glb\?/.exec(url)?.[1]);
    return Promise.all([load(own, 0), ...coarser.map((url) => load(url, levelOf(url)))]);
  }

  /** For the `load…` function that `voxbake codegen` writes for the table. */
  async table(name: string): Promise<unknown> {
    return fetchJson(this.urls("table", name)[0]);
  }

  async sound(name: string): Promise<AudioBuffer> {
    return new AudioLoader().loadAsync(this.urls("sound", name)[0]);
  }

  /** A sprite of one frame, with its pivot at its position. */
  async sprite(name: string, unitsPerPixel: number): Promise<Sprite> {
    const [pictureUrl, pageUrl = ""] = this.urls("sprite", name);
    const page = (await fetchJson(pageUrl)) as AtlasPage;
    const described = page.frames[name];
    if (!described) {
      throw new Error(`the sprite ${name} has several frames`);
    }
    const { frame, spriteSourceSize: trimmed, sourceSize, pivot } = described;
    const { w: pageWidth, h: pageHeight } = page.meta.size;
    const map = await new TextureLoader().loadAsync(pictureUrl);
    map.colorSpace = SRGBColorSpace;
    // An atlas counts rows from the top, and three.js from the bottom.
    map.offset.set(frame.x / pageWidth, 1 - (frame.y + frame.h) / pageHeight);
    map.repeat.set(frame.w / pageWidth, frame.h / pageHeight);
    const sprite = new Sprite(new SpriteMaterial({ map }));
    sprite.center.x = (pivot.x * sourceSize.w - trimmed.x) / frame.w;
    sprite.center.y = 1 - (pivot.y * sourceSize.h - trimmed.y) / frame.h;
    sprite.scale.set(frame.w * unitsPerPixel, frame.h * unitsPerPixel, 1);
    return sprite;
  }

  /** Each has its file's hash, so a browser may keep it for ever. */
  private urls(kind: Kind, name: string): [string, ...string[]] {
    const asset = this.index.assets.find((asset) => asset.kind === kind && asset.name === name);
    const [first, ...others] = (asset?.files ?? []).map(({ path, hash }) => {
      const escaped = path.split("/").map(encodeURIComponent).join("/");
      return `${this.folder}/${escaped}?hash=${hash}`;
    });
    if (first === undefined) {
      throw new Error(`${this.folder} has no ${kind} named ${name}`);
    }
    return [first, ...others];
  }
}
