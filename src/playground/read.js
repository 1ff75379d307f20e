// From a style's text, or a single value, to settings. The library does the parsing.
import { Style } from "sepglow";
import { decimal, hexOf, textOfRamp } from "./kinds.js";
import { GROUPS, LAYER_ROWS, PICTURE_ROWS, nothingChosen } from "./table.js";

/** @typedef {import("./table.js").Row} Row */

/**
 * @template T
 * @param {string} text
 * @param {(style: Style) => T} use
 */
export function withStyle(text, use) {
  const style = new Style(text);
  try {
    return use(style);
  } finally {
    style.destroy();
  }
}

/**
 * An option's value, as the page writes it.
 * @param {Style} style
 * @param {Row} row
 * @param {number} layer
 */
function valueOf(style, { key, kind }, layer) {
  if (kind.type === "ramp") {
    const { angle, stops = [] } = style.getRamp(key, layer) ?? {};
    return textOfRamp({ angle, stops: stops.map(({ color, place }) => ({ color: hexOf(color), place: 100 * place })) });
  }
  const { numbers } = style.get(key, layer);
  if (kind.type === "color") return hexOf(numbers);
  if (key === "pad" && numbers[0] < 0) return "auto";
  return kind.words?.[numbers[0]] ?? numbers.map(decimal).join();
}

/**
 * Throws for a faulty value. The message starts with "it takes".
 * @param {Row} row
 * @param {string} text in any spelling that a style allows
 */
export function readValue(row, text) {
  const { check } = row.kind;
  if (check && !check.accepts(text)) throw new Error(`it takes ${check.wanted}, not '${text}'`);
  if (check || text === row.initial) return text;
  try {
    return withStyle("", (style) => valueOf(style.set({ [row.key]: text }), row, 0));
  } catch (cause) {
    throw new Error(/** @type {Error} */ (cause).message.replace(/^\S+(?= takes)/, "it"), { cause });
  }
}

/**
 * @param {Style} style
 * @param {number} layer
 * @param {import("./table.js").Values} values the defaults, to be changed
 */
function readLayer(style, layer, values) {
  const isClassic = ["classic", "single-pass"].some((key) => style.get(key, layer).numbers[0]);
  for (const row of LAYER_ROWS.filter(({ pageOnly }) => !pageOnly)) {
    if (style.get(row.key, layer).isSet) values[row.key] = valueOf(style, row, layer);
    else if (isClassic && row.classic) values[row.key] = row.classic;
  }
  if (style.get("stroke-softness", layer).isSet && values["stroke-softness"] === "0") values["stroke-smooth"] = "1";
  const given = GROUPS.flatMap(({ toggle, rows }) => (toggle && style.get(rows[0].key, layer).isSet ? [toggle.key] : []));
  for (const key of isClassic && given.length === 0 ? ["glow-on", "stroke-on"] : given) values[key] = "1";
}

/**
 * Throws the library's error for faulty text.
 * @param {string} text
 */
export const readStyle = (text) => withStyle(text, (style) => {
  const { picture, layers } = nothingChosen(style.layerCount);
  layers.forEach((values, layer) => readLayer(style, layer, values));
  for (const row of PICTURE_ROWS.filter(({ key, pageOnly }) => !pageOnly || key === "background")) {
    if (style.get(row.key).isSet) picture[row.key] = valueOf(style, row, 0);
  }
  picture.opaque = style.get("background").isSet ? "1" : "0";
  picture["own-colors"] = "0";
  return { picture, layers };
});

export const warningsOf = (/** @type {string} */ text) => withStyle(text, (style) => style.warnings);
