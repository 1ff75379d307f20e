// Every setting, one to a line. The form, the address, the style and the command are all made from this.
import { choice, color, flag, length, number, offset, ramp, text, typed } from "./kinds.js";

/**
 * Settings by key.
 * @typedef {Record<string, string>} Values
 *
 * All that the user has chosen. The first layer is the top one.
 * @typedef {{picture: Values, layers: Values[]}} Chosen
 *
 * Gives the value that applies: in one layer, or for the whole picture.
 * @typedef {(key: string) => string} Get
 *
 * When `holds`, a setting is greyed for this `reason`, and counts as `forced` or else as its default.
 * @typedef {{holds: (get: Get, layers: Get[]) => boolean, reason: string, forced?: string}} Rule
 *
 * @typedef {object} Row
 * @property {string} key in the address, and the option's name in a style
 * @property {string} label
 * @property {import("./kinds.js").Kind} kind
 * @property {string} initial the library's default, and what an address without the key means
 * @property {Rule[]} [rules]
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

/** @type {(reason: string, holds: Rule["holds"], forced?: string) => Rule} */
const rule = (reason, holds, forced) => ({ reason, holds, forced });
/** @type {(key: string, value: string, reason: string) => Rule} */
const needs = (key, value, reason) => rule(reason, (get) => get(key) !== value);
/** @type {(reason: string, has: (layer: Get) => boolean) => Rule} */
const needsLayer = (reason, has) => rule(reason, (_, layers) => !layers.some(has));
/** @type {(forced?: string) => Rule} */
const inSinglePass = (forced) =>
  rule(forced ? `Single-pass draws only ${forced}.` : "Single-pass cannot draw this.", (get) => get("single-pass") === "1", forced);
/** @type {(effect: string) => Rule} */
const rampOf = (effect) => rule("The gradient replaces it.", (get) => get(`${effect}-ramp`) !== "");

/**
 * Whether the layers can be drawn one over the other, each from its own mask. Only then can their
 * colours change while they are drawn. Otherwise the library bakes them into one finished picture.
 * @type {Rule["holds"]}
 */
export function canDrawLayers(get, layers) {
  const lower = layers.slice(1).filter(hasEffect);
  const paintsSprite = (/** @type {Get} */ layer) =>
    ["fill-on", "inner-glow-on", "bevel-on"].some((key) => layer(key) === "1") || layer("stroke-position") !== "outside";
  return lower.length === 0 || !(lower.some(paintsSprite) || get("sprite") === "knockout" || get("tint") !== "ffffff");
}

/** @param {Get} layer */
export const hasEffect = (layer) => GROUPS.some(({ toggle }) => toggle && layer(toggle.key) === "1");

const TWO_PASS = inSinglePass();
const GAUSSIAN = needs("glow-kernel", "gaussian", "Needs the gaussian kernel.");
const CAST_BY_COLOR = rule("Only gaussian can be cast by “color”.", (get) => get("glow-source") === "color");
const ROUND = needs("stroke-shape", "round", "Needs the round shape.");
const SILHOUETTE = rule("Needs a stroke, a spread or a chisel.",
  (get) => get("stroke-on") === "0" && get("glow-spread") === "0" && get("bevel-shape") !== "chisel");
const MADE_LIVE = rule("Softness, a gap or a gradient makes it live.",
  (get) => get("stroke-softness") !== "0" || get("stroke-gap") !== "0" || get("stroke-ramp") !== "", "1");
const OWN_COLORS = rule("Each sprite has its own.", (get, layers) => get === layers[0] && get("own-colors") === "1" && get("show") === "game");
const SEPARATE_LAYERS = rule("Not with a tint, a knockout or a lower layer that paints the sprite: those join the layers.",
  (get, layers) => !canDrawLayers(get, layers), "0");
const ANY_GLOW = needsLayer("Needs a glow.", (get) => get("glow-on") === "1");
const ANY_RAMP = needsLayer("Needs a gradient on a glow or a stroke.", (get) => Boolean(get("glow-ramp") || get("stroke-ramp") || get("inner-glow-ramp")));

