// Every setting, one to a line. The form, the address, the command and the C are all made from this.
import { choice, color, flag, length, number, offset, ramp, text } from "./kinds.js";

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
 * @property {boolean} [extra] nor has it this flag, which is one of web_switch_on()'s in command.c
 * @property {boolean} [switchesOn] its option switches the effect on, so it is always given
 * @property {boolean} [classic] --single-pass gives it another default
 *
 * @typedef {{title: string, toggle?: Row, subject?: string, rows: Row[]}} Group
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
const SPRITE_ONLY = needs("show", "sprite", "Only for a single sprite.");
const TWO_PASS = inSinglePass();

/** @type {(reason: string, holds: Rule["holds"], forced?: string) => Rule} */
const rule = (reason, holds, forced) => ({ reason, holds, forced });
/** @type {(effect: string) => Rule} */
const rampOf = (effect) => rule("The ramp replaces it.", (get) => get(`${effect}-ramp`) !== "");

const SILHOUETTE = rule("Needs a stroke or a spread.", (get) => get("stroke-on") === "0" && Number(get("glow-spread")) === 0);
const ADDED_LIGHT = rule("An additive glow needs a background to add to.", (get) => Number(get("glow-additive")) > 0, "1");
const ANY_EFFECT = rule("Needs a glow or a stroke.", (get) => get("glow-on") === "0" && get("stroke-on") === "0");
const ANY_RAMP = rule("Needs a ramp.", (get) => !(get("glow-ramp") || get("stroke-ramp") || get("inner-glow-ramp")));
const MADE_LIVE = rule("Softness, a gap or a ramp makes it live.",
  (get) => Number(get("stroke-softness")) > 0 || Number(get("stroke-gap")) > 0 || get("stroke-ramp") !== "", "1");
const OWN_COLORS = rule("Each sprite has its own.", (get) => get("show") === "game" && get("own-colors") === "1");
const GAME_KEEPS = rule("The game keeps its sprites.", (get) => get("show") === "game", "1");

const SIZE = { main: true, switchesOn: true };

