// Every setting, one to a line. The form, the address, the style and the command are all made from this.
import { choice, color, flag, flagOrAuto, length, number, numberOrAuto, offset, ramp, text, typed } from "./kinds.js";
import {
  ANY_GLOW, ANY_RAMP, BREATHES, CAST_BY_COLOR, GAUSSIAN, MADE_LIVE, OUTER_EFFECT, OWN_COLORS, RAMP_WITH_ANGLE, ROUND, SHOWN, SILHOUETTE,
  SPANNING_RAMP, TWO_PASS, WHOLE_OFFSET, WHOLE_SCALE, inSinglePass, needs, replacedByRamp, rule,
} from "./rules.js";

/**
 * Settings by key.
 * @typedef {Record<string, string>} Values
 *
 * All that the user has chosen. The first layer is the top one.
 * @typedef {{picture: Values, layers: Values[]}} Chosen
 *
 * @typedef {object} Row
 * @property {string} key in the address, and the option's name in a style
 * @property {string} label
 * @property {import("./kinds.js").Kind} kind
 * @property {string} initial the library's default, and what an address without the key means
 * @property {import("./rules.js").Rule[]} [rules]
 * @property {{usual: string, forPixelArt: (get: import("./rules.js").Get) => string}} [auto] what the page's own "auto" stands for.
 *   The library's default is then `usual`.
 * @property {boolean} [main] shown before "More" is opened
 * @property {boolean} [pageOnly] a style has no such option
 * @property {boolean} [switchesOn] its option switches the effect on, so it is always given
 * @property {string} [classic] its default after the option "classic" or "single-pass"
 *
 * @typedef {object} Group
 * @property {string} title
 * @property {Row[]} rows
 * @property {Row} [toggle] switches the group's effect on
 * @property {string} [subject] the only tab that it applies to
 * @property {boolean} [inLayer] each layer has its own
 * @property {boolean} [commandOnly] the page only hands these on, and shows those that are set
 */

/** @type {(key: string, label: string, kind: Row["kind"], initial: string, more?: Partial<Row>) => Row} */
const row = (key, label, kind, initial, more) => ({ key, label, kind, initial, ...more });

const SIZE = { main: true, switchesOn: true };
const PAGE = { pageOnly: true };
const BLEND = choice("normal", "multiply", "screen", "overlay", "add");

