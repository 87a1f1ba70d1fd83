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

/** Whether a finger is the main way to point, as on a phone or a tablet. */
export function isTouchScreen() {
  return matchMedia("(pointer: coarse)").matches;
}

/** @type {HTMLElement | undefined} */
let probe;

/** A script can read the safe area only from an element that is styled with it. */
function safeAreaProbe() {
  if (!probe) {
    probe = document.createElement("div");
    probe.style.position = "fixed";
    probe.style.visibility = "hidden";
    probe.style.padding = ["top", "right", "bottom", "left"].map((side) => `env(safe-area-inset-${side}, 0px)`).join(" ");
    document.body.append(probe);
  }
  return probe;
}

/**
 * In CSS pixels, the canvas's width and height, and what a notch or a bar hides of its left, top, right and
 * bottom. Then the degrees by which the screen is turned.
 */
export function measureViewport() {
  const canvas = /** @type {HTMLElement} */ (document.getElementById("game"));
  const { width, height } = canvas.getBoundingClientRect();
  const { paddingLeft, paddingTop, paddingRight, paddingBottom } = getComputedStyle(safeAreaProbe());
  const insets = [paddingLeft, paddingTop, paddingRight, paddingBottom].map((length) => parseFloat(length) || 0);
  return new Float32Array([width, height, ...insets, screen.orientation?.angle ?? 0]);
}

/**
 * Lets whatever drives the page find a row or a button by its name.
 * @param {string} targets A JSON list, with the `name`, `x`, `y`, `width` and `height` of each in CSS pixels.
 */
export function showTargets(targets) {
  document.getElementById("game")?.setAttribute("data-targets", targets);
}
