// Times the package beside each engine's plain draw and its own filters. Run by bench.js above.
import * as Phaser from "phaser";
import { GlowFilter } from "pixi-filters";
import * as PIXI from "pixi.js";
import { addStyleFilter } from "sepglow/phaser";
import { StyleFilter, styleTexture } from "sepglow/pixi";
import { callsDuring, loadImage, newCanvas } from "./check.js";

/** @typedef {{name: string, gl: WebGLRenderingContext, draw: () => void}} Case */

const svg = await loadImage("rocket.svg");
const DISTANCES = [10, 32];

/** @param {number} side */
function rocketOf(side) {
  const canvas = newCanvas(side);
  canvas.getContext("2d").drawImage(svg, 0, 0, side, side);
  return canvas;
}

/**
 * Cases take turns, and a frame waits for its drawing. One that has had a second in three or more
 * frames sits the rest out.
 * @param {Case[]} cases
 */
async function timeCases(cases) {
  const frame = (/** @type {Case} */ { gl, draw }) => {
    const start = performance.now();
    draw();
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    return performance.now() - start;
  };
  cases.forEach(frame);
  const times = cases.map(() => []);
  for (let run = 0; run < 21; run++) {
    for (const [i, one] of cases.entries()) if (run < 3 || times[i].reduce((a, b) => a + b) < 1000) times[i].push(frame(one));
    await new Promise((done) => setTimeout(done));
  }
  return cases.map(({ name, gl, draw }, i) => ({
    name,
    ms: times[i].sort((a, b) => a - b)[times[i].length >> 1],
    calls: callsDuring(gl, draw).filter((call) => /^draw(Arrays|Elements)/.test(call)).length,
  }));
}

/**
 * @param {number} width
 * @param {number} height
 */
async function pixiCases(width, height) {
  const renderer = await PIXI.autoDetectRenderer({ preference: "webgl", width, height, antialias: false });
  return (/** @type {string} */ name, /** @type {PIXI.Container[]} */ children) => {
    const stage = new PIXI.Container({ children });
    return { name, gl: renderer.gl, draw: () => renderer.render(stage) };
  };
}

export default {
  /** 1,000 turned sprites of 64 x 64. */
  async sprites() {
    const make = await pixiCases(1920, 1080);
    const styled = styleTexture(PIXI.Texture.from(rocketOf(64)), { glow: 10, stroke: 2 });
    const crowd = (/** @type {PIXI.Texture} */ texture) => Array.from({ length: 1000 }, (_, i) =>
      new PIXI.Sprite({ texture, anchor: 0.5, x: 50 + ((i * 97) % 1820), y: 50 + ((i * 53) % 980), rotation: i }));
    return timeCases([make("plain, of the padded size", crowd(PIXI.Texture.from(rocketOf(styled.frame.width)))), make("styleTexture()", crowd(styled))]);
  },

  /** One sprite of 1024 x 1024. */
  async pixi() {
    const [make, texture] = [await pixiCases(1120, 1120), PIXI.Texture.from(rocketOf(1024))];
    const filtered = (/** @type {string} */ name, /** @type {PIXI.Filter[]} */ ...filters) =>
      make(name, [new PIXI.Sprite({ texture, x: 48, y: 48, filters })]);
    return timeCases([filtered("plain"), ...DISTANCES.flatMap((distance) => [
      filtered(`StyleFilter ${distance}`, new StyleFilter({ glow: distance })),
      filtered(`GlowFilter ${distance}`, new GlowFilter({ distance, outerStrength: 2 })),
    ])]);
  },

  async phaser() {
    const scene = await new Promise((done) => new Phaser.Game({
      type: Phaser.WEBGL, width: 1120, height: 1120, antialiasGL: false, banner: false, audio: { noAudio: true },
      scene: { create() { done(this); } },
    }));
    scene.game.loop.sleep();
    scene.textures.addImage("rocket", rocketOf(1024));
    const filtered = (/** @type {string} */ name, /** @type {(image: Phaser.GameObjects.Image) => unknown} */ dress) => {
      const image = scene.add.image(560, 560, "rocket").setVisible(false);
      dress(image);
      const draw = () => (image.setVisible(true), scene.game.step(0, 0), image.setVisible(false));
      return { name, gl: scene.renderer.gl, draw };
    };
    return timeCases([filtered("plain", () => {}), ...DISTANCES.flatMap((distance) => [
      filtered(`StyleFilter ${distance}`, (image) => addStyleFilter(image, { glow: distance })),
      filtered(`Glow ${distance}`, (image) =>
        image.enableFilters().filters.internal.addGlow(0xffffff, 2, 0, 1, false, undefined, distance).setPaddingOverride(null)),
    ])]);
  },
};
