// A PNG file as the subject on the stage, and what there is to say about its art.
import { imagePiece } from "./pieces.js";
import { readPng } from "./png.js";
import { isOn } from "./settings.js";

/** Anti-aliasing is fainter than this alpha, or no further from the outlined shape. Fewer pixels are specks. */
const [PLAIN_TO_SEE, FRINGE, NOTABLE_STRAYS] = [48, 2, 8];

/**
 * `strays` remembers the answers of hasStrays(), which is slow for a large picture.
 * @typedef {{pixels: import("./pixels.js").Pixels, isPixelArt: boolean, lacksAlpha: boolean, notes: string[], strays: Map<string, boolean>}} Art
 */

/**
 * Pixel art has few colours and hard edges.
 * @param {import("./pixels.js").Pixels} pixels
 */
function isPixelArt({ data }) {
  const [colors, alphas] = [new Set(), new Set()];
  const words = new Uint32Array(data.buffer);
  for (let i = 0; i < words.length; i++) {
    if (data[4 * i + 3] === 0 || words[i] === words[i - 1]) continue;
    colors.add((data[4 * i] << 16) | (data[4 * i + 1] << 8) | data[4 * i + 2]);
    alphas.add(data[4 * i + 3]);
    if (colors.size > 256 || alphas.size > 3) return false;
  }
  return true;
}

/**
 * @param {Blob} file
 * @param {string} name
 * @returns {Promise<import("./subjects.js").Subject>}
 */
export async function spriteSubject(file, name) {
  const { pixels, notes, lacksAlpha } = await readPng(file);
  const { width, height } = pixels;
  return {
    name, width, height, side: Math.sqrt(width * height), pieces: [imagePiece(pixels)],
    file: { pixels, isPixelArt: isPixelArt(pixels), lacksAlpha, notes: notes.map((note) => `${name}: ${note}`), strays: new Map() },
  };
}

/**
 * Whether parts with a plain edge are fainter than `level`, and out of a stroke's `reach`.
 * @param {import("./pixels.js").Pixels} pixels
 * @param {number} level
 * @param {number} reach
 */
function hasStrays({ width, height, data }, level, reach) {
  /** @type {(x: number, y: number, radius: number, passes: (alpha: number) => boolean) => boolean} */
  const isNear = (x, y, radius, passes) => {
    for (let row = y - radius; row <= y + radius; row++) {
      for (let column = x - radius; column <= x + radius; column++) {
        if (passes(row < 0 || column < 0 || row >= height || column >= width ? 0 : data[4 * (row * width + column) + 3])) return true;
      }
    }
    return false;
  };
  const isOutlined = (/** @type {number} */ alpha) => alpha >= level;
  let count = 0;
  for (let i = 0; i < width * height && count < NOTABLE_STRAYS; i++) {
    if (data[4 * i + 3] < PLAIN_TO_SEE || data[4 * i + 3] >= level) continue;
    const [x, y] = [i % width, Math.floor(i / width)];
    // The small search settles nearly every pixel, and spares the large one.
    if (isNear(x, y, 1, (alpha) => alpha === 0) && !isNear(x, y, FRINGE, isOutlined) && !isNear(x, y, reach, isOutlined)) count++;
  }
  return count === NOTABLE_STRAYS;
}

/**
 * @param {import("./subjects.js").Subject} subject
 * @param {Art} art
 * @param {import("./settings.js").Part} layer
 */
function warningFor({ name, pieces: [{ peakAlpha }] }, { pixels, lacksAlpha, strays }, layer) {
  const [hasGlow, hasStroke] = [isOn(layer, "glow-on"), isOn(layer, "stroke-on")];
  const usual = layer["stroke-shape"].value === "ring12" ? 0.5 : Math.max(peakAlpha, 0.2) / 2;
  const [level, highestAlpha] = [Math.ceil(255 * (Number(layer.threshold.value) || usual)), Math.round(255 * peakAlpha)];
  if (!hasGlow && !hasStroke && !isOn(layer, "inner-glow-on") && !isOn(layer, "bevel-on")) return "";
  if (lacksAlpha) return `${name} has no alpha channel, so effects follow its rectangle`;
  if (highestAlpha === 0) return `${name} is wholly transparent, so it gets no effects`;
  if ((hasStroke || layer["glow-spread"].value !== "0") && highestAlpha < level) {
    return `${name} is too faint for a stroke or a spread: set Edges › Threshold below ${(Math.floor(highestAlpha / 2.55) / 100).toFixed(2)}`;
  }
  if (hasGlow && layer["glow-kernel"].value === "grid" && highestAlpha <= 0.3 * 255) {
    return `${name} is too faint for the grid kernel: set Glow › Kernel to “gaussian”`;
  }
  const reach = Math.ceil(Number(layer.stroke.value));
  const key = `${level} ${reach}`;
  if (hasStroke && !strays.has(key)) strays.set(key, hasStrays(pixels, level, reach));
  return hasStroke && strays.get(key) ? `${name} has thin or faint parts that get no outline: lower Edges › Threshold` : "";
}

/**
 * @param {import("./subjects.js").Subject} subject
 * @param {import("./settings.js").Settings} settings
 */
export function warningsAboutArt(subject, { drawn }) {
  const { file } = subject;
  return file ? [...file.notes, ...drawn.map((layer) => warningFor(subject, file, layer)).filter(Boolean).slice(0, 1)] : [];
}
