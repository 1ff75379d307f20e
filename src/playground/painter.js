// Pictures from the library's CPU renderer, which runs in a worker.
import { SepglowError } from "sepglow";
import { pixelsOf, seenFrom } from "./rects.js";

/**
 * @typedef {import("./pixels.js").Pixels} Pixels
 * @typedef {import("./rects.js").Rect} Rect
 * @typedef {{pixels: Pixels, text: string, options: import("sepglow").RenderOptions, shrink?: number}} Job
 */

/** Work is cut into bands of about this many pixels, so that it can show its progress, and be given up. */
const BAND_PIXELS = 3e6;

const worker = new Worker(new URL("painter-worker.js", import.meta.url), { type: "module" });
/** @type {{resolve: (pixels: Pixels) => void, reject: (problem: Error) => void}[]} */
const waiting = [];
/** @type {Pixels | undefined} The worker keeps this, so that a large picture is copied once. */
let sent;
/** @type {Error | undefined} */
let breakdown;

worker.addEventListener("message", ({ data: { pixels, problem } }) => {
  const job = waiting.shift();
  if (problem) job?.reject(new SepglowError(problem.code, problem.message));
  else job?.resolve(pixels);
});
worker.addEventListener("error", () => {
  breakdown = new Error("this browser could not start painter-worker.js as a module");
  for (const job of waiting.splice(0)) job.reject(breakdown);
});

/**
 * @param {Job} job
 * @returns {Promise<Pixels>}
 */
export const paint = (job) => new Promise((resolve, reject) => {
  if (breakdown) throw breakdown;
  worker.postMessage({ ...job, pixels: job.pixels === sent ? undefined : job.pixels });
  sent = job.pixels;
  waiting.push({ resolve, reject });
});

/**
 * Draws a window of a subject that is one picture, in bands from the top down.
 * @param {import("./plan.js").Plan} plan
 * @param {number} resolution
 * @param {Rect} window in pixels from the subject's corner
 * @param {number} [shrink] each band is then made this many times smaller
 */
export async function* paintBands(plan, resolution, window, shrink = 1) {
  const { density, text } = plan.recipe(resolution);
  const [piece] = plan.subject.pieces;
  // Each band must also work out the rows around it, so it should not be much thinner than those.
  const rows = shrink * Math.ceil(Math.max(BAND_PIXELS / window.width, Math.min(8 * plan.context * resolution, 2048)) / shrink);
  for (let top = 0; top < window.height; top += rows) {
    const band = { ...window, y: window.y + top, height: Math.min(rows, window.height - top) };
    const { area, pixels, untrimmed, peakAlpha } = plan.patch(piece, piece.box, density, plan.subject.isDrawn ? pixelsOf(band, 1 / resolution) : undefined);
    const options = {
      resolution: density, frame: { untrimmed }, peakAlpha, ink: seenFrom(pixelsOf(piece.ink, density), area),
      window: seenFrom(band, pixelsOf(area, resolution / density)), background: plan.background,
    };
    yield await paint({ pixels, text, options, shrink });
  }
}
