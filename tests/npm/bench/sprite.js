// One large sprite. Each engine has a canvas of one size and draws the same sprite.
import * as theirs from "pixi-filters";
import * as PIXI from "pixi.js";
import { Style } from "sepglow";
import { newCanvas } from "/check.js";
import { contactSheet, loadRocket, newPixi, newRenderer, timeCases } from "./timing.js";

const [SIDE, MARGIN] = [1024, 68];
const SIZE = SIDE + 2 * MARGIN;
const named = (/** @type {string} */ effect, /** @type {number} */ length) => (length ? `${effect} ${length}` : effect);

/** @param {ImageBitmap} image */
function sepglow(image) {
  const { canvas, gl, context, sheet, draw } = newRenderer(SIZE, SIZE, image);
  const sprite = { ...sheet, premultiplied: true };
  const mask = context.bakeLayer(sprite, "", { keep: false });
  return (effect, length) => {
    const look = new Style({ plain: {}, glow: { glow: length, glowStrength: 1 }, stroke: { stroke: length, strokeColor: "white" } }[effect]);
    return {
      engine: "sepglow", how: "", effect: named(effect, length), canvas, gl,
      frame() {
        context.bakeLayer(sprite, look, { keep: false, into: mask });
        draw([{ mask, x: MARGIN, y: MARGIN }]);
      },
    };
  };
}

function skia(image) {
  const canvas = newCanvas(SIZE, SIZE);
  // Without this, Chromium moves a canvas that is read often off the GPU.
  const context = canvas.getContext("2d", { willReadFrequently: false });
  return (effect, length) => ({
    engine: "Skia", how: "", effect: named(effect, length), canvas,
    frame() {
      context.clearRect(0, 0, SIZE, SIZE);
      context.filter = effect === "glow" ? `drop-shadow(0 0 ${length / 3}px white)` : "none";
      context.drawImage(image, MARGIN, MARGIN);
      context.getImageData(0, 0, 1, 1);
    },
  });
}

async function pixi(image) {
  const [make, texture] = [await newPixi(SIZE, SIZE), PIXI.Texture.from(image)];
  return (name, effect, length, options) => {
    const filters = options ? [new theirs[name.split(" ")[0]]({ color: 0xffffff, ...options })] : [];
    return make(name, named(effect, length), [new PIXI.Sprite({ texture, x: MARGIN, y: MARGIN, filters })]);
  };
}

export async function measure() {
  const image = await loadRocket(SIDE);
  const [ours, canvas2d, filter] = [sepglow(image), skia(image), await pixi(image)];
  const cases = [
    ours("plain", 0), canvas2d("plain", 0), filter("", "plain", 0),
    ...[10, 32, 64].flatMap((radius) => [
      ours("glow", radius),
      canvas2d("glow", radius),
      filter("GlowFilter", "glow", radius, { distance: radius, outerStrength: 2 }),
      filter("DropShadowFilter", "glow", radius, { blur: radius / 4, alpha: 1, offset: { x: 0, y: 0 } }),
    ]),
    ...[5, 16].flatMap((width) => [
      ours("stroke", width),
      filter("OutlineFilter", "stroke", width, { thickness: width }),
      filter("OutlineFilter (quality 1)", "stroke", width, { thickness: width, quality: 1 }),
    ]),
  ];

  const sheet = contactSheet(5, SIZE - 320, 20); // the rocket's nose
  const rows = await timeCases(cases, (c) => {
    if (c.effect !== "plain") sheet.add(c.canvas, `${c.how || c.engine}, ${c.effect}`);
    if (c.how.endsWith("(quality 1)")) sheet.skip();
  });
  return { rows, sheet: sheet.url() };
}
