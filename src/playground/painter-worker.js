// Draws on the CPU, away from the page's thread. The import map does not reach a worker.
import { shrunk } from "./pixels.js";
import { render, start } from "./sepglow/index.js";

/** @type {import("./pixels.js").Pixels} */
let art;
const started = start();

/** @param {MessageEvent<Omit<import("./painter.js").Job, "pixels"> & {pixels?: import("./pixels.js").Pixels}>} event */
onmessage = async ({ data: { pixels, text, options, shrink = 1 } }) => {
  try {
    await started;
    art = pixels ?? art;
    const { width, height, data } = shrunk(render(art, text, options), shrink);
    postMessage({ pixels: { width, height, data } }, { transfer: [data.buffer] });
  } catch (problem) {
    const { message, code = problem instanceof RangeError ? "memory" : "invalid" } = /** @type {import("./sepglow/index.js").SepglowError} */ (problem);
    postMessage({ problem: { code, message } });
  }
};
