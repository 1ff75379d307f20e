// Many frames to pages of finished pictures, on the CPU.
import { invalid } from "../error.js";
import type { Frame } from "../frame.js";
import { type Rect, whole } from "../structs.js";
import { type Look, type Style, using } from "../style.js";
import { withMemory } from "../wasm.js";
import type { Image } from "./image.js";
import { Page } from "./page.js";
import { measureCut, type Placed } from "./picture.js";
import { checkSize, type Cut, cutFrames, renderInto, type SourceOptions, styleFor } from "./pixels.js";
import { packShelves } from "./shelves.js";

export interface SheetFrame extends Frame {
  /**
   * Frames whose names differ only by a number, or that have none, count as one animation. They share their
   * greatest alpha, so that an outline does not cling to a frame that is fading out.
   */
  name?: string | number;
}

export interface SheetOptions extends SourceOptions {
  /** The longest side of a page, unless one picture needs more. The default is 4096. */
  maxSize?: number;
  /** Pictures stay apart down to this mipmap level: from the default, 0, to 8. */
  mipmapLevels?: number;
}

/** @internal */
export type Margins = Record<"left" | "top" | "right" | "bottom", number>;

/** @internal How far a picture reaches past each side of its frame, in units of `resolution` pixels of the image. */
export const marginsOf = ({ left, top, width, height }: Rect & Placed, scale: number, frame: Frame, resolution: number): Margins => ({
  left: -left / resolution,
  top: -top / resolution,
  right: (left + width / scale - frame.width!) / resolution,
  bottom: (top + height / scale - frame.height!) / resolution,
});

export interface Sheet {
  pages: Page[];
  /** For each frame given: its upright picture, as a rectangle in one of the pages. */
  frames: (Rect & Placed & { page: number })[];
  scale: number;
}

/** @internal */
export interface SheetSource extends SheetOptions {
  image: Image;
  frames: readonly SheetFrame[];
}

const animationOf = ({ name = "" }: SheetFrame) => String(name).replace(/\d+/g, "0");

function drawSheet(cuts: Cut[], peaks: (number | undefined)[], style: Style, { maxSize = 4096, mipmapLevels = 0 }: SheetOptions): Sheet {
  if (whole("maxSize", maxSize) < 1) throw invalid(`maxSize must be above 0, not ${maxSize}`);
  if (whole("mipmapLevels", mipmapLevels) >>> 0 > 8) throw invalid(`mipmapLevels must be from 0 to 8, not ${mipmapLevels}`);
  // A tile is whole pixels of the image, and whole texels of the last mipmap level. A filter reaches half of one past the picture.
  const [scale] = style.get("scale").numbers;
  const step = Number.isInteger(scale) ? scale : 1;
  const block = step << mipmapLevels;
  // Even a lone frame has a margin, since PixiJS's meshes ignore the trim of a texture that fills its page.
  const margin = step << Math.max(mipmapLevels - 1, 0);
  const tileSide = (side: number) => side && Math.ceil((side + 2 * margin) / block) * block;
  const bounds = cuts.map(({ width, height }) => style.pictureBounds(width, height));
  const tiles = bounds.map(({ width, height }) => ({ width: tileSide(width), height: tileSide(height) }));
  const packed = packShelves(tiles, maxSize);
  for (const size of packed.pages) checkSize("a page", size);

  const pages = packed.pages.map(({ width, height }) => new Page(width, height));
  const frames = packed.places.map(({ page, x, y }, i) => {
    const { x: left, y: top, width, height } = bounds[i];
    withMemory((allocate) =>
      renderInto(pages[page], { x, y, ...tiles[i] }, style, cuts[i].write(allocate, { peakAlpha: peaks[i] }), [left - margin, top - margin], {}));
    return { page, x: x + margin, y: y + margin, width, height, left: left / scale, top: top / scale };
  });
  return { pages, frames, scale };
}

/** @internal A sheet for each source. An animation may span several. */
export function renderSheets(sources: readonly SheetSource[], look: Look): Sheet[] {
  const cuts = sources.map(({ image, frames, premultiplied }) => cutFrames(image, frames, premultiplied));
  const peaks = new Map<string, number>();
  sources.forEach(({ frames }, source) => frames.forEach((frame, i) =>
    peaks.set(animationOf(frame), Math.max(peaks.get(animationOf(frame)) ?? 0, measureCut(cuts[source][i]).peakAlpha))));
  return sources.map((source, i) => using(styleFor(look, source), (style) =>
    drawSheet(cuts[i], source.frames.map((frame) => peaks.get(animationOf(frame))), style, source)));
}

/** Gives each frame of an image the look, and packs the results. */
export function renderSheet(image: Image, frames: readonly SheetFrame[], look: Look, options: SheetOptions = {}): Sheet {
  if (!Array.isArray(frames)) throw invalid("the frames must be an array of objects with x, y, width and height");
  return renderSheets([{ ...options, image, frames }], look)[0];
}
