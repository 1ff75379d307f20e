// sepglow/pixi beside PixiJS 7.
import * as PIXI from "pixi.js";
import { StyleFilter, styleSheet, styleTexture } from "sepglow/pixi";
import { byCommand, pixelsOf, samePixels, throws } from "./check.js";
import { LOOK, makePanel, makeSheet, makeSprite, PANEL_LOOK, TWICE_LOOK } from "./subjects.js";

const SIZE = { width: 96, height: 80 };
const renderer = new PIXI.Renderer({ ...SIZE, backgroundAlpha: 0 });
const wanted = await byCommand(makeSprite(), LOOK, SIZE, 24, 21);

/** @type {(object: PIXI.DisplayObject, x: number, y: number) => import("./check.js").Pixels} */
function show(object, x, y) {
  renderer.render(Object.assign(object, { x, y }));
  return pixelsOf(renderer.view);
}

export default {
  async "a texture stays in place"() {
    const texture = PIXI.Texture.from(makeSprite());
    samePixels(show(new PIXI.Sprite(styleTexture(texture, LOOK)), 24, 21), wanted, "a texture");
    samePixels(show(new PIXI.Sprite(styleTexture(texture, LOOK, { grow: true })), 24, 21), wanted, "a grown one");
    const drawn = renderer.generateTexture(new PIXI.Sprite(texture));
    samePixels(show(new PIXI.Sprite(styleTexture(drawn, LOOK, renderer)), 24, 21), wanted, "a render texture");
    const dense = Object.assign(new PIXI.Sprite(styleTexture(PIXI.Texture.from(makeSprite(2), { resolution: 2 }), LOOK)), { scale: { x: 2, y: 2 } });
    samePixels(show(dense, 8, 6), await byCommand(makeSprite(2), TWICE_LOOK, SIZE, 8, 6), "@2x art");
  },

  async "a sheet's frames stay in place"() {
    const { image, data } = makeSheet();
    const sheet = new PIXI.Spritesheet(PIXI.Texture.from(image), data);
    await sheet.parse();
    const styled = styleSheet(sheet, LOOK);
    samePixels(show(new PIXI.Sprite(styled.textures.upright), 24 - 7, 21 - 4), wanted, "a trimmed frame");
    samePixels(show(new PIXI.Sprite(styled.animations.fly[0]), 24 - 7 + 25, 21 - 4 + 44), wanted, "a turned frame with an anchor");
    styled.destroy(true);
  },

  async "a nine-slice keeps its size"() {
    const plain = PIXI.Texture.from(makePanel());
    const slice = Object.assign(new PIXI.NineSlicePlane(styleTexture(plain, PANEL_LOOK), 13, 13, 13, 13), { width: 70, height: 50 });
    samePixels(show(slice, 12, 10), await byCommand(makePanel(70, 50), PANEL_LOOK, SIZE, 12, 10), "a styled one");
    samePixels(show(Object.assign(slice, { texture: plain }), 12, 10), await byCommand(makePanel(70, 50), "", SIZE, 12, 10), "a plain one again");
  },

  "the filter says which version it needs": () => throws(() => new StyleFilter(LOOK), "gl", /needs PixiJS 8.*this is 7/),
};
