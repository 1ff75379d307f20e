// Works out which of the chosen values apply. What was chosen is never overwritten.
import { rgbaOf } from "./kinds.js";
import { GROUP_OF, LAYER_ROWS, PICTURE_ROWS, ROW_OF, hasEffect } from "./table.js";

/**
 * @typedef {object} Setting
 * @property {import("./table.js").Row} row
 * @property {string} value the one that applies
 * @property {boolean} isOff its effect is switched off, or its subject is not shown
 * @property {boolean} [isAuto] the page has chosen the value, to suit the art
 * @property {boolean} [isFixed] it cannot be chosen now
 * @property {string} [reason] why it is fixed, or is not as it was chosen
 *
 * @typedef {Record<string, Setting>} Part of the settings, in the table's order
 *
 * @typedef {object} Settings
 * @property {Part} picture
 * @property {Part[]} layers
 * @property {Part[]} drawn the layers of the style, which takes no lower layer without an effect
 */

/**
 * @param {import("./table.js").Chosen} chosen
 * @param {boolean} isPixelArt the open file is
 * @returns {Settings}
 */
export function resolve(chosen, isPixelArt) {
  /** @type {(key: string, layer: number) => Setting} */
  const settle = (key, layer) => {
    const row = /** @type {import("./table.js").Row} */ (ROW_OF.get(key));
    const { toggle, subject } = GROUP_OF.get(key) ?? {};
    const get = getters[layer];
    if ((toggle && toggle !== row && get(toggle.key) === "0") || (subject && get("show") !== subject)) return { row, value: row.initial, isOff: true };
    const given = chosen.layers[layer][key] ?? chosen.picture[key];
    const rule = row.rules?.find(({ holds }) => holds(get, getters));
    if (rule && !rule.adjust) return { row, value: rule.forced ?? row.initial, isOff: false, isFixed: true, reason: rule.reason };
    if (row.auto && given === "auto") {
      const value = isPixelArt && get("show") === "sprite" ? row.auto.forPixelArt(get) : row.auto.usual;
      return { row, value, isOff: false, isAuto: true, reason: value === row.auto.usual ? undefined : "This picture is treated as pixel art." };
    }
    const value = rule?.adjust?.(given) ?? given;
    return { row, value, isOff: false, reason: value === given ? undefined : rule?.reason };
  };
  const getters = chosen.layers.map((_, layer) => (/** @type {string} */ key) => settle(key, layer).value);
  /** @type {(rows: import("./table.js").Row[], layer: number) => Part} */
  const partOf = (rows, layer) => Object.fromEntries(rows.map(({ key }) => [key, settle(key, layer)]));

  const layers = getters.map((_, layer) => partOf(LAYER_ROWS, layer));
  return { picture: partOf(PICTURE_ROWS, 0), layers, drawn: layers.filter((_, i) => i === 0 || hasEffect(getters[i])) };
}

/** @type {(part: Part, key: string) => boolean} */
export const isOn = (part, key) => part[key].value === "1" && !part[key].isOff;

/** @type {(settings: Settings, key: string) => boolean} */
export const isOnInAnyLayer = ({ drawn }, key) => drawn.some((layer) => isOn(layer, key));

/** Whether the look changes as time passes. */
export const isAnimated = (/** @type {Settings} */ settings) => isOn(settings.picture, "breathe") || isOnInAnyLayer(settings, "shine");

/** Whether the tab shows one picture, and not a scene of several. */
export const isOnePicture = (/** @type {Part} */ picture) => picture.show.value === "sprite" || isOn(picture, "one-outline");

/**
 * Whether a game needs stacks for it. Finished pictures are cheaper to draw, but they cannot change,
 * and a zoom blurs their strokes. A stroke that is live only for its gap or gradient is not worth several layers.
 * @param {Settings} settings
 */
export function needsStack(settings) {
  const { picture, drawn } = settings;
  const holdsStill = picture.show.value === "game" && ["glow-offset-fixed", "bevel-angle-fixed"].some((key) => isOnInAnyLayer(settings, key));
  const staysSharp = drawn.some((layer) => isOn(layer, "stroke-live") && (!layer["stroke-live"].isFixed || (drawn.length === 1 && !isOnePicture(picture))));
  return isAnimated(settings) || isOn(picture, "own-colors") || isOnInAnyLayer(settings, "stroke-in-pixels") || holdsStill || staysSharp;
}

/**
 * The kept background, premultiplied.
 * @param {Settings} settings
 * @returns {[number, number, number, number]}
 */
export function clearColor({ picture }) {
  const [r, g, b, a] = isOn(picture, "opaque") ? rgbaOf(picture.background.value) : [0, 0, 0, 0];
  return [r * a, g * a, b * a, a];
}

/** The layers whose gradients travel, and the shift that each starts from. */
export const shining = (/** @type {Settings} */ { drawn }) =>
  drawn.flatMap((layer, index) => (isOn(layer, "shine") ? [{ index, start: Number(layer["ramp-shift"].value) }] : []));

/** A travelling gradient comes round in this time. */
export const SHINE_SECONDS = 2;
