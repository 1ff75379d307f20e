// The textures and text of sepglow/phaser, in Phaser 4 and 3.
import * as Phaser from "phaser";
import { addStyleFilter, styleText, styleTexture } from "sepglow/phaser";
import { byCommand, callsDuring, equal, inkOf, makePixels, near, newCanvas, ok, pixelAt, pixelsOf, samePixels, throws } from "./check.js";
import { addImage, image, onCpu, SIZE, withGame, X, Y } from "./phaser-game.js";
import { CHANGED_LOOK, LAYERS, LOOK, makeBox, makePanel, makeSheet, PANEL_LOOK, RAMP_LOOK } from "./subjects.js";

const IS_OLD = parseInt(Phaser.VERSION) < 4;

// Phaser 3's shaders ask for mediump. Where that has 16 bits, as on llvmpipe, even a plain image misses its texels' centres.
if (IS_OLD) {
  const { shaderSource } = WebGLRenderingContext.prototype;
  WebGLRenderingContext.prototype.shaderSource = function (shader, text) {
    shaderSource.call(this, shader, text.replaceAll("precision mediump", "precision highp"));
  };
}

/** @type {Parameters<typeof withGame>[1]} */
async function checkTextures(scene, show) {
  const wanted = await onCpu();
  styleTexture(scene, "sprite", "styled", LOOK);
  const single = addImage(scene, "styled");
  samePixels(show(single), wanted, "an image");
  equal([single.width, single.height], [40, 30], "its size");
  const mirrored = makePixels(SIZE.width, SIZE.height, (x, y) => pixelAt(wanted, 2 * X + 39 - x, y));
  samePixels(show(single.setFlipX(true)), mirrored, "a flipped image");

  const { image: sheet, data } = makeSheet();
  scene.textures.addAtlasJSONHash("atlas", sheet, data);
  equal(styleTexture(scene, "atlas", "styled atlas", LOOK).getFrameNames(), ["upright", "turned"], "the frames");
  samePixels(show(scene.add.image(X - 7, Y - 4, "styled atlas").setOrigin(0)), wanted, "a trimmed frame");
  samePixels(show(scene.add.image(X - 7 + 25, Y - 4 + 44, "styled atlas", "turned")), wanted, "a turned frame with a pivot");

  const strip = newCanvas(80, 30);
  strip.getContext("2d").drawImage(image, 40, 0);
  scene.textures.addSpriteSheet("strip", strip, { frameWidth: 40, frameHeight: 30 });
  styleTexture(scene, "strip", "styled strip", LOOK);
  samePixels(show(addImage(scene, "styled strip").setFrame(1)), wanted, "a numbered frame");

  styleTexture(scene, "sprite", "finer", `${LOOK}\nscale 2`);
  const zoomed = scene.add.image(48, 40, "finer").setScale(2);
  samePixels(show(zoomed), await byCommand(image, `${LOOK}\nscale 2`, SIZE, 8, 10, 2), "scale 2");
}

/** @type {Parameters<typeof withGame>[1]} */
function checkFinerTexture(scene, show) {
  styleTexture(scene, "sprite", "finer", `${LOOK}\nscale 2`);
  const whole = addImage(scene, "finer");
  const wanted = show(whole);
  const emitter = scene.add.particles(X + 20, Y + 15, "finer", { emitting: false, lifespan: 1e6 });
  emitter.explode(1);
  samePixels(show(emitter), wanted, "a particle");

  const inCrop = (/** @type {number} */ x, /** @type {number} */ y) => x >= X + 10 && x < X + 30 && y >= Y + 5 && y < Y + 25;
  const cropped = makePixels(SIZE.width, SIZE.height, (x, y) => (inCrop(x, y) ? pixelAt(wanted, x, y) : [0, 0, 0, 0]));
  samePixels(show(whole.setCrop(10, 5, 20, 20)), cropped, "a crop");

  const plain = pixelsOf(image);
  const opaque = Array.from({ length: 40 * 30 }, (_, i) => [i % 40, Math.floor(i / 40)]).filter(([x, y]) => pixelAt(plain, x, y)[3] === 255);
  ok(opaque.length > 300, "the sprite has opaque pixels");
  equal(opaque.filter(([x, y]) => scene.textures.getPixelAlpha(x, y, "finer") < 250), [], "the opaque pixels that getPixelAlpha() misses");
  equal(scene.textures.getPixelAlpha(0, 0, "finer"), 0, "the alpha of a clear corner");
}

