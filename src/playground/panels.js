// One small panel, baked once and stretched to several sizes as a nine-slice.

const [SIDE, CORNER, WIDTH, HEIGHT] = [160, 36, 640, 460];

/** @returns {import("./stage.js").Subject} */
export function panelsSubject() {
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(SIDE, SIDE).getContext("2d"));
  for (const [inset, color] of /** @type {const} */ ([[0, "#5f7bff"], [10, "#27306b"]])) {
    context.fillStyle = color;
    context.beginPath();
    context.roundRect(inset, inset, SIDE - 2 * inset, SIDE - 2 * inset, CORNER - inset);
    context.fill();
  }
  const border = SIDE / 2 - 2;
  const borders = { left: border, top: border, right: border, bottom: border };
  /** @type {(x: number, y: number, width: number, height: number) => import("./stage.js").Placement} */
  const panel = (x, y, width, height) => ({ frame: 0, transform: [1, 0, 0, 1, x, y], slice: { width, height, ...borders } });
  return {
    name: "panels", image: context.getImageData(0, 0, SIDE, SIDE), width: WIDTH, height: HEIGHT, side: SIDE,
    frames: [[0, 0, SIDE, SIDE]],
    placements: () => [panel(0, 0, SIDE, SIDE), panel(240, 0, WIDTH - 240, SIDE), panel(0, 240, WIDTH, HEIGHT - 240)],
  };
}
