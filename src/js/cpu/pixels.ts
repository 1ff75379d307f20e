// Moves sprites and results between JavaScript and the library's `sepglow_pixels`.
import { invalid, SepglowError } from "../error.js";
import { type Frame, resolveFrame } from "../frame.js";
import type { ColorOrParts } from "../look.js";
import { PIXELS, type Rect, rectFields } from "../structs.js";
import { type Look, Style, using, withStyle } from "../style.js";
import { type Allocate, c, check, heap, withMemory } from "../wasm.js";
import { type Image, readPart, sizeOf } from "./image.js";
import type { Page } from "./page.js";

export interface SourceOptions {
  /** Pixels of the image to a unit of the look's lengths: 2 for "@2x" art. The default is 1. */
  resolution?: number;
  /** The image is pixel art, so outlines stay blocky. A look that names a filter overrides this. */
  nearest?: boolean;
  /** The image's colours are already multiplied by its alpha, as in some Spine atlases. */
  premultiplied?: boolean;
}

export interface ResultOptions {
  /** By default clear pixels take the colours beside them, so that filtering leaves no dark rim. */
  bleed?: boolean;
  /** Lies under the picture. */
  background?: ColorOrParts;
  /** Multiplies the result's colours by its alpha. It can then hold added light, but its `canvas` is wrong. */
  premultipliedResult?: boolean;
}

/** SEPGLOW_MAX_PIXELS_SIDE and SEPGLOW_MAX_PIXELS. The library would say so too, but only once the memory was taken. */
export function checkSize(what: string, { width, height }: { width: number; height: number }): void {
  if (width < 0 || height < 0) throw invalid(`${what} cannot be ${width} x ${height}`);
  if (Math.max(width, height) > 16384 || width * height > 128e6) {
    throw new SepglowError("limit", `${what} is ${width} x ${height}, past the limit of 16384 pixels a side and 128 million in all`);
  }
}

/** The look in the image's pixels, for the caller to destroy. */
export function styleFor(look: Look, { resolution = 1, nearest }: SourceOptions): Style {
  if (!(resolution > 0)) throw invalid(`the resolution must be above 0, not ${resolution}`);
  const style = withStyle(look, (given) => given.scaled(resolution));
  if (!nearest || style.get("filter").isSet) return style;
  // A scale asks for effects that are finer than the art's pixels.
  return style.set({ filter: "nearest", pixelArt: style.get("pixel-art").isSet || style.get("scale").numbers[0] > 1 ? undefined : true });
}

/** A frame whose pixels have been read. `write` gives the address of a `sepglow_pixels` of it, upright. */
export interface Cut {
  width: number;
  height: number;
  write(allocate: Allocate, known?: { peakAlpha?: number; ink?: Rect }): number;
}

function writePixels(allocate: Allocate, width: number, height: number, premultiplied = false): [struct: number, data: number] {
  const [struct, data] = [allocate(PIXELS.bytes), allocate(4 * width * height)];
  heap.ints.set([PIXELS.bytes, Number(premultiplied), width, height, data], struct / 4);
  return [struct, data];
}

/** Reads only as much of the image as the frames cover. */
export function cutFrames(image: Image, frames: readonly Frame[], premultiplied?: boolean): Cut[] {
  const [imageWidth, imageHeight] = sizeOf(image);
  let [left, top, right, bottom] = [imageWidth, imageHeight, 0, 0];
  const boxes = frames.map((frame) => {
    const box = resolveFrame("frame", frame, imageWidth, imageHeight);
    const [{ x, y }, columns, rows] = box.turn ? [box, box.height, box.width] : [box, box.width, box.height];
    checkSize("the sprite", box);
    if (x < 0 || y < 0 || x + columns > imageWidth || y + rows > imageHeight) {
      throw invalid(`the frame of ${columns} x ${rows} at ${x}, ${y} is not inside the image, which is ${imageWidth} x ${imageHeight}`);
    }
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + columns), Math.max(bottom, y + rows)];
    return box;
  });
  if (!frames.length) return [];
  const part = readPart(image, { x: left, y: top, width: right - left, height: bottom - top }, premultiplied);

  return boxes.map(({ x, y, width, height, turn }, index) => ({
    width, height,
    write(allocate, { peakAlpha, ink } = {}) {
      const [struct, data] = writePixels(allocate, width, height, premultiplied);
      const [{ bytes }, stride] = [heap, 4 * part.width];
      // The stored place of the upright sprite's first pixel, and the steps to its right and down.
      const [offset, across, down] = [[0, 4, stride], [4 * (height - 1), stride, -4], [stride * (width - 1), -stride, 4]][turn];
      for (let row = 0; row < height; row++) {
        const [from, to] = [(y - part.y) * stride + 4 * (x - part.x) + offset + row * down, data + 4 * row * width];
        if (!turn) bytes.set(part.data.subarray(from, from + 4 * width), to);
        else for (let i = 0; i < 4 * width; i++) bytes[to + i] = part.data[from + (i >> 2) * across + (i & 3)];
      }
      heap.ints.set(rectFields("untrimmed", frames[index].untrimmed), struct / 4 + PIXELS.untrimmed);
      heap.ints.set(rectFields("ink", ink), struct / 4 + PIXELS.ink);
      heap.floats[struct / 4 + PIXELS.peakAlpha] = frames[index].peakAlpha ?? peakAlpha ?? 0;
      return struct;
    },
  }));
}

/** Lends `paint` a `sepglow_pixels` of the size of `place`, and copies it there. */
export function paintInto(page: Page, place: Rect, options: ResultOptions, paint: (result: number) => void): void {
  const { bleed = true, background, premultipliedResult } = options;
  const color = background === undefined ? [] : using(new Style({ background } as Look), (style) => style.get("background").numbers);
  withMemory((allocate) => {
    const [struct, data] = writePixels(allocate, place.width, place.height, premultipliedResult);
    heap.ints[struct / 4 + PIXELS.bleed] = Number(bleed && !premultipliedResult);
    heap.floats.set(color, struct / 4 + PIXELS.background);
    paint(struct);
    const length = 4 * place.width;
    for (let row = 0; row < place.height; row++) {
      page.data.set(heap.bytes.subarray(data + row * length, data + (row + 1) * length), 4 * ((place.y + row) * page.width + place.x));
    }
  });
}

/** The module's memory never shrinks, so a larger picture is drawn in strips of this many pixels. */
const STRIP = 1 << 22;

/** Draws the window of a sprite's picture whose top-left corner is `left`, `top` at `place` in a page. */
export function renderInto(page: Page, place: Rect, style: Style, sprite: number, [left, top]: number[], options: ResultOptions): void {
  const rows = Math.ceil(STRIP / place.width);
  for (let row = 0; row < place.height; row += rows) {
    paintInto(page, { ...place, y: place.y + row, height: Math.min(rows, place.height - row) }, options, (result) =>
      check((error) => c().sepglow_style_render(style.address, sprite, left, top + row, result, error), style.reword));
  }
}
