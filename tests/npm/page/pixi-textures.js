// Styled textures and text among PixiJS's other features.
import * as PIXI from "pixi.js";
import { StyleFilter, styleTexture, styleTextures } from "sepglow/pixi";
import { gold } from "sepglow/styles";
import { byCommand, byCommandOnGl, callsDuring, equal, inkOf, makePixels, near, newCanvas, pixelAt, samePixels } from "./check.js";
import { newSprite, onCpu, SIZE, withRenderer, X, Y } from "./pixi.js";
import { LAYERS, LOOK, makeBox, makePanel, makeSprite, PANEL_LOOK, RAMP_LOOK } from "./subjects.js";

const newText = (style = {}, options = {}) => new PIXI.Text({ text: "Hi", style: { fill: "white", fontSize: 30, ...style }, x: X, y: Y, ...options });

export default {
  "a gradient spans the untrimmed frame": withRenderer({}, (_, show) => {
    const [orig, trim] = [new PIXI.Rectangle(0, 0, 16, 64), new PIXI.Rectangle(0, 48, 16, 16)];
    const pixels = show(new PIXI.Sprite(styleTexture(new PIXI.Texture({ source: PIXI.Texture.from(makeBox(16, 16)).source, orig, trim }), RAMP_LOOK)));
    near([48, 63].map((y) => pixelAt(pixels, 8, y)[0]), [62, 2], "the first and last rows", 1);
  }),

  "a bevel of 40 suits @2x art": withRenderer({}, async (_, show) => {
    const dense = new PIXI.Texture({ source: new PIXI.CanvasSource({ resource: makeBox(180, 140, "#808080"), resolution: 2 }) });
    const [pixels, wanted] = [show(new PIXI.Sprite(styleTexture(dense, { bevel: 40 }))), await byCommand(makeBox(90, 70, "#808080"), "bevel 40", SIZE, 0, 0)];
    samePixels(pixels, wanted, "the box");
  }),

  "pixel art gets no half-clear pixels": withRenderer({}, (_, show) => {
    const texture = new PIXI.Texture({ source: new PIXI.CanvasSource({ resource: makePanel(), scaleMode: "nearest" }) });
    const pixels = show(new PIXI.Sprite({ texture: styleTexture(texture, { stroke: 2 }), x: 10, y: 10 }));
    equal([[...new Set(pixels.data.filter((_, i) => i % 4 === 3))], inkOf(pixels)], [[0, 255], [8, 8, 42, 42]], "the alphas, and the outline's box");
  }),

  "a ghost gets an outline, and a fading animation loses it": withRenderer({}, (_, show) => {
    const [solid, ghost] = ["#fff", "#fff4"].map((color) => PIXI.Texture.from(makeBox(20, 20, color)));
    const beside = (/** @type {PIXI.Texture} */ texture) => pixelAt(show(new PIXI.Sprite({ texture, x: 10, y: 10 })), 9, 20)[3];
    equal([styleTexture(ghost, { stroke: 2 }), ...styleTextures([solid, ghost], { stroke: 2 })].map(beside), [255, 255, 0], "the outlines");
  }),

  "a nine-slice keeps its size, and its effects lie outside it": withRenderer({}, async (_, show) => {
    const plain = PIXI.Texture.from(makePanel());
    const borders = { leftWidth: 13, topHeight: 13, rightWidth: 13, bottomHeight: 13 };
    const slice = new PIXI.NineSliceSprite({ texture: plain, ...borders, width: 70, height: 50, x: 47, y: 35, anchor: 0.5 });
    const bare = await byCommand(makePanel(70, 50), "", SIZE, 12, 10);
    samePixels(show(slice), bare, "a plain one");
    slice.texture = styleTexture(plain, PANEL_LOOK);
    samePixels(show(slice), await byCommand(makePanel(70, 50), PANEL_LOOK, SIZE, 12, 10), "a styled one");
    slice.texture = plain;
    samePixels(show(slice), bare, "a plain one again");
  }),

  "our filter cuts nothing off a styled texture, nor off a child's filter": withRenderer({}, async (_, show) => {
    const texture = styleTexture(PIXI.Texture.from(makeSprite()), LOOK);
    samePixels(show(newSprite({ texture, filters: [new StyleFilter({})] })), await onCpu(), "a sprite");
    const around = (/** @type {PIXI.Container} */ child) => new PIXI.Container({ children: [child], filters: [new StyleFilter({})] });
    const turned = () => newSprite({ texture, anchor: 0.5, x: 48, y: 40, rotation: 0.7, scale: 1.2 });
    samePixels(show(around(turned())), show(turned()), "a turned child");
    const filtered = () => newSprite({ filters: [new StyleFilter(LOOK)] });
    samePixels(show(around(filtered())), show(filtered()), "a filtered child");
  }),

  "a grown texture stays in place, and whole in PixiJS's filters and caches": withRenderer({}, async (_, show) => {
    const [texture, wanted] = [styleTexture(PIXI.Texture.from(makeSprite()), LOOK, { grow: true }), await onCpu()];
    equal([texture.width, texture.height], [52, 42], "its size");
    samePixels(show(newSprite({ texture, filters: [new PIXI.AlphaFilter()] })), wanted, "in a filter");
    const cached = new PIXI.Container({ children: [newSprite({ texture })] });
    cached.cacheAsTexture(true);
    samePixels(show(cached), wanted, "in a cache");
  }),

  "a text's own filter spans its letters, whatever its padding and line height": withRenderer({}, async (renderer, show) => {
    const [left, top, right, bottom] = inkOf(show(newText()), 1);
    const letters = newCanvas(right - left, bottom - top);
    letters.getContext("2d").drawImage(renderer.canvas, -left, -top);
    for (const style of [{}, { padding: 25 }, { lineHeight: 50 }]) {
      const wanted = await byCommandOnGl(letters, LAYERS, SIZE, ...inkOf(show(newText(style)), 1).slice(0, 2));
      samePixels(show(newText({ ...style, filters: [new StyleFilter(LAYERS)] })), wanted, JSON.stringify(style), 6);
    }
  }),

  "such a text takes one draw call, turns, and is whole at resolution 2": withRenderer({}, (renderer, show) => {
    const text = newText({ filters: [new StyleFilter(gold)] });
    const upright = show(text);
    equal(callsDuring(renderer.gl, () => show(text)).filter((name) => /^draw[AE]/.test(name)).length, 1, "the draw calls");
    const turned = makePixels(SIZE.width, SIZE.height, (x, y) => pixelAt(upright, SIZE.width - 1 - x, SIZE.height - 1 - y));
    samePixels(show(Object.assign(text, { angle: 180, x: SIZE.width - X, y: SIZE.height - Y })), turned, "the turned text");
    near(inkOf(show(newText({ filters: [new StyleFilter(gold)] }, { resolution: 2 }))), inkOf(upright), "its place at resolution 2", 1);
  }),
};