/** @type {Group[]} */
export const GROUPS = [
  {
    title: "Text",
    subject: "text",
    rows: [
      row("text", "Text", text(40), "Level up!", undefined, { main: true, pageOnly: true }),
      row("one-outline", "One outline around all the letters", flag, "1", undefined, { main: true, extra: true }),
    ],
  },
  {
    title: "Game",
    subject: "game",
    rows: [row("own-colors", "Each sprite has its own colour", flag, "1", undefined, { main: true, extra: true })],
  },
  {
    title: "Glow",
    toggle: row("glow-on", "Glow", flag, "0", "recipe.glow", { pageOnly: true }),
    rows: [
      row("glow", "Radius", length(128, 0.5), "10", "recipe.glow_radius", SIZE),
      row("glow-color", "Colour", color(true), "ffffff", "paint.glow_color", { main: true, classic: true, rules: [rampOf("glow"), OWN_COLORS] }),
      row("glow-ramp", "Ramp", ramp, "", "paint.glow_ramp", { rules: [TWO_PASS] }),
      row("glow-source", "Cast by", choice("SOURCE", "alpha", "stroke", "color"), "alpha", "recipe.glow_source", { rules: [TWO_PASS, GAUSSIAN] }),
      row("glow-strength", "Strength", number(0, 8, 0.05), "2", "paint.glow_strength", { classic: true }),
      row("glow-spread", "Spread", length(32, 0.5), "0", "recipe.glow_spread", { rules: [TWO_PASS, GAUSSIAN] }),
      row("glow-offset", "Offset", offset(32), "0,0", "paint.glow_offset"),
      row("glow-offset-fixed", "The offset does not turn with the sprite", flag, "0", "paint.glow_offset_fixed", { extra: true, rules: [needs("show", "game", "Only the game's sprites turn.")] }),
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
      row("stroke-color", "Colour", color(true), "000000", "paint.stroke_color", { main: true, classic: true, rules: [rampOf("stroke"), OWN_COLORS] }),
      row("stroke-live", "Live: crisp at any zoom", flag, "0", "recipe.stroke_live", { main: true, extra: true, rules: [TWO_PASS, ROUND, MADE_LIVE] }),
      row("stroke-ramp", "Ramp", ramp, "", "paint.stroke_ramp", { rules: [TWO_PASS, ROUND] }),
      row("stroke-softness", "Softness", length(32, 0.5), "0", "paint.stroke_softness", { rules: [TWO_PASS, ROUND] }),
      row("stroke-gap", "Gap", length(32, 0.5), "0", "paint.stroke_gap", { rules: [TWO_PASS, ROUND] }),
      row("stroke-in-pixels", "Keeps its width as you zoom in", flag, "0", "paint.stroke_in_pixels", { extra: true, rules: [needs("stroke-live", "1", "Needs a live stroke."), needs("scale", "1", "Needs a scale of 1.")] }),
      row("stroke-shape", "Shape", choice("SHAPE", "round", "ring12", "square", "diamond"), "round", "recipe.stroke_shape", { rules: [inSinglePass("ring12")] }),
      row("stroke-position", "Position", choice("POSITION", "outside", "center", "inside"), "outside", "recipe.stroke_position", { rules: [inSinglePass("outside")] }),
      row("stroke-hollow", "Hollow", flag, "0", "recipe.stroke_hollow", { rules: [TWO_PASS, ROUND] }),
    ],
  },
  {
    title: "Inner glow",
    toggle: row("inner-glow-on", "Inner glow", flag, "0", "recipe.inner_glow", { pageOnly: true, rules: [TWO_PASS] }),
    rows: [
      row("inner-glow", "Radius", length(64, 0.5), "10", "recipe.inner_glow_radius", SIZE),
      row("inner-glow-color", "Colour", color(true), "ffffff", "paint.inner_glow_color", { main: true, rules: [rampOf("inner-glow")] }),
      row("inner-glow-ramp", "Ramp", ramp, "", "paint.inner_glow_ramp"),
      row("inner-glow-strength", "Strength", number(0, 8, 0.05), "2", "paint.inner_glow_strength"),
      row("inner-glow-offset", "Offset", offset(32), "0,0", "recipe.inner_glow_offset"),
    ],
  },
  {
    title: "Picture",
    rows: [
      row("background", "Background", color(false), "0b0a1e", undefined, { main: true, pageOnly: true }),
      row("opaque", "Keep it in the PNG", flag, "0", undefined, { main: true, pageOnly: true, rules: [ADDED_LIGHT] }),
      row("flash", "Flash", color(true), "ffffff00", "paint.flash", { rules: [needs("sprite", "show", "Needs the sprite shown.")] }),
      row("shine", "Ramps travel", flag, "0", undefined, { extra: true, rules: [ANY_RAMP] }),
      row("sprite", "Sprite", choice("SPRITE", "show", "hide", "knockout"), "show", "paint.sprite_mode"),
      row("threshold", "Threshold", number(0.05, 0.95, 0.05), "0.5", "recipe.threshold", { rules: [SILHOUETTE] }),
      row("scale", "Scale", number(1, 8, 1), "1", "recipe.resolution"),
      row("filter", "Filter", choice("FILTER", "auto", "linear", "nearest"), "auto", "sprite.filter"),
      row("keep", "Keep the sprite: steady when shrunk", flag, "0", "recipe.keep_sprite", { extra: true, rules: [TWO_PASS, GAME_KEEPS] }),
      row("single-pass", "Single-pass", { ...flag, code: (field) => [`${field} = SEPGLOW_METHOD_SINGLE_PASS;`] }, "0", "recipe.method", { rules: [SPRITE_ONLY, ANY_EFFECT] }),
    ],
  },
];

export const SHOW = row("show", "Show", choice("", "sprite", "text", "panels", "game"), "sprite", undefined, { pageOnly: true });

/** Screen pixels to a pixel of the result, or 0 to fit. */
const ZOOM = row("zoom", "Zoom", number(0, 64, 0.01), "0", undefined, { pageOnly: true });

export const ROWS = [...GROUPS.flatMap(({ toggle, rows }) => (toggle ? [toggle, ...rows] : rows)), SHOW, ZOOM];

/** @type {Values} */
export const DEFAULTS = Object.fromEntries(ROWS.map(({ key, initial }) => [key, initial]));
