// How the peer benchmark times its cases.
import { Context } from "sepglow";

/**
 * @typedef {object} Case
 * @property {string} engine whose plain draw this is measured against
 * @property {string} how
 * @property {string} effect "plain" for none
 * @property {HTMLCanvasElement} canvas
 * @property {() => number | void} frame clears, draws and waits; it may return its draw calls
 */

export const newCanvas = (/** @type {number} */ width, /** @type {number} */ height) =>
  Object.assign(document.createElement("canvas"), { width, height });

/**
 * Reading a pixel waits for all the drawing.
 * @param {WebGLRenderingContext} gl
 */
export const finish = (gl) => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));

/**
 * sepglow on a canvas of its own, with one texture. `draw` is a case's frame.
 * @param {number} width
 * @param {number} height
 * @param {ImageBitmap} image
 */
export function newRenderer(width, height, image) {
  const canvas = newCanvas(width, height);
  const gl = canvas.getContext("webgl", { antialias: false, depth: false, preserveDrawingBuffer: true });
  const [context, texture] = [new Context(gl), gl.createTexture()];
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
  const draw = (items) => {
    const before = context.stats.drawCalls;
    gl.clear(gl.COLOR_BUFFER_BIT);
    context.draw(items);
    finish(gl);
    return context.stats.drawCalls - before;
  };
  return { canvas, context, draw, sheet: { texture, textureWidth: image.width, textureHeight: image.height } };
}

/**
 * Cases take turns. One that has had five seconds in three or more runs sits the rest out.
 * @param {Case[]} cases
 * @param {(c: Case) => void} look is called after each one's first frame, which is not timed
 */
export async function timeCases(cases, look) {
  const calls = cases.map((c) => {
    const count = c.frame();
    look(c);
    return count;
  });
  const times = cases.map(() => []);
  for (let run = 0; run < 21; run++) {
    for (const [i, c] of cases.entries()) {
      if (run >= 3 && times[i].reduce((a, b) => a + b) > 5000) continue;
      await new Promise((done) => setTimeout(done, 20));
      const start = performance.now();
      c.frame();
      times[i].push(performance.now() - start);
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
