// The one-click looks, written as in an address, for a sprite of 256 pixels.
import { fromAddress } from "./address.js";
import { ROWS } from "./table.js";

export const OPENING_LOOK = "glow-on=1&glow=44&glow-color=ff9d2e&glow-source=stroke&stroke-on=1&stroke=4&stroke-color=ffffff&stroke-live=1";

export const LOOKS = {
  Selection: "stroke-on=1&stroke=4&stroke-gap=5&stroke-color=ffe14d&glow-on=1&glow=24&glow-spread=8&glow-color=ffe14d80&glow-strength=1&breathe=1",
  "Neon sign": "sprite=knockout&stroke-on=1&stroke=6&stroke-hollow=1&stroke-ramp=ff5ce1,ffffff,ff5ce1&glow-on=1&glow=40&glow-source=stroke&glow-color=ff2bd6&glow-strength=1.6",
  Sticker: "stroke-on=1&stroke=10&stroke-color=ffffff&glow-on=1&glow=10&glow-source=stroke&glow-color=00000099&glow-strength=1&glow-offset=3,5&glow-offset-fixed=1&own-colors=0&background=7fb8d8",
  "Drop shadow": "glow-on=1&glow=16&glow-color=00000099&glow-strength=1&glow-offset=10,12&glow-offset-fixed=1&own-colors=0&background=f0f0eb",
  "Hit flash": "flash=ffffffd9&glow-on=1&glow=24&glow-color=ff2a2a&glow-spread=3",
  Backlight: "glow-on=1&glow=64&glow-source=color&glow-strength=1.2",
  Shine: "stroke-on=1&stroke=8&stroke-ramp=135deg,d98a00,fffbe0,d98a00&shine=1&inner-glow-on=1&inner-glow=12&inner-glow-color=00000099&inner-glow-strength=1&inner-glow-offset=4,5",
};

/** These suit the art or the screen, so a look leaves them as they are. */
const KEPT = ["show", "text", "one-outline", "filter", "scale", "keep", "zoom"];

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
