// What the cases draw.
import { loadImage, makePixels, newCanvas, pixelAt } from "./check.js";

export const rocket = await loadImage("rocket.png");

/** The offset shows a picture that is upside down. */
export const LOOK = "glow 6\nglow-color #ff9d2e\nglow-offset 2,3\nstroke 2\nstroke-color #2060ff";
export const TWICE_LOOK = "glow 12\nglow-color #ff9d2e\nglow-offset 4,6\nstroke 4\nstroke-color #2060ff";
/** LOOK, after `set({ glow: 12, glowColor: 0x00ffff })`. */
export const CHANGED_LOOK = LOOK.replace("glow 6", "glow 12").replace("#ff9d2e", "#00ffff");
export const LAYERS = "fill #fff3b0, #e8a010\nstroke 2\nlayer\nstroke 4\nstroke-color white\nlayer\nglow 4\nglow-color #0008\nglow-offset 3,5";

/** @type {(pixels: import("./check.js").Pixels, left: number, top: number, width: number, height: number) => import("./check.js").Pixels} */
export const crop = (pixels, left, top, width, height) => makePixels(width, height, (x, y) => pixelAt(pixels, left + x, top + y));

/** A 40 x 30 piece of the rocket, which touches its frame's edges. */
export function makeSprite(scale = 1) {
  const sprite = newCanvas(40 * scale, 30 * scale);
  sprite.getContext("2d", { willReadFrequently: true }).drawImage(rocket, 40, 0, 80, 60, 0, 0, sprite.width, sprite.height);
  return sprite;
}

/** @type {(width: number, height: number, color?: string) => HTMLCanvasElement} */
export function makeBox(width, height, color = "white") {
  const context = newCanvas(width, height).getContext("2d", { willReadFrequently: true });
  context.fillStyle = color;
  context.fillRect(0, 0, width, height);
  return context.canvas;
}

/** For a nine-slice: its corners are cut off, and a border of 13 holds them with all the effects of PANEL_LOOK. */
export function makePanel(width = 30, height = 30) {
  const context = makeBox(width, height, "#3080c0").getContext("2d");
  for (const x of [0, width - 3]) for (const y of [0, height - 3]) context.clearRect(x, y, 3, 3);
  return context.canvas;
}

export const PANEL_LOOK = "stroke 2\nstroke-color white\nglow 5\nglow-color red\nglow-offset 1,3";
export const RAMP_LOOK = "fill white, black";

/** The sprite twice, with no gap: upright, and turned clockwise as a packer would. */
export function makeSheet() {
  const [sprite, image] = [makeSprite(), newCanvas(70, 40)];
  const context = image.getContext("2d", { willReadFrequently: true });
  context.drawImage(sprite, 0, 0);
  context.setTransform(0, 1, -1, 0, 70, 0);
  context.drawImage(sprite, 0, 0);
  const frames = { upright: { x: 0, y: 0, width: 40, height: 30 }, turned: { x: 40, y: 0, width: 40, height: 30, rotation: "cw" } };
  // As TexturePacker writes it. Both were trimmed from 50 x 44.
  const trim = { trimmed: true, spriteSourceSize: { x: 7, y: 4, w: 40, h: 30 }, sourceSize: { w: 50, h: 44 } };
  const data = {
    frames: {
      upright: { frame: { x: 0, y: 0, w: 40, h: 30 }, ...trim },
      turned: { frame: { x: 40, y: 0, w: 40, h: 30 }, rotated: true, anchor: { x: 0.5, y: 1 }, ...trim },
    },
    animations: { fly: ["turned", "upright"] },
    meta: { scale: 1 },
  };
  return { sprite, image, frames, data };
}
