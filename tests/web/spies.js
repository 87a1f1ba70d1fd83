// Functions that run in the page, to see what it does.

/** Counts in `window.secondsAboveZero` how much of the music of `addMusic` has been played. */
export function countSecondsAboveZero() {
  const { start } = AudioBufferSourceNode.prototype;
  window.secondsAboveZero = 0;
  AudioBufferSourceNode.prototype.start = function (when) {
    if (this.buffer.getChannelData(0).every((sample) => sample > 0)) {
      window.secondsAboveZero += this.buffer.duration;
    }
    return start.call(this, when);
  };
}

/** Whether the game's own worker has the whole site, and serves the page. */
export function isKeptOffline() {
  return navigator.serviceWorker.controller?.scriptURL === new URL("worker.js", location.href).href;
}

/** The bytes of each replay that the built-in game has stored, as lists of numbers. */
export async function storedReplays() {
  const { openDatabase, readDatabase } = await import(new URL("storage.js", location.href).href);
  const files = await readDatabase(await openDatabase("voxcade:game:Voxcade"));
  return [...files].filter(([path]) => path.endsWith(".vxreplay")).map(([, bytes]) => [...bytes]);
}
