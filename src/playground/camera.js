// Where the picture lies on the stage: fitted, or zoomed and moved.

const [LEAST_ZOOM, MOST_ZOOM] = [1 / 32, 64];
/** What a key does: CSS pixels to the right and down, and a factor of the zoom. */
const KEYS = new Map([
  ["ArrowLeft", [40, 0, 1]], ["ArrowRight", [-40, 0, 1]], ["ArrowUp", [0, 40, 1]], ["ArrowDown", [0, -40, 1]],
  ["+", [0, 0, Math.SQRT2]], ["=", [0, 0, Math.SQRT2]], ["-", [0, 0, Math.SQRT1_2]],
]);

/**
 * The picture in the subject's units, without its `margin`. The result has `scale` pixels to a unit,
 * and is drawn with `resolution`.
 * @typedef {{width: number, height: number, margin: number, scale: number, resolution: number, isBlocky: boolean}} Extent
 */

export class Camera {
  /** CSS pixels to a pixel of the result, or 0 to fit. */
  zoom = 0;
  /** From the stage's centre to the picture's, in pixels of the result. */
  pan = [0, 0];
  /** The zoom that was last wanted or fitted, and the one that was drawn: blocks take whole pixels. */
  last = { wanted: 1, drawn: 1 };

  /**
   * @param {HTMLCanvasElement} canvas in an element that it is to fill
   * @param {() => void} onMove after the user has changed the zoom or the pan
   */
  constructor(canvas, onMove) {
    this.canvas = canvas;
    this.frame = /** @type {HTMLElement} */ (canvas.parentElement);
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

  /**
   * The zoom that shows everything. It leaves room, so that it holds still while an effect grows.
   * @param {Extent} extent
   */
  #fit({ width, height, margin, scale, isBlocky }) {
    const across = (/** @type {number} */ room, /** @type {number} */ side) =>
      room / Math.max(side + 2 * margin, side + Math.min(side / 2, 200)) / scale;
    const { clientWidth, clientHeight } = this.frame;
    return Math.min(across(clientWidth, width), across(clientHeight, height), isBlocky ? MOST_ZOOM : 2) || 1;
  }

  /**
   * Gives the canvas one pixel for each `block` of the screen's, with a block's corner at `corner`.
   * Returns that corner in the canvas.
   * @param {number[]} room the frame's size in the screen's pixels
   * @param {number} block
   * @param {number[]} corner
   */
  #placeCanvas(room, block, corner) {
    const { canvas } = this;
    return /** @type {const} */ ([["width", "left"], ["height", "top"]]).map(([side, edge], i) => {
      const count = Math.max(Math.ceil((room[i] + block - 1) / block), 1);
      const before = Math.ceil(corner[i] / block);
      if (canvas[side] !== count) canvas[side] = count;
      canvas.style[side] = `${(count * block) / devicePixelRatio}px`;
      canvas.style[edge] = `${(corner[i] - before * block) / devicePixelRatio}px`;
      return before;
    });
  }

  /**
   * Sizes the canvas. Pixel art is drawn as in the download, and the browser enlarges its pixels.
   * @param {Extent} extent
   * @returns {import("./stage.js").View} in the canvas's own pixels
   */
  view(extent) {
    const { margin, scale, resolution } = extent;
    const wanted = Math.min(this.zoom, MOST_ZOOM) || this.#fit(extent);
    const exact = (wanted * devicePixelRatio * scale) / resolution;
    const hasBlocks = extent.isBlocky && exact > 1;
    // Blocks are all one size only if they take whole pixels of the screen.
    const block = hasBlocks ? Math.floor(exact + 0.02) : 1;
    const step = hasBlocks ? (block * resolution) / scale : wanted * devicePixelRatio;
    this.last = { wanted, drawn: step / devicePixelRatio };

    const sides = [extent.width, extent.height];
    const reach = sides.map((side) => (side / 2 + margin) * scale);
    this.pan = this.pan.map((at, i) => Math.min(Math.max(at, -reach[i]), reach[i]));
    const { width, height } = this.frame.getBoundingClientRect();
    const room = [width, height].map((side) => Math.ceil(side * devicePixelRatio));
    // It is the result's corner that falls on a pixel's, as in the download.
    const corner = reach.map((half, i) => Math.round(room[i] / 2 + (this.pan[i] - half) * step));
    const zoom = (step * scale) / block;
    const [x, y] = this.#placeCanvas(room, block, corner).map((at) => at + margin * zoom);
    return { zoom, x, y };
  }
}
