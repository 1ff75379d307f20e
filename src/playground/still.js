// A still picture on the stage. The CPU draws the part that is in view, as it draws the download.
import { context2d } from "./dom.js";
import { showWork } from "./notices.js";
import { paintBands } from "./painter.js";
import { coarser } from "./plan.js";
import { areaOf, holds, pixelsOf, within } from "./rects.js";

/**
 * @typedef {import("./plan.js").Plan} Plan
 * @typedef {import("./camera.js").View} View
 *
 * A window of the picture at some resolution, which is then made `shrink` times smaller.
 * @typedef {{plan: Plan, resolution: number, window: import("./rects.js").Rect, shrink: number}} Part
 */

/** While a slider moves, a picture of more pixels than the first is sketched with no more than the second. */
const [SLOW_PIXELS, SKETCH_PIXELS] = [6e5, 3e5];
/** A slider is at rest after this many milliseconds. */
const REST = 120;

/** @type {(plan: Plan, view: View, resolution: number) => Part} */
function partInView(plan, view, resolution) {
  const shrink = 2 ** Math.max(Math.floor(Math.log2(resolution / view.zoom)), 0);
  const window = within(pixelsOf(view.visible, resolution), plan.frame(resolution));
  return { plan, resolution, window, shrink };
}

/** @type {(part: Part | undefined, wanted: Part) => boolean} */
const serves = (part, { plan, resolution, window, shrink }) =>
  part?.plan === plan && part.resolution === resolution && part.shrink === shrink && holds(part.window, window);

/** All of the picture, if that is little more work. It can then be dragged about without any. */
function widened(/** @type {Part} */ part) {
  const whole = part.plan.frame(part.resolution);
  return areaOf(whole) <= 1.5 * areaOf(part.window) ? { ...part, window: whole } : part;
}

export class StillView {
  /** @type {{plan: Plan, view: View} | undefined} */
  #wanted;
  /** @type {(Part & {image: OffscreenCanvas}) | undefined} */
  #drawn;
  #isWorking = false;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} onPicture a new one can be shown
   * @param {(problem: unknown) => void} onFailure
   */
  constructor(canvas, onPicture, onFailure) {
    this.canvas = canvas;
    this.onPicture = onPicture;
    this.onFailure = onFailure;
  }

  /** Gives up the picture, and any work on it. */
  clear() {
    this.#wanted = this.#drawn = undefined;
  }

  /**
   * Shows the latest picture of that subject at once, and starts on a better one if there is need.
   * Returns whether it had one.
   * @param {Plan} plan
   * @param {View} view
   */
  show(plan, view) {
    this.#wanted = { plan, view };
    if (!this.#isWorking && this.#missing()) this.#work();
    const drawn = this.#drawn;
    if (!drawn || drawn.plan.subject.name !== plan.subject.name) return false;
    const context = context2d(Object.assign(this.canvas, { width: view.width, height: view.height }));
    const step = Number((view.zoom / drawn.resolution).toPrecision(5));
    const [width, height] = [drawn.image.width, drawn.image.height].map((side) => side * drawn.shrink * step);
    context.drawImage(drawn.image, view.x + drawn.window.x * step, view.y + drawn.window.y * step, width, height);
    return true;
  }

  /** The part that the view needs, unless it has been drawn. */
  #missing() {
    if (!this.#wanted) return undefined;
    const { plan, view } = this.#wanted;
    const part = partInView(plan, view, plan.resolutionFor(view));
    return serves(this.#drawn, part) ? undefined : part;
  }

  /**
   * What to draw before a part, if that is slow and the settings have changed.
   * @param {Part} part
   */
  #sketchOf(part) {
    if (!this.#wanted || this.#drawn?.plan === part.plan || areaOf(part.window) <= SLOW_PIXELS) return undefined;
    while (areaOf(part.window) > SKETCH_PIXELS) part = partInView(part.plan, this.#wanted.view, coarser(part.resolution));
    return part;
  }

  async #work() {
    this.#isWorking = true;
    for (let part; (part = this.#missing()); ) {
      showWork("drawing", "");
      const sketch = this.#sketchOf(part);
      try {
        await this.#draw(sketch ?? widened(part));
      } catch (problem) {
        if (this.#wanted?.plan === part.plan) this.onFailure(problem);
      }
      if (sketch && this.#wanted?.plan === part.plan) await new Promise((done) => setTimeout(done, REST));
    }
    this.#isWorking = false;
    showWork("drawing");
  }

  /** @param {Part} part */
  async #draw(part) {
    const { plan, resolution, window, shrink } = part;
    const image = new OffscreenCanvas(Math.ceil(window.width / shrink), Math.ceil(window.height / shrink));
    let rows = 0;
    for await (const { width, height, data } of paintBands(plan, resolution, window, shrink)) {
      context2d(image, true).putImageData(new ImageData(data, width, height), 0, rows);
      rows += height;
      if (rows === image.height) break;
      const wanted = this.#missing();
      if (!wanted || !serves(part, wanted)) return;
      showWork("drawing", `Drawing: ${Math.round((100 * rows) / image.height)}%`);
    }
    if (!this.#wanted) return;
    this.#drawn = { ...part, image };
    this.onPicture();
  }
}
