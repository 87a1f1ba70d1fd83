// Release 0.1.0 kept a database for each address of a site. Those of this game are taken over, once each,
// and left as they are. `game/src/store/migration.rs` tells which they are, and merges them.

import { openDatabase, readDatabase, readWaiting } from "./storage.js";
import { OldStore } from "./voxcade.js";

const OLD_PREFIX = "voxcade /";
const OWN_ADDRESS = `voxcade ${location.pathname.replace(/index\.html$/, "")}`;

/** The names of the old databases, with that of this address first, so that its settings win. */
async function oldDatabases() {
  // A browser that cannot list them has at most this address's to offer.
  const all = (await indexedDB.databases?.()) ?? [{ name: OWN_ADDRESS }];
  const names = all.map(({ name }) => name ?? "").filter((name) => name.startsWith(OLD_PREFIX));
  return names.sort((a, b) => Number(b === OWN_ADDRESS) - Number(a === OWN_ADDRESS));
}

/** @param {string} name */
async function readOldStore(name) {
  const database = await openDatabase(name);
  /** @type {Map<string, Uint8Array | undefined>} */
  const files = new Map([...(await readDatabase(database)), ...readWaiting(name)]);
  database.close();
  const old = new OldStore();
  for (const [path, bytes] of files) {
    if (bytes) {
      old.add(path, bytes);
    }
  }
  return old;
}

/**
 * @param {string} game Its title.
 * @param {import("./storage.js").GameStorage} storage
 * @param {Set<string>} storedPaths
 */
export async function takeOverOldStores(game, storage, storedPaths) {
  for (const name of await oldDatabases()) {
    const mark = `taken-over/${encodeURIComponent(name)}`;
    if (storedPaths.has(mark)) {
      continue;
    }
    const old = await readOldStore(name);
    const isMerged = (name === OWN_ADDRESS || old.isOf(game)) && old.merge(game);
    old.free();
    if (isMerged && (await storage.flush())) {
      storage.store(mark, new Uint8Array());
    }
  }
}
