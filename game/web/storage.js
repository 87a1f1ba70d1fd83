// The game's files, in IndexedDB. The game holds them all in memory, so each change is also sent to the
// other tabs that have the same game open.

const STORE = "files";
/** Small files, which a closing page must not lose. */
const URGENT = /\.(json|vxsave)$/;

/** @typedef {Map<string, Uint8Array>} Files */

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

/** @param {string} name */
export function openDatabase(name) {
  const request = indexedDB.open(name, 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  return result(request);
}

/**
 * @param {IDBDatabase} database
 * @returns {Promise<Files>}
 */
export async function readDatabase(database) {
  const store = database.transaction(STORE).objectStore(STORE);
  const [paths, contents] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
  return new Map(paths.map((path, index) => [String(path), contents[index]]));
}

/**
 * A page that is closing may not finish a write to IndexedDB, but does finish one to localStorage.
 * So an urgent file waits there too until it is stored. An empty text stands for one that is deleted.
 * @param {string} name The database's.
 * @returns {Map<string, Uint8Array | undefined>} The files that are still waiting.
 */
export function readWaiting(name) {
  const waiting = new Map();
  for (const [key, text] of Object.entries(localStorage)) {
    if (key.startsWith(`${name} `)) {
      const bytes = Uint8Array.from(text, (/** @type {string} */ letter) => letter.charCodeAt(0));
      waiting.set(key.slice(name.length + 1), text ? bytes : undefined);
    }
  }
  return waiting;
}

export class GameStorage {
  #name;
  #channel;
  #onChange;
  /** @type {(() => void) | undefined} */
  #onRefusal;
  /** @type {IDBDatabase | undefined} */
  #database;
  #wasRefused = false;
  /**
   * The latest write of each file that is under way.
   * @type {Map<string, IDBTransaction>}
   */
  #writes = new Map();

  /**
   * @param {string} name What tells this game from others on the same origin.
   * @param {(path: string, bytes?: Uint8Array) => void} onChange Called for each file that is stored at
   *   the start, and for each that another tab writes or deletes later.
   * @param {() => void} onRefusal Called the first time that the browser refuses something.
   */
  constructor(name, onChange, onRefusal) {
    this.#name = name;
    this.#onChange = onChange;
    this.#onRefusal = onRefusal;
    this.#channel = new BroadcastChannel(name);
  }

  #refused() {
    this.#wasRefused = true;
    this.#onRefusal?.();
    this.#onRefusal = undefined;
  }

  /** @returns {Promise<Set<string>>} The paths of the stored files. */
  async open() {
    // What another tab writes while we read may be newer than what we read.
    const heard = new Set();
    this.#channel.onmessage = ({ data }) => {
      heard.add(data.path);
      this.#onChange(data.path, data.bytes);
    };
    const paths = new Set();
    try {
      this.#database = await openDatabase(this.#name);
      for (const [path, bytes] of await readDatabase(this.#database)) {
        paths.add(path);
        if (!heard.has(path)) {
          this.#onChange(path, bytes);
        }
      }
      for (const [path, bytes] of readWaiting(this.#name)) {
        this.#onChange(path, bytes);
        this.store(path, bytes);
      }
    } catch {
      this.#refused();
    }
    return paths;
  }

  /**
   * Stores a file, or with no bytes deletes it.
   * @param {string} path
   * @param {Uint8Array} [bytes]
   */
  store(path, bytes) {
    this.#channel.postMessage({ path, bytes });
    if (!this.#database) {
      return;
    }
    const text = URGENT.test(path) ? Array.from(bytes ?? [], (byte) => String.fromCharCode(byte)).join("") : null;
    if (text !== null) {
      this.#startWaiting(path, text);
    }
    try {
      const write = this.#database.transaction(STORE, "readwrite");
      this.#writes.set(path, write);
      write.onabort = () => this.#refused();
      write.oncomplete = () => {
        if (this.#writes.get(path) === write) {
          this.#writes.delete(path);
          this.#stopWaiting(path, text);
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

  /** @returns {Promise<boolean>} Once the writes so far have ended, whether all of them were stored. */
  async flush() {
    // A read waits for the writes before it.
    const count = this.#database?.transaction(STORE).objectStore(STORE).count();
    await (count && result(count));
    return !this.#wasRefused;
  }

  /**
   * @param {string} path
   * @param {string} text
   */
  #startWaiting(path, text) {
    try {
      localStorage.setItem(`${this.#name} ${path}`, text);
    } catch {
      // IndexedDB still has its chance, and an older text must not win over it.
      this.#stopWaiting(path, null);
    }
  }

  /**
   * @param {string} path
   * @param {string | null} text If given, a text that another tab has put there since stays.
   */
  #stopWaiting(path, text) {
    const key = `${this.#name} ${path}`;
    try {
      if (text === null || localStorage.getItem(key) === text) {
        localStorage.removeItem(key);
      }
    } catch {
      // Without localStorage, nothing waits.
    }
  }
}
