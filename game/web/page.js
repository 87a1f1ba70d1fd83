// Loads the game, and does for it what only a page can. `game/src/web.rs`, and `page.rs` and `site.rs` in
// `game/src/platform/`, are the other side.

// Before all that import the game's bindings.
import { mindSound } from "./sound.js";

import { acceptFiles, offerFiles, pickFiles } from "./exchange.js";
import { claimKeys, isFullscreen, isTouchScreen, leaveShortcutsToBrowser, measureViewport, showTargets, toggleFullscreen } from "./input.js";
import { takeOverOldStores } from "./migration.js";
import { keepOffline } from "./offline.js";
import { download } from "./site.js";
import { GameStorage } from "./storage.js";
import { loadDecoders, SoundStream } from "./streams.js";
import init, { dropFile, dropRefusal, loadPack, mirrorFile, mirrorPiece, start } from "./voxcade.js";

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("game"));
const cover = /** @type {HTMLElement} */ (document.getElementById("cover"));
const message = /** @type {HTMLElement} */ (document.getElementById("message"));
const progress = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));
const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));
const NOTICE_MILLISECONDS = 12_000;

let hasFailed = false;
let hasGesture = false;
let hasTakenFile = false;
let titlesShown = 0;
let hasUpdate = false;

/** @param {string} text */
function fail(text) {
  if (!hasFailed) {
    message.textContent = text;
  }
  hasFailed = true;
  progress.hidden = true;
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
 * @param {Uint8Array} file A view of the game's memory, which holds only during this call.
 * @param {number | undefined} loopStart
 * @param {number} end
 */
function openStream(file, loopStart, end) {
  const kept = file.slice();
  const opening = loadDecoders(download).then(({ Packets }) => new Packets(kept, loopStart, end));
  return new SoundStream(opening, (error) => notify(`The music cannot be played: ${error}`));
}

function noteGesture() {
  hasGesture = true;
  canvas.focus();
}

/** WebGL cannot go on after losing its context, so the run is saved and the page starts again. */
function surviveContextLoss() {
  canvas.addEventListener("webglcontextlost", () => {
    canvas.blur();
    location.reload();
  });
}

/**
 * A file is read whole only if it is worth reading: the game's memory never shrinks.
 * @param {File} file
 */
async function takeFile(file) {
  const refusal = dropRefusal(new Uint8Array(await file.slice(0, 8).arrayBuffer()), file.size);
  if (refusal) {
    notify(`${file.name}: ${refusal}`);
  } else {
    dropFile(file.name, new Uint8Array(await file.arrayBuffer()));
  }
}

/**
 * Packs come first, since a save or a replay may need them. The smallest lead, as ships are made for the
 * game that is there now.
 * @param {File[]} files
 */
async function takeFiles(files) {
  hasTakenFile = true;
  const isPack = (/** @type {File} */ file) => Number(file.name.endsWith(".vxpack"));
  for (const file of files.sort((a, b) => isPack(b) - isPack(a) || a.size - b.size)) {
    await takeFile(file).catch(() => notify(`${file.name}: cannot read it`));
  }
}

/** @param {GameStorage} storage */
async function takeUpdate(storage) {
  await storage.flush().catch(() => {});
  location.reload();
}

/**
 * A player who has done nothing yet gets a new version at once. For all others it waits on the title screen.
 * @param {GameStorage} storage
 */
function noteUpdate(storage) {
  hasUpdate = true;
  // A gamepad makes no gesture, but whatever it does changes the title.
  if (!hasGesture && !hasTakenFile && titlesShown <= 1) {
    takeUpdate(storage);
  }
}

/** An exception that passes through the game leaves it unable to go on. */
function reportExceptions() {
  const site = new URL(".", location.href).href;
  window.addEventListener("error", (event) => {
    if (event.filename?.startsWith(site) || event.error instanceof WebAssembly.RuntimeError) {
      fail(`The game has stopped: ${event.message}`);
    }
  });
}

/**
 * Games are told apart by their titles, so the player's files follow a game to any address of its origin.
 * One with no title has only its address to go by.
 * @param {string} title
 */
function storageName(title) {
  const address = location.pathname.replace(/index\.html$/, "");
  return title ? `voxcade:game:${encodeURIComponent(title)}` : `voxcade:address:${address}`;
}

async function main() {
  if (!(await canDraw())) {
    return fail("This game needs WebGL2, which this browser does not have or has switched off.");
  }
  /** @type {{program: string, pack: string, bytes: number}} */
  const files = JSON.parse(new TextDecoder().decode(await download("files.json")));
  progress.max = files.bytes;
  const moveBar = (/** @type {number} */ bytes) => (progress.value += bytes);
  const [program, pack] = await Promise.all([download(files.program, moveBar), download(files.pack, moveBar)]);
  await init({ module_or_path: program });

  const page = {
    canvas: () => canvas,
    claimKeys,
    fail: (/** @type {string} */ cause) => fail(`The game has stopped: ${cause}`),
    hasGesture: () => hasGesture,
    isFullscreen,
    isTouchScreen,
    measureViewport,
    openStream,
    showTargets,
    toggleFullscreen,
    vibrate: (/** @type {number} */ milliseconds) => navigator.vibrate?.(milliseconds),
    store: (/** @type {string} */ path, /** @type {Uint8Array | undefined} */ bytes) => storage.store(path, bytes),
    append: (/** @type {string} */ path, /** @type {number} */ offset, /** @type {Uint8Array} */ bytes) => storage.append(path, offset, bytes),
    offerFiles(/** @type {string[]} */ names, /** @type {Uint8Array<ArrayBuffer>[]} */ contents, /** @type {string} */ words) {
      // Not from within the game, to which a dialog would send an event by taking the focus.
      queueMicrotask(() => offerFiles(names, contents, JSON.parse(words)));
    },
    pickFiles: (/** @type {string} */ words) => queueMicrotask(() => pickFiles(JSON.parse(words))),
    hasUpdate: () => hasUpdate,
    takeUpdate: () => takeUpdate(storage),
    shown(/** @type {string} */ title) {
      titlesShown += 1;
      document.title = title;
      canvas.ariaLabel = title;
      cover.hidden = !hasFailed;
    },
  };
  Object.assign(window, { voxcadePage: page });

  const title = loadPack(pack);
  const refused = () => notify("This browser refuses to store data here, so settings, scores and runs last only until the page is closed.");
  const storage = new GameStorage(storageName(title), mirrorFile, mirrorPiece, refused);
  const storedPaths = await storage.open();
  // The old files stay where they are, so the next visit can try again.
  await takeOverOldStores(title, storage, storedPaths).catch(() => {});

  mindSound(noteGesture);
  surviveContextLoss();
  acceptFiles(takeFiles);
  leaveShortcutsToBrowser();
  reportExceptions();
  start();
  canvas.focus();
  keepOffline(() => noteUpdate(storage));
}

await main();
