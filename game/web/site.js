// This version of the site, which `voxbake ship` has written into the page, and the fetching of its files.

/** @type {{imports?: Record<string, string>, integrity?: Record<string, string>}} */
const MAP = JSON.parse(document.querySelector("script[type=importmap]")?.textContent ?? "{}");

export const VERSION = document.querySelector("meta[name=voxcade-version]")?.getAttribute("content");

/**
 * A fetch with a digest shows no progress, and plain http has no `crypto.subtle`. So the browser checks the
 * bytes once they are here.
 * @param {Blob} blob
 * @param {string | undefined} integrity
 */
async function hasDigest(blob, integrity) {
  const address = URL.createObjectURL(blob);
  try {
    await (await fetch(address, { integrity })).arrayBuffer();
    return true;
  } catch {
    return false;
  } finally {
    URL.revokeObjectURL(address);
  }
}

/**
 * @param {string} name
 * @param {(bytes: number) => void} onProgress
 */
async function fetchChecked(name, onProgress) {
  const address = MAP.imports?.[`./${name}`] ?? name;
  // The browser's cache may hold what a half-finished upload gave.
  for (const cache of /** @type {const} */ (["default", "reload"])) {
    const response = await fetch(address, { cache });
    if (!response.ok && cache === "reload") {
      throw new Error(`${name}: ${response.status} ${response.statusText}`);
    }
    const counter = new TransformStream({
      transform(chunk, output) {
        onProgress(chunk.length);
        output.enqueue(chunk);
      },
    });
    const blob = await new Response(response.body?.pipeThrough(counter)).blob();
    if (response.ok && (await hasDigest(blob, MAP.integrity?.[address]))) {
      return blob;
    }
  }
  throw new Error(`${name} is damaged, or of another version of the game`);
}

/**
 * The bytes of a file. The page unpacks one that is gzipped, so the server needs no setting.
 * @param {string} name
 * @param {(bytes: number) => void} [onProgress] Called with the size of each part that has come.
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function download(name, onProgress = () => {}) {
  const blob = await fetchChecked(name, onProgress);
  const [first, second] = new Uint8Array(await blob.slice(0, 2).arrayBuffer());
  // Some servers have the browser unpack it on the way.
  const stream = first === 0x1f && second === 0x8b ? blob.stream().pipeThrough(new DecompressionStream("gzip")) : blob.stream();
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