/** @type {Parameters<typeof withGame>[1]} */
async function checkText(scene, show) {
  const newText = (style = {}) => scene.add.text(X, Y, "Hi", { fontSize: 30, fontStyle: "bold", ...style });
  const text = newText();
  const inked = `${LAYERS}\nramp-box ink`;
  const [{ width, height }, wanted] = [text, await byCommand(text.canvas, inked, SIZE, X, Y)];
  samePixels(show(styleText(text, LAYERS)), wanted, "the text");
  equal([text.width, text.height], [width, height], "its size");
  samePixels(show(styleText(newText({ padding: { top: 9, bottom: 30, x: 4 } }).setPosition(X - 4, Y - 9), LAYERS)), wanted, "padded text");
  samePixels(show(text.setText("Yo!")), await byCommand(newText().setText("Yo!").canvas, inked, SIZE, X, Y), "a new string");
  ok(!show(text.setText("")).data.some(Boolean), "no string shows something");
  samePixels(show(styleText(text.setText("Hi"), LOOK)), await byCommand(newText().canvas, LOOK, SIZE, X, Y), "a new look");
  const sharp = styleText(newText({ resolution: 2 }), LOOK);
  near(inkOf(show(sharp)), inkOf(show(text)), "the place of text at resolution 2", 1);
  if (scene.renderer.gl) {
    equal(callsDuring(scene.renderer.gl, () => show(text, sharp)).filter((name) => /^draw[AE]/.test(name)).length, 1, "the draw calls");
  }
  text.destroy();
  show(sharp);
}

