// Where the fields of the C structs lie, in words of four bytes. The library's ABI only ever adds
// fields at the end, and goes by each struct's `size`, so these stay right.
import { invalid } from "./error.js";
import { heap } from "./wasm.js";

export const RECIPE = { bytes: 4 * 23, keepSprite: 19 };
export const PAINT = {
  bytes: 4 * 50, glowOffsetFixed: 27, strokeWidth: 28, strokeInPixels: 31, ramps: 32, glowEmission: 36, bevelAngleFixed: 39,
};
/** A paint's glow, stroke, inner glow and fill each point at one. */
export const RAMP = { bytes: 4 * 89, stopCount: 1, stops: 2, stopWords: 5, isLinear: 82, angle: 83, shift: 84, inPaint: 4 };
export const SPRITE = { bytes: 4 * 14 };
export const ITEM = { bytes: 4 * 23, intensity: 1, mask: 2, sprite: 3, paint: 4, transform: 5, tint: 11, z: 15, sliced: 16 };
export const TARGET = { bytes: 4 * 28, mode: 1, matrix: 2, viewport: 18, writeDepth: 22, hasScissor: 23, scissor: 24 };
export const DRAWING = { bytes: 4 * 9 };
export const ATLAS = { bytes: 4 * 11, texture: 1, width: 2, height: 3, fitted: 4, maxSize: 5, gutter: 7, mipmapLevels: 8, straightAlpha: 9 };
export const ATLAS_FRAME = { bytes: 4 * 6 };
export const LIMITS = { bytes: 4 * 3, maxPaddedSize: 2 };
export const STATS = { bytes: 4 * 18, masks: 1, pageBytes: 2, scratchBytes: 6, bufferBytes: 8, programs: 10, drawCalls: 14 };
export const OPTION = { bytes: 4 * 11, isSet: 1, count: 5, numbers: 6 };

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export function readRect(address: number): Rect {
  const [x, y, width, height] = heap.ints.subarray(address / 4, address / 4 + 4);
  return { x, y, width, height };
}

/** An integer field would silently take NaN as 0, and drop a fraction. */
export function whole(name: string, value: number): number {
  if (value !== (value | 0)) throw invalid(`${name} must be a whole number, not ${value}`);
  return value;
}

export const rectFields = (name: string, rect: Rect) =>
  (["x", "y", "width", "height"] as const).map((key) => whole(`${name}.${key}`, rect[key]));

/** The C enum for a word. The first word is the default. */
export function choice(name: string, word: string | undefined, words: readonly string[]): number {
  const index = words.indexOf(word ?? words[0]);
  if (index < 0) throw invalid(`${name} must be one of ${words.join(", ")}, not ${word}`);
  return index;
}
