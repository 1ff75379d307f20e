// @ts-check
// An atlas or font as a Phaser game loads and draws it.
import * as Phaser from "phaser";

/**
 * @param {Phaser.Loader.LoaderPlugin} load
 * @param {import("./atlas-page.js").Job} job
 */
function queue(load, { kind, url, pageUrl }) {
  if (kind === "multiatlas") load.multiatlas("art", url, url.replace(/[^/]*$/, ""));
  else if (kind === "font") load.bitmapFont("art", pageUrl, url);
  else if (kind === "xml") load.atlasXML("art", pageUrl, url);
  else if (kind === "aseprite") load.aseprite("art", pageUrl, url);
  else load.atlas("art", pageUrl, url);
}

/** @type {import("./atlas-page.js").Engine} */
export async function start(job, canvas) {
  const { width, height } = canvas;
  /** @type {Phaser.Scene} */
  const scene = await new Promise((resolve) => {
    class Loading extends Phaser.Scene {
      preload() {
        queue(this.load, job);
      }
      create() {
        resolve(this);
      }
    }
    const quiet = { banner: false, audio: { noAudio: true } };
    new Phaser.Game({ type: Phaser.WEBGL, canvas, width, height, transparent: true, antialiasGL: false, scene: Loading, ...quiet });
  });
  scene.game.loop.sleep();

  /** @param {Phaser.GameObjects.Image | Phaser.GameObjects.NineSlice | Phaser.GameObjects.BitmapText} view */
  const add = (view) => {
    const { width, height, originX, originY } = view;
    return { width, height, origin: { x: originX, y: originY }, moveTo: view.setPosition.bind(view) };
  };
  return {
    names:
      job.kind === "font"
        ? Object.keys(scene.cache.bitmapFont.get("art").data.chars).map((code) => String.fromCharCode(Number(code)))
        : scene.textures.get("art").getFrameNames(),
    sprite: (name) => add(scene.add.image(0, 0, "art", name)),
    nineSlice: (name, width, height) => add(scene.add.nineslice(0, 0, "art", name, width, height)),
    text: (text, spacing) => add(scene.add.bitmapText(0, 0, "art", text).setLetterSpacing(spacing)),
    draw: () => scene.game.step(0, 0),
  };
}
