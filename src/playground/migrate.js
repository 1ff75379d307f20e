// Turns the settings of an older address into today's settings for the same look.
import { EFFECT_RAMPS } from "./rules.js";
import { isOn, resolve } from "./settings.js";
import { LAYER_ROWS, MOST_LAYERS, defaultsOf } from "./table.js";

/** @typedef {import("./table.js").Chosen} Chosen */

/**
 * In format 1, some settings overrode others.
 * @param {Chosen} chosen to be changed
 */
function leaveFormat1({ picture, layers: [layer] }) {
  const [isTwoPass, hasGlow] = [layer["single-pass"] === "0" || picture.show !== "sprite", layer["glow-on"] === "1"];
  if (hasGlow && layer["glow-additive"] !== "0") picture.opaque = "1";
  if (isTwoPass && layer["glow-kernel"] === "grid") layer["glow-source"] = "alpha";
  if (isTwoPass && layer["stroke-shape"] !== "round") layer["stroke-ramp"] = "";
}

/**
 * Format 2 had no defaults that follow the art.
 * @param {Chosen} chosen to be changed
 */
function spellOutDefaults({ picture, layers }) {
  if (picture["pixel-art"] === "auto") picture["pixel-art"] = "0";
  for (const layer of layers) {
    if (layer.threshold === "auto") layer.threshold = "0.5";
    if (layer["stroke-hollow"] === "auto") layer["stroke-hollow"] = "0";
    if (picture["pixel-art"] === "1") layer["stroke-smooth"] = "1";
  }
}

/**
 * In format 2, several layers with a tint, a knockout or a lower layer that paints the sprite ignored
 * the switches that change a look as it is drawn.
 * @param {import("./settings.js").Settings} settings
 */
function ignoredSwitches({ picture, drawn: [, ...lower] }) {
  const paintsSprite = (/** @type {import("./settings.js").Part} */ layer) =>
    ["fill-on", "inner-glow-on", "bevel-on"].some((key) => isOn(layer, key)) || layer["stroke-position"].value !== "outside";
  return lower.length > 0 && (lower.some(paintsSprite) || picture.sprite.value === "knockout" || picture.tint.value !== "ffffff");
}

/**
 * Three switches of format 2 were for all layers. Their keys have no number, so they were read into the first.
 * @param {Chosen} chosen to be changed
 */
function shareOutSwitches(chosen) {
  const { picture, layers } = chosen;
  const keys = ["shine", "glow-offset-fixed", "stroke-in-pixels"];
  const given = keys.map((key) => layers[0][key] === "1");
  for (const key of keys) layers[0][key] = "0";
  const settings = resolve(chosen, false);
  if (ignoredSwitches(settings)) {
    picture["own-colors"] = "0";
    return;
  }
  const [shines, isFixed, isInPixels] = given;
  settings.layers.forEach((layer, i) => {
    if (shines && EFFECT_RAMPS.some((key) => layer[key].value)) layers[i].shine = "1";
    if (isFixed) layers[i]["glow-offset-fixed"] = "1";
    if (isInPixels && isOn(layer, "stroke-live") && picture.scale === "1") layers[i]["stroke-in-pixels"] = "1";
  });
  // A fill did not travel with the other gradients, and in a layer of its own it does not.
  if (layers[0].shine === "1" && layers[0]["fill-on"] === "1" && layers.length < MOST_LAYERS) {
    layers.push({ ...defaultsOf(LAYER_ROWS), "fill-on": "1", fill: layers[0].fill });
    layers[0]["fill-on"] = "0";
  }
}

const isOld = (/** @type {string} */ version) => version === "1" || version === "2";

/**
 * "keep" asked for a copy of the sprite, which a stack always has.
 * @type {(name: string, version: string) => boolean}
 */
export const isRetired = (name, version) => isOld(version) && name === "keep";

/**
 * @param {Chosen} chosen to be changed
 * @param {string} version of the address that it was read from
 */
export function migrate(chosen, version) {
  if (!isOld(version)) return;
  if (version === "1") leaveFormat1(chosen);
  spellOutDefaults(chosen);
  shareOutSwitches(chosen);
}
