// Loads the game, and does for it what only a page can. `game/src/web.rs` is the other side.

import { Shelf } from "./shelf.js";
import init, { dropFile, restore, start } from "./voxcade.js";

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("game"));
const cover = /** @type {HTMLElement} */ (document.getElementById("cover"));
const message = /** @type {HTMLElement} */ (document.getElementById("message"));
const progress = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));
const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));
const NOTICE_MILLISECONDS = 12_000;

let hasFailed = false;
let hasGesture = false;

/** @param {string} text */
function fail(text) {
  if (!hasFailed) {
    message.textContent = text;
  }
  hasFailed = progress.hidden = true;
  cover.hidden = false;
}

/** @param {string} text */
function notify(text) {
  notice.textContent = text;
  notice.hidden = false;
  setTimeout(() => (notice.hidden = true), NOTICE_MILLISECONDS);
}

/** Whether there is anything to draw with. */
async function canDraw() {
  const gpu = /** @type {{gpu?: {requestAdapter(): Promise<unknown>}}} */ (/** @type {unknown} */ (navigator)).gpu;
  return Boolean(document.createElement("canvas").getContext("webgl2") ?? (await gpu?.requestAdapter().catch(() => null)));
}

/**
 * @param {string} name
 * @returns {Promise<Response>}
 */
async function get(name) {
  const response = await fetch(name);
  if (!response.ok) {
    throw new Error(`${name}: ${response.status} ${response.statusText}`);
  }
  return response;
}

/**
 * Fetches a gzipped file and moves the bar. The page unpacks it, so the server needs no setting.
 * @param {string} name
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
async function download(name) {
  const counter = new TransformStream({
    transform(chunk, output) {
      progress.value += chunk.length;
      output.enqueue(chunk);
    },
  });
  const blob = await new Response((await get(name)).body?.pipeThrough(counter)).blob();
  const [first, second] = new Uint8Array(await blob.slice(0, 2).arrayBuffer());
  // Some servers have the browser unpack it on the way.
  const stream = first === 0x1f && second === 0x8b ? blob.stream().pipeThrough(new DecompressionStream("gzip")) : blob.stream();
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Sound may start only in a gesture, and should stop while the tab is hidden. */
function mindSound() {
  /** @type {AudioContext[]} */
  const contexts = [];
  window.AudioContext = class extends AudioContext {
    /** @param {AudioContextOptions} [options] */
    constructor(options) {
      super(options);
      contexts.push(this);
    }
  };
  const settle = () => contexts.forEach((context) => (document.hidden ? context.suspend() : context.resume()).catch(() => {}));
  document.addEventListener("visibilitychange", settle);
  for (const gesture of ["keydown", "mousedown", "pointerup"]) {
    const listener = () => {
      hasGesture = true;
      settle();
      canvas.focus();
    };
    window.addEventListener(gesture, listener, { capture: true });
  }
}

/** WebGL cannot go on after losing its context, so the run is frozen and the page starts again. */
function surviveContextLoss() {
  canvas.addEventListener("webglcontextlost", () => {
    canvas.blur();
    location.reload();
  });
}

function acceptDrops() {
  window.addEventListener("dragover", (event) => event.preventDefault());
  window.addEventListener("drop", async (event) => {
    event.preventDefault();
    for (const file of [...(event.dataTransfer?.files ?? [])]) {
      await file.arrayBuffer().then(
        (bytes) => dropFile(file.name, new Uint8Array(bytes)),
        () => notify(`${file.name}: cannot read it`),
      );
    }
  });
}

async function main() {
  if (!(await canDraw())) {
    return fail("This game needs WebGL2, which this browser does not have or has switched off.");
  }
  /** @type {{program: string, pack: string, bytes: number}} */
  const files = await (await get("files.json")).json();
  progress.max = files.bytes;
  const [program, pack] = await Promise.all([download(files.program), download(files.pack)]);
  await init({ module_or_path: program });
  const shelf = new Shelf(() => notify("This browser refuses to store data here, so settings, scores and runs last only until the page is closed."));
  (await shelf.open()).forEach((bytes, path) => restore(path, bytes));
  Object.assign(window, {
    voxcadePage: {
      canvas: () => canvas,
      keep: shelf.keep.bind(shelf),
      fail: (/** @type {string} */ cause) => fail(`The game has stopped: ${cause}`),
      hasGesture: () => hasGesture,
      vibrate: (/** @type {number} */ milliseconds) => navigator.vibrate?.(milliseconds),
      shown(/** @type {string} */ title) {
        document.title = canvas.ariaLabel = title;
        cover.hidden = !hasFailed;
      },
    },
  });
  mindSound();
  surviveContextLoss();
  acceptDrops();
  start(pack);
  canvas.focus();
}

main().catch((error) => fail(`The game could not be loaded: ${error.message ?? error}`));
