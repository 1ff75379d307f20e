// The one-click looks, written as in an address, for a sprite of 256 pixels.
import { fromAddress } from "./address.js";
import { ROWS } from "./table.js";

export const OPENING_LOOK = "glow-on=1&glow=48&glow-color=ff9d2e&glow-spread=6&stroke-on=1&stroke=4&stroke-color=ffffff";

export const LOOKS = {
  Selection: "stroke-on=1&stroke=4&stroke-color=ffe14d&glow-on=1&glow=14&glow-color=ffe14d&glow-spread=4&glow-strength=1.2&breathe=1",
  "Neon sign": "sprite=knockout&stroke-on=1&stroke=3&stroke-color=ffe3fb&glow-on=1&glow=40&glow-spread=5&glow-color=ff2bd6&glow-strength=1.7",
  Sticker: "stroke-on=1&stroke=10&stroke-color=ffffff&glow-on=1&glow=10&glow-spread=10&glow-color=00000099&glow-strength=1&glow-offset=3,5&background=7fb8d8",
  "Drop shadow": "glow-on=1&glow=16&glow-color=00000099&glow-strength=1&glow-offset=10,12&background=f0f0eb",
};

/** These suit the art or the screen, so a look leaves them as they are. */
const KEPT = ["filter", "scale", "zoom"];

/**
 * Small art gets shorter lengths, though not in proportion: an outline needs a pixel.
 * @param {string} look
 * @param {number} side of the sprite
 */
export function valuesOfLook(look, side) {
  const factor = Math.min(Math.max(Math.sqrt(side / 256), 0.25), 2);
  const { values } = fromAddress(look);
  const resized = (/** @type {string} */ text) => text.split(",").map((part) => Math.ceil(Number(part) * factor)).join();
  const rows = ROWS.filter(({ key }) => !KEPT.includes(key));
  return Object.fromEntries(rows.map(({ key, kind, initial }) =>
    [key, kind.isLength && values[key] !== initial ? resized(values[key]) : values[key]]));
}
