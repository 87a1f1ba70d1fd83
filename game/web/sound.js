// Sound may start only in a gesture, and should stop while the tab is hidden.
//
// The game's bindings take `AudioContext` when they are loaded, so this must be imported before them.

const STEREO = 2;
/** @type {AudioContext[]} */
const contexts = [];

window.AudioContext = class extends AudioContext {
  /** @param {AudioContextOptions} [options] */
  constructor(options) {
    super(options);
    contexts.push(this);
    // WebKitGTK may count no channels and play in stereo all the same. The game would give up on such a device.
    if (this.destination.maxChannelCount < STEREO) {
      Object.defineProperties(this.destination, {
        maxChannelCount: { value: STEREO },
        channelCount: { value: STEREO, writable: true },
      });
    }
  }
};

function settle() {
  for (const context of contexts) {
    (document.hidden ? context.suspend() : context.resume()).catch(() => {});
  }
}

/** @param {() => void} onGesture */
export function mindSound(onGesture) {
  document.addEventListener("visibilitychange", settle);
  for (const gesture of ["keydown", "mousedown", "pointerup", "touchend"]) {
    const listener = () => {
      settle();
      onGesture();
    };
    window.addEventListener(gesture, listener, { capture: true });
  }
}
