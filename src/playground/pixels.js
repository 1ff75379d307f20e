// Cutting and shrinking pictures in memory.

/** @typedef {{width: number, height: number, data: Uint8ClampedArray<ArrayBuffer>}} Pixels RGBA, with straight alpha */

/** @type {(width: number, height: number) => Pixels} */
export const blank = (width, height) => ({ width, height, data: new Uint8ClampedArray(4 * width * height) });

/**
 * @param {Pixels} pixels
 * @param {import("./rects.js").Rect} area within them
 */
export function cropped(pixels, { x, y, width, height }) {
  if (width === pixels.width && height === pixels.height) return pixels;
  const part = blank(width, height);
  for (let row = 0; row < height; row++) {
    const start = 4 * ((y + row) * pixels.width + x);
    part.data.set(pixels.data.subarray(start, start + 4 * width), 4 * row * width);
  }
  return part;
}

/**
 * Each pixel becomes the mean of a square of them.
 * @param {{width: number, height: number, data: Uint8ClampedArray}} pixels
 * @param {number} side of that square: a whole number
 */
export function shrunk(pixels, side) {
  if (side === 1) return /** @type {Pixels} */ (pixels);
  const { width, height, data } = pixels;
  const small = blank(Math.ceil(width / side), Math.ceil(height / side));
  const sums = new Float64Array(4 * small.width);
  for (let row = 0; row < small.height; row++) {
    sums.fill(0);
    for (let y = row * side; y < Math.min((row + 1) * side, height); y++) {
      for (let x = 0, from = 4 * y * width; x < width; x++, from += 4) {
        const alpha = data[from + 3];
        if (alpha === 0) continue;
        const to = 4 * Math.floor(x / side);
        for (let part = 0; part < 3; part++) sums[to + part] += alpha * data[from + part];
        sums[to + 3] += alpha;
      }
    }
    for (let at = 0; at < sums.length; at++) small.data[row * sums.length + at] = sums[at] / (at % 4 === 3 ? side * side : sums[at | 3]);
  }
  return small;
}
