// Every setting, one to a line. The form, the address, the command and the C are all made from this.
import { choice, color, flag, length, number, offset } from "./kinds.js";

/**
 * The settings by key.
 * @typedef {Record<string, string>} Values
 *
 * When `holds`, a setting is greyed for this `reason`, and counts as `forced` or else as its default.
 * @typedef {{holds: (get: (key: string) => string) => boolean, reason: string, forced?: string}} Rule
 *
 * @typedef {object} Row
 * @property {string} key in the address; with -- before it, the command's option
 * @property {string} label
 * @property {import("./kinds.js").Kind} kind
 * @property {string} initial the library's default, and what an address without the key means
 * @property {string} [field] in C
 * @property {Rule[]} [rules]
 * @property {boolean} [main] shown before "More" is opened
 * @property {boolean} [pageOnly] the command has no such option
 * @property {boolean} [switchesOn] its option switches the effect on, so it is always given
 * @property {boolean} [classic] --single-pass gives it another default
 *
 * @typedef {{title: string, toggle?: Row, rows: Row[]}} Group
 */

/** @type {(key: string, label: string, kind: Row["kind"], initial: string, field?: string, more?: Partial<Row>) => Row} */
const row = (key, label, kind, initial, field, more) => ({ key, label, kind, initial, field, ...more });

/** @type {(forced?: string) => Rule} */
const inSinglePass = (forced) => ({
  holds: (get) => get("single-pass") === "1",
  reason: forced ? `Single-pass draws only ${forced}.` : "Single-pass cannot draw this.",
  forced,
});
/** @type {(key: string, value: string, reason: string) => Rule} */
const needs = (key, value, reason) => ({ holds: (get) => get(key) !== value, reason });

const GAUSSIAN = needs("glow-kernel", "gaussian", "Needs the gaussian kernel.");
const ROUND = needs("stroke-shape", "round", "Needs the round shape.");
/** @type {Record<string, Rule>} */
const { SILHOUETTE, ADDED_LIGHT, ANY_EFFECT } = {
  SILHOUETTE: { holds: (get) => get("stroke-on") === "0" && Number(get("glow-spread")) === 0, reason: "Needs a stroke or a spread." },
  ADDED_LIGHT: { holds: (get) => Number(get("glow-additive")) > 0, reason: "An additive glow needs a background to add to.", forced: "1" },
  ANY_EFFECT: { holds: (get) => get("glow-on") === "0" && get("stroke-on") === "0", reason: "Needs a glow or a stroke." },
};

const SIZE = { main: true, switchesOn: true };

/** @type {Group[]} */
export const GROUPS = [
  {
    title: "Glow",
    toggle: row("glow-on", "Glow", flag, "0", "recipe.glow", { pageOnly: true }),
    rows: [
      row("glow", "Radius", length(128, 0.5), "10", "recipe.glow_radius", SIZE),
      row("glow-color", "Colour", color(true), "ffffff", "paint.glow_color", { main: true, classic: true }),
      row("glow-strength", "Strength", number(0, 8, 0.05), "2", "paint.glow_strength", { classic: true }),
      row("glow-spread", "Spread", length(32, 0.5), "0", "recipe.glow_spread", { rules: [inSinglePass(), GAUSSIAN] }),
      row("glow-offset", "Offset", offset(32), "0,0", "paint.glow_offset"),
      row("glow-additive", "Additive", number(0, 1, 0.05), "0", "paint.glow_additive", { classic: true }),
      row("glow-kernel", "Kernel", choice("KERNEL", "gaussian", "grid"), "gaussian", "recipe.glow_kernel", { rules: [inSinglePass("grid")] }),
      row("breathe", "Breathe", flag, "0"),
    ],
  },
  {
    title: "Stroke",
    toggle: row("stroke-on", "Stroke", flag, "0", "recipe.stroke", { pageOnly: true }),
    rows: [
      row("stroke", "Width", length(64, 0.25), "2", "recipe.stroke_width", SIZE),
      row("stroke-color", "Colour", color(true), "000000", "paint.stroke_color", { main: true, classic: true }),
      row("stroke-shape", "Shape", choice("SHAPE", "round", "ring12", "square", "diamond"), "round", "recipe.stroke_shape", { rules: [inSinglePass("ring12")] }),
      row("stroke-position", "Position", choice("POSITION", "outside", "center", "inside"), "outside", "recipe.stroke_position", { rules: [inSinglePass("outside")] }),
      row("stroke-hollow", "Hollow", flag, "0", "recipe.stroke_hollow", { rules: [inSinglePass(), ROUND] }),
    ],
  },
  {
    title: "Inner glow",
    toggle: row("inner-glow-on", "Inner glow", flag, "0", "recipe.inner_glow", { pageOnly: true, rules: [inSinglePass()] }),
    rows: [
      row("inner-glow", "Radius", length(64, 0.5), "10", "recipe.inner_glow_radius", SIZE),
      row("inner-glow-color", "Colour", color(true), "ffffff", "paint.inner_glow_color", { main: true }),
      row("inner-glow-strength", "Strength", number(0, 8, 0.05), "2", "paint.inner_glow_strength"),
    ],
  },
  {
    title: "Picture",
    rows: [
      row("background", "Background", color(false), "0b0a1e", undefined, { main: true, pageOnly: true }),
      row("opaque", "Keep it in the PNG", flag, "0", undefined, { main: true, pageOnly: true, rules: [ADDED_LIGHT] }),
      row("sprite", "Sprite", choice("SPRITE", "show", "hide", "knockout"), "show", "paint.sprite_mode"),
      row("threshold", "Threshold", number(0.05, 0.95, 0.05), "0.5", "recipe.threshold", { rules: [SILHOUETTE] }),
      row("scale", "Scale", number(1, 8, 1), "1", "recipe.resolution"),
      row("filter", "Filter", choice("FILTER", "auto", "linear", "nearest"), "auto", "sprite.filter"),
      row("single-pass", "Single-pass", { ...flag, code: (field) => [`${field} = SEPGLOW_METHOD_SINGLE_PASS;`] }, "0", "recipe.method", { rules: [ANY_EFFECT] }),
    ],
  },
];

/** Screen pixels to a pixel of the result, or 0 to fit. */
export const ZOOM = row("zoom", "Zoom", number(0, 64, 0.01), "0", undefined, { pageOnly: true });

export const ROWS = [...GROUPS.flatMap(({ toggle, rows }) => (toggle ? [toggle, ...rows] : rows)), ZOOM];

/** @type {Values} */
export const DEFAULTS = Object.fromEntries(ROWS.map(({ key, initial }) => [key, initial]));
