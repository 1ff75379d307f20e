// @ts-check
// Has an engine draw everything in an atlas or font, each thing in a place of its own.

/**
 * @typedef {object} Job
 * @property {"pixi" | "phaser"} engine
 * @property {"json" | "multiatlas" | "aseprite" | "xml" | "font"} kind
 * @property {string} url of the data file
 * @property {string} pageUrl for the loaders that do not take it from the data file
 * @property {string[]} [only] the frames to draw, if not all
 * @property {[number, number]} [stretch] draws them as nine-slices of this size
 * @property {{places: Point[], height: number}} [layout] from an earlier job
 *
 * @typedef {{x: number, y: number}} Point
 * @typedef {{width: number, height: number, origin: Point, moveTo(x: number, y: number): unknown}} Thing
 *
 * @typedef {(job: Job, canvas: HTMLCanvasElement) => Promise<{
 *   names: string[],
 *   sprite(name: string): Thing,
 *   nineSlice(name: string, width: number, height: number): Thing,
 *   text(text: string, letterSpacing: number): Thing,
 *   draw(): void,
 * }>} Engine
 */

const [WIDTH, HEIGHT] = [1280, 1600];
const GAP = 12;

/**
 * In rows, with each top-left corner on a whole pixel. So any shift would blur the thing.
 * @param {Thing[]} things
 */
function arrange(things) {
  let [x, y, bottom] = [GAP, GAP, 0];
  const places = things.map(({ width, height, origin }) => {
    if (x + width + GAP > WIDTH) [x, y] = [GAP, bottom + GAP];
    const place = { x: x + origin.x * width, y: y + origin.y * height };
    x += Math.ceil(width) + GAP;
    bottom = Math.max(bottom, y + Math.ceil(height));
    return place;
  });
  if (bottom + GAP > HEIGHT) throw new Error("the canvas is too small");
  return { places, height: bottom + GAP };
}

/**
 * The pixels are premultiplied, from the bottom row up.
 * @param {Job} job
 */
export async function draw(job) {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  const { start } = await (job.engine === "pixi" ? import("./atlas-pixi.js") : import("./atlas-phaser.js"));
  const engine = await start(job, canvas);

  const { names } = engine;
  const { stretch } = job;
  // Letters are spaced so that no outline covers a neighbour.
  const things =
    job.kind === "font"
      ? (names.join("").match(/.{1,12}/gu) ?? []).map((line) => engine.text(line, GAP))
      : (job.only ?? names).map((name) => (stretch ? engine.nineSlice(name, ...stretch) : engine.sprite(name)));
  const layout = job.layout ?? arrange(things);
  const { places, height } = layout;
  things.forEach((thing, i) => thing.moveTo(places[i].x, places[i].y));
  engine.draw();

  const gl = canvas.getContext("webgl2") ?? canvas.getContext("webgl");
  const pixels = new Uint8Array(4 * WIDTH * height);
  gl?.readPixels(0, HEIGHT - height, WIDTH, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return { names, layout, width: WIDTH, height, pixels };
}
