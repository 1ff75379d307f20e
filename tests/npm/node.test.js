// The package in Node, with no canvas, as installed in build-npm/game.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Worker } from "node:worker_threads";
import { PNG } from "pngjs";
import { runCommand } from "./command.js";

const PACKAGE = path.resolve("build-npm/game/node_modules/sepglow");
const { Fields, measure, render, renderSheet, Style, version } = await import(`${PACKAGE}/index.js`);
const styles = await import(`${PACKAGE}/styles.js`);

const file = readFileSync("doc/images/rocket.png");
const rocket = PNG.sync.read(file);
const LOOK = { glow: 6, glowColor: "gold", glowOffset: [2, 3], stroke: 2 };

/** @type {(width: number, height: number, color: (x: number, y: number) => number[]) => import("sepglow").Pixels} */
const makeImage = (width, height, color) =>
  ({ width, height, data: Uint8Array.from({ length: 4 * width * height }, (_, i) => color((i >> 2) % width, Math.floor(i / 4 / width))[i % 4]) });
/** @type {(pixels: import("sepglow").Pixels, x: number, y: number) => number[]} */
const pixelAt = ({ width, data }, x, y) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x + 1))];
/** @type {(pixels: import("sepglow").Pixels, rect: import("sepglow").Rect) => number[]} */
const crop = (pixels, { x, y, width, height }) => [...makeImage(width, height, (i, j) => pixelAt(pixels, x + i, y + j)).data];
const premultiplied = (/** @type {Uint8Array} */ data) => Array.from(data, (value, i) => (i % 4 === 3 ? value : (value * data[i | 3]) / 255));

test("every ready-made style gives the command's picture", () => {
  assert.ok(styles.logo && styles.longShadow);
  for (const [name, style] of Object.entries(styles)) {
    const { width, height, data } = runCommand(file.toString("base64"), style);
    const [scale] = new Style(style).get("scale").numbers;
    const pad = (width - rocket.width * scale) / 2;
    const got = premultiplied(render(rocket, style, { window: { x: -pad, y: -pad, width, height } }).data);
    const worst = premultiplied(Buffer.from(data, "base64")).reduce((most, value, i) => Math.max(most, Math.abs(value - got[i])), 0);
    assert.ok(worst <= 1, `${name} is ${worst} off`);
  }
});

test("a picture has its place, and needs no canvas", () => {
  const picture = render(makeImage(2, 1, () => [9, 8, 7, 255]), { stroke: 1, strokeShape: "square", strokeColor: "red" }, { background: "#00f" });
  assert.deepEqual([picture.width, picture.height, picture.left, picture.top, picture.scale], [6, 5, -2, -2, 1]);
  assert.deepEqual([0, 1, 2].map((i) => pixelAt(picture, i, i)), [[0, 0, 255, 255], [255, 0, 0, 255], [9, 8, 7, 255]]);
  assert.throws(() => picture.canvas, /no canvas here/);
  assert.throws(() => render({ width: 2, height: 2, data: new Uint8Array(12) }, LOOK), /16 bytes of RGBA/);
  assert.throws(() => render(rocket, LOOK, { window: { x: 0, y: 0, width: 16000, height: 16000 } }), { code: "limit" });
  assert.match(version, /^\d+\.\d+\.\d+/);
});

test("a window, and a picture that is drawn in strips, are parts of the whole", () => {
  const whole = render(rocket, LOOK);
  const part = { x: 30, y: 20, width: 50, height: 40 };
  const window = { ...part, x: part.x + whole.left, y: part.y + whole.top };
  assert.deepEqual([...render(rocket, LOOK, { window, ...measure(rocket) }).data], crop(whole, part));
  // The first strip ends in the middle of the rocket.
  const tall = render(rocket, LOOK, { window: { x: whole.left, y: whole.top - 2000, width: 2048, height: 2200 } });
  assert.deepEqual(crop(tall, { x: 0, y: 2000, width: whole.width, height: whole.height }), [...whole.data]);
});

