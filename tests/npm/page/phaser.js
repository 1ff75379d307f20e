// sepglow/phaser.
import * as Phaser from "phaser";
import { addStyleFilter, styleTexture } from "sepglow/phaser";
import {
  byCommand, callsDuring, equal, fade, loseAndRestore, makePixels, newCanvas, pixelAt, pixelsOf, samePixels, slowCalls, throws,
} from "./check.js";
import { CHANGED_LOOK, LAYERS, LOOK, makeSheet, makeSprite } from "./subjects.js";

const SIZE = { width: 96, height: 80 };
const [X, Y] = [24, 21];
const image = makeSprite();
const wantedFor = (look = LOOK, x = X, y = Y, size = SIZE) => byCommand(image, look, size, x, y);
const addImage = (/** @type {Phaser.Scene} */ scene, key = "sprite") => scene.add.image(X + 20, Y + 15, key);

/**
 * `show` draws a frame, with only the given objects if there are any.
 * @param {Phaser.Types.Core.GameConfig} config
 * @param {(scene: Phaser.Scene, show: (...objects: Phaser.GameObjects.Image[]) => import("./check.js").Pixels) => unknown} run
 */
const withGame = (config, run) => async () => {
  const scene = await new Promise((done) => new Phaser.Game({
    type: Phaser.WEBGL, ...SIZE, transparent: true, banner: false, audio: { noAudio: true }, ...config,
    scene: { create() { done(this); } },
  }));
  const { game } = scene;
  game.loop.sleep();
  scene.textures.addImage("sprite", image);
  try {
    await run(scene, (...objects) => {
      if (objects.length) for (const child of scene.children.list) child.setVisible(objects.includes(child));
      game.step(0, 0);
      return pixelsOf(game.canvas);
    });
    if (game.renderer.gl) equal(game.renderer.gl.getError(), 0, "the GL's error");
  } finally {
    game.destroy(true);
    game.step(0, 0);
  }
};

