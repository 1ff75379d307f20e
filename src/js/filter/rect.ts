import type { Rect } from "../structs.js";

export const grown = ({ x, y, width, height }: Rect, by: number): Rect =>
  ({ x: x - by, y: y - by, width: Math.max(width + 2 * by, 0), height: Math.max(height + 2 * by, 0) });

/** It is empty, and lies in `b`, if they do not meet. */
export function intersection(a: Rect, b: Rect): Rect {
  const clamp = (value: number, from: number, length: number) => Math.min(Math.max(value, from), from + length);
  const [x, y] = [clamp(a.x, b.x, b.width), clamp(a.y, b.y, b.height)];
  return { x, y, width: clamp(a.x + a.width, b.x, b.width) - x, height: clamp(a.y + a.height, b.y, b.height) - y };
}
