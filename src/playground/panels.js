// One small panel, baked once and stretched to several sizes as a nine-slice.
import { drawnPiece } from "./pieces.js";

const [SIDE, CORNER, WIDTH, HEIGHT] = [160, 36, 640, 460];

/** @param {OffscreenCanvasRenderingContext2D} context */
function drawPanel(context) {
  for (const [inset, color] of /** @type {const} */ ([[0, "#5f7bff"], [10, "#27306b"]])) {
    context.fillStyle = color;
    context.beginPath();
    context.roundRect(inset, inset, SIDE - 2 * inset, SIDE - 2 * inset, CORNER - inset);
    context.fill();
  }
}

/** @returns {import("./subjects.js").Subject} */
export function panelsSubject() {
  const border = SIDE / 2 - 2;
  const borders = { left: border, top: border, right: border, bottom: border };
  /** @type {(x: number, y: number, width: number, height: number) => import("./subjects.js").Placement} */
  const panel = (x, y, width, height) => ({ piece: 0, transform: [1, 0, 0, 1, x, y], slice: { width, height, ...borders } });
  return {
    name: "panels", pieces: [drawnPiece({ x: 0, y: 0, width: SIDE, height: SIDE }, drawPanel)], width: WIDTH, height: HEIGHT, side: SIDE,
    placements: () => [panel(0, 0, SIDE, SIDE), panel(240, 0, WIDTH - 240, SIDE), panel(0, 240, WIDTH, HEIGHT - 240)],
  };
}