test("fields are painted with other colours, and breathe", () => {
  const fields = new Fields(rocket, LOOK);
  assert.deepEqual(fields.paint({ look: { ...LOOK, glowColor: "red" } }).data, render(rocket, { ...LOOK, glowColor: "red" }).data);
  const breath = new Style({ period: 2, breatheMin: 0.25 }).breathAt(4);
  assert.deepEqual(fields.paint({ breath }).data, render(rocket, { ...LOOK, glowIntensity: 0.25 }).data);
  assert.throws(() => fields.paint({ look: { ...LOOK, glow: 7 } }), /a change of glow /);
  fields.destroy();
  assert.throws(() => fields.paint(), { code: "destroyed" });
});

test("frames come upright, and no two overlap or leave their page", () => {
  const image = makeImage(40, 40, (x, y) => [x, y, 0, 255]);
  const turned = renderSheet(image, ["cw", "ccw"].map((rotation) => ({ x: 10, y: 20, width: 3, height: 2, rotation })), "");
  assert.deepEqual(turned.frames.map(({ x, y }) => pixelAt(turned.pages[0], x, y)), [[11, 20, 0, 255], [10, 22, 0, 255]]);

  const frames = Array.from({ length: 60 }, (_, i) => ({ x: i % 7, y: i % 5, width: 1 + ((i * 13) % 31), height: 1 + ((i * 7) % 29) }));
  const sheet = renderSheet(image, frames, "", { maxSize: 96, mipmapLevels: 2 });
  assert.ok(sheet.pages.length > 1 && sheet.pages.every(({ width, height }) => Math.max(width, height) <= 96));
  sheet.frames.forEach((place, i) => assert.deepEqual(crop(sheet.pages[place.page], place), crop(image, frames[i])));
});

test("numbers are clamped, and faults are named as in JavaScript", () => {
  const style = new Style({ stroke: -0.03, glow: 9999, glowOffset: { x: 1, y: -1e9 }, glowColor: { r: 255, g: 0, b: 0, a: 0.5 } });
  assert.deepEqual(["stroke", "glow", "glowOffset", "glowColor"].map((name) => style.get(name).numbers), [[0], [512], [1, -4096], [1, 0, 0, 0.5]]);
  assert.equal(style.set({ glow: null }).get("glow").isSet, false);
  for (const [look, message] of [
    [{ strokeColr: "red" }, "unknown option 'strokeColr': did you mean strokeColor?"],
    [{ outline: 2 }, "unknown option 'outline': an outline is a stroke: use { stroke: 2, strokeColor: \"black\" }"],
    [{ stroke: 2, strokeShape: "square", strokeGap: 1 }, "strokeGap needs strokeShape round"],
  ]) assert.throws(() => render(rocket, look), { name: "SepglowError", message });
  assert.deepEqual(new Style("fill red, blue\nextrude 1,1\nstroke 1\nfill-blend add").getRamp("fill").stops[1], { place: 1, color: [0, 0, 1, 1] });
});

test("it works in a worker", async () => {
  const code = `const { parentPort, workerData: [module, image, look] } = require("node:worker_threads");
    import(module).then(({ render }) => parentPort.postMessage(render(image, look).data));`;
  const worker = new Worker(code, { eval: true, workerData: [`${PACKAGE}/index.js`, { width: rocket.width, height: rocket.height, data: rocket.data }, LOOK] });
  assert.deepEqual(await new Promise((done, fail) => worker.on("message", done).on("error", fail)), render(rocket, LOOK).data);
});

test("a PixiJS texture of bytes is styled with no canvas", async () => {
  globalThis.navigator ??= { userAgent: "" }; // PixiJS reads it, and Node has it only from version 21.
  const [{ BufferImageSource, Texture }, { styleTexture }] = [await import(path.join(PACKAGE, "../pixi.js/lib/index.mjs")), await import(`${PACKAGE}/pixi.js`)];
  const { width, height, data: resource } = rocket;
  const { source, frame } = styleTexture(new Texture({ source: new BufferImageSource({ resource, width, height }) }), LOOK);
  assert.deepEqual(crop({ width: source.pixelWidth, data: source.resource }, frame), [...render(rocket, LOOK).data]);
});
