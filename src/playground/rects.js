// Rectangles.

/** @typedef {{x: number, y: number, width: number, height: number}} Rect */

/** @type {(left: number, top: number, right: number, bottom: number) => Rect} */
export const between = (left, top, right, bottom) => ({ x: left, y: top, width: right - left, height: bottom - top });

/** @type {(rect: Rect, by: number) => Rect} */
export const grown = ({ x, y, width, height }, by) => between(x - by, y - by, x + width + by, y + height + by);

/** @type {(rect: Rect, origin: {x: number, y: number}) => Rect} */
export const seenFrom = (rect, origin) => ({ ...rect, x: rect.x - origin.x, y: rect.y - origin.y });

/**
 * The whole pixels that it touches when it is enlarged.
 * @type {(rect: Rect, factor: number) => Rect}
 */
export const pixelsOf = ({ x, y, width, height }, factor) =>
  between(Math.floor(x * factor), Math.floor(y * factor), Math.ceil((x + width) * factor), Math.ceil((y + height) * factor));

/**
 * Its part within a frame. If it has none, that is the nearest strip of the frame.
 * @type {(rect: Rect, frame: Rect) => Rect}
 */
export function within({ x, y, width, height }, frame) {
  const [right, bottom] = [frame.x + frame.width, frame.y + frame.height];
  const [left, top] = [Math.min(Math.max(x, frame.x), right - 1), Math.min(Math.max(y, frame.y), bottom - 1)];
  return between(left, top, Math.max(Math.min(x + width, right), left + 1), Math.max(Math.min(y + height, bottom), top + 1));
}

/** @type {(outer: Rect, inner: Rect) => boolean} */
export const holds = (outer, { x, y, width, height }) =>
  x >= outer.x && y >= outer.y && x + width <= outer.x + outer.width && y + height <= outer.y + outer.height;

export const areaOf = (/** @type {{width: number, height: number}} */ { width, height }) => width * height;
