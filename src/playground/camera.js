// Where the picture lies on the stage: fitted, or zoomed and dragged.

const [LEAST_ZOOM, MOST_ZOOM] = [1 / 32, 64];

/**
 * The picture in texels, without its `margin`. The result has `scale` pixels to a texel.
 * @typedef {{width: number, height: number, margin: number, scale: number, isBlocky: boolean}} Extent
 */

export class Camera {
  /** CSS pixels to a pixel of the result, as last shown. */
  zoom = 1;
  /** From the stage's centre to the picture's, in pixels of the result. */
  pan = [0, 0];

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(zoom: number) => void} onZoom
   * @param {() => void} onMove after a drag, or a change of the stage's size
   */
  constructor(canvas, onZoom, onMove) {
    this.canvas = canvas;
    this.onZoom = onZoom;
    // The canvas has exactly one pixel for each of the screen's, whatever its density.
    new ResizeObserver(([{ contentRect }]) => {
      for (const side of /** @type {const} */ (["width", "height"])) {
        canvas[side] = Math.ceil(contentRect[side] * devicePixelRatio);
        canvas.style[side] = `${canvas[side] / devicePixelRatio}px`;
      }
      onMove();
    }).observe(/** @type {Element} */ (canvas.parentElement));

    /** @type {Map<number, number[]>} */
    const pointers = new Map();
    const span = () => {
      const [a, b] = pointers.values();
      return Math.hypot(a[0] - b[0], a[1] - b[1]) + 1;
    };
    canvas.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, [event.clientX, event.clientY]);
    });
    canvas.addEventListener("lostpointercapture", (event) => pointers.delete(event.pointerId));
    canvas.addEventListener("pointermove", (event) => {
      const [from, to] = [pointers.get(event.pointerId), [event.clientX, event.clientY]];
      if (!from) return;
      const before = pointers.size > 1 && span();
      pointers.set(event.pointerId, to);
      this.pan = this.pan.map((at, i) => at + (to[i] - from[i]) / pointers.size / this.zoom);
      if (before) this.zoomTo((this.zoom * span()) / before);
      else onMove();
    });
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      // The point under the pointer stays there.
      const [before, at] = [this.zoom, [event.offsetX - canvas.clientWidth / 2, event.offsetY - canvas.clientHeight / 2]];
      this.zoomTo(before * 2 ** (-event.deltaY / 400));
      this.pan = this.pan.map((old, i) => old + at[i] / this.zoom - at[i] / before);
    });
  }

  /** @param {number} zoom */
  zoomTo(zoom) {
    this.zoom = Number(Math.min(Math.max(zoom, LEAST_ZOOM), MOST_ZOOM).toPrecision(4));
    this.onZoom(this.zoom);
  }

  /**
   * The zoom that shows everything. It leaves room, so that it holds still while an effect grows.
   * @param {Extent} extent
   */
  fit({ width, height, margin, scale, isBlocky }) {
    const across = (/** @type {number} */ room, /** @type {number} */ side) =>
      room / Math.max(side + 2 * margin, side + Math.min(side / 2, 200)) / scale;
    const { clientWidth, clientHeight } = this.canvas;
    return Math.min(across(clientWidth, width), across(clientHeight, height), isBlocky ? MOST_ZOOM : 2);
  }

  /**
   * @param {number} wanted a zoom, or 0 to fit
   * @param {Extent} extent
   * @returns {import("./engine.js").View} in the canvas's own pixels
   */
  view(wanted, extent) {
    const { canvas } = this;
    this.zoom = wanted || this.fit(extent);
    let step = this.zoom * devicePixelRatio;
    // Blocks are all one size only if they take whole pixels of the screen.
    if (extent.isBlocky && step > 1) step = Math.floor(step + 0.02);
    const [sides, room] = [[extent.width, extent.height], [canvas.width, canvas.height]];
    const reach = sides.map((side) => (side / 2 + extent.margin) * extent.scale);
    this.pan = this.pan.map((at, i) => Math.min(Math.max(at, -reach[i]), reach[i]));
    const [x, y] = sides.map((side, i) => Math.round(room[i] / 2 + (this.pan[i] - (side * extent.scale) / 2) * step));
    return { zoom: step * extent.scale, x, y };
  }
}
