// A PNG file as the subject on the stage, and what there is to say about its art.
import { readPng } from "./png.js";
import { isOn } from "./settings.js";

/** Anti-aliasing is fainter than this alpha, or no further from the outlined shape. Fewer pixels are specks. */
const [PLAIN_TO_SEE, FRINGE, NOTABLE_STRAYS] = [48, 2, 8];

/** @typedef {{alphas: Uint8Array, highestAlpha: number, isPixelArt: boolean, lacksAlpha: boolean, notes: string[]}} Art */

/**
 * Pixel art has few colours and hard edges.
 * @param {ImageBitmap} image
 */
function survey(image) {
  const { width, height } = image;
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true }));
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  const [alphas, colors, isUsed] = [new Uint8Array(width * height), new Set(), new Uint8Array(256)];
  for (let i = 0; i < alphas.length; i++) {
    isUsed[(alphas[i] = data[4 * i + 3])] = 1;
    if (alphas[i] && colors.size <= 256) colors.add((data[4 * i] << 16) | (data[4 * i + 1] << 8) | data[4 * i + 2]);
  }
  const levels = isUsed.subarray(1).reduce((sum, used) => sum + used);
  return { alphas, highestAlpha: isUsed.lastIndexOf(1), isPixelArt: colors.size <= 256 && levels <= 3 };
}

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
    file: { ...survey(image), lacksAlpha, notes: notes.map((note) => `${name}: ${note}`) },
  };
}

/**
 * Whether parts with a plain edge are fainter than `level`, and out of a stroke's `reach`.
 * @param {Uint8Array} alphas
 * @param {number} width
 * @param {number} level
 * @param {number} reach
 */
function hasStrays(alphas, width, level, reach) {
  const height = alphas.length / width;
  /** @type {(x: number, y: number, radius: number, passes: (alpha: number) => boolean) => boolean} */
  const isNear = (x, y, radius, passes) => {
    for (let row = y - radius; row <= y + radius; row++) {
      for (let column = x - radius; column <= x + radius; column++) {
        if (passes(row < 0 || column < 0 || row >= height || column >= width ? 0 : alphas[row * width + column])) return true;
      }
    }
    return false;
  };
  const isOutlined = (/** @type {number} */ alpha) => alpha >= level;
  let count = 0;
  for (let i = 0; i < alphas.length && count < NOTABLE_STRAYS; i++) {
    if (alphas[i] < PLAIN_TO_SEE || alphas[i] >= level) continue;
    const [x, y] = [i % width, Math.floor(i / width)];
    // The small search settles nearly every pixel, and spares the large one.
    if (isNear(x, y, 1, (alpha) => alpha === 0) && !isNear(x, y, FRINGE, isOutlined) && !isNear(x, y, reach, isOutlined)) count++;
  }
  return count === NOTABLE_STRAYS;
}

/**
 * @param {import("./stage.js").Subject} subject
 * @param {Art} art
 * @param {import("./settings.js").Part} layer
 */
function warningFor({ name, width }, { alphas, highestAlpha, lacksAlpha }, layer) {
  const [hasGlow, hasStroke] = [isOn(layer, "glow-on"), isOn(layer, "stroke-on")];
  const level = Math.ceil(255 * Number(layer.threshold.value));
  if (!hasGlow && !hasStroke && !isOn(layer, "inner-glow-on") && !isOn(layer, "bevel-on")) return "";
  if (lacksAlpha) return `${name} has no alpha channel, so effects follow its rectangle`;
  if (highestAlpha === 0) return `${name} is wholly transparent, so it gets no effects`;
  if ((hasStroke || layer["glow-spread"].value !== "0") && highestAlpha < level) {
    return `${name} is too faint for a stroke or a spread: set Edges › Threshold below ${(Math.floor(highestAlpha / 2.55) / 100).toFixed(2)}`;
  }
  if (hasGlow && layer["glow-kernel"].value === "grid" && highestAlpha <= 0.3 * 255) {
    return `${name} is too faint for the grid kernel: set Glow › Kernel to “gaussian”`;
  }
  const isMissed = hasStroke && hasStrays(alphas, width, level, Math.ceil(Number(layer.stroke.value)));
  return isMissed ? `${name} has thin or faint parts that get no outline: lower Edges › Threshold` : "";
}

/**
 * @param {import("./stage.js").Subject} subject
 * @param {import("./settings.js").Settings} settings
 */
export function warningsAboutArt(subject, { drawn }) {
  const { file } = subject;
  return file ? [...file.notes, ...drawn.map((layer) => warningFor(subject, file, layer)).filter(Boolean).slice(0, 1)] : [];
}
