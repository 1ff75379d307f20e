// What "Check this device" draws: the cases, the bounds and the art of `sepglow check`.
import * as shipped from "sepglow/styles";
import { blank } from "./pixels.js";

/**
 * In steps of 255. Where a picture `hasEdges`, these may move by less than a pixel.
 * @typedef {{largest: number, mean: number, hasEdges: boolean}} Bounds
 */

const COPIED = { largest: 2, mean: 1, hasEdges: false };
const COUNTED = { largest: 8, mean: 2, hasEdges: false };
const BLURRED = { largest: 15, mean: 3, hasEdges: false };
const SHADED = { largest: 23, mean: 5, hasEdges: false };
const BEVELLED = { largest: 20, mean: 5, hasEdges: false };
const OUTLINED = { largest: 44, mean: 6, hasEdges: true };
const HARDENED = { largest: 15, mean: 4, hasEdges: true };
const MIXED = { largest: 44, mean: 8, hasEdges: true };

/** @type {[name: string, style: string, bounds: Bounds, isFaint?: boolean][]} */
export const CASES = [
  ["sprite", "", COPIED],
  ["flash", "foreground #8cf\nflash #f008", COPIED],
  ["glow", "glow 6\nglow-color lime", BLURRED],
  ["wide-glow", "glow 48\nglow-color orange\nglow-additive 0.5", BLURRED],
  ["shadow", "glow 12\nglow-color #000c\nglow-offset 3, 5\nglow-knockout 0.7", BLURRED],
  ["grid-glow", "glow 10\nclassic", COUNTED],
  ["single-pass", "glow 10\nsingle-pass", COUNTED],
  ["color-glow", "glow 10\nglow-source color", SHADED],
  ["glow-ramp", "glow 12\nglow-ramp white, red", SHADED],
  ["spread", "glow 6\nglow-spread 4\nglow-color cyan", OUTLINED],
  ["stroke", "stroke 3\nstroke-color gold", OUTLINED],
  ["wide-stroke", "stroke 24\nstroke-color gold", OUTLINED],
  ["ring12", "stroke 3\nstroke-shape ring12\nstroke-color gold", OUTLINED],
  ["square", "stroke 2\nstroke-shape square\nstroke-color gold", COUNTED],
  ["diamond", "stroke 2\nstroke-shape diamond\nstroke-color gold", COUNTED],
  ["center-stroke", "stroke 4\nstroke-position center\nstroke-color gold", OUTLINED],
  ["live-stroke", "stroke 4\nstroke-gap 2\nstroke-softness 1\nstroke-ramp red, gold", OUTLINED],
  ["stroke-shadow", "stroke 3\nglow 5\nglow-source stroke\nglow-offset 2, 2", OUTLINED],
  ["inner-glow", "inner-glow 8\ninner-glow-offset 2, 1", BLURRED],
  ["choke", "inner-glow 5\ninner-glow-spread 2", OUTLINED],
  ["fill", "fill 120deg, red, #00f8", COUNTED],
  ["bevel", "bevel 6", BEVELLED],
  ["chisel", "bevel 6\nbevel-shape chisel", MIXED],
  ["blend", "fill white, red\nfill-blend multiply\ninner-glow 6\ninner-glow-blend overlay", BLURRED],
  ["sprite-opacity", "sprite-opacity 0.4\ninner-glow 6\nglow 6", BLURRED],
  ["ramp-box", "fill white, red\nramp-box ink", COUNTED],
  ["extrude", "stroke 2\nextrude 5, 8\nstroke-color gold", OUTLINED],
  ["knockout", "glow 8\nsprite knockout\ntint #fc8c", BLURRED],
  ["scale", "glow 6\nstroke 2\nscale 1.5", OUTLINED],
  ["pixel-art", "stroke 1\nstroke-shape square\nscale 3\npixel-art", COUNTED],
  ["hard-stroke", "stroke 2\npixel-art", HARDENED],
  ["ghost", "stroke 3\nstroke-color gold\nstroke-hollow no", OUTLINED, true],
];
for (const [name, style] of Object.entries(shipped)) CASES.push([name.replace(/[A-Z]/g, "-$&").toLowerCase(), style, MIXED]);

/** A ring, a slanted bar through it, and a pane of glass, in colours that vary, off centre. */
export function checkArt(isFaint = false) {
  const art = blank(72, 56);
  for (let row = 0; row < art.height; row++) {
    for (let column = 0; column < art.width; column++) {
      const [x, y] = [column - 26.3, row - 29.6];
      const ring = Math.abs(Math.hypot(x, y) - 16.5) - 7;
      const bar = Math.max(Math.abs(0.8 * x + 0.6 * y - 12) - 26, Math.abs(0.8 * y - 0.6 * x) - 3);
      const isPane = column >= 54 && row >= 8 && row < 30;
      const alpha = isPane ? 180 : 255 * Math.min(0.5 - Math.min(ring, bar), 1);
      art.data.set([40 + 3 * column, 220 - 3 * row, 150, isFaint ? 0.4 * alpha : alpha], 4 * (row * art.width + column));
    }
  }
  return art;
}
