// A PNG's compressed rows to pixels. A canvas would multiply them by their alpha, and so lose the
// colours of faint ones. It also takes less than the command does.
import { blank } from "./pixels.js";

/** @typedef {{width: number, height: number, depth: number, colorType: number, isInterlaced: boolean}} Header */

export const [GREY, RGB, PALETTE, GREY_ALPHA, RGBA] = [0, 2, 3, 4, 6];

/** @type {Record<number, {channels: number, depths: number[]}>} */
export const COLOR_TYPES = {
  [GREY]: { channels: 1, depths: [1, 2, 4, 8, 16] },
  [RGB]: { channels: 3, depths: [8, 16] },
  [PALETTE]: { channels: 1, depths: [1, 2, 4, 8] },
  [GREY_ALPHA]: { channels: 2, depths: [8, 16] },
  [RGBA]: { channels: 4, depths: [8, 16] },
};

/** The first column and row of each pass, and the steps between them. */
const ADAM7 = [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];

/** @type {(left: number, above: number, corner: number) => number} */
function paeth(left, above, corner) {
  const toLeft = Math.abs(above - corner), toAbove = Math.abs(left - corner), toCorner = Math.abs(left + above - 2 * corner);
  return toLeft <= toAbove && toLeft <= toCorner ? left : toAbove <= toCorner ? above : corner;
}

/**
 * Both rows start with `step` zeros, which stand for the pixel before the first.
 * @type {(filter: number, row: Uint8Array, above: Uint8Array, step: number) => void}
 */
function unfilter(filter, row, above, step) {
  if (filter === 1) for (let i = step; i < row.length; i++) row[i] += row[i - step];
  else if (filter === 2) for (let i = step; i < row.length; i++) row[i] += above[i];
  else if (filter === 3) for (let i = step; i < row.length; i++) row[i] += (row[i - step] + above[i]) >> 1;
  else if (filter === 4) for (let i = step; i < row.length; i++) row[i] += paeth(row[i - step], above[i], above[i - step]);
  else if (filter !== 0) throw new Error(`unknown filter ${filter}`);
}

/** @type {(bytes: Uint8Array, index: number, depth: number) => number} */
function sampleAt(bytes, index, depth) {
  if (depth === 16) return (bytes[2 * index] << 8) | bytes[2 * index + 1];
  return (bytes[(index * depth) >> 3] >> (8 - depth - ((index * depth) & 7))) & ((1 << depth) - 1);
}

/**
 * @param {Header} header
 * @param {Uint8Array} palette
 * @param {Uint8Array} transparency the tRNS chunk
 * @returns {(row: Uint8Array, column: number, to: Uint8ClampedArray, at: number) => void} copies one pixel
 */
function pixelCopier({ depth, colorType }, palette, transparency) {
  if (colorType === PALETTE) {
    return (row, column, to, at) => {
      const index = sampleAt(row, column, depth);
      for (let part = 0; part < 3; part++) to[at + part] = palette[3 * index + part] ?? 0;
      to[at + 3] = transparency[index] ?? 255;
    };
  }
  const [{ channels }, most] = [COLOR_TYPES[colorType], 2 ** depth - 1];
  const clear = [0, 1, 2].map((part) => (transparency.length ? sampleAt(transparency, channels > 2 ? part : 0, 16) & most : -1));
  return (row, column, to, at) => {
    let isClear = true;
    for (let part = 0; part < 3; part++) {
      const sample = sampleAt(row, column * channels + (channels > 2 ? part : 0), depth);
      to[at + part] = (255 * sample) / most;
      isClear &&= sample === clear[part];
    }
    to[at + 3] = colorType >= GREY_ALPHA ? (255 * sampleAt(row, (column + 1) * channels - 1, depth)) / most : isClear ? 0 : 255;
  };
}

/**
 * @param {Blob} packed
 * @returns {(into: Uint8Array) => Promise<void>} fills an array with the next bytes
 */
function inflater(packed) {
  const reader = packed.stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  let rest = new Uint8Array();
  return async (into) => {
    for (let at = 0; at < into.length; ) {
      if (rest.length === 0) {
        const { value } = await reader.read();
        if (!value) throw new Error("too few rows");
        rest = value;
      }
      const taken = rest.subarray(0, into.length - at);
      into.set(taken, at);
      [at, rest] = [at + taken.length, rest.subarray(taken.length)];
    }
  };
}

/**
 * @param {Header} header
 * @param {import("./chunks.js").Chunk[]} chunks
 */
export async function decode(header, chunks) {
  const { width, height, depth, colorType, isInterlaced } = header;
  const dataOf = (/** @type {string} */ name) => chunks.filter((chunk) => chunk.name === name).map(({ data }) => data);
  const [[palette = new Uint8Array()], [transparency = new Uint8Array()]] = [dataOf("PLTE"), dataOf("tRNS")];
  const [take, copyPixel] = [inflater(new Blob(dataOf("IDAT"))), pixelCopier(header, palette, transparency)];
  const [pixels, bits, filter] = [blank(width, height), depth * COLOR_TYPES[colorType].channels, new Uint8Array(1)];
  const step = Math.ceil(bits / 8);
  for (const [left, top, across, down] of isInterlaced ? ADAM7 : [[0, 0, 1, 1]]) {
    const count = Math.ceil((width - left) / across);
    let [row, above] = [0, 1].map(() => new Uint8Array(step + Math.ceil((count * bits) / 8)));
    for (let y = top; y < height && count > 0; y += down) {
      [row, above] = [above, row];
      const bytes = row.subarray(step);
      await take(filter);
      await take(bytes);
      unfilter(filter[0], row, above, step);
      if (colorType === RGBA && depth === 8 && across === 1) pixels.data.set(bytes, 4 * y * width);
      else for (let i = 0; i < count; i++) copyPixel(bytes, i, pixels.data, 4 * (y * width + left + i * across));
    }
  }
  return pixels;
}
