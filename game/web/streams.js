// Decodes compressed sounds for the game, with a module that is fetched when the first one plays.
// `game/src/platform/decoding_page.rs` is the other side.

const NOT_YET = new Int16Array();

/** @typedef {(name: string) => Promise<Uint8Array<ArrayBuffer>>} Download */

/** @type {Promise<typeof import("./decoders.js")> | undefined} */
let decoders;

/** @param {Download} download */
async function fetchDecoders(download) {
  const [bindings, module] = await Promise.all([import("./decoders.js"), download("decoders.bin")]);
  await bindings.default({ module_or_path: module });
  return bindings;
}

/**
 * After a failure, the next sound tries again.
 * @param {Download} download
 */
export function loadDecoders(download) {
  decoders ??= fetchDecoders(download).catch((error) => {
    decoders = undefined;
    throw error;
  });
  return decoders;
}

export class SoundStream {
  /** @type {import("./decoders.js").Packets | undefined} */
  #packets;
  #hasEnded = false;
  #report;

  /**
   * @param {Promise<import("./decoders.js").Packets>} opening
   * @param {(error: unknown) => void} report
   */
  constructor(opening, report) {
    this.#report = report;
    opening.then(
      (packets) => (this.#hasEnded ? packets.free() : (this.#packets = packets)),
      (error) => this.#fail(error),
    );
  }

  /**
   * The samples of the next packet: none while the decoders are on their way, and `undefined` at the end.
   * @returns {Int16Array | undefined}
   */
  take() {
    if (this.#hasEnded) {
      return undefined;
    }
    try {
      return this.#packets ? this.#packets.take() : NOT_YET;
    } catch (error) {
      // A decoder may panic on a damaged file, which must not stop the game.
      this.#fail(error);
      return undefined;
    }
  }

  close() {
    this.#hasEnded = true;
    this.#packets?.free();
    this.#packets = undefined;
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#hasEnded = true;
    this.#packets = undefined;
    this.#report(error);
  }
}
