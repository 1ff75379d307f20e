// Draws every case with this browser's WebGL, by each path that a game takes, and compares it with the CPU's picture.
import { Context, Paint, render } from "sepglow";
import { CASES, checkArt } from "./device-cases.js";
import { blank } from "./pixels.js";
import { withStyle } from "./read.js";
import { withSprites } from "./textures.js";

/**
 * @typedef {{width: number, height: number, data: Uint8ClampedArray}} Pixels premultiplied
 *
 * One case by one path. It has either its differences from the CPU's picture, or the error that stopped it.
 * @typedef {object} Finding
 * @property {string} name
 * @property {string} path
 * @property {import("./device-cases.js").Bounds} bounds
 * @property {{largest: number, mean: number}} [differences]
 * @property {string} [error]
 * @property {boolean} passed
 * @property {number} progress of the whole check, from 0 to 1
 */

/**
 * Draws a sprite, and returns what it has made.
 * @typedef {(context: Context, sprite: import("sepglow").Sprite, style: string, transform: number[]) => {destroy(): void}[]} Path
 */

const TARGET = /** @type {const} */ ({ origin: "texture" });

/** @type {(bake: (context: Context, sprite: import("sepglow").Sprite, style: string) => import("sepglow").Mask) => Path} */
const byMask = (bake) => (context, sprite, style, transform) => {
  const mask = bake(context, sprite, style);
  context.draw({ mask, transform }, TARGET);
  return [mask];
};

/** @type {Record<string, Path>} */
const PATHS = {
  borrowed: byMask((context, sprite, style) => context.bakeLayer(sprite, style, { keep: false })),
  kept: byMask((context, sprite, style) => context.bakeLayer(sprite, style)),
  baked: byMask((context, sprite, style) => context.bake(sprite, style)),
  flattened(context, sprite, style, transform) {
    const stack = context.bakeStack(sprite, style);
    const mask = context.flatten(stack, style);
    context.draw({ mask, transform }, TARGET);
    return [mask, stack];
  },
  straight(context, sprite, style, transform) {
    const stack = context.bakeStack(sprite, style);
    context.drawStacks({ stack, transform }, TARGET);
    return [stack];
  },
};

/**
 * @param {import("sepglow").Style} style
 * @param {boolean} [isFaint] only a style allows for such art
 */
function pathsFor(style, isFaint) {
  const forStyles = ["baked", "flattened", "straight"];
  if (isFaint || style.layerCount > 1 || ["scale", "pixel-art"].some((name) => style.get(name).isSet)) return forStyles;
  try {
    new Paint(style).destroy();
  } catch {
    return forStyles; // It has what only a whole style can draw.
  }
  return ["borrowed", ...(style.get("single-pass").isSet ? [] : ["kept"]), ...forStyles];
}

/**
 * How far a value lies outside those of the pixels within `slack` of x, y.
 * @type {(wanted: Pixels, x: number, y: number, channel: number, slack: number, value: number) => number}
 */
function distanceFrom({ width, height, data }, x, y, channel, slack, value) {
  let [low, high] = [255, 0];
  for (let row = Math.max(y - slack, 0); row <= Math.min(y + slack, height - 1); row++) {
    for (let column = Math.max(x - slack, 0); column <= Math.min(x + slack, width - 1); column++) {
      low = Math.min(low, data[4 * (row * width + column) + channel]);
      high = Math.max(high, data[4 * (row * width + column) + channel]);
    }
  }
  return Math.max(low - value, value - high, 0);
}

/**
 * The mean is over the pixels that either picture inks.
 * @type {(got: Pixels, wanted: Pixels, slack: number) => {largest: number, mean: number}}
 */
function differencesOf(got, wanted, slack) {
  let [largest, sum, inked] = [0, 0, 0];
  for (let i = 0; i < got.width * got.height; i++) {
    let [difference, ink] = [0, 0];
    for (let channel = 0; channel < 4; channel++) {
      const [value, right] = [got.data[4 * i + channel], wanted.data[4 * i + channel]];
      largest = Math.max(largest, distanceFrom(wanted, i % got.width, Math.floor(i / got.width), channel, slack, value));
      difference = Math.max(difference, Math.abs(value - right));
      ink |= value | right;
    }
    sum += difference;
    inked += Number(ink !== 0);
  }
  return { largest, mean: sum / Math.max(inked, 1) };
}

/** @type {(gl: WebGLRenderingContext, size: {width: number, height: number}, draw: () => void) => Pixels} */
function drawn(gl, { width, height }, draw) {
  Object.assign(gl.canvas, { width, height });
  gl.clear(gl.COLOR_BUFFER_BIT);
  draw();
  const pixels = blank(width, height);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(pixels.data.buffer));
  if (gl.isContextLost()) throw new Error("the WebGL context was lost");
  return pixels;
}

/**
 * @param {WebGLRenderingContext} gl of a canvas that is used for nothing else
 * @returns {Generator<Finding>}
 */
export function* findings(gl) {
  if (drawn(gl, { width: 16, height: 16 }, () => {}).data.some((value) => value > 8)) {
    throw new Error("this browser falsifies the pixels that a page reads back, to resist fingerprinting");
  }
  const context = new Context(gl);
  for (const [index, [name, style, bounds, isFaint]] of CASES.entries()) {
    const art = checkArt(isFaint);
    const wanted = render(art, style, { premultipliedResult: true });
    const { x, y } = withStyle(style, (read) => read.pictureBounds(art.width, art.height));
    for (const path of withStyle(style, (read) => pathsFor(read, isFaint))) {
      const known = { name, path, bounds, progress: index / CASES.length };
      try {
        const got = withSprites(gl, [art], ([sprite]) => drawn(gl, wanted, () => {
          for (const made of PATHS[path](context, sprite, style, [wanted.scale, 0, 0, wanted.scale, -x, -y])) made.destroy();
        }));
        const differences = differencesOf(got, wanted, Number(bounds.hasEdges));
        yield { ...known, differences, passed: differences.largest <= bounds.largest && differences.mean <= bounds.mean };
      } catch (problem) {
        yield { ...known, error: /** @type {Error} */ (problem).message, passed: false };
      }
    }
  }
  context.destroy();
}
