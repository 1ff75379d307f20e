// Filters on one sprite of 1024 x 1024 in PixiJS.
import { DropShadowFilter, GlowFilter, OutlineFilter } from "pixi-filters";
import * as PIXI from "pixi.js";
import { StyleFilter } from "sepglow/pixi";
import { contactSheet, loadRocket, newPixi, timeCases } from "./timing.js";

export async function measure() {
  const [make, texture] = [await newPixi(1120, 1120), PIXI.Texture.from(await loadRocket(1024))];
  const sprite = (/** @type {PIXI.Filter[]} */ ...filters) => [new PIXI.Sprite({ texture, x: 48, y: 48, filters })];
  const pair = (effect, look, name, theirs) => [make("StyleFilter", effect, sprite(new StyleFilter(look))), make(name, effect, sprite(theirs))];
  const cases = [
    make("", "plain", sprite()),
    ...[10, 32].flatMap((distance) => pair(`glow ${distance}`, { glow: distance }, "GlowFilter", new GlowFilter({ distance, outerStrength: 2 }))),
    ...pair("stroke 5", { stroke: 5, strokeColor: "white" }, "OutlineFilter", new OutlineFilter({ thickness: 5, color: "white" })),
    ...pair("shadow 8", { glow: 8, glowStrength: 1, glowOffset: [4, 4], glowIntensity: 0.5 }, "DropShadowFilter", new DropShadowFilter({ color: "white" })),
  ];
  const sheet = contactSheet(2, 800, 20); // the rocket's nose
  const rows = await timeCases(cases, ({ canvas, how, effect }) => how && sheet.add(canvas, `${how}, ${effect}`));
  return { rows, sheet: sheet.url() };
}