/** @type {Group[]} */
export const GROUPS = [
  {
    title: "Text",
    subject: "text",
    rows: [
      row("text", "Text", text(40), "Level up!", { ...PAGE, main: true }),
      row("one-outline", "One outline around all the letters", flag, "1", { ...PAGE, main: true }),
    ],
  },
  {
    title: "Game",
    subject: "game",
    rows: [row("own-colors", "Each sprite has its own colour", flag, "1", { ...PAGE, main: true })],
  },
  {
    title: "Glow",
    inLayer: true,
    toggle: row("glow-on", "Glow", flag, "0", PAGE),
    rows: [
      row("glow", "Radius", length(0, 128, 0.5), "10", SIZE),
      row("glow-color", "Colour", color(true), "ffffff", { main: true, classic: "00ff00", rules: [replacedByRamp("glow"), OWN_COLORS] }),
      row("glow-ramp", "Gradient", ramp, "", { rules: [TWO_PASS] }),
      row("glow-source", "Cast by", choice("alpha", "stroke", "color"), "alpha", { rules: [TWO_PASS] }),
      row("glow-strength", "Strength", number(0, 8, 0.05), "2", { classic: "1.25" }),
      row("glow-intensity", "Intensity", number(0, 1, 0.05), "1"),
      row("glow-spread", "Spread", length(-16, 32, 0.5), "0", { rules: [TWO_PASS, GAUSSIAN] }),
      row("glow-offset", "Offset", offset(32), "0,0", { rules: [WHOLE_OFFSET] }),
      row("glow-offset-fixed", "The offset does not turn with the sprite", flag, "0", { rules: [TWO_PASS] }),
      row("glow-additive", "Additive", number(0, 1, 0.05), "0", { classic: "0.2" }),
      row("glow-emission", "Emission", number(0, 8, 0.1), "1"),
      row("glow-knockout", "Hidden by alpha", number(0.05, 1, 0.05), "1", { rules: [TWO_PASS] }),
      row("glow-kernel", "Kernel", choice("gaussian", "grid"), "gaussian", { classic: "grid", rules: [inSinglePass("grid"), CAST_BY_COLOR] }),
      row("steady", "Does not breathe", flag, "0", { rules: [needs("breathe", "1", "Needs Breathe.")] }),
    ],
  },
  {
    title: "Stroke",
    inLayer: true,
    toggle: row("stroke-on", "Stroke", flag, "0", PAGE),
    rows: [
      row("stroke", "Width", length(0, 64, 0.25), "2", { ...SIZE, classic: "5" }),
      row("stroke-color", "Colour", color(true), "000000", { main: true, classic: "00ff00", rules: [replacedByRamp("stroke"), OWN_COLORS] }),
      row("stroke-ramp", "Gradient", ramp, "", { rules: [TWO_PASS, RAMP_WITH_ANGLE] }),
      row("stroke-softness", "Softness", length(0, 32, 0.5), "0", { rules: [TWO_PASS, ROUND] }),
      row("stroke-gap", "Gap", length(0, 32, 0.5), "0", { rules: [TWO_PASS, ROUND] }),
      row("stroke-shape", "Shape", choice("round", "ring12", "square", "diamond"), "round", { classic: "ring12", rules: [inSinglePass("ring12")] }),
      row("stroke-position", "Position", choice("outside", "center", "inside"), "outside", { rules: [inSinglePass("outside")] }),
      row("stroke-hollow", "Hollow", flagOrAuto, "auto", { rules: [TWO_PASS, ROUND] }),
      row("stroke-smooth", "Smooth corners on pixel art", flag, "0", { ...PAGE, rules: [TWO_PASS, ROUND, needs("pixel-art", "1", "")] }),
      row("stroke-live", "Live: crisp when a game zooms in", flag, "0", { rules: [TWO_PASS, ROUND, MADE_LIVE] }),
      row("stroke-in-pixels", "Keeps its width on screen at any zoom", flag, "0", { rules: [TWO_PASS, ROUND] }),
    ],
  },
  {
    title: "Inner glow",
    inLayer: true,
    toggle: row("inner-glow-on", "Inner glow", flag, "0", { ...PAGE, rules: [TWO_PASS] }),
    rows: [
      row("inner-glow", "Radius", length(0, 64, 0.5), "10", SIZE),
      row("inner-glow-color", "Colour", color(true), "ffffff", { main: true, rules: [replacedByRamp("inner-glow")] }),
      row("inner-glow-ramp", "Gradient", ramp, ""),
      row("inner-glow-strength", "Strength", number(0, 8, 0.05), "2"),
      row("inner-glow-spread", "Choke", length(0, 32, 0.5), "0"),
      row("inner-glow-offset", "Offset", offset(32), "0,0"),
      row("inner-glow-blend", "Blend", BLEND, "normal"),
    ],
  },
  {
    title: "Fill",
    inLayer: true,
    toggle: row("fill-on", "Fill", flag, "0", { ...PAGE, rules: [TWO_PASS] }),
    rows: [row("fill", "Colours", ramp, "fff3b0,e8a010", SIZE), row("fill-blend", "Blend", BLEND, "normal", { main: true })],
  },
  {
    title: "Bevel",
    inLayer: true,
    toggle: row("bevel-on", "Bevel", flag, "0", { ...PAGE, rules: [TWO_PASS] }),
    rows: [
      row("bevel", "Size", length(1, 64, 0.5), "6", SIZE),
      row("bevel-shape", "Shape", choice("smooth", "chisel"), "smooth", { main: true }),
      row("bevel-angle", "Light from", number(0, 360, 5), "315"),
      row("bevel-angle-fixed", "The light does not turn with the sprite", flag, "0"),
      row("bevel-depth", "Depth", number(-4, 4, 0.1), "1"),
      row("bevel-light-color", "Light", color(true), "ffffffbf"),
      row("bevel-light-blend", "Light's blend", BLEND, "normal"),
      row("bevel-shade-color", "Shade", color(true), "00000099"),
      row("bevel-shade-blend", "Shade's blend", BLEND, "normal"),
    ],
  },
  {
    title: "Solid side or long shadow",
    inLayer: true,
    rows: [row("extrude", "Extrude", offset(64), "0,0", { rules: [TWO_PASS, OUTER_EFFECT] })],
  },
  {
    title: "Gradients",
    inLayer: true,
    rows: [
      row("ramp-shift", "Shift", number(0, 1, 0.01), "0", { rules: [ANY_RAMP] }),
      row("shine", "They travel", flag, "0", { ...PAGE, rules: [{ ...ANY_RAMP, reason: "" }] }),
    ],
  },
  {
    title: "Edges",
    inLayer: true,
    rows: [
      row("threshold", "Threshold", numberOrAuto(0.05, 0.95, 0.05), "auto", { classic: "0.5", rules: [SILHOUETTE] }),
      row("single-pass", "Single-pass", flag, "0", {
        rules: [
          needs("show", "sprite", "Only for a single sprite."),
          rule("Needs a glow or a stroke.", (get) => get("glow-on") === "0" && get("stroke-on") === "0"),
        ],
      }),
    ],
  },
  {
    title: "Picture",
    rows: [
      row("background", "Background", color(false), "0b0a1e", { ...PAGE, main: true }),
      row("opaque", "Keep it in the PNG", flag, "0", { ...PAGE, main: true }),
      row("sprite", "Sprite", choice("show", "hide", "knockout"), "show"),
      row("sprite-opacity", "Its opacity", number(0, 1, 0.05), "1", { rules: [SHOWN] }),
      row("flash", "Flash", color(true), "ffffff00", { rules: [SHOWN] }),
      row("foreground", "Sprite's tint", color(true), "ffffff"),
      row("tint", "Tint of all", color(true), "ffffff"),
      row("ramp-box", "Fills span", choice("frame", "ink"), "frame", { rules: [SPANNING_RAMP] }),
      row("scale", "Scale", number(1, 8, 1), "1"),
      row("filter", "Filter", choice("linear", "nearest", "auto"), "auto", { auto: { usual: "linear", forPixelArt: () => "nearest" } }),
      row("pixel-art", "Pixel art", flagOrAuto, "auto", {
        rules: [WHOLE_SCALE],
        auto: { usual: "0", forPixelArt: (get) => (get("filter") === "nearest" ? "1" : "0") },
      }),
    ],
  },
  {
    title: "Breathing",
    rows: [
      row("breathe", "Breathe", flag, "0", { rules: [ANY_GLOW] }),
      row("period", "Seconds", number(0.25, 8, 0.25), "3.14159", { rules: [BREATHES] }),
      row("breathe-min", "Lowest", number(0, 1, 0.05), "0", { rules: [BREATHES] }),
      row("breathe-curve", "Curve", choice("classic", "smooth"), "classic", { rules: [BREATHES] }),
    ],
  },
  {
    title: "For the command only",
    commandOnly: true,
    rows: [
      ...["pad", "region", "cell-size", "cell-spacing", "cell-margin", "frames", "max-size"].map((key) => row(key, key, typed, "")),
      ...["premultiplied", "no-bleed", "power-of-two"].map((key) => row(key, key, flag, "0")),
      row("input-alpha", "input-alpha", choice("auto", "straight", "premultiplied"), "auto"),
      row("frames-as", "frames-as", choice("apng", "sheet", "files"), "apng"),
    ].map((each) => ({ ...each, main: true })),
  },
];

