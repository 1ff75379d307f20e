// Works out which of the chosen values apply. What was chosen is never overwritten.
import { GROUP_OF, LAYER_ROWS, PICTURE_ROWS, ROW_OF, canDrawLayers, hasEffect } from "./table.js";

/**
 * @typedef {object} Setting
 * @property {import("./table.js").Row} row
 * @property {string} value the one that applies
 * @property {boolean} isOff its effect is switched off, or its subject is not shown
 * @property {string} [reason] why it cannot be chosen now
 *
 * @typedef {Record<string, Setting>} Part of the settings, in the table's order
 *
 * @typedef {object} Settings
 * @property {Part} picture
 * @property {Part[]} layers
 * @property {Part[]} drawn the layers of the style, which takes no lower layer without an effect
 * @property {boolean} isLayered each layer is drawn from its own mask, and not as part of one finished picture
 */

/**
 * @param {import("./table.js").Chosen} chosen
 * @param {boolean} isPixelArt settles the "auto" filter, which a style does not have
 * @returns {Settings}
 */
export function resolve(chosen, isPixelArt) {
  /** @type {(key: string, layer: number) => Setting} */
  const settle = (key, layer) => {
    const row = /** @type {import("./table.js").Row} */ (ROW_OF.get(key));
    const { toggle, subject } = GROUP_OF.get(key) ?? {};
    const get = getters[layer];
    if ((toggle && get(toggle.key) === "0") || (subject && get("show") !== subject)) return { row, value: row.initial, isOff: true };
    const rule = row.rules?.find(({ holds }) => holds(get, getters));
    const value = rule ? (rule.forced ?? row.initial) : (chosen.layers[layer][key] ?? chosen.picture[key]);
    return { row, value, isOff: false, reason: rule?.reason };
  };
  const getters = chosen.layers.map((_, layer) => (/** @type {string} */ key) => settle(key, layer).value);
  /** @type {(rows: import("./table.js").Row[], layer: number) => Part} */
  const partOf = (rows, layer) => Object.fromEntries(rows.map(({ key }) => [key, settle(key, layer)]));

  const [picture, layers] = [partOf(PICTURE_ROWS, 0), getters.map((_, layer) => partOf(LAYER_ROWS, layer))];
  const { row, value } = picture.filter;
  picture.filter = { row: { ...row, initial: "linear" }, value: value !== "auto" ? value : isPixelArt ? "nearest" : "linear", isOff: false };
  const drawn = layers.filter((_, i) => i === 0 || hasEffect(getters[i]));
  // A finished picture takes fewer draw calls than several layers. But it cannot move, and a zoom blurs its live strokes.
  const staysSharp = isOnePicture(picture) && hasLiveStroke(drawn);
  const isLayered = canDrawLayers(getters[0], getters) && (drawn.length === 1 || changesPaint(picture) || staysSharp);
  return { picture, layers, drawn, isLayered };
}

/** @type {(part: Part, key: string) => boolean} */
export const isOn = (part, key) => part[key].value === "1" && !part[key].isOff;

/**
 * Pixels of a mask to a pixel of the sprite.
 * @param {Part} picture
 */
export const resolutionOf = (picture) => (isOn(picture, "pixel-art") ? 1 : Number(picture.scale.value));

/**
 * Whether a game has to change the layers' paints as it draws.
 * @param {Part} picture
 */
export const changesPaint = (picture) =>
  ["breathe", "shine", "own-colors", "glow-offset-fixed", "stroke-in-pixels"].some((key) => isOn(picture, key));

export const hasLiveStroke = (/** @type {Part[]} */ layers) => layers.some((layer) => isOn(layer, "stroke-live"));

export const isOnePicture = (/** @type {Part} */ picture) => ["sprite", "text"].includes(picture.show.value);

/**
 * The mask's filter. Only a mask that keeps its sprite has mipmaps.
 * @type {(picture: Part) => import("sepglow").Filter}
 */
export const filterOf = (picture) => (picture.filter.value === "nearest" ? "nearest" : isOn(picture, "keep") ? "mipmap" : "linear");

/** The filter that copied code asks for. Blocks of pixel art must stay hard there too. */
export const filterInCode = (/** @type {Part} */ picture) => (isOn(picture, "pixel-art") ? "nearest" : filterOf(picture));
