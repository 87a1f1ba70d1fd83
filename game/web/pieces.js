// A file that grows is stored as its start under its path, and a piece for each addition under `PATH@OFFSET`.

/** Enough that keys sort as their offsets do. */
const OFFSET_DIGITS = 10;
const PIECE = /^(.+)@(\d{10})$/;

/**
 * @param {string} path
 * @param {number} offset
 */
export function pieceKey(path, offset) {
  return `${path}@${String(offset).padStart(OFFSET_DIGITS, "0")}`;
}

/**
 * @param {string} key
 * @returns {{path: string, offset: number} | undefined} Nothing, for the key of a file.
 */
export function parsePieceKey(key) {
  const match = PIECE.exec(key);
  return match ? { path: match[1], offset: Number(match[2]) } : undefined;
}

/**
 * The keys of all of a file's pieces.
 * @param {string} path
 */
export function piecesOf(path) {
  return IDBKeyRange.bound(pieceKey(path, 0), pieceKey(path, 10 ** OFFSET_DIGITS - 1));
}

/**
 * Each file with its pieces, up to the first that is missing. Pieces of a deleted file are left out.
 * @param {Map<string, Uint8Array>} records In the order of their keys.
 * @returns {Map<string, Uint8Array>}
 */
export function joinPieces(records) {
  /** @type {Map<string, {parts: Uint8Array[], length: number}>} */
  const files = new Map();
  for (const [key, bytes] of records) {
    const piece = parsePieceKey(key);
    const file = piece && files.get(piece.path);
    if (!piece) {
      files.set(key, { parts: [bytes], length: bytes.length });
    } else if (file?.length === piece.offset) {
      file.parts.push(bytes);
      file.length += bytes.length;
    }
  }
  return new Map([...files].map(([path, { parts, length }]) => [path, concatenate(parts, length)]));
}

/**
 * @param {Uint8Array[]} parts
 * @param {number} length
 */
function concatenate(parts, length) {
  if (parts.length === 1) {
    return parts[0];
  }
  const whole = new Uint8Array(length);
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}
