// Has the site kept for playing offline, and hears of new versions. `worker.js` is the other side.

import { VERSION } from "./site.js";

const WORKER = new URL("worker.js", location.href).href;

function tellVersion() {
  const { controller } = navigator.serviceWorker;
  // Until this game's worker is ready, the page may be under that of a game in a folder above.
  if (controller?.scriptURL === WORKER) {
    controller.postMessage(VERSION);
  }
}

/** @param {() => void} onUpdate */
async function register(onUpdate) {
  const workers = navigator.serviceWorker;
  workers.addEventListener("controllerchange", tellVersion);
  workers.onmessage = ({ data }) => {
    if (data !== VERSION) {
      onUpdate();
    }
  };
  tellVersion();
  const registration = await workers.register(WORKER, { updateViaCache: "none" });
  // An installed app may stay open for weeks.
  const lookForUpdate = () => {
    if (!document.hidden) {
      tellVersion();
      registration.update().catch(() => {});
    }
  };
  document.addEventListener("visibilitychange", lookForUpdate);
  window.addEventListener("online", lookForUpdate);
  await registration.update();
}

/** An installed app should not be cleared when room is short. In a tab, the browser might ask the player. */
async function keepIfInstalled() {
  if (!matchMedia("(display-mode: browser)").matches && !document.fullscreenElement) {
    await navigator.storage.persist();
  }
}

/**
 * Does nothing on plain http, or where workers are refused: the game then plays from the network.
 * @param {() => void} onUpdate Called once a reload would give another version.
 */
export function keepOffline(onUpdate) {
  register(onUpdate).catch(() => {});
  keepIfInstalled().catch(() => {});
}
