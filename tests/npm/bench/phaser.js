// Filters on one sprite of 1024 x 1024 in Phaser.
import * as Phaser from "phaser";
import { addStyleFilter } from "sepglow/phaser";
import { contactSheet, loadRocket, timeCases } from "./timing.js";

export async function measure() {
  const scene = await new Promise((done) => new Phaser.Game({
    type: Phaser.WEBGL, width: 1120, height: 1120, antialiasGL: false, banner: false, audio: { noAudio: true },
    scene: { create() { done(this); } },
  }));
  const { game } = scene;
  game.loop.sleep();
  const rocket = Object.assign(document.createElement("canvas"), { width: 1024, height: 1024 });
  rocket.getContext("2d").drawImage(await loadRocket(1024), 0, 0); // WebGL would not turn an ImageBitmap over for Phaser.
  scene.textures.addImage("rocket", rocket);
  const make = (/** @type {string} */ how, /** @type {string} */ effect, /** @type {(image: Phaser.GameObjects.Image) => unknown} */ dress) => {
    const image = scene.add.image(560, 560, "rocket").setVisible(false);
    dress(image);
    const frame = () => (image.setVisible(true), game.step(0, 0), image.setVisible(false));
    return { engine: "Phaser", how, effect, canvas: game.canvas, gl: game.renderer.gl, frame };
  };
  const cases = [make("", "plain", () => {}), ...[10, 32].flatMap((distance) => [
    make("addStyleFilter()", `glow ${distance}`, (image) => addStyleFilter(image, { glow: distance })),
    make("addGlow()", `glow ${distance}`, (image) =>
      image.enableFilters().filters.internal.addGlow(0xffffff, 2, 0, 1, false, undefined, distance).setPaddingOverride(null)),
  ])];
  const sheet = contactSheet(1, 800, 20); // the rocket's nose
  const rows = await timeCases(cases, ({ canvas, how, effect }) => how && sheet.add(canvas, `${how}, ${effect}`));
  return { rows, sheet: sheet.url() };
}
