// Typed text as the subject: a frame for each letter, as a game's font would have.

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
 * @param {number} density the letters are drawn with this many pixels to a unit
 * @param {boolean} isOneShape the effects go around the whole line, and not around each letter
 * @returns {import("./stage.js").Subject}
 */
export function textSubject(text, density, isOneShape) {
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
  const advance = (/** @type {string} */ part) => context.measureText(part).width;
  context.font = fontOf(LARGEST_FONT);
  const font = (context.font = fontOf(Math.floor(LARGEST_FONT * Math.min(1, WIDEST_LINE / advance(text)))));

  let sheetWidth = 0;
  const pieces = text && !SHAPED.test(text) ? [...new Intl.Segmenter().segment(text)] : [{ segment: text, index: 0 }];
  const letters = pieces.map(({ segment, index }) => {
    const ink = inkOf(context.measureText(segment));
    const origin = Math.round(advance(text.slice(0, index) + segment) - advance(segment));
    sheetWidth += ink.width;
    return { ...ink, segment, x: origin - ink.left, inSheet: sheetWidth - ink.width };
  });
  const [left, right] = [Math.min(...letters.map((l) => l.x)), Math.max(...letters.map((l) => l.x + l.width))];
  const baseline = Math.max(...letters.map((l) => l.top));
  const height = baseline + Math.max(...letters.map((l) => l.height - l.top));

  Object.assign(context.canvas, { width: sheetWidth * density, height: height * density });
  context.scale(density, density);
  context.font = font;
  letters.forEach((letter, i) => {
    context.fillStyle = `hsl(${185 + (150 * i) / letters.length} 95% 55%)`;
    context.fillText(letter.segment, letter.inSheet + letter.left, letter.top);
  });
  const parts = letters.map(({ x, top }, frame) => ({ frame, transform: [1 / density, 0, 0, 1 / density, x - left, baseline - top] }));
  const drawings = isOneShape
    ? [{ bounds: { x: 0, y: 0, width: right - left, height }, parts }]
    : letters.map((l, i) => ({ bounds: { x: l.x - left, y: baseline - l.top, width: l.width, height: l.height }, parts: [parts[i]] }));
  return {
    name: "text", image: context.getImageData(0, 0, sheetWidth * density, height * density), width: right - left, height, side: height,
    frames: letters.map((letter) => [letter.inSheet, 0, letter.width, letter.height].map((units) => units * density)),
    drawings,
    placements: () => drawings.map((_, frame) => ({ frame, transform: [1, 0, 0, 1, 0, 0] })),
  };
}
