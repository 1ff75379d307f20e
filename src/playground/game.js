// A game's frame: a thousand turning sprites of sixteen shapes, in a hundred colours.
import { hexOf } from "./kinds.js";
import { drawnPiece } from "./pieces.js";

const [COLUMNS, ROWS, COLORS] = [40, 25, 100];
const SHAPES = 16;

/**
 * A star, a gem or a ring of 3 to 6 points.
 * @type {(context: OffscreenCanvasRenderingContext2D, index: number, side: number) => void}
 */
function drawShape(context, index, side) {
  const [corners, waist, hole] = [6 + 2 * (index % 4), [0.4, 0.55, 0.7, 0.8][index >> 2], index >= 8 ? 0.3 : 0.12];
  context.transform(side / 2 - 1, 0, 0, side / 2 - 1, side / 2, side / 2);
  const shade = (context.fillStyle = context.createLinearGradient(-1, -1, 1, 1));
  shade.addColorStop(0, `hsl(${index * 47} 35% 50%)`);
  shade.addColorStop(1, `hsl(${index * 47} 45% 12%)`);
  for (let corner = 0; corner < corners; corner++) {
    const [angle, radius] = [(2 * Math.PI * corner) / corners, corner % 2 ? waist : 1];
    context.lineTo(radius * Math.sin(angle), radius * Math.cos(angle));
  }
  context.closePath();
  context.moveTo(hole, 0);
  context.arc(0, 0, hole, 0, 2 * Math.PI);
  context.fill("evenodd");
}

/** Evenly spread from 0 to 1, and the same on every run. */
const scatter = (/** @type {number} */ i, /** @type {number} */ prime) => (i * Math.sqrt(prime)) % 1;

const rainbow = (/** @type {number} */ hue) => `#${hexOf([0, 1, 2].map((c) => 0.55 + 0.45 * Math.cos(2 * Math.PI * (hue - c / 3))))}`;

/**
 * @param {number} side of a sprite
 * @param {number} width
 * @param {number} height of the world
 * @returns {import("./subjects.js").Subject}
 */
export function gameSubject(side, width, height) {
  const sprites = Array.from({ length: COLUMNS * ROWS }, (_, i) => ({
    piece: Math.floor(SHAPES * scatter(i, 2)),
    x: ((i % COLUMNS) + 0.25 + scatter(i, 3) / 2) * (width / COLUMNS),
    y: (Math.floor(i / COLUMNS) + 0.25 + scatter(i, 5) / 2) * (height / ROWS),
    size: 0.75 + scatter(i, 7) / 2,
    speed: scatter(i, 11) - 0.5,
    color: rainbow(((i * 37) % COLORS) / COLORS),
  }));
  return {
    name: "game", width, height, side, moves: true,
    pieces: Array.from({ length: SHAPES }, (_, i) => drawnPiece({ x: 0, y: 0, width: side, height: side }, (to) => drawShape(to, i, side))),
    placements: (seconds) => sprites.map(({ piece, x, y, size, speed, color }, i) => {
      const [a, b] = [size * Math.cos(i + speed * seconds), size * Math.sin(i + speed * seconds)];
      return { piece, transform: [a, b, -b, a, x - ((a - b) * side) / 2, y - ((a + b) * side) / 2], color };
    }),
  };
}
