// sepglow/pixi.
import * as PIXI from "pixi.js";
import { StyleFilter, styleSheet, styleTexture } from "sepglow/pixi";
import {
  byCommand, byCommandOnGl, callsDuring, equal, fade, loseAndRestore, makePixels, newCanvas, ok, pixelAt, pixelsOf, samePixels, slowCalls, throws,
} from "./check.js";
import { CHANGED_LOOK, LAYERS, LOOK, makeSheet, makeSprite, TWICE_LOOK } from "./subjects.js";

export const SIZE = { width: 96, height: 80 };
export const [X, Y] = [24, 21];
const image = makeSprite();
export const wantedFor = (look = LOOK, x = X, y = Y, size = SIZE) => byCommandOnGl(image, look, size, x, y);
export const onCpu = (look = LOOK) => byCommand(image, look, SIZE, X, Y);
export const newSprite = (/** @type {PIXI.SpriteOptions} */ options = {}) => new PIXI.Sprite({ texture: PIXI.Texture.from(image), x: X, y: Y, ...options });

/**
 * @param {Partial<PIXI.AutoDetectOptions>} options
 * @param {(renderer: PIXI.WebGLRenderer, show: (...children: PIXI.Container[]) => import("./check.js").Pixels) => unknown} run
 */
export const withRenderer = (options, run) => async () => {
  const renderer = await PIXI.autoDetectRenderer({ preference: "webgl", ...SIZE, backgroundAlpha: 0, ...options });
  try {
    equal(renderer.name, options.preference ?? "webgl", "the renderer");
    await run(renderer, (...children) => {
      renderer.render(new PIXI.Container({ children }));
      return pixelsOf(renderer.canvas);
    });
    if (renderer.gl) equal(renderer.gl.getError(), 0, "the GL's error");
  } finally {
    renderer.destroy();
  }
};

/** @type {Parameters<typeof withRenderer>[1]} */
export async function checkSheet(_, show) {
  const { image, data } = makeSheet();
  const sheet = new PIXI.Spritesheet(PIXI.Texture.from(image), data);
  await sheet.parse();
  const { textures, animations } = styleSheet(sheet, LOOK);
  ok(animations.fly[0] === textures.turned && textures.turned.source === textures.upright.source, "the frames are shared");
  samePixels(show(new PIXI.Sprite({ texture: textures.upright, x: X - 7, y: Y - 4 })), await onCpu(), "a trimmed frame");
  const anchored = new PIXI.Sprite({ texture: textures.turned, x: X - 7 + 25, y: Y - 4 + 44 });
  samePixels(show(anchored), await onCpu(), "a turned frame with an anchor");
  equal([anchored.width, anchored.height], [50, 44], "its size");
}

/** @type {Parameters<typeof withRenderer>[1]} */
async function checkFilter(renderer, show) {
  const filter = new StyleFilter(LOOK);
  const sprite = newSprite({ filters: [filter] });
  const after = new PIXI.Graphics().rect(0, 0, 4, 4).fill(0x00ff00);
  const wanted = await wantedFor();
  const withSquare = makePixels(SIZE.width, SIZE.height, (x, y) => (x < 4 && y < 4 ? [0, 255, 0, 255] : pixelAt(wanted, x, y)));
  for (let frame = 0; frame < 2; frame++) samePixels(show(sprite, after), withSquare, `frame ${frame}`);
  filter.set({ glow: 12, glowColor: 0x00ffff });
  samePixels(show(sprite), await wantedFor(CHANGED_LOOK), "a changed look");
  filter.setLook(LAYERS);
  samePixels(show(sprite), await wantedFor(LAYERS), "layers");

  const others = [newSprite({ filters: [new StyleFilter(LOOK)], alpha: 0.5 }), newSprite({ filters: [new StyleFilter({ glow: 20 })], scale: 3 })];
  const stage = new PIXI.Container({ children: [sprite, ...others] });
  for (let frame = 0; frame < 3; frame++) renderer.render(stage);
  equal(slowCalls(callsDuring(renderer.gl, () => renderer.render(stage))), [], "the slow calls of a steady frame");
}

const TWICE = { width: 2 * SIZE.width, height: 2 * SIZE.height };
const textureAtTwice = () => new PIXI.Texture({ source: new PIXI.CanvasSource({ resource: makeSprite(2), resolution: 2 }) });
const wantedAtTwice = (by = byCommand) => by(makeSprite(2), TWICE_LOOK, TWICE, 2 * X, 2 * Y);

