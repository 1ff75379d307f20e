// The filter of sepglow/phaser.
import * as Phaser from "phaser";
import { addStyleFilter, styleTexture } from "sepglow/phaser";
import { callsDuring, equal, fade, loseAndRestore, makePixels, pixelAt, samePixels, slowCalls, throws, warningsDuring } from "./check.js";
import { addImage, onCpu, SIZE, wantedFor, withGame, X, Y } from "./phaser-game.js";
import { CHANGED_LOOK, LAYERS, LOOK } from "./subjects.js";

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
    for (let frame = 0; frame < 2; frame++) {
      samePixels(show(objects[0]), await wantedFor(), "the filter");
      samePixels(show(objects[1]), await onCpu(), "the texture");
    }
  }),

  "faults throw": withGame({}, (scene) => {
    throws(() => styleTexture(scene, "nothing", "new", LOOK), "invalid", /no texture "nothing"/);
    throws(() => styleTexture(scene, "sprite", "sprite", LOOK), "invalid", /already/);
    scene.textures.addDynamicTexture("dynamic", 8, 8);
    throws(() => styleTexture(scene, "dynamic", "new", LOOK), "invalid", /addStyleFilter/);
    throws(() => styleTexture(scene, "sprite", "new", "glow x"), "invalid", /line 1/);
    equal(scene.textures.exists("new"), false, "a texture after failures");
    const object = addImage(scene);
    throws(() => addStyleFilter(object, { glowColr: "red" }), "invalid", /did you mean glowColor\?/);
    object.destroy();
    throws(() => addStyleFilter(object, LOOK), "invalid", /destroyed/);
  }),

  "on a canvas the filter warns once, and draws the plain object": withGame({ type: Phaser.CANVAS }, async (scene, show) => {
    const object = addImage(scene);
    const warnings = warningsDuring(() => [0, 1].forEach(() => (addStyleFilter(object, LOOK).prepare({ glow: 9 }).glow = 8)));
    equal(warnings.map((warning) => /Phaser.WEBGL/.test(warning)), [true], "the warnings");
    samePixels(show(object), await onCpu(""), "the picture");
  }),
};
