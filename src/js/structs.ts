// Where the fields of the C structs lie, in words of four bytes. The library's ABI only ever adds
// fields at the end, and goes by each struct's `size`, so these stay right.
import { invalid } from "./error.js";
import { heap } from "./wasm.js";

export const RAMP = { bytes: 4 * 89, stopCount: 1, stops: 2, stopWords: 5, isLinear: 82, angle: 83, shift: 84 };
export const OPTION = { bytes: 4 * 11, isSet: 1, count: 5, numbers: 6 };
export const PIXELS = { bytes: 4 * 20, untrimmed: 6, peakAlpha: 10, ink: 11, bleed: 15, background: 16 };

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

/** With no rectangle, those of an empty one. */
export const rectFields = (name: string, rect?: Rect) =>
  (["x", "y", "width", "height"] as const).map((key) => (rect ? whole(`${name}.${key}`, rect[key]) : 0));

/** The C enum for a word. The first word is the default. */
export function choice(name: string, word: string | undefined, words: readonly string[]): number {
  const index = words.indexOf(word ?? words[0]);
  if (index < 0) throw invalid(`${name} must be one of ${words.join(", ")}, not ${word}`);
  return index;
}
