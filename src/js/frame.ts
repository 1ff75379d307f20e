import { choice, type Rect, rectFields } from "./structs.js";

const ROTATIONS = ["none", "cw", "ccw"] as const;

/** A part of an image or a texture. Nothing outside it ever shows, so a sheet needs no gaps. */
export interface Frame {
  /** Its lowest column and row; default 0. */
  x?: number;
  y?: number;
  /** Of the upright sprite, so a rotated frame takes `height` columns. By default it is all there is. */
  width?: number;
  height?: number;
  /** How the packer turned it, by a quarter turn, to store it. */
  rotation?: (typeof ROTATIONS)[number];
  /** If a packer trimmed it: the rectangle that it had before, from its own top-left corner. Gradients span that. */
  untrimmed?: Rect;
  /** Its greatest alpha, from 0 to 1, which sets a look's default threshold. By default it is found in the frame. */
  peakAlpha?: number;
}

/** A frame with its defaults filled in. `turn` is 0, or 1 for clockwise, or 2. */
export function resolveFrame(name: string, frame: Frame, imageWidth: number, imageHeight: number): Rect & { turn: number } {
  const { x = 0, y = 0 } = frame;
  const turn = choice(`${name}.rotation`, frame.rotation, ROTATIONS);
  const rest = [imageWidth - x, imageHeight - y];
  const { width = rest[turn ? 1 : 0], height = rest[turn ? 0 : 1] } = frame;
  rectFields(name, { x, y, width, height });
  return { x, y, width, height, turn };
}
