import { context2d, newCanvas } from "./image.js";

/** Finished pixels. They need no `destroy()`. */
export class Page {
  readonly width: number;
  readonly height: number;
  /** Red, green, blue and alpha bytes, in rows from the top. By default the alpha is straight, as in a PNG. */
  readonly data: Uint8ClampedArray<ArrayBuffer>;
  #pixels?: ImageData;
  #canvas?: HTMLCanvasElement | OffscreenCanvas;

  /** @internal */
  constructor(width: number, height: number) {
    [this.width, this.height, this.data] = [width, height, new Uint8ClampedArray(4 * width * height)];
  }

  /** The same bytes as an ImageData. In Node, which has none, it is a plain object. */
  get pixels(): ImageData {
    const { data, width, height } = this;
    return (this.#pixels ??= globalThis.ImageData ? new ImageData(data, width, height) : { data, width, height, colorSpace: "srgb" });
  }

  /** A copy for drawImage() or an engine's texture. In a worker it is an OffscreenCanvas. */
  get canvas(): HTMLCanvasElement | OffscreenCanvas {
    if (!this.#canvas) context2d((this.#canvas = newCanvas(this.width, this.height))).putImageData(this.pixels, 0, 0);
    return this.#canvas;
  }
}