export const SHOW = row("show", "Show", choice("sprite", "text", "panels", "game"), "sprite", PAGE);

/** @type {(wanted: string, pattern: RegExp) => Row["kind"]} */
const matching = (wanted, pattern) => ({ ...typed, check: { wanted, accepts: (value) => pattern.test(value) } });

const VIEW = [
  SHOW,
  row("zoom", "Zoom", matching("a number", /^\d{1,2}(\.\d+)?$/), "0", PAGE),
  row("pan", "Position", matching("X,Y: two numbers", /^-?\d{1,7}(\.\d+)?,-?\d{1,7}(\.\d+)?$/), "0,0", PAGE),
];

const rowsOf = (/** @type {Group} */ { toggle, rows }) => (toggle ? [toggle, ...rows] : rows);
export const LAYER_ROWS = GROUPS.filter(({ inLayer }) => inLayer).flatMap(rowsOf);
export const PICTURE_ROWS = [...GROUPS.filter(({ inLayer }) => !inLayer).flatMap(rowsOf), ...VIEW];
export const ROW_OF = new Map([...LAYER_ROWS, ...PICTURE_ROWS].map((each) => [each.key, each]));
export const GROUP_OF = new Map(GROUPS.flatMap((group) => rowsOf(group).map(({ key }) => [key, group])));

/** @param {import("./rules.js").Get} layer */
export const hasEffect = (layer) => GROUPS.some(({ toggle }) => toggle && layer(toggle.key) === "1");

/** As many as a style can have. */
export const MOST_LAYERS = 16;

/** @type {(rows: Row[]) => Values} */
export const defaultsOf = (rows) => Object.fromEntries(rows.map(({ key, initial }) => [key, initial]));

/** @type {(layerCount: number) => Chosen} */
export const nothingChosen = (layerCount) =>
  ({ picture: defaultsOf(PICTURE_ROWS), layers: Array.from({ length: layerCount }, () => defaultsOf(LAYER_ROWS)) });

/** @type {(chosen: Chosen, values: Values) => Chosen} */
export const withPicture = ({ picture, layers }, values) => ({ picture: { ...picture, ...values }, layers });

/** @type {(chosen: Chosen, other: Chosen, keys: string[]) => Chosen} */
export const withPictureOf = (chosen, other, keys) => withPicture(chosen, Object.fromEntries(keys.map((key) => [key, other.picture[key]])));