export default {
  "a sheet's frames stay in place": withRenderer({}, checkSheet),
  "a sheet's frames stay in place, on the canvas renderer": withRenderer({ preference: "canvas" }, checkSheet),

  "a texture stays in place at any resolution and scale": withRenderer({ resolution: 2 }, async (_, show) => {
    const centred = { anchor: 0.5, x: X + 20, y: Y + 15 };
    samePixels(show(newSprite({ texture: styleTexture(textureAtTwice(), LOOK), ...centred })), await wantedAtTwice(), "@2x art");
    const finer = styleTexture(PIXI.Texture.from(image), `${LOOK}\nscale 2`);
    samePixels(show(newSprite({ texture: finer, ...centred })), await byCommand(image, `${LOOK}\nscale 2`, TWICE, 2 * X, 2 * Y, 2), "scale 2");
  }),

  "a render texture takes a style": withRenderer({}, async (renderer, show) => {
    const texture = styleTexture(renderer.generateTexture(newSprite()), LOOK, renderer);
    samePixels(show(newSprite({ texture })), await onCpu(), "the picture");
  }),

  "styled sprites take one draw call": withRenderer({}, (renderer, show) => {
    const texture = styleTexture(PIXI.Texture.from(image), LAYERS);
    const sprites = Array.from({ length: 100 }, (_, i) => newSprite({ texture: i % 2 ? texture : PIXI.Texture.WHITE, scale: 0.1 }));
    equal(callsDuring(renderer.gl, () => show(...sprites)).filter((name) => name.startsWith("drawE")).length, 1, "the draw calls");
  }),

  "the filter draws the command's picture": withRenderer({}, checkFilter),
  "the filter draws the command's picture, on WebGL 1": withRenderer({ preferWebGLVersion: 1 }, checkFilter),
  "the filter draws the command's picture, with antialiasing": withRenderer({ antialias: true }, checkFilter),

  "the filter at resolution 2": withRenderer({ resolution: 2 }, async (_, show) =>
    samePixels(show(newSprite({ texture: textureAtTwice(), filters: [new StyleFilter(TWICE_LOOK).setLook(LOOK)] })), await wantedAtTwice(byCommandOnGl), "the picture")),

  "the filter on text, and in a text style": withRenderer({}, async (renderer, show) => {
    const newText = (style = {}, filters = []) => new PIXI.Text({ text: "Hi", style: { fill: "white", fontSize: 30, ...style }, x: X, y: Y, filters });
    const text = newText();
    show(text);
    const alone = newCanvas(Math.ceil(text.width), Math.ceil(text.height));
    alone.getContext("2d").drawImage(renderer.canvas, -X, -Y);
    const wanted = await byCommandOnGl(alone, LOOK, SIZE, X, Y);
    samePixels(show(newText({}, [new StyleFilter(LOOK)])), wanted, "filtered text");
    samePixels(show(newText({ filters: [new StyleFilter(LOOK)] })), wanted, "a text style's filter");
  }),

  "the filter with masks": withRenderer({}, async (_, show) => {
    const wanted = await wantedFor();
    const left = makePixels(SIZE.width, SIZE.height, (x, y) => (x < 48 ? pixelAt(wanted, x, y) : [0, 0, 0, 0]));
    const masks = [new PIXI.Graphics().rect(0, 0, 48, 80).fill(0xffffff), new PIXI.Sprite({ texture: PIXI.Texture.WHITE, width: 48, height: 80 })];
    for (const mask of masks) {
      // For a sprite mask, PixiJS cuts any filter's result to the masked container's bounds.
      const masked = new PIXI.Container({ mask, boundsArea: new PIXI.Rectangle(0, 0, SIZE.width, SIZE.height) });
      masked.addChild(newSprite({ filters: [new StyleFilter(LOOK)] }));
      samePixels(show(mask, masked), left, `a ${mask.renderPipeId} mask outside`);
    }
    const mask = new PIXI.Graphics().rect(X, Y, 20, 30).fill(0xffffff);
    const half = makeSprite();
    half.getContext("2d").clearRect(20, 0, 20, 30);
    const inside = new PIXI.Container({ filters: [new StyleFilter(LOOK)], children: [mask, newSprite({ mask })] });
    samePixels(show(inside), await byCommandOnGl(half, LOOK, SIZE, X, Y), "a mask inside");
  }),

  "the filter fades with its container": withRenderer({}, async (_, show) => {
    const wanted = fade(await wantedFor(), 0.4);
    const filters = [new StyleFilter(LOOK)];
    samePixels(show(newSprite({ filters, alpha: 0.4 })), wanted, "a sprite");
    for (const isRenderGroup of [false, true]) {
      const around = (/** @type {PIXI.ContainerOptions} */ options) => new PIXI.Container({ isRenderGroup, ...options });
      samePixels(show(around({ alpha: 0.5, children: [newSprite({ filters, alpha: 0.8 })] })), wanted, "a child of a faded container");
      samePixels(show(around({ alpha: 0.4, filters, children: [newSprite()] })), wanted, "a container");
    }
    const square = () => new PIXI.Sprite({ texture: PIXI.Texture.WHITE, tint: 0x806040, x: X, y: Y, width: 20, height: 20 });
    const whole = show(new PIXI.Container({ filters, children: [square()] }));
    samePixels(show(new PIXI.Container({ filters, alpha: 0.4, children: [square(), square()] })), fade(whole, 0.4), "children that overlap");
    ok(!show(newSprite({ filters, alpha: 0 })).data.some(Boolean), "at alpha 0 something shows");
  }),

  "the filter blends with what is behind it": withRenderer({}, async (_, show) => {
    const [wanted, grey] = [fade(await wantedFor(), 0.5), [64, 64, 64, 255]];
    const ground = new PIXI.Graphics().rect(0, 0, SIZE.width, SIZE.height).fill(0x404040);
    for (const blendMode of ["normal", "add"]) {
      const blended = makePixels(SIZE.width, SIZE.height, (x, y) => pixelAt(wanted, x, y).map((value, i, [, , , alpha]) =>
        Math.min(value + grey[i] * (blendMode === "add" ? 1 : 1 - alpha / 255), 255)));
      const filter = Object.assign(new StyleFilter(LOOK, { blendMode }), { alpha: 0.5 });
      samePixels(show(ground, newSprite({ filters: [filter] })), blended, blendMode);
    }
  }),

  "the filter with other filters": withRenderer({}, async (_, show) => {
    const faded = fade(await wantedFor(), 0.5);
    const half = () => new PIXI.AlphaFilter({ alpha: 0.5 });
    samePixels(show(newSprite({ filters: [new PIXI.AlphaFilter(), new StyleFilter(LOOK), half()] })), faded, "a chain");
    const nested = new PIXI.Container({ filters: [half()], filterArea: new PIXI.Rectangle(3, 5, 90, 70) });
    nested.addChild(newSprite({ filters: [new StyleFilter(LOOK)] }));
    samePixels(show(nested), faded, "nested filters");
  }),

  "the filter in a render texture, at the screen's edge and on a resized canvas": withRenderer({}, async (renderer, show) => {
    const sprite = newSprite({ filters: [new StyleFilter(LOOK)] });
    const target = PIXI.RenderTexture.create(SIZE);
    renderer.render({ container: new PIXI.Container({ children: [sprite] }), target });
    samePixels(show(new PIXI.Sprite(target)), await wantedFor(), "a render texture");
    sprite.position.set(-14, 62);
    samePixels(show(sprite), await wantedFor(LOOK, -14, 62), "half off the screen");
    sprite.filters[0].setLook(LAYERS);
    samePixels(show(sprite), await wantedFor(LAYERS, -14, 62), "a fill half off the screen");
    renderer.resize(150, 130);
    sprite.position.set(90, 80);
    samePixels(show(sprite), await wantedFor(LAYERS, 90, 80, { width: 150, height: 130 }), "a resized canvas");
  }),

  "textures and filters come back after a lost context": withRenderer({}, async (renderer, show) => {
    const sprites = [newSprite({ filters: [new StyleFilter(LOOK)] }), newSprite({ texture: styleTexture(PIXI.Texture.from(image), LOOK) })];
    show(...sprites);
    await loseAndRestore(renderer.gl, () => show(...sprites));
    samePixels(show(sprites[0]), await wantedFor(), "the filter");
    samePixels(show(sprites[1]), await onCpu(), "the texture");
  }),

  "faults throw"() {
    throws(() => styleTexture(PIXI.RenderTexture.create(SIZE), LOOK), "invalid", /app.renderer/);
    throws(() => styleTexture(undefined, LOOK), "invalid", /loaded/);
    throws(() => new StyleFilter({ distance: 10 }), "invalid", /distance/);
    const filter = new StyleFilter({ glow: 10 });
    throws(() => filter.set({ glow: 20, glowColor: "nope" }), "invalid", /nope/);
    equal(filter.set({}).padding, 10, "the padding after a failure");
    throws(() => filter.set({ strok: 1 }), "invalid", /'strok': did you mean stroke\?/);
  },
};
