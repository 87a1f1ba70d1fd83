// The game's files, in IndexedDB.

const STORE = "files";
/** Several games may share one origin. */
const NAME = `voxcade ${location.pathname.replace(/index\.html$/, "")}`;
/** Small files, which a closing page must not lose. */
const URGENT = /\.(json|vxsave)$/;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * A page that is closing may not finish a write to IndexedDB, but does finish one to localStorage.
 * So an urgent file waits there too until it is stored. An empty text stands for one that is deleted.
 * @param {string} path
 * @param {string | null} text
 */
function stash(path, text) {
  try {
    if (text === null) {
      localStorage.removeItem(`${NAME} ${path}`);
    } else {
      localStorage.setItem(`${NAME} ${path}`, text);
    }
  } catch {
    // IndexedDB still has its chance.
  }
}

export class Shelf {
  /** @type {IDBDatabase | undefined} */
  #database;
  /** @type {(() => void) | undefined} */
  #onRefusal;
  /**
   * The latest write of each file that is under way.
   * @type {Map<string, IDBTransaction>}
   */
  #writes = new Map();

  /** @param {() => void} onRefusal Called the first time that the browser refuses something. */
  constructor(onRefusal) {
    this.#onRefusal = onRefusal;
  }

  #refused() {
    this.#onRefusal?.();
    this.#onRefusal = undefined;
  }

  /** @returns {Promise<Map<string, Uint8Array>>} All files, by their paths. */
  async open() {
    /** @type {Map<string, Uint8Array>} */
    const files = new Map();
    try {
      const request = indexedDB.open(NAME, 1);
      request.onupgradeneeded = () => request.result.createObjectStore(STORE);
      this.#database = await result(request);
      const store = this.#database.transaction(STORE).objectStore(STORE);
      const [paths, contents] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
      paths.forEach((path, index) => files.set(String(path), contents[index]));
      for (const [key, text] of Object.entries(localStorage).filter(([key]) => key.startsWith(`${NAME} `))) {
        const path = key.slice(NAME.length + 1);
        const bytes = text ? Uint8Array.from(text, (/** @type {string} */ letter) => letter.charCodeAt(0)) : undefined;
        this.keep(path, bytes);
        if (bytes) {
          files.set(path, bytes);
        } else {
          files.delete(path);
        }
      }
    } catch {
      this.#refused();
    }
    return files;
  }

  /**
   * Stores a file, or with no bytes deletes it.
   * @param {string} path
   * @param {Uint8Array} [bytes]
   */
  keep(path, bytes) {
    if (!this.#database) {
      return;
    } else if (URGENT.test(path)) {
      stash(path, Array.from(bytes ?? [], (byte) => String.fromCharCode(byte)).join(""));
    }
    try {
      const write = this.#database.transaction(STORE, "readwrite");
      this.#writes.set(path, write);
      write.onabort = () => this.#refused();
      write.oncomplete = () => {
        if (this.#writes.get(path) === write) {
          this.#writes.delete(path);
          stash(path, null);
        }
      };
      if (bytes) {
        write.objectStore(STORE).put(bytes, path);
      } else {
        write.objectStore(STORE).delete(path);
      }
    } catch {
      this.#refused();
    }
  }
}