export default {
  "frames stay in place": withGame({}, checkTextures),
  "frames stay in place, on the canvas renderer": withGame({ type: Phaser.CANVAS }, checkTextures),
  "a finer texture suits particles, crops and hit tests": withGame({}, checkFinerTexture),
  "a finer texture suits particles, crops and hit tests, on the canvas renderer": withGame({ type: Phaser.CANVAS }, checkFinerTexture),
  "styled text stays in place, and padding does not move its gradient": withGame({}, checkText),
  "styled text stays in place, on the canvas renderer": withGame({ type: Phaser.CANVAS }, checkText),

  "a gradient spans the untrimmed frame": withGame({}, (scene, show) => {
    const frame = { frame: { x: 0, y: 0, w: 16, h: 16 }, trimmed: true, spriteSourceSize: { x: 0, y: 48, w: 16, h: 16 }, sourceSize: { w: 16, h: 64 } };
    scene.textures.addAtlasJSONHash("atlas", makeBox(16, 16), { frames: { frame } });
    styleTexture(scene, "atlas", "filled", RAMP_LOOK);
    const pixels = show(scene.add.image(0, 0, "filled").setOrigin(0));
    near([48, 63].map((y) => pixelAt(pixels, 8, y)[0]), [62, 2], "the first and last rows", 1);
  }),

  "a nine-slice keeps its size, and its effects lie outside it": withGame({}, async (scene, show) => {
    scene.textures.addImage("panel", makePanel());
    styleTexture(scene, "panel", "styled", PANEL_LOOK);
    const wanted = await byCommand(makePanel(70, 50), PANEL_LOOK, SIZE, 12, 10);
    const slice = scene.add.nineslice(12, 10, "styled", undefined, 70, 50, 13, 13, 13, 13).setOrigin(0);
    samePixels(show(slice), wanted, "a nine-slice");
    equal([slice.width, slice.height, slice.leftWidth], [70, 50, 13], "its size and border");
    samePixels(show(scene.add.nineslice(47, 35, "panel", undefined, 40, 40, 13, 13, 13, 13).setTexture("styled").setSize(70, 50)), wanted, "a changed one");
    samePixels(show(slice.setTexture("panel")), await byCommand(makePanel(70, 50), "", SIZE, 12, 10), "a plain one again");
    const bar = scene.add.nineslice(47, 25, "styled", undefined, 70, 0, 13, 13);
    samePixels(show(bar), await byCommand(makePanel(70, 30), PANEL_LOOK, SIZE, 12, 10), "a three-slice");
  }),

  "a grown frame holds its effects, and stays in place": withGame({}, async (scene, show) => {
    styleTexture(scene, "sprite", "grown", LOOK, { grow: true });
    const object = addImage(scene, "grown");
    equal([object.width, object.height], [52, 42], "its size");
    if (!IS_OLD) object.enableFilters().filters.internal.addColorMatrix();
    samePixels(show(object), await onCpu(), "the picture");
  }),

  "a source that WebGL does not flip comes out as Phaser shows it": withGame({}, async (scene, show) => {
    const mirrored = await createImageBitmap(image, { imageOrientation: IS_OLD ? "from-image" : "flipY" });
    scene.textures.addImage("bitmap", mirrored);
    const keys = ["bitmap"];
    if (!IS_OLD) {
      const canvas = newCanvas(40, 30);
      canvas.getContext("2d").drawImage(mirrored, 0, 0);
      scene.textures.addImage("unflipped", canvas).source[0].setFlipY(false);
      keys.push("unflipped");
    }
    for (const key of keys) {
      samePixels(show(addImage(scene, key)), await onCpu(""), `the plain ${key}`);
      styleTexture(scene, key, `styled ${key}`, LOOK);
      samePixels(show(addImage(scene, `styled ${key}`)), await onCpu(), `the styled ${key}`);
    }
  }),

  "animations stay styled": withGame({}, async (scene, show) => {
    const strip = newCanvas(80, 30);
    strip.getContext("2d").drawImage(image, 40, 0);
    scene.textures.addSpriteSheet("hero", strip, { frameWidth: 40, frameHeight: 30 });
    const animate = (/** @type {string} */ key) =>
      scene.anims.create({ key, frames: scene.anims.generateFrameNumbers("hero"), frameRate: 7, repeat: -1, yoyo: true });
    animate("walk");
    styleTexture(scene, "hero", "gold", LOOK);
    animate("run");
    const settings = ({ frameRate, repeat, yoyo, frames }) => [frameRate, repeat, yoyo, frames.map(({ textureKey }) => textureKey)];
    for (const key of ["gold/walk", "gold/run"]) equal(settings(scene.anims.get(key)), [7, -1, true, ["gold", "gold"]], key);

    for (const [texture, animation] of [["hero", "gold/walk"], ["gold", "walk"]]) {
      const sprite = scene.add.sprite(X + 20, Y + 15, texture).play(animation);
      sprite.anims.nextFrame();
      sprite.anims.pause();
      samePixels(show(sprite), await onCpu(), `${texture} playing ${animation}`);
    }
    equal(scene.add.sprite(0, 0, "hero").play("gold/run").play("run").texture.key, "hero", "the texture after a copy and then the plain animation");
    for (const child of [...scene.children.list]) child.destroy();
    scene.textures.remove("gold");
    equal(["walk", "gold/walk"].map((key) => scene.anims.exists(key)), [true, false], "the animations that are left");
  }),

  "a second call with the same key draws the texture again": withGame({}, async (scene, show) => {
    const texture = styleTexture(scene, "sprite", "styled", LOOK);
    const object = addImage(scene, "styled");
    show(object);
    ok(styleTexture(scene, "sprite", "styled", CHANGED_LOOK) === texture, "it is another texture");
    samePixels(show(object), await onCpu(CHANGED_LOOK), "an object that had the texture");
    samePixels(show(addImage(scene, "styled")), await onCpu(CHANGED_LOOK), "a new object");
  }),

  "pixel art gets no half-clear pixels": withGame({ pixelArt: true }, (scene, show) => {
    scene.textures.addImage("panel", makePanel());
    styleTexture(scene, "panel", "styled", { stroke: 2 });
    const pixels = show(scene.add.image(10, 10, "styled").setOrigin(0));
    equal([[...new Set(pixels.data.filter((_, i) => i % 4 === 3))], inkOf(pixels)], [[0, 255], [8, 8, 42, 42]], "the alphas, and the outline's box");
  }),

  ...IS_OLD && {
    "the filter says which version it needs": withGame({}, (scene) => throws(() => addStyleFilter(addImage(scene), LOOK), "gl", /needs Phaser 4, and this is 3/)),
  },
};
