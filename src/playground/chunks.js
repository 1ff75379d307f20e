// The chunks of a PNG file: taking them apart, and putting them together.

/** @typedef {{name: string, data: Uint8Array<ArrayBuffer>}} Chunk */

export const SIGNATURE = "\x89PNG\r\n\x1a\n";

export const textOf = (/** @type {Uint8Array} */ bytes) => String.fromCharCode(...bytes);
const bytesOf = (/** @type {string} */ text) => Uint8Array.from(text, (letter) => letter.charCodeAt(0));
export const word = (/** @type {number} */ n) => Uint8Array.of(n >>> 24, n >>> 16, n >>> 8, n);
export const wordAt = (/** @type {Uint8Array} */ bytes, /** @type {number} */ at) =>
  new DataView(bytes.buffer, bytes.byteOffset).getUint32(at);

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, n) => {
  for (let bit = 0; bit < 8; bit++) n = (n >>> 1) ^ (n & 1 ? 0xedb88320 : 0);
  return n;
});

/** @param {Chunk} chunk */
function crcOf({ name, data }) {
  let crc = -1;
  for (const bytes of [bytesOf(name), data]) {
    for (let i = 0; i < bytes.length; i++) crc = CRC_TABLE[(crc ^ bytes[i]) & 255] ^ (crc >>> 8);
  }
  return ~crc >>> 0;
}

/**
 * @param {Uint8Array<ArrayBuffer>} file whose signature has been checked
 * @returns {Generator<Chunk & {isSound: boolean}>}
 */
export function* chunksOf(file) {
  for (let at = SIGNATURE.length, name = ""; name !== "IEND"; ) {
    const end = at + 12 > file.length ? Infinity : at + 8 + wordAt(file, at);
    if (end + 4 > file.length) throw new Error("the PNG is cut short (truncated)");
    name = textOf(file.subarray(at + 4, at + 8));
    if (!/^[a-z]{4}$/i.test(name)) throw new Error("the PNG is damaged: a chunk has an invalid name");
    const chunk = { name, data: file.subarray(at + 8, end) };
    yield { ...chunk, isSound: crcOf(chunk) === wordAt(file, end) };
    at = end + 4;
  }
}

/** @param {Chunk[]} chunks */
export function fileOf(chunks) {
  const parts = chunks.flatMap((chunk) => [word(chunk.data.length), chunk.name, chunk.data, word(crcOf(chunk))]);
  return new Blob([bytesOf(SIGNATURE), ...parts], { type: "image/png" });
}
