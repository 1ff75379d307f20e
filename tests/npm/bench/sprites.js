// 1,000 turned sprites of 64 x 64 in PixiJS, with a glow of 10 and an outline of 2.
import { GlowFilter, OutlineFilter } from "pixi-filters";
import * as PIXI from "pixi.js";
import { StyleFilter, styleTexture } from "sepglow/pixi";
import { contactSheet, loadRocket, newPixi, timeCases } from "./timing.js";

const LOOK = { glow: 10, stroke: 2 };

/** @type {(texture: PIXI.Texture, filters?: PIXI.Filter[]) => PIXI.Sprite[]} */
const crowd = (texture, filters = []) => Array.from({ length: 1000 }, (_, i) =>
  new PIXI.Sprite({ texture, filters, anchor: 0.5, x: 50 + ((i * 97) % 1820), y: 50 + ((i * 53) % 980), rotation: i }));

export async function measure() {
  const [make, rocket] = [await newPixi(1920, 1080), PIXI.Texture.from(await loadRocket(64))];
  const styled = styleTexture(rocket, LOOK);
  const theirs = [new OutlineFilter({ thickness: LOOK.stroke }), new GlowFilter({ distance: LOOK.glow, outerStrength: 2 })];
  const cases = [
    make("of the padded size", "plain", crowd(PIXI.Texture.from(await loadRocket(styled.frame.width)))),
    make("styleTexture()", "both", crowd(styled)),
    make("StyleFilter on each", "both", crowd(rocket, [new StyleFilter(LOOK)])),
    make("OutlineFilter and GlowFilter on each", "both", crowd(rocket, theirs)),
  ];
  const sheet = contactSheet(1, 400, 400);
  return { rows: await timeCases(cases, ({ canvas, how }) => sheet.add(canvas, how)), sheet: sheet.url() };
}
