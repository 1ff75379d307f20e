// When a setting does not apply, or cannot take every value. So the controls never make a style that contradicts itself.

/**
 * Gives the value that applies: in one layer, or for the whole picture.
 * @typedef {(key: string) => string} Get
 *
 * When `holds`, a setting is greyed for this `reason`, and counts as `forced` or else as its default.
 * With `adjust` it stays usable, and counts as the nearest value that can be drawn.
 * @typedef {object} Rule
 * @property {(get: Get, layers: Get[]) => boolean} holds
 * @property {string} reason
 * @property {string} [forced]
 * @property {(value: string) => string} [adjust]
 */

/** @type {(reason: string, holds: Rule["holds"], forced?: string) => Rule} */
export const rule = (reason, holds, forced) => ({ reason, holds, forced });
/** @type {(key: string, value: string, reason: string) => Rule} */
export const needs = (key, value, reason) => rule(reason, (get) => get(key) !== value);
/** @type {(reason: string, has: (layer: Get) => boolean) => Rule} */
const needsLayer = (reason, has) => rule(reason, (_, layers) => !layers.some(has));
/** @type {(forced?: string) => Rule} */
export const inSinglePass = (forced) =>
  rule(forced ? `Single-pass draws only ${forced}.` : "Single-pass cannot draw this.", (get) => get("single-pass") === "1", forced);
/** @type {(effect: string) => Rule} */
export const replacedByRamp = (effect) => rule("The gradient replaces it.", (get) => get(`${effect}-ramp`) !== "");

export const EFFECT_RAMPS = ["glow-ramp", "stroke-ramp", "inner-glow-ramp"];
const hasAngle = (/** @type {string} */ ramp) => /^[^,]*deg,/.test(ramp);

export const TWO_PASS = inSinglePass();
export const GAUSSIAN = needs("glow-kernel", "gaussian", "Needs the gaussian kernel.");
export const CAST_BY_COLOR = rule("Only gaussian can be cast by “color”.", (get) => get("glow-source") === "color");
export const ROUND = needs("stroke-shape", "round", "Needs the round shape.");
export const SHOWN = needs("sprite", "show", "Needs the sprite shown.");
export const BREATHES = needs("breathe", "1", "");
export const SILHOUETTE = rule("Needs a stroke, a spread or a chisel.",
  (get) => get("stroke-on") === "0" && get("glow-spread") === "0" && get("inner-glow-spread") === "0" && get("bevel-shape") !== "chisel");
export const OUTER_EFFECT = rule("Needs a glow or an outer stroke, whose size may be 0.",
  (get) => get("glow-on") === "0" && (get("stroke-on") === "0" || get("stroke-position") === "inside"));
export const MADE_LIVE = rule("Softness, a gap, a gradient or a kept width makes it live.",
  (get) => ["stroke-softness", "stroke-gap", "stroke-in-pixels"].some((key) => get(key) !== "0") || get("stroke-ramp") !== "", "1");
export const OWN_COLORS = rule("Each sprite has its own.", (get, layers) => get === layers[0] && get("own-colors") === "1" && get("show") === "game");
export const WHOLE_SCALE = rule("Needs a whole scale.", (get) => !Number.isInteger(Number(get("scale"))), "0");
export const ANY_GLOW = needsLayer("Needs a glow.", (get) => get("glow-on") === "1");
export const ANY_RAMP = rule("Needs a fill or a gradient in this layer.", (get) => get("fill-on") === "0" && !EFFECT_RAMPS.some(get));
export const SPANNING_RAMP = needsLayer("Needs a fill, or a gradient with a direction.",
  (get) => get("fill-on") === "1" || EFFECT_RAMPS.map(get).some(hasAngle));

/** @type {Rule} */
export const WHOLE_OFFSET = {
  ...TWO_PASS,
  reason: "Single-pass rounds it to whole pixels.",
  adjust: (offset) => offset.split(",").map((length) => Math.round(Number(length))).join(),
};

/** @type {Rule} */
export const RAMP_WITH_ANGLE = {
  ...ROUND,
  reason: "Only a round stroke takes a gradient across it, so this one runs down.",
  adjust: (ramp) => (ramp === "" || hasAngle(ramp) ? ramp : `180deg,${ramp}`),
};
