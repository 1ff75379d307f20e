// Where the picture lies on the stage: fitted, or zoomed and moved.
import { isOnInAnyLayer } from "./settings.js";

const [LEAST_ZOOM, MOST_ZOOM] = [1 / 32, 64];
/** What a key does: CSS pixels to the right and down, and a factor of the zoom. */
const KEYS = new Map([
  ["ArrowLeft", [40, 0, 1]], ["ArrowRight", [-40, 0, 1]], ["ArrowUp", [0, 40, 1]], ["ArrowDown", [0, -40, 1]],
  ["+", [0, 0, Math.SQRT2]], ["=", [0, 0, Math.SQRT2]], ["-", [0, 0, Math.SQRT1_2]],
]);

/**
 * @typedef {import("./plan.js").Plan} Plan
 *
 * @typedef {object} View
 * @property {number} width
 * @property {number} height of the canvas
 * @property {Record<string, string>} style puts the canvas in its place
 * @property {number} zoom the canvas's pixels to a unit of the subject
 * @property {number} x
 * @property {number} y the pixel at which the subject's corner lies
 * @property {import("./rects.js").Rect} visible in the subject's units
 * @property {boolean} isActualSize
 */

export class Camera {
  /** CSS pixels to a pixel of the result, or 0 to fit. */
  zoom = 0;
  /** From the stage's centre to the picture's, in pixels of the result. */
  pan = [0, 0];
  /** The zoom that was last wanted or fitted, and the one that was drawn: blocks take whole pixels. */
  last = { wanted: 1, drawn: 1 };

  /**
   * @param {HTMLElement} frame that a canvas is to fill
   * @param {() => void} onMove after the user has changed the zoom or the pan
   */
  constructor(frame, onMove) {
    this.frame = frame;
    this.onMove = onMove;
    this.#followPointers();
    this.frame.addEventListener("wheel", (event) => {
      event.preventDefault();
      const { x, y, width, height } = this.frame.getBoundingClientRect();
      // The point under the pointer stays there.
      const [factor, at] = [2 ** (-event.deltaY / 400), [event.clientX - x - width / 2, event.clientY - y - height / 2]];
      const before = this.last.wanted;
      this.zoomTo(before * factor);
      this.#move(at.map((place) => place * (before / this.zoom - 1) * (this.last.drawn / before)));
    });
    this.frame.addEventListener("keydown", (event) => {
      const [x, y, factor] = KEYS.get(event.key) ?? [];
      if (!factor || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      if (factor === 1) this.#move([x, y]);
      else this.zoomTo(this.last.wanted * factor);
    });
  }

  #followPointers() {
    const { frame } = this;
    /** @type {Map<number, number[]>} */
    const pointers = new Map();
    const span = () => {
      const [a, b] = pointers.values();
      return Math.hypot(a[0] - b[0], a[1] - b[1]) + 1;
    };
    frame.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      frame.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, [event.clientX, event.clientY]);
    });
    frame.addEventListener("lostpointercapture", (event) => pointers.delete(event.pointerId));
    frame.addEventListener("pointermove", (event) => {
      const [from, to] = [pointers.get(event.pointerId), [event.clientX, event.clientY]];
      if (!from) return;
      const before = pointers.size > 1 && span();
      pointers.set(event.pointerId, to);
      this.#move(to.map((at, i) => (at - from[i]) / pointers.size));
      if (before) this.zoomTo((this.last.wanted * span()) / before);
    });
  }

  /** @param {number[]} by CSS pixels */
  #move(by) {
    this.pan = this.pan.map((at, i) => at + by[i] / this.last.drawn);
    this.onMove();
  }

  /** @param {number} zoom */
  zoomTo(zoom) {
    this.zoom = this.last.wanted = Number(Math.min(Math.max(zoom, LEAST_ZOOM), MOST_ZOOM).toPrecision(4));
    this.onMove();
  }

  fit() {
    [this.zoom, this.pan] = [0, [0, 0]];
    this.onMove();
  }

  /**
   * The zoom that shows everything. It leaves room, so that it holds still while an effect grows.
   * @param {Plan} plan
   */
  #fitting({ subject: { width, height }, margin, scale, isBlocky }) {
    const across = (/** @type {number} */ room, /** @type {number} */ side) =>
      room / Math.max(side + 2 * margin, side + Math.min(side / 2, 200)) / scale;
    const { clientWidth, clientHeight } = this.frame;
    return Math.min(across(clientWidth, width), across(clientHeight, height), isBlocky ? MOST_ZOOM : 2) || 1;
  }

  /**
   * Pixel art is drawn as in the download, and the browser enlarges its pixels.
   * @param {Plan} plan
   * @returns {View}
   */
  view(plan) {
    const { subject, settings, margin, scale, resolution, finest, isBlocky } = plan;
    // The zoom on a title ends where it could not be drawn sharp.
    const most = subject.isDrawn && !isBlocky ? Math.min(Math.max(finest / scale, 2), MOST_ZOOM) : MOST_ZOOM;
    const wanted = Math.min(this.zoom, most) || this.#fitting(plan);
    const exact = (wanted * devicePixelRatio * scale) / resolution;
    const hasBlocks = isBlocky && exact > 1 && !isOnInAnyLayer(settings, "stroke-in-pixels");
    // Blocks are all one size only if they take whole pixels of the screen.
    const block = hasBlocks ? Math.floor(exact + 0.02) : 1;
    const step = hasBlocks ? (block * resolution) / scale : wanted * devicePixelRatio;
    this.last = { wanted, drawn: step / devicePixelRatio };

    const reach = [subject.width, subject.height].map((side) => (side / 2 + margin) * scale);
    this.pan = this.pan.map((at, i) => Math.min(Math.max(at, -reach[i]), reach[i]));
    const box = this.frame.getBoundingClientRect();
    const zoom = (step * scale) / block;
    const [across, down] = [box.width, box.height].map((side, i) => {
      const room = Math.ceil(side * devicePixelRatio);
      // It is the result's corner that falls on a pixel's, as in the download.
      const corner = Math.round(room / 2 + (this.pan[i] - reach[i]) * step);
      const [count, before] = [Math.max(Math.ceil((room + block - 1) / block), 1), Math.ceil(corner / block)];
      const [size, start] = [count * block, corner - before * block].map((pixels) => `${pixels / devicePixelRatio}px`);
      return { count, size, start, origin: before + Math.floor(margin * zoom + 0.002) };
    });
    return {
      width: across.count, height: down.count, zoom, x: across.origin, y: down.origin, isActualSize: wanted === 1,
      style: { width: across.size, height: down.size, left: across.start, top: down.start },
      visible: { x: -across.origin / zoom, y: -down.origin / zoom, width: across.count / zoom, height: down.count / zoom },
    };
  }
}
