// @ts-check
// An atlas or font as a PixiJS game loads and draws it.
import { Assets, BitmapText, Container, NineSliceSprite, Sprite, autoDetectRenderer } from "pixi.js";

/** @type {import("./atlas-page.js").Engine} */
export async function start({ kind, url }, canvas) {
  const { width, height } = canvas;
  const renderer = await autoDetectRenderer({ canvas, width, height, preference: "webgl", backgroundAlpha: 0 });
  const asset = await Assets.load(url);
  const stage = new Container();

  /** @param {Sprite | NineSliceSprite | BitmapText} view */
  const add = (view) => {
    stage.addChild(view);
    const { width, height, anchor } = view;
    return { width, height, origin: { x: anchor.x, y: anchor.y }, moveTo: view.position.set.bind(view.position) };
  };
  return {
    names: Object.keys(kind === "font" ? asset.chars : asset.textures),
    sprite: (name) => add(new Sprite(asset.textures[name])),
    nineSlice: (name, width, height) => add(new NineSliceSprite({ texture: asset.textures[name], width, height })),
    text: (text, letterSpacing) =>
      add(new BitmapText({ text, style: { fontFamily: asset.fontFamily, fontSize: asset.baseMeasurementFontSize, letterSpacing, fill: "white" } })),
    draw: () => renderer.render(stage),
  };
}
