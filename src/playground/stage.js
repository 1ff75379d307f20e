// Chooses how a plan is drawn: a still picture by the CPU, and anything else with WebGL.
import { byId } from "./dom.js";
import { LiveView } from "./live.js";
import { ResultTooLarge } from "./messages.js";
import { paint, paintBands } from "./painter.js";
import { excessOf, writePng } from "./png.js";
import { isAnimated, isOnInAnyLayer, isOnePicture } from "./settings.js";
import { StillView } from "./still.js";

/** @typedef {import("./plan.js").Plan} Plan */

const canvasOf = (/** @type {string} */ id) => /** @type {HTMLCanvasElement} */ (byId(id));

/** @param {Plan} plan */
function resultFrame(plan) {
  const frame = plan.frame(plan.scale);
  if (excessOf(frame)) throw new ResultTooLarge(`the result ${excessOf(frame)}`);
  return frame;
}

/** Whether it changes unless it is paused. */
export const moves = (/** @type {Plan} */ { subject, settings }) => subject.moves || isAnimated(settings);

/**
 * Whether the zoom shows something of its live strokes that no picture has.
 * @type {(plan: Plan, view: import("./camera.js").View) => boolean}
 */
const showsLiveStrokes = ({ subject, settings, finest, isBlocky }, { zoom, isActualSize }) =>
  (isOnInAnyLayer(settings, "stroke-in-pixels") && !isActualSize)
  || (isOnInAnyLayer(settings, "stroke-live") && !subject.isDrawn && !isBlocky && !isActualSize && zoom > 2 * finest);

export class Stage {
  #still;
  /** @type {LiveView | undefined} */
  #liveView;

  /**
   * @param {() => void} redraw
   * @param {(problem: unknown) => void} onFailure
   */
  constructor(redraw, onFailure) {
    this.#still = new StillView(canvasOf("still"), redraw, (problem) => {
      this.#still.clear();
      onFailure(problem);
    });
  }

  /** WebGL is started only when something needs it. */
  get #live() {
    this.#liveView ??= new LiveView(canvasOf("live"));
    if (this.#liveView.gl.isContextLost()) throw new Error("the WebGL context was lost, and has not come back yet");
    return this.#liveView;
  }

  /**
   * Returns what a frame of WebGL took, if it was one.
   * @param {Plan} plan
   * @param {import("./camera.js").View} view
   * @param {number} [seconds] without it, all is at rest
   */
  show(plan, view, seconds) {
    const isLive = showsLiveStrokes(plan, view);
    const isStill = isOnePicture(plan.settings.picture) && !isLive && !(moves(plan) && seconds !== undefined);
    if (isStill) {
      resultFrame(plan);
      // What was shown before stays until there is a picture.
      if (!this.#still.show(plan, view)) return undefined;
    } else this.#still.clear();
    for (const id of ["still", "live"]) byId(id).hidden = (id === "still") !== isStill;
    Object.assign(byId(isStill ? "still" : "live").style, view.style);
    return isStill ? undefined : this.#live.show(plan, view, isLive, seconds);
  }

  /** @param {Plan} plan of a scene, which the CPU only turns into a PNG's kind of pixels */
  async *#sceneBands(plan) {
    const pixels = this.#live.pixels(plan);
    const scale = plan.scale / plan.resolution;
    yield await paint({ pixels, text: `scale ${scale}\npixel-art`, options: { premultiplied: true } });
  }

  /**
   * The picture at rest, as the command writes it.
   * @param {Plan} plan
   * @param {(share: number) => void} onProgress
   */
  png(plan, onProgress) {
    const frame = resultFrame(plan);
    return writePng(frame, isOnePicture(plan.settings.picture) ? paintBands(plan, plan.scale, frame) : this.#sceneBands(plan), onProgress);
  }
}
