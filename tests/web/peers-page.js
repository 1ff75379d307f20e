// The peer benchmark's page. Each engine has a canvas of one size and draws the same sprite.
/* global PIXI */
import { Engine } from "./engine.js";

const [SIDE, MARGIN] = [1024, 68];
const SIZE = SIDE + 2 * MARGIN;
const newCanvas = (width, height) => Object.assign(document.createElement("canvas"), { width, height });

/** Reading a pixel waits for all the drawing. */
const finish = (gl) => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));

/**
 * @typedef {object} Case
 * @property {string} engine
 * @property {string} effect "plain", "glow" or "stroke"
 * @property {number} length
 * @property {HTMLCanvasElement} canvas
 * @property {() => void} [prepare] not timed
 * @property {() => void} frame clears, draws, and waits
 */

/** @returns {Promise<(effect: string, length: number) => Case>} */
async function sepglow(image) {
  const canvas = newCanvas(SIZE, SIZE);
  const engine = await Engine.create(canvas);
  engine.start();
  engine.setFrames(image, [[0, 0, SIDE, SIDE]], true);
  engine.place([[0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0]]);
  return (effect, length) => ({
    engine: "sepglow", effect, length, canvas,
    prepare: () => engine.configure({
      plain: [],
      glow: [`--glow=${length}`, "--glow-strength=1"],
      stroke: [`--stroke=${length}`, "--stroke-color=white"],
    }[effect]),
    frame() {
      engine.bake();
      engine.draw({ zoom: 1, x: MARGIN, y: MARGIN }, [0, 0, 0, 0], 0);
      finish(engine.gl);
    },
  });
}

function skia(image) {
  const canvas = newCanvas(SIZE, SIZE);
  // Without this, Chromium moves a canvas that is read often off the GPU.
  const context = canvas.getContext("2d", { willReadFrequently: false });
  return (effect, length) => ({
    engine: "Skia", effect, length, canvas,
    frame() {
      context.clearRect(0, 0, SIZE, SIZE);
      context.filter = effect === "glow" ? `drop-shadow(0 0 ${length / 3}px white)` : "none";
      context.drawImage(image, MARGIN, MARGIN);
      context.getImageData(0, 0, 1, 1);
    },
  });
}

async function pixi(image) {
  const canvas = newCanvas(SIZE, SIZE);
  const renderer = await PIXI.autoDetectRenderer({
    preference: "webgl", canvas, width: SIZE, height: SIZE, backgroundAlpha: 0, antialias: false,
    preserveDrawingBuffer: true,
  });
  const texture = PIXI.Texture.from(image);
  return (name, effect, length, options) => {
    const stage = new PIXI.Container();
    const sprite = stage.addChild(new PIXI.Sprite({ texture, x: MARGIN, y: MARGIN }));
    if (options) sprite.filters = [new PIXI.filters[name.split(" ")[0]]({ color: 0xffffff, ...options })];
    return {
      engine: name, effect, length, canvas,
      frame() {
        renderer.render(stage);
        finish(renderer.gl);
      },
    };
  };
}

async function loadSprite() {
  const svg = Object.assign(new Image(), { src: "rocket.svg" });
  await svg.decode();
  const canvas = newCanvas(SIDE, SIDE);
  canvas.getContext("2d").drawImage(svg, 0, 0, SIDE, SIDE);
  // Through a PNG, so that every engine starts from the same decoded file.
  return createImageBitmap(await new Promise((done) => canvas.toBlob(done)), { premultiplyAlpha: "premultiply" });
}

/** The rocket's nose, at 1:1, in a grid of labelled cells. */
function contactSheet() {
  const [CELL, COLUMNS] = [300, 4];
  const canvas = newCanvas(COLUMNS * CELL, 5 * CELL);
  const context = canvas.getContext("2d");
  context.fillStyle = "#23263a";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.font = "15px sans-serif";
  context.fillStyle = "#ffd479";
  let count = 0;
  return {
    /** @param {Case} c */
    add(c) {
      const [x, y] = [(count % COLUMNS) * CELL, Math.floor(count++ / COLUMNS) * CELL];
      context.drawImage(c.canvas, SIZE - CELL - 20, 20, CELL - 2, CELL - 2, x, y, CELL - 2, CELL - 2);
      context.fillText(`${c.engine}, ${c.effect} ${c.length}`, x + 8, y + 20);
    },
    skip: (cells) => (count += cells),
    url: () => canvas.toDataURL(),
  };
}

export async function measure() {
  const image = await loadSprite();
  const [ours, canvas2d, filter] = [await sepglow(image), skia(image), await pixi(image)];
  const cases = [
    ours("plain", 0), canvas2d("plain", 0), filter("PixiJS", "plain", 0),
    ...[10, 32, 64].flatMap((radius) => [
      ours("glow", radius),
      canvas2d("glow", radius),
      filter("GlowFilter", "glow", radius, { distance: radius, outerStrength: 2 }),
      filter("DropShadowFilter", "glow", radius, { blur: radius / 4, alpha: 1, offset: { x: 0, y: 0 } }),
    ]),
    ...[5, 16].flatMap((width) => [
      ours("stroke", width),
      filter("OutlineFilter", "stroke", width, { thickness: width }),
      filter("OutlineFilter (quality 1)", "stroke", width, { thickness: width, quality: 1 }),
    ]),
  ];

  const sheet = contactSheet();
  for (const c of cases) {
    c.prepare?.();
    c.frame();
    if (c.effect !== "plain") sheet.add(c);
    if (c.engine.endsWith("(quality 1)")) sheet.skip(1);
  }
  // Cases take turns. One that has had five seconds in three or more runs sits the rest out.
  const times = cases.map(() => []);
  for (let run = 0; run < 21; run++) {
    for (const [i, c] of cases.entries()) {
      if (run >= 3 && times[i].reduce((a, b) => a + b) > 5000) continue;
      c.prepare?.();
      await new Promise((done) => setTimeout(done, 20));
      const start = performance.now();
      c.frame();
      times[i].push(performance.now() - start);
    }
  }

  const gl = cases[0].canvas.getContext("webgl");
  return {
    renderer: gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL),
    pixi: PIXI.VERSION,
    sheet: sheet.url(),
    rows: cases.map(({ engine, effect, length }, i) => ({
      engine, effect, length, ms: times[i].sort((a, b) => a - b)[times[i].length >> 1],
    })),
  };
}
