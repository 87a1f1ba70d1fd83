// What the browser keeps for itself, and the full screen.

const MODIFIER = /^(Control|Alt|Meta)/;
const FUNCTION_KEY = /^F\d+$/;

/** @type {string[]} */
let claimedKeys = [];

/** @param {string[]} keys The codes of the keys that fly the ship now. */
export function claimKeys(keys) {
  claimedKeys = keys;
}

/** Whether the page fills the screen, or `undefined` where it cannot, as on an iPhone. */
export function isFullscreen() {
  const canFill = document.fullscreenEnabled && "requestFullscreen" in document.documentElement;
  return canFill ? Boolean(document.fullscreenElement) : undefined;
}

export async function toggleFullscreen() {
  try {
    await (isFullscreen() ? document.exitFullscreen() : document.documentElement.requestFullscreen());
  } catch {
    // A gamepad's button is no gesture, for one. The setting shows that nothing has changed.
  }
}

/** @param {KeyboardEvent} event */
function isBrowserShortcut(event) {
  if (MODIFIER.test(event.code)) {
    return false;
  }
  if (event.ctrlKey || event.metaKey || event.altKey) {
    // Someone who fires with Ctrl must still be able to steer.
    return !(claimedKeys.includes(event.code) && claimedKeys.some((key) => MODIFIER.test(key)));
  }
  if (event.code === "F11") {
    return isFullscreen() === undefined;
  }
  return FUNCTION_KEY.test(event.code) && !claimedKeys.includes(event.code);
}

/** The canvas cancels every event that reaches it, so reloading, the address bar and zoom must not. */
export function leaveShortcutsToBrowser() {
  const stopKey = (/** @type {KeyboardEvent} */ event) => isBrowserShortcut(event) && event.stopPropagation();
  const stopZoom = (/** @type {WheelEvent} */ event) => (event.ctrlKey || event.metaKey) && event.stopPropagation();
  window.addEventListener("keydown", stopKey, { capture: true });
  window.addEventListener("wheel", stopZoom, { capture: true });
}
