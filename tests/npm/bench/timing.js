// What the benchmark's parts share.
import * as PIXI from "pixi.js";
import { Context } from "sepglow";
import { callsDuring, loadImage, newCanvas } from "/check.js";

/**
 * @typedef {object} Case
 * @property {string} engine whose plain draw this is measured against
 * @property {string} how
 * @property {string} effect "plain" for none. The first case of each effect is sepglow's.
 * @property {HTMLCanvasElement} canvas
 * @property {WebGLRenderingContext} [gl]
 * @property {() => void} frame clears and draws. With no `gl`, it also waits.
 */

/**
 * Through a PNG, so that every engine starts from the same decoded file.
 * @param {number} side
 */
export async function loadRocket(side) {
  const canvas = newCanvas(side);
  canvas.getContext("2d").drawImage(await loadImage("rocket.svg"), 0, 0, side, side);
  return createImageBitmap(await new Promise((done) => canvas.toBlob(done)), { premultiplyAlpha: "premultiply" });
}

/**
 * Gives a function that makes cases on one PixiJS renderer.
 * @param {number} width
 * @param {number} height
 */
export async function newPixi(width, height) {
  const renderer = await PIXI.autoDetectRenderer({ preference: "webgl", width, height, backgroundAlpha: 0, antialias: false });
  return (/** @type {string} */ how, /** @type {string} */ effect, /** @type {PIXI.Container[]} */ children) => {
    const stage = new PIXI.Container({ children });
    return { engine: "PixiJS", how, effect, canvas: renderer.canvas, gl: renderer.gl, frame: () => renderer.render(stage) };
  };
}

/**
 * sepglow on a canvas of its own, with one texture. `draw` is a case's frame.
 * @param {number} width
 * @param {number} height
 * @param {ImageBitmap} image
 */
export function newRenderer(width, height, image) {
  const canvas = newCanvas(width, height);
  const gl = canvas.getContext("webgl2", { antialias: false, depth: false });
  const [context, texture] = [new Context(gl), gl.createTexture()];
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
  const draw = (items) => {
    gl.clear(gl.COLOR_BUFFER_BIT);
    context.draw(items);
  };
  return { canvas, gl, context, draw, sheet: { texture, textureWidth: image.width, textureHeight: image.height } };
}

/** @param {Case} one */
function timeFrame({ gl, frame }) {
  const start = performance.now();
  frame();
  gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4)); // This waits for all the drawing.
  return performance.now() - start;
}

/**
 * Cases take turns. One that has had three seconds in three or more runs sits the rest out.
 * @param {Case[]} cases
 * @param {(one: Case) => void} look is called after each one's first frame, which is not timed
 */
export async function timeCases(cases, look) {
  for (const one of cases) {
    timeFrame(one);
    look(one);
  }
  const [times, calls] = [cases.map(() => []), []];
  for (const [i, one] of cases.entries()) {
    if (one.gl) calls[i] = callsDuring(one.gl, () => timeFrame(one)).filter((call) => /^draw(Arrays|Elements)/.test(call)).length;
  }
  for (let run = 0; run < 21; run++) {
    for (const [i, one] of cases.entries()) {
      if (run >= 3 && times[i].reduce((a, b) => a + b) > 3000) continue;
      await new Promise((done) => setTimeout(done, 20));
      times[i].push(timeFrame(one));
    }
  }
  return cases.map(({ engine, how, effect }, i) => ({
    engine, how, effect, calls: calls[i], ms: times[i].sort((a, b) => a - b)[times[i].length >> 1],
  }));
}

/**
 * Parts of the cases' pictures, at 1:1, in a grid of labelled cells.
 * @param {number} rows
 * @param {number} left
 * @param {number} top of the part
 */
export function contactSheet(rows, left, top) {
  const [CELL, COLUMNS] = [300, 4];
  const canvas = newCanvas(COLUMNS * CELL, rows * CELL);
  const context = canvas.getContext("2d");
  context.fillStyle = "#23263a";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.font = "15px sans-serif";
  let count = 0;
  return {
    /**
     * @param {HTMLCanvasElement} picture
     * @param {string} label
     */
    add(picture, label) {
      const [x, y] = [(count % COLUMNS) * CELL, Math.floor(count++ / COLUMNS) * CELL];
      context.drawImage(picture, left, top, CELL - 2, CELL - 2, x, y, CELL - 2, CELL - 2);
      context.fillStyle = "#23263a";
      context.fillRect(x, y, CELL, 28);
      context.fillStyle = "#ffd479";
      context.fillText(label, x + 8, y + 20, CELL - 16);
    },
    skip: () => count++,
    url: () => canvas.toDataURL(),
  };
}
