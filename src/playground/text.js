// Typed text as the subject: one picture, or a piece for each letter, as a game's font would have.
import { context2d } from "./dom.js";
import { drawnPiece } from "./pieces.js";

const [LARGEST_FONT, WIDEST_LINE] = [180, 900];

/** Scripts whose letters join, or run from right to left, cannot be placed one by one. */
const SHAPED = /[\u0590-\u109f\u1780-\u18af\ufb1d-\ufdff\ufe70-\ufeff]/;

const fontOf = (/** @type {number} */ size) => `900 ${size}px system-ui, sans-serif`;

/**
 * The box of a piece's ink, from its origin.
 * @param {TextMetrics} m
 */
function inkOf(m) {
  const [left, top] = [m.actualBoundingBoxLeft, m.actualBoundingBoxAscent].map((reach) => Math.ceil(reach) + 2);
  const [right, bottom] = [m.actualBoundingBoxRight, m.actualBoundingBoxDescent].map((reach) => Math.ceil(reach) + 2);
  return { left, top, width: left + right, height: top + bottom };
}

/**
 * @param {string} text
 * @param {boolean} isOneShape the effects go around the whole line, and not around each letter
 * @returns {import("./subjects.js").Subject}
 */
export function textSubject(text, isOneShape) {
  const context = context2d(new OffscreenCanvas(1, 1));
  const advance = (/** @type {string} */ part) => context.measureText(part).width;
  context.font = fontOf(LARGEST_FONT);
  const font = (context.font = fontOf(Math.floor(LARGEST_FONT * Math.min(1, WIDEST_LINE / advance(text)))));

  const segments = text && !SHAPED.test(text) ? [...new Intl.Segmenter().segment(text)] : [{ segment: text, index: 0 }];
  const letters = segments.map(({ segment, index }) => {
    const ink = inkOf(context.measureText(segment));
    const origin = Math.round(advance(text.slice(0, index) + segment) - advance(segment));
    return { ...ink, segment, x: origin - ink.left };
  });
  const [left, right] = [Math.min(...letters.map((l) => l.x)), Math.max(...letters.map((l) => l.x + l.width))];
  const baseline = Math.max(...letters.map((l) => l.top));
  const height = baseline + Math.max(...letters.map((l) => l.height - l.top));

  /** @type {(to: OffscreenCanvasRenderingContext2D, i: number) => void} */
  const drawLetter = (to, i) => {
    Object.assign(to, { font, fillStyle: `hsl(${185 + (150 * i) / letters.length} 95% 55%)` });
    to.fillText(letters[i].segment, letters[i].x - left + letters[i].left, baseline);
  };
  const pieces = isOneShape
    ? [drawnPiece({ x: 0, y: 0, width: right - left, height }, (to) => letters.forEach((_, i) => drawLetter(to, i)))]
    : letters.map((l, i) => drawnPiece({ x: l.x - left, y: baseline - l.top, width: l.width, height: l.height }, (to) => drawLetter(to, i)));
  return { name: "text", pieces, width: right - left, height, side: height, isDrawn: true };
}
