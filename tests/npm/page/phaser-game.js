// A Phaser game for a case.
import * as Phaser from "phaser";
import { byCommand, byCommandOnGl, equal, pixelsOf } from "./check.js";
import { LOOK, makeSprite } from "./subjects.js";

export const SIZE = { width: 96, height: 80 };
export const [X, Y] = [24, 21];
export const image = makeSprite();
export const wantedFor = (look = LOOK, x = X, y = Y, size = SIZE) => byCommandOnGl(image, look, size, x, y);
export const onCpu = (look = LOOK) => byCommand(image, look, SIZE, X, Y);
export const addImage = (/** @type {Phaser.Scene} */ scene, key = "sprite") => scene.add.image(X + 20, Y + 15, key);

/**
 * `show` draws a frame, with only the given objects if there are any.
 * @param {Phaser.Types.Core.GameConfig} config
 * @param {(scene: Phaser.Scene, show: (...objects: Phaser.GameObjects.Image[]) => import("./check.js").Pixels) => unknown} run
 */
export const withGame = (config, run) => async () => {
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