const SIZE = { main: true, switchesOn: true };
const PAGE = { pageOnly: true };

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
    rows: [row("own-colors", "Each sprite has its own colour", flag, "1", { ...PAGE, main: true, rules: [SEPARATE_LAYERS] })],
  },
  {
    title: "Glow",
    inLayer: true,
    toggle: row("glow-on", "Glow", flag, "0", PAGE),
    rows: [
      row("glow", "Radius", length(0, 128, 0.5), "10", SIZE),
      row("glow-color", "Colour", color(true), "ffffff", { main: true, classic: "00ff00", rules: [rampOf("glow"), OWN_COLORS] }),
      row("glow-ramp", "Gradient", ramp, "", { rules: [TWO_PASS] }),
      row("glow-source", "Cast by", choice("alpha", "stroke", "color"), "alpha", { rules: [TWO_PASS] }),
      row("glow-strength", "Strength", number(0, 8, 0.05), "2", { classic: "1.25" }),
      row("glow-intensity", "Intensity", number(0, 1, 0.05), "1"),
      row("glow-spread", "Spread", length(-16, 32, 0.5), "0", { rules: [TWO_PASS, GAUSSIAN] }),
      row("glow-offset", "Offset", offset(32), "0,0"),
      row("glow-additive", "Additive", number(0, 1, 0.05), "0", { classic: "0.2" }),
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
      row("stroke-color", "Colour", color(true), "000000", { main: true, classic: "00ff00", rules: [rampOf("stroke"), OWN_COLORS] }),
      row("stroke-live", "Live: crisp at any zoom", flag, "0", { main: true, rules: [TWO_PASS, ROUND, MADE_LIVE] }),
      row("stroke-ramp", "Gradient", ramp, "", { rules: [TWO_PASS] }),
      row("stroke-softness", "Softness", length(0, 32, 0.5), "0", { rules: [TWO_PASS, ROUND] }),
      row("stroke-gap", "Gap", length(0, 32, 0.5), "0", { rules: [TWO_PASS, ROUND] }),
      row("stroke-shape", "Shape", choice("round", "ring12", "square", "diamond"), "round", { classic: "ring12", rules: [inSinglePass("ring12")] }),
      row("stroke-position", "Position", choice("outside", "center", "inside"), "outside", { rules: [inSinglePass("outside")] }),
      row("stroke-hollow", "Hollow", flag, "0", { rules: [TWO_PASS, ROUND] }),
    ],
  },
  {
    title: "Inner glow",
    inLayer: true,
    toggle: row("inner-glow-on", "Inner glow", flag, "0", { ...PAGE, rules: [TWO_PASS] }),
    rows: [
      row("inner-glow", "Radius", length(0, 64, 0.5), "10", SIZE),
      row("inner-glow-color", "Colour", color(true), "ffffff", { main: true, rules: [rampOf("inner-glow")] }),
      row("inner-glow-ramp", "Gradient", ramp, ""),
      row("inner-glow-strength", "Strength", number(0, 8, 0.05), "2"),
      row("inner-glow-offset", "Offset", offset(32), "0,0"),
    ],
  },
  {
    title: "Fill",
    inLayer: true,
    toggle: row("fill-on", "Fill", flag, "0", { ...PAGE, rules: [TWO_PASS] }),
    rows: [row("fill", "Colours", ramp, "fff3b0,e8a010", SIZE)],
  },
  {
    title: "Bevel",
    inLayer: true,
    toggle: row("bevel-on", "Bevel", flag, "0", { ...PAGE, rules: [TWO_PASS] }),
    rows: [
      row("bevel", "Size", length(1, 64, 0.5), "6", SIZE),
      row("bevel-shape", "Shape", choice("smooth", "chisel"), "smooth", { main: true }),
      row("bevel-angle", "Light from", number(0, 360, 5), "315"),
      row("bevel-depth", "Depth", number(-4, 4, 0.1), "1"),
      row("bevel-light-color", "Light", color(true), "ffffffbf"),
      row("bevel-shade-color", "Shade", color(true), "00000099"),
    ],
  },
  {
    title: "Edges",
    inLayer: true,
    rows: [
      row("threshold", "Threshold", number(0.05, 0.95, 0.05), "0.5", { rules: [SILHOUETTE] }),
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
      row("flash", "Flash", color(true), "ffffff00", { rules: [needs("sprite", "show", "Needs the sprite shown.")] }),
      row("foreground", "Sprite's tint", color(true), "ffffff"),
      row("tint", "Tint of all", color(true), "ffffff"),
      row("scale", "Scale", number(1, 8, 1), "1"),
      row("pixel-art", "Enlarge the effects as blocks too", flag, "0"),
      row("filter", "Filter", choice("linear", "nearest", "auto"), "auto"),
    ],
  },
  {
    title: "Motion",
    rows: [
      row("breathe", "Breathe", flag, "0", { rules: [ANY_GLOW] }),
      row("period", "Seconds", number(0.25, 8, 0.25), "3.14159", { rules: [needs("breathe", "1", "")] }),
      row("breathe-min", "Lowest", number(0, 1, 0.05), "0", { rules: [needs("breathe", "1", "")] }),
      row("breathe-curve", "Curve", choice("classic", "smooth"), "classic", { rules: [needs("breathe", "1", "")] }),
      row("shine", "Gradients travel", flag, "0", { ...PAGE, rules: [ANY_RAMP, SEPARATE_LAYERS] }),
      row("glow-offset-fixed", "Offsets do not turn with the sprite", flag, "0", {
        ...PAGE, rules: [needs("show", "game", "Only the game's sprites turn."), ANY_GLOW, SEPARATE_LAYERS],
      }),
      row("stroke-in-pixels", "Live strokes keep their width as you zoom in", flag, "0", {
        ...PAGE,
        rules: [needsLayer("Needs a live stroke.", (get) => get("stroke-live") === "1"), needs("scale", "1", "Needs a scale of 1."), SEPARATE_LAYERS],
      }),
      row("keep", "Keep the sprite: steady when shrunk", flag, "0", {
        ...PAGE,
        rules: [
          rule(TWO_PASS.reason, (get, layers) => layers.some((layer) => TWO_PASS.holds(layer, layers))),
          rule("The game keeps its sprites.", (get) => get("show") === "game", "1"),
        ],
      }),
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
export const GROUP_OF = new Map(GROUPS.flatMap((group) => group.rows.map(({ key }) => [key, group])));

/** As many as a style can have. */
export const MOST_LAYERS = 16;

/** @type {(rows: Row[]) => Values} */
export const defaultsOf = (rows) => Object.fromEntries(rows.map(({ key, initial }) => [key, initial]));

/** @type {(layerCount: number) => Chosen} */
export const nothingChosen = (layerCount) =>
  ({ picture: defaultsOf(PICTURE_ROWS), layers: Array.from({ length: layerCount }, () => defaultsOf(LAYER_ROWS)) });
