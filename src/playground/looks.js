// The one-click looks, for a sprite of 256 pixels.
import * as shipped from "sepglow/styles";
import { fromAddress } from "./address.js";
import { readStyle } from "./read.js";
import { GROUP_OF, LAYER_ROWS } from "./table.js";

/** @typedef {import("./table.js").Chosen} Chosen */

export const OPENING_LOOK = "v=3&glow-on=1&glow=36&glow-spread=9&glow-strength=1&glow-color=ff9d2e&glow-source=stroke&stroke-on=1&stroke=4&stroke-color=ffffff";

/**
 * A style that comes with the library, on a background that suits it.
 * @param {string} text
 * @param {string} background
 * @returns {() => Chosen}
 */
const styled = (text, background) => () => {
  const { picture, layers } = readStyle(text);
  return { picture: { ...picture, background }, layers };
};

const addressed = (/** @type {string} */ address) => () => fromAddress(`v=3&${address}`).chosen;

export const LOOKS = {
  Gold: styled(shipped.gold, "2b3560"),
  Ice: styled(shipped.ice, "0b0a1e"),
  Candy: styled(shipped.candy, "7fb8d8"),
  Neon: styled(shipped.neon, "0b0a1e"),
  Stone: styled(shipped.stone, "6b7f6a"),
  Glass: styled(shipped.glass, "7fb8d8"),
  Sticker: styled(shipped.sticker, "7fb8d8"),
  Pixel: styled(shipped.pixel, "7fb8d8"),
  Logo: styled(shipped.logo, "4aa3e8"),
  "Long shadow": styled(shipped.longShadow, "f0b840"),
  Selection: addressed("stroke-on=1&stroke=4&stroke-gap=5&stroke-color=ffe14d&glow-on=1&glow=24&glow-spread=8&glow-color=ffe14d80&glow-strength=1&breathe=1"),
  "Neon sign": addressed("sprite=knockout&stroke-on=1&stroke=6&stroke-ramp=ff5ce1,ffffff,ff5ce1&glow-on=1&glow=34&glow-spread=5&glow-strength=1&glow-source=stroke&glow-color=ff2bd6"),
  "Drop shadow": addressed("glow-on=1&glow=16&glow-color=00000099&glow-strength=1&glow-offset=10,12&glow-offset-fixed=1&own-colors=0&background=f0f0eb"),
  "Hit flash": addressed("flash=ffffffd9&glow-on=1&glow=18&glow-spread=8&glow-strength=1&glow-color=ff2a2a"),
  Backlight: addressed("glow-on=1&glow=64&glow-source=color&glow-strength=1.2"),
  Shine: addressed("stroke-on=1&stroke=8&stroke-ramp=135deg,d98a00,fffbe0,d98a00&shine=1&inner-glow-on=1&inner-glow=12&inner-glow-color=00000099&inner-glow-strength=1&inner-glow-offset=4,5"),
};

/** An opened style leaves the view as it is. */
export const OF_THE_VIEW = ["show", "text", "one-outline", "zoom", "pan"];
/** A look also leaves what suits the art. */
export const OF_THE_ART = [...OF_THE_VIEW, "filter", "scale", "pixel-art"];

/**
 * Small art gets shorter lengths, though not in proportion: an outline needs a pixel. A layer with a
 * hard-edged stroke is counted in pixels already.
 * @param {Chosen} look
 * @param {number} side of the sprite
 * @returns {Chosen}
 */
export function fitted({ picture, layers }, side) {
  const factor = Math.min(Math.max(Math.sqrt(side / 256), 0.25), 2);
  const resized = (/** @type {number} */ length) =>
    Math.sign(length) * Math.max(Math.round(4 * Math.abs(length) * factor) / 4, Math.min(Math.abs(length), 1));
  /** @type {(layer: import("./table.js").Values) => string[][]} */
  const lengths = (layer) => LAYER_ROWS
    .filter(({ key, kind }) => kind.isLength && layer["stroke-shape"] === "round" && layer[GROUP_OF.get(key)?.toggle?.key ?? ""] !== "0")
    .map(({ key }) => [key, layer[key].split(",").map(Number).map(resized).join()]);
  return { picture, layers: layers.map((layer) => ({ ...layer, ...Object.fromEntries(lengths(layer)) })) };
}
