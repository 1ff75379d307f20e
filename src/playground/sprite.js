// A PNG file as the subject on the stage.
import { readPng } from "./png.js";

/**
 * @param {Blob} file
 * @param {string} name
 * @returns {Promise<import("./stage.js").Subject>}
 */
export async function spriteSubject(file, name) {
  const { image, notes, lacksAlpha } = await readPng(file);
  const { width, height } = image;
  return {
    name, image, width, height, side: Math.sqrt(width * height),
    frames: [[0, 0, width, height]],
    placements: () => [{ frame: 0, transform: [1, 0, 0, 1, 0, 0] }],
    file: { lacksAlpha, notes: notes.map((note) => `${name}: ${note}`) },
  };
}

/**
 * Few colours and hard edges.
 * @param {Uint8Array} pixels RGBA
 */
export function looksLikePixelArt(pixels) {
  const [colors, alphas] = [new Set(), new Set()];
  for (let at = 0; at < pixels.length; at += 4) {
    if (pixels[at + 3] === 0) continue;
    colors.add((pixels[at] << 16) | (pixels[at + 1] << 8) | pixels[at + 2]);
    alphas.add(pixels[at + 3]);
    if (colors.size > 256 || alphas.size > 3) return false;
  }
  return true;
}
