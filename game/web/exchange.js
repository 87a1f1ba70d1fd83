// Downloading files and picking them.
//
// Both need a gesture, and the game's menus act a frame after theirs. A key or a click still counts by then.
// A tap may not, as on an iPhone, and a gamepad never does. So those get a dialog with real buttons.

/** @typedef {{heading: string, remark: string, action: string, close: string}} Words In the player's language. */

const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("exchange"));
const picker = /** @type {HTMLInputElement} */ (document.getElementById("picker"));
const EXTENSIONS = ".vxreplay,.vxsave,.vxpack";
/** A browser may ask where to save a file before it reads it. */
const DOWNLOAD_MILLISECONDS = 10 * 60_000;

let wasTouch = false;

function isInGesture() {
  return !wasTouch && Boolean(navigator.userActivation?.isActive);
}

/** @param {string} id */
function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(`exchange-${id}`));
}

/**
 * @param {Words} words
 * @param {HTMLElement[]} choices
 */
function openDialog(words, choices) {
  part("heading").textContent = words.heading;
  part("remark").textContent = words.remark;
  part("choices").replaceChildren(...choices);
  part("close").textContent = words.close;
  if (!dialog.open) {
    dialog.showModal();
    closeOnGamepad(true);
  }
}

/**
 * A gamepad cannot work the dialog, and goes on working the game behind it. So its next press closes it.
 * @param {boolean} wasPressed In the last frame.
 */
function closeOnGamepad(wasPressed) {
  const pads = navigator.getGamepads?.() ?? [];
  const isPressed = pads.some((pad) => pad?.buttons.some(({ pressed }) => pressed));
  if (isPressed && !wasPressed) {
    closeDialog();
  } else if (dialog.open) {
    requestAnimationFrame(() => closeOnGamepad(isPressed));
  }
}

function closeDialog() {
  if (dialog.open) {
    dialog.close();
  }
}

/**
 * @param {string} label
 * @param {() => void} action
 */
function button(label, action) {
  const element = document.createElement("button");
  element.textContent = label;
  element.onclick = action;
  return element;
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
function save(name, bytes) {
  const link = document.createElement("a");
  // With this type, no browser changes the name's extension.
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MILLISECONDS);
}

/**
 * A gesture is good for one download, so each of several files has its button.
 * @param {string[]} names
 * @param {Uint8Array<ArrayBuffer>[]} contents
 * @param {Words} words
 */
export function offerFiles(names, contents, words) {
  if (names.length === 1 && isInGesture()) {
    return save(names[0], contents[0]);
  }
  const choices = names.map((name, index) =>
    button(name, () => {
      save(name, contents[index]);
      choices[index].className = "done";
      if (choices.every((choice) => choice.className === "done")) {
        closeDialog();
      }
    }),
  );
  openDialog(words, choices);
}

/** @param {Words} words */
export function pickFiles(words) {
  // A phone greys out all files of types that it does not know.
  picker.accept = wasTouch ? "" : EXTENSIONS;
  if (isInGesture()) {
    try {
      return picker.showPicker();
    } catch {
      // It is refused in a frame of another origin, as on itch.io.
    }
  }
  openDialog(words, [button(words.action, () => picker.click())]);
}

/** @param {(files: File[]) => void} take Called with the files that are picked, or dropped on the page. */
export function acceptFiles(take) {
  window.addEventListener("pointerdown", (event) => (wasTouch = event.pointerType !== "mouse"), { capture: true });
  window.addEventListener("keydown", () => (wasTouch = false), { capture: true });
  // The key that opened the dialog may still be held.
  dialog.addEventListener("keydown", (event) => event.repeat && event.preventDefault());
  dialog.addEventListener("close", () => document.getElementById("game")?.focus());
  part("close").onclick = closeDialog;
  picker.addEventListener("change", () => {
    const files = [...(picker.files ?? [])];
    // Or else the same file could not be picked twice.
    picker.value = "";
    closeDialog();
    take(files);
  });
  window.addEventListener("dragover", (event) => event.preventDefault());
  window.addEventListener("drop", (event) => {
    event.preventDefault();
    closeDialog();
    take([...(event.dataTransfer?.files ?? [])]);
  });
}
