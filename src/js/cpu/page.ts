import { invalid } from "../error.js";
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

  /** The same bytes as an ImageData. Node has none. */
  get pixels(): ImageData {
    if (!globalThis.ImageData) throw invalid("there is no ImageData here: use the picture's width, height and data");
    return (this.#pixels ??= new ImageData(this.data, this.width, this.height));
  }

  /** A copy for drawImage() or an engine's texture. In a worker it is an OffscreenCanvas. */
  get canvas(): HTMLCanvasElement | OffscreenCanvas {
    if (!this.#canvas) context2d((this.#canvas = newCanvas(this.width, this.height))).putImageData(this.pixels, 0, 0);
    return this.#canvas;
  }
}
