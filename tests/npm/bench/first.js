// What a PixiJS game waits for in a new page. The first texture includes unpacking and compiling the WebAssembly.
import * as PIXI from "pixi.js";
import { StyleFilter, styleTexture } from "sepglow/pixi";
import { gold } from "sepglow/styles";
import { loadRocket, newPixi } from "./timing.js";

/** @param {() => unknown} work */
function time(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** @param {string} name */
export async function measure(name) {
  const look = name === "gold" ? gold : { glow: 16, stroke: 3 };
  const [make, texture] = [await newPixi(200, 200), PIXI.Texture.from(await loadRocket(128))];
  const show = (/** @type {PIXI.Filter[]} */ ...filters) => {
    const { gl, frame } = make("", "", [new PIXI.Sprite({ texture, x: 36, y: 36, filters })]);
    frame();
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4)); // This waits for all the drawing.
  };
  show();
  const [first, ...later] = Array.from({ length: 12 }, () => time(() => styleTexture(texture, look)));
  return [first, later.sort((a, b) => a - b)[5], time(() => show(new StyleFilter(look)))];
}
