// The kinds of value that a setting can have. Each is held as text, as the command takes it.

/**
 * @typedef {object} Kind
 * @property {"flag" | "flagOrAuto" | "number" | "numberOrAuto" | "offset" | "color" | "choice" | "ramp" | "text"} type
 * @property {number[]} [range] of its slider: the least, the most, and the step
 * @property {string[]} [words] of a choice, in the library's order
 * @property {boolean} [isLength]
 * @property {{wanted: string, accepts: (text: string) => boolean}} [check] without it, the library checks the value
 *
 * @typedef {{color: string, place: number}} Stop a colour as hex digits, and a percentage
 * @typedef {{angle?: number, stops: Stop[]}} Ramp
 */

/** Enough digits for any value that was typed, and none of a float's noise. */
export const decimal = (/** @type {number} */ value) => String(Number(value.toPrecision(6)));

/** @type {Kind} */
export const flag = { type: "flag", check: { wanted: "0 or 1", accepts: (text) => /^[01]$/.test(text) } };

/** @type {Kind} */
export const flagOrAuto = { type: "flagOrAuto", check: { wanted: "0, 1 or auto", accepts: (text) => /^(0|1|auto)$/.test(text) } };

/** @type {(least: number, most: number, step: number) => Kind} */
export const number = (least, most, step) => ({ type: "number", range: [least, most, step] });

/** @type {(least: number, most: number, step: number) => Kind} */
export const numberOrAuto = (least, most, step) => ({ ...number(least, most, step), type: "numberOrAuto" });

/** @type {(least: number, most: number, step: number) => Kind} */
export const length = (least, most, step) => ({ ...number(least, most, step), isLength: true });

/** @type {(most: number) => Kind} */
export const offset = (most) => ({ ...length(-most, most, 1), type: "offset" });

/** @type {(hasOpacity: boolean) => Kind} */
export const color = (hasOpacity) => ({ type: "color", range: hasOpacity ? [0, 100, 1] : undefined });

/** @type {(...words: string[]) => Kind} */
export const choice = (...words) =>
  ({ type: "choice", words, check: { wanted: `one of ${words.join(", ")}`, accepts: (text) => words.includes(text) } });

/** @type {(longest: number) => Kind} */
export const text = (longest) =>
  ({ type: "text", range: [0, longest], check: { wanted: `up to ${longest} characters`, accepts: (typed) => typed.length <= longest } });

/** @type {Kind} Numbers with no slider, which are typed. */
export const typed = { type: "text" };

/** @type {Kind} A gradient, or empty for none. */
export const ramp = { type: "ramp" };

/** @param {string} hex rrggbb or rrggbbaa */
export const rgbaOf = (hex) => [0, 2, 4, 6].map((at) => parseInt(hex.slice(at, at + 2) || "ff", 16) / 255);

/** @param {number[]} rgba each from 0 to 1 */
export const hexOf = (rgba) =>
  rgba.map((part) => Math.round(255 * part).toString(16).padStart(2, "0")).join("").replace(/(?<=^.{6})ff$/, "");

/** @type {(index: number, count: number) => number} */
export const evenPlace = (index, count) => (100 * index) / Math.max(count - 1, 1);

/** @param {Ramp} ramp */
export function textOfRamp({ angle, stops }) {
  const isEven = stops.every(({ place }, i) => Math.abs(place - evenPlace(i, stops.length)) < 1e-3);
  const parts = stops.map(({ color, place }) => (isEven ? color : `${color} ${decimal(place)}%`));
  return [...(angle === undefined ? [] : [`${decimal(angle)}deg`]), ...parts].join();
}

/**
 * @param {string} text from textOfRamp()
 * @returns {Ramp}
 */
export function rampOf(text) {
  const parts = text.split(",");
  const angle = parts[0].endsWith("deg") ? parseFloat(parts.splice(0, 1)[0]) : undefined;
  const stops = parts.map((part, i) => {
    const [color, place] = part.split(" ");
    return { color, place: place ? parseFloat(place) : evenPlace(i, parts.length) };
  });
  return { angle, stops };
}