/** @type {Parameters<typeof withGame>[1]} */
async function checkTextures(scene, show) {
  const wanted = await wantedFor();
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
async function checkFilter(scene, show) {
  const object = addImage(scene);
  const filter = addStyleFilter(object, LOOK);
  scene.add.rectangle(2, 2, 4, 4, 0x00ff00);
  const wanted = await wantedFor();
  const withSquare = makePixels(SIZE.width, SIZE.height, (x, y) => (x < 4 && y < 4 ? [0, 255, 0, 255] : pixelAt(wanted, x, y)));
  for (let frame = 0; frame < 2; frame++) samePixels(show(), withSquare, `frame ${frame}`);
  filter.set({ glow: 12, glowColor: 0x00ffff });
  samePixels(show(object), await wantedFor(CHANGED_LOOK), "a changed look");
  filter.setLook(LAYERS);
  samePixels(show(object), await wantedFor(LAYERS), "layers");

  addStyleFilter(addImage(scene), LOOK);
  addStyleFilter(scene.add.rectangle(40, 40, 300, 200, 0xff0000), { glow: 20 });
  for (let frame = 0; frame < 3; frame++) show();
  equal(slowCalls(callsDuring(scene.renderer.gl, show)), [], "the slow calls of a steady frame");
}

export default {
  "frames stay in place": withGame({}, checkTextures),
  "frames stay in place, on the canvas renderer": withGame({ type: Phaser.CANVAS }, checkTextures),
  "the filter draws the command's picture": withGame({}, checkFilter),

  "the filter on a container, as an external filter and on a camera": withGame({}, async (scene, show) => {
    const container = scene.add.container(0, 0, [addImage(scene)]);
    addStyleFilter(container, LOOK);
    samePixels(show(container), await wantedFor(), "a container");
    const sized = scene.add.container(X + 20, Y + 15, [scene.add.image(0, 0, "sprite")]).setSize(40, 30);
    addStyleFilter(sized, LAYERS);
    samePixels(show(sized), await wantedFor(LAYERS), "a fill on a container with a size");
    const object = addImage(scene);
    addStyleFilter(object, LOOK, { external: true });
    samePixels(show(object), await wantedFor(), "an external filter");
    addStyleFilter(scene.cameras.main, LOOK);
    samePixels(show(addImage(scene)), await wantedFor(), "a camera");
  }),

  "the filter fades with its object": withGame({}, async (scene, show) => {
    const wanted = await wantedFor();
    for (const external of [false, true]) {
      const object = addImage(scene).setAlpha(0.4);
      const filter = addStyleFilter(object, LOOK, { external });
      samePixels(show(object), fade(wanted, 0.4), "an image");
      const parent = scene.add.container(0, 0, [object.setAlpha(0.8)]).setAlpha(0.5);
      samePixels(show(parent), fade(wanted, 0.4), "a child of a faded container");
      equal([object.alpha, object.alphaTopLeft, object.filterCamera.alpha], [0.8, 0.8, 1], "the alphas afterwards");
      filter.setActive(false);
      samePixels(show(parent), fade(await wantedFor(""), 0.4), "an image whose filter is off");
      addStyleFilter(parent, LOOK, { external });
      object.setAlpha(1);
      samePixels(show(parent), fade(wanted, 0.5), "a container");
    }
  }),

  "the filter with a mask and other filters": withGame({}, async (scene, show) => {
    const wanted = await wantedFor();
    const object = addImage(scene).enableFilters();
    object.filters.internal.addColorMatrix();
    addStyleFilter(object, LOOK);
    object.filters.internal.addColorMatrix();
    samePixels(show(object), wanted, "a chain");
    object.filters.external.addMask(new Phaser.GameObjects.Rectangle(scene, 24, 40, 48, 80, 0xffffff));
    samePixels(show(object), makePixels(SIZE.width, SIZE.height, (x, y) => (x < 48 ? pixelAt(wanted, x, y) : [0, 0, 0, 0])), "a mask");
  }),

  "the filter in a render texture, zoomed and on a resized canvas": withGame({}, async (scene, show) => {
    const object = addImage(scene);
    addStyleFilter(object, LOOK);
    const target = scene.add.renderTexture(48, 40, SIZE.width, SIZE.height).draw(object);
    target.render();
    samePixels(show(target), await wantedFor(), "a render texture");
    scene.scale.resize(150, 130);
    samePixels(show(object.setPosition(110, 95)), await wantedFor(LOOK, 90, 80, { width: 150, height: 130 }), "a resized canvas");
    // Phaser has no resolution. A sharp game has large art, and shows it at half size under a camera's zoom of 2.
    scene.cameras.main.setZoom(2);
    samePixels(show(object.setScale(0.5).setPosition(75, 65)), await wantedFor(LOOK, 55, 50, { width: 150, height: 130 }), "a zoom");
  }),

  "textures and filters come back after a lost context": withGame({}, async (scene, show) => {
    styleTexture(scene, "sprite", "styled", LOOK);
    const objects = [addImage(scene), addImage(scene, "styled")];
    addStyleFilter(objects[0], LOOK);
    show();
    await loseAndRestore(scene.renderer.gl, show);
    scene.renderer.gl.getError(); // Phaser has just tried to delete objects of the lost context.
    for (const object of [...objects, ...objects]) samePixels(show(object), await wantedFor(), "the picture");
  }),

  "faults and destroyed filters throw": withGame({}, (scene) => {
    throws(() => styleTexture(scene, "nothing", "new", LOOK), "invalid", /no texture "nothing"/);
    throws(() => styleTexture(scene, "sprite", "sprite", LOOK), "invalid", /already/);
    scene.textures.addDynamicTexture("dynamic", 8, 8);
    throws(() => styleTexture(scene, "dynamic", "new", LOOK), "invalid", /addStyleFilter/);
    throws(() => styleTexture(scene, "sprite", "new", "glow x"), "invalid", /line 1/);
    equal(scene.textures.exists("new"), false, "a texture after failures");
    const object = addImage(scene);
    const filter = addStyleFilter(object, LOOK);
    object.destroy();
    throws(() => filter.set({ glow: 1 }), "destroyed", /filter/);
    throws(() => addStyleFilter(object, LOOK), "invalid", /destroyed/);
  }),

  "the filter says that it needs WebGL": withGame({ type: Phaser.CANVAS }, (scene) =>
    throws(() => addStyleFilter(addImage(scene), LOOK), "gl", /Phaser.WEBGL/)),
};
