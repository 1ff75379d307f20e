// The two kinds of art that subjects are made of.
import { measure, readPixels } from "sepglow";
import { context2d } from "./dom.js";
import { cropped, shrunk } from "./pixels.js";

/**
 * @typedef {import("./subjects.js").Piece} Piece
 * @typedef {import("./rects.js").Rect} Rect
 */

/** @type {(box: Rect, cut: Piece["cut"]) => Piece} */
function measured(box, cut) {
  const { peakAlpha, ink } = measure(cut(box, 1));
  return { box, cut, peakAlpha, ink: ink.width ? { ...ink, x: box.x + ink.x, y: box.y + ink.y } : box };
}

/** @param {import("./pixels.js").Pixels} pixels */
export function imagePiece(pixels) {
  const copies = new Map([[1, pixels]]);
  return measured({ x: 0, y: 0, width: pixels.width, height: pixels.height }, (area, density) => {
    const copy = copies.get(density) ?? shrunk(pixels, Math.round(1 / density));
    copies.set(density, copy);
    return cropped(copy, area);
  });
}

/**
 * @param {Rect} box
 * @param {(context: OffscreenCanvasRenderingContext2D) => void} draw
 */
export const drawnPiece = (box, draw) => measured(box, ({ x, y, width, height }, density) => {
  const context = context2d(new OffscreenCanvas(width, height), true);
  context.setTransform(density, 0, 0, density, -x, -y);
  draw(context);
  return /** @type {import("./pixels.js").Pixels} */ (readPixels(context.canvas));
});
