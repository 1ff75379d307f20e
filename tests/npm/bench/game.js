// A game's frame: 1,000 turned sprites in 100 colours, a glow of 10 and an outline of 2.
import { GlowFilter, OutlineFilter } from "pixi-filters";
import * as PIXI from "pixi.js";
import { Paint } from "sepglow";
import { gameSubject } from "/playground/game.js";
import { contactSheet, newPixi, newRenderer, timeCases } from "./timing.js";

const SIDE = 64;
const subject = gameSubject(SIDE, 1920, 1080);
const placements = subject.placements(0).map(({ piece, ...rest }) => ({ frame: piece, ...rest }));

/** The subject's shapes, side by side in one atlas. */
function packed() {
  const image = new OffscreenCanvas(SIDE * subject.pieces.length, SIDE);
  const frames = subject.pieces.map((piece, i) => {
    const { data } = piece.cut(piece.box, 1);
    image.getContext("2d").putImageData(new ImageData(new Uint8ClampedArray(data), SIDE), i * SIDE, 0);
    return [i * SIDE, 0, SIDE, SIDE];
  });
  return { image, frames, width: subject.width, height: subject.height };
}

const game = packed();
const [GLOW, OUTLINE] = [10, 2];

/**
 * @param {string} how
 * @param {string} effect
 * @param {boolean} [keep]
 */
async function sepglow(how, effect, keep) {
  const premultiplied = effect === "plain";
  const image = await createImageBitmap(game.image, { premultiplyAlpha: premultiplied ? "premultiply" : "none" });
  const { canvas, gl, context, sheet, draw } = newRenderer(game.width, game.height, image);
  const sprites = game.frames.map(([x, y, width, height]) => ({ ...sheet, x, y, width, height, premultiplied, filter: keep ? "mipmap" : "linear" }));
  const look = { glow: GLOW, stroke: OUTLINE };
  const masks = effect === "plain" ? undefined : context.bakeLayer(sprites, look, { keep });
  const paints = new Map(placements.map(({ color }) => [color, new Paint({ ...look, glowColor: color, strokeColor: color })]));
  const items = placements.map(({ frame, transform, color }) =>
    (masks ? { mask: masks[frame], paint: paints.get(color), transform } : { sprite: sprites[frame], transform }));
  return { engine: "sepglow", how, effect, canvas, gl, frame: () => draw(items) };
}

/** @param {string} color */
const filtersIn = (color) => [
  new OutlineFilter({ thickness: OUTLINE, color }),
  new GlowFilter({ distance: GLOW, outerStrength: 2, color }),
];

async function pixi() {
  const make = await newPixi(game.width, game.height);
  const { source } = PIXI.Texture.from(await createImageBitmap(game.image));
  const textures = game.frames.map((frame) => new PIXI.Texture({ source, frame: new PIXI.Rectangle(...frame) }));
  return (how, effect, dress) => {
    const layer = new PIXI.Container();
    for (const { frame, transform } of placements) {
      layer.addChild(new PIXI.Sprite(textures[frame])).setFromMatrix(new PIXI.Matrix(...transform));
    }
    dress?.(layer);
    return make(how, effect, [layer]);
  };
}

export async function measure() {
  const theirs = await pixi();
  const shared = new Map(placements.map(({ color }) => [color, filtersIn(color)]));
  const cases = [
    await sepglow("", "plain"),
    theirs("", "plain"),
    await sepglow("kept, with mipmaps", "game", true),
    await sepglow("borrowed", "game", false),
    theirs("filters on each sprite", "game", (layer) =>
      layer.children.forEach((sprite, i) => (sprite.filters = shared.get(placements[i].color)))),
    theirs("filters on the layer, one colour", "game", (layer) => (layer.filters = filtersIn(placements[0].color))),
  ];
  const sheet = contactSheet(1, 400, 400);
  const rows = await timeCases(cases, (c) => c.effect !== "plain" && sheet.add(c.canvas, `${c.engine}, ${c.how}`));
  return { rows, sheet: sheet.url() };
}
