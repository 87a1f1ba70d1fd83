// The game's files, in IndexedDB. The game holds them all in memory, so each change is also sent to the
// other tabs that have the same game open.

import { joinPieces, parsePieceKey, pieceKey, piecesOf } from "./pieces.js";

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
 * @param {IDBObjectStore} store
 * @param {IDBKeyRange} [range]
 * @returns {Promise<Map<string, Uint8Array>>}
 */
async function readRecords(store, range) {
  const [keys, contents] = await Promise.all([result(store.getAllKeys(range)), result(store.getAll(range))]);
  return new Map(keys.map((key, index) => [String(key), contents[index]]));
}

/**
 * @param {IDBDatabase} database
 * @returns {Promise<Files>}
 */
export async function readDatabase(database) {
  return joinPieces(await readRecords(database.transaction(STORE).objectStore(STORE)));
}

/**
 * Makes one record of each file that a closed tab left in pieces, so that later starts stay quick. Each is
 * one transaction, so a tab that is still appending loses nothing.
 * @param {IDBDatabase} database
 */
async function foldPieces(database) {
  const keys = await result(database.transaction(STORE).objectStore(STORE).getAllKeys());
  for (const path of new Set(keys.flatMap((key) => parsePieceKey(String(key))?.path ?? []))) {
    const store = database.transaction(STORE, "readwrite").objectStore(STORE);
    const records = await Promise.all([readRecords(store, IDBKeyRange.only(path)), readRecords(store, piecesOf(path))]);
    const whole = joinPieces(new Map(records.flatMap((some) => [...some]))).get(path);
    if (whole) {
      store.put(whole, path);
    }
    store.delete(piecesOf(path));
  }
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
  #onAppend;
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
   * The files of which a write was refused, so that a piece would follow a gap.
   * @type {Set<string>}
   */
  #incomplete = new Set();

  /**
   * @param {string} name What tells this game from others on the same origin.
   * @param {(path: string, bytes?: Uint8Array) => void} onChange Called for each file that is stored at
   *   the start, and for each that another tab writes or deletes later.
   * @param {(path: string, offset: number, bytes: Uint8Array) => void} onAppend Called for each piece that
   *   another tab appends.
   * @param {() => void} onRefusal Called the first time that the browser refuses something.
   */
  constructor(name, onChange, onAppend, onRefusal) {
    this.#name = name;
    this.#onChange = onChange;
    this.#onAppend = onAppend;
    this.#onRefusal = onRefusal;
    this.#channel = new BroadcastChannel(name);
  }

  #refused() {
    this.#wasRefused = true;
    this.#onRefusal?.();
    this.#onRefusal = undefined;
  }

  /** @param {{path: string, bytes?: Uint8Array}} change From another tab. Its `path` may be a piece's key. */
  #hear({ path, bytes }) {
    const piece = parsePieceKey(path);
    if (piece && bytes) {
      this.#onAppend(piece.path, piece.offset, bytes);
    } else {
      this.#onChange(path, bytes);
    }
  }

  /** @returns {Promise<Set<string>>} The paths of the stored files. */
  async open() {
    // What another tab writes while we read may be newer than what we read, so it comes after.
    /** @type {{path: string, bytes?: Uint8Array}[]} */
    const heard = [];
    this.#channel.onmessage = ({ data }) => heard.push(data);
    const paths = new Set();
    try {
      this.#database = await openDatabase(this.#name);
      for (const [path, bytes] of await readDatabase(this.#database)) {
        paths.add(path);
        this.#onChange(path, bytes);
      }
      heard.splice(0).forEach((change) => this.#hear(change));
      for (const [path, bytes] of readWaiting(this.#name)) {
        this.#onChange(path, bytes);
        this.store(path, bytes);
      }
      // Where it fails, the pieces stay as they are.
      foldPieces(this.#database).catch(() => {});
    } catch {
      heard.forEach((change) => this.#hear(change));
      this.#refused();
    }
    this.#channel.onmessage = ({ data }) => this.#hear(data);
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
    this.#incomplete.delete(path);
    const write = this.#write(path, (store) => {
      if (bytes) {
        store.put(bytes, path);
      } else {
        store.delete(path);
      }
      store.delete(piecesOf(path));
    });
    if (write) {
      this.#writes.set(path, write);
      write.oncomplete = () => {
        if (this.#writes.get(path) === write) {
          this.#writes.delete(path);
          this.#stopWaiting(path, text);
        }
      };
    }
  }

  /**
   * Stores the bytes that a file has gained.
   * @param {string} path
   * @param {number} offset
   * @param {Uint8Array} bytes
   * @returns {boolean} False if the file has to be stored whole instead.
   */
  append(path, offset, bytes) {
    if (this.#incomplete.has(path)) {
      return false;
    }
    const key = pieceKey(path, offset);
    this.#channel.postMessage({ path: key, bytes });
    this.#write(path, (store) => store.put(bytes, key));
    return true;
  }

  /**
   * @param {string} path
   * @param {(store: IDBObjectStore) => void} change
   * @returns {IDBTransaction | undefined} Nothing, if it could not be begun.
   */
  #write(path, change) {
    const refuse = () => {
      this.#incomplete.add(path);
      this.#refused();
    };
    try {
      const write = this.#database?.transaction(STORE, "readwrite");
      if (write) {
        write.onabort = refuse;
        change(write.objectStore(STORE));
      }
      return write;
    } catch {
      refuse();
      return undefined;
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
