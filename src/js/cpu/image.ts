// Reads the pixels of any kind of image.
import { invalid, SepglowError } from "../error.js";
import type { Rect } from "../structs.js";

/** Red, green, blue and alpha bytes, in rows from the top: an ImageData, or what a PNG decoder gives. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8Array | Uint8ClampedArray;
}

/** Pixels, or in a browser an image that has loaded, a canvas, an ImageBitmap, a video or a video frame. */
export type Image = Pixels | TexImageSource;

export function newCanvas(width: number, height: number): HTMLCanvasElement | OffscreenCanvas {
  if (globalThis.document) return Object.assign(document.createElement("canvas"), { width, height });
  if (!globalThis.OffscreenCanvas) throw invalid("there is no canvas here: images go in and come out as { width, height, data }");
  return new OffscreenCanvas(width, height);
}

/** The hint keeps a canvas off the GPU, so that its pixels survive a reset of the driver. */
export const context2d = (canvas: HTMLCanvasElement | OffscreenCanvas, settings = {}) =>
  (canvas as OffscreenCanvas).getContext("2d", { willReadFrequently: true, ...settings })!;

const hasData = (image: Image): image is Pixels => "data" in image;

export function sizeOf(image: Image): [width: number, height: number] {
  const any = (image ?? {}) as Partial<HTMLImageElement & HTMLVideoElement & VideoFrame>;
  const width = any.naturalWidth ?? any.videoWidth ?? any.displayWidth ?? any.width;
  const height = any.naturalHeight ?? any.videoHeight ?? any.displayHeight ?? any.height;
  if (typeof width !== "number" || typeof height !== "number") {
    throw invalid(`an image must be { width, height, data }, an <img>, a canvas, an ImageBitmap or a video, not ${String(image)}`);
  }
  if (!width || !height || any.complete === false) throw invalid("the image is empty, or has not loaded: await image.decode() first");
  if (hasData(image) && (image.data?.length !== 4 * width * height || image.data.BYTES_PER_ELEMENT !== 1)) {
    throw invalid(`the data of a ${width} x ${height} image must be ${4 * width * height} bytes of RGBA in a Uint8Array, not ${image.data?.length} values`);
  }
  return [width, height];
}

const unreadable = (why: string) => new SepglowError("unreadable", `${why}. Or style the image in a build step, or use a filter`);

/** Some browsers answer with noise. Others change only the lowest bits of a few pixels, which does no harm. */
function checkHonesty(): void {
  const [context, known] = [context2d(newCanvas(8, 1)), new ImageData(8, 1)];
  known.data.set(known.data.map((_, i) => (i % 4 === 3 ? 255 : 8 * i)));
  context.putImageData(known, 0, 0);
  if (context.getImageData(0, 0, 8, 1).data.some((value, i) => Math.abs(value - known.data[i]) > 8)) {
    throw unreadable("this browser falsifies the pixels that a page reads back, to resist fingerprinting: give { width, height, data } from a decoder");
  }
}

/** Pixels that hold `part` of an image, and where their top-left corner lies in it. */
export function readPart(image: Image, part: Rect, premultiplied = false): Pixels & { x: number; y: number } {
  const [width, height] = sizeOf(image);
  if (hasData(image)) return { x: 0, y: 0, width, height, data: image.data };
  const size = [part.width || 1, part.height || 1] as const;
  // A canvas multiplies such art by its alpha once more. With 8 bits, dividing again would band its faint parts.
  const context = context2d(newCanvas(...size), premultiplied ? { colorType: "float16" } : {});
  checkHonesty();
  context.drawImage(image as CanvasImageSource, -part.x, -part.y, width, height);
  try {
    const { data } = context.getImageData(0, 0, ...size);
    // A browser that has only 8 bits may round a faint colour up past its alpha, where it would add light.
    if (premultiplied) for (let i = 0; i < data.length; i++) data[i] = Math.min(data[i], data[i | 3]);
    return { x: part.x, y: part.y, width: size[0], height: size[1], data };
  } catch (error) {
    if ((error as Error).name !== "SecurityError") throw error;
    throw unreadable('the image is from another origin: load it with crossOrigin = "anonymous", from a server that allows that');
  }
}

/** The pixels of any image, with straight alpha. It throws if the browser hides or falsifies them. */
export function readPixels(image: Image): Pixels {
  const [width, height] = sizeOf(image);
  return { width, height, data: readPart(image, { x: 0, y: 0, width, height }).data };
}
