// The service worker, which keeps one whole version of the site for playing offline. `voxbake ship` puts `SITE`
// before this text, so each version of a site has a worker of its own. `offline.js` is the other side.
//
// A worker takes over as soon as it has every file. Pages that are open go on as they were: they ask for
// files by addresses that hold a digest, and the caches of their versions stay until they have closed.

/* global SITE */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const FOLDER = new URL(".", location.href).href;
const PAGE = `${FOLDER}index.html`;
/** No address has a space, so this is no prefix of the caches of a game in a subfolder. */
const CACHE_PREFIX = `voxcade ${FOLDER} `;
const OWN_CACHE = CACHE_PREFIX + SITE.version;
const DIGESTS = new Map(Object.entries(SITE.digests).map(([address, digest]) => [new URL(address, FOLDER).href, digest]));
const FILES = new Set([...DIGESTS.keys()].map(withoutQuery));

/** @param {string} address */
function withoutQuery(address) {
  return address.split(/[?#]/)[0];
}

/** @param {string} address */
function isPage(address) {
  return [FOLDER, PAGE].includes(withoutQuery(address));
}

async function cacheNames() {
  return (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX));
}

/**
 * A file from any version of this game.
 * @param {string} address With its digest.
 */
async function findKept(address) {
  for (const cacheName of await cacheNames()) {
    const response = await caches.match(address, { cacheName, ignoreVary: true });
    if (response) {
      return response;
    }
  }
  return undefined;
}

/**
 * @param {string} address
 * @param {string} integrity
 */
function fetchFile(address, integrity) {
  // The browser's own cache spares a second download, but may hold what a half-finished upload gave.
  return fetch(address, { integrity }).catch(() => fetch(address, { integrity, cache: "reload" }));
}

/** Hosts add lines of their own to a page, so it is known by its version and not by a digest. */
async function fetchPage() {
  const response = await fetch(`${PAGE}?v=${SITE.version}`, { cache: "reload" });
  const text = await response.text();
  if (!response.ok || !text.includes(SITE.version) || !text.includes("</html>")) {
    throw new Error(`${PAGE} is not of version ${SITE.version}`);
  }
  // A new response, because one that was redirected cannot answer a navigation.
  return new Response(text, { headers: response.headers });
}

/** Fetches what the cache lacks, and fails unless it is then whole. The next try goes on from there. */
async function fillCache() {
  const cache = await caches.open(OWN_CACHE);
  for (const [address, integrity] of DIGESTS) {
    if (!(await cache.match(address, { ignoreVary: true }))) {
      await cache.put(address, (await findKept(address)) ?? (await fetchFile(address, integrity)));
    }
  }
  // Last, so that a cache with the page has all that the page needs.
  if (!(await cache.match(PAGE, { ignoreVary: true }))) {
    await cache.put(PAGE, await fetchPage());
  }
}

async function dropOtherVersions() {
  const names = await cacheNames();
  const pages = (await worker.clients.matchAll({ includeUncontrolled: true })).filter((client) => isPage(client.url));
  if (pages.length > 1 || worker.registration.installing || worker.registration.waiting) {
    return;
  }
  await Promise.all(names.filter((name) => name !== OWN_CACHE).map((name) => caches.delete(name)));
}

/**
 * A page has told its version. The answer is the version that it would have after a reload.
 * @param {ExtendableMessageEvent} event
 */
async function answerPage(event) {
  // Another program of the origin may have deleted the cache.
  await fillCache();
  if (event.data === SITE.version) {
    await dropOtherVersions();
  }
  event.source?.postMessage(SITE.version);
}

/** @param {string} address */
function findFor(address) {
  const options = { cacheName: OWN_CACHE, ignoreVary: true };
  if (isPage(address)) {
    return caches.match(PAGE, options);
  }
  // The manifest and the icon are asked for by their plain names.
  return FILES.has(address) ? caches.match(address, { ...options, ignoreSearch: true }) : findKept(address);
}

/** @param {Request} request */
async function respond(request) {
  const kept = await findFor(request.url).catch(() => undefined);
  return kept ?? fetch(request);
}

worker.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  // All else, such as another game in a subfolder, is left to the browser.
  if (method === "GET" && (isPage(url) || FILES.has(withoutQuery(url)))) {
    event.respondWith(respond(event.request));
  }
});
worker.addEventListener("message", (event) => event.waitUntil(answerPage(event)));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
// Last, so that a script that was cut off does not take over.
worker.addEventListener("install", (event) => event.waitUntil(fillCache().then(() => worker.skipWaiting())));
