// Finished pixels, and the canvases that hold them.

export const newCanvas = (width: number, height: number) =>
  globalThis.document ? Object.assign(document.createElement("canvas"), { width, height }) : new OffscreenCanvas(width, height);

/** The hint keeps a canvas off the GPU, so that its pixels survive a reset of the driver. */
export const context2d = (canvas: HTMLCanvasElement | OffscreenCanvas) =>
  (canvas as OffscreenCanvas).getContext("2d", { willReadFrequently: true })!;

/** Finished pixels. They hold nothing of WebGL's, so they outlive any context and need no `destroy()`. */
export class Page {
  #canvas?: HTMLCanvasElement | OffscreenCanvas;

  /** @param pixels with straight alpha, as in a PNG */
  constructor(readonly pixels: ImageData) {}

  get width(): number {
    return this.pixels.width;
  }

  get height(): number {
    return this.pixels.height;
  }

  /** The same pixels, for drawImage() or an engine's texture. In a worker it is an OffscreenCanvas. */
  get canvas(): HTMLCanvasElement | OffscreenCanvas {
    if (!this.#canvas) context2d((this.#canvas = newCanvas(this.width, this.height))).putImageData(this.pixels, 0, 0);
    return this.#canvas;
  }
}
