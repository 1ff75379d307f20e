// What the playground's tests share: the page, its pixels, and the native command.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { after, afterEach } from "node:test";
import { PNG } from "pngjs";
import { openBrowser } from "./browser.js";

/** @typedef {{width: number, height: number, data: Uint8Array}} Picture */

export const top = process.cwd();
export const out = path.join(top, "build-web/check");
mkdirSync(out, { recursive: true });
for (const file of ["src/playground/rocket.png", "doc/images/heart.png"]) copyFileSync(path.join(top, file), path.join(out, path.basename(file)));

const opened = await openBrowser([path.join(top, "build-web/web"), out], { args: ["--enable-unsafe-swiftshader"] });
export const { browser, page, origin } = opened;
after(opened.close);

// Chromium remarks on the speed of our own reading of pixels, and on a loss that a test causes.
afterEach(() => assert.deepEqual(opened.complaints.splice(0).filter((text) => !/GPU stall|loseContext|willReadFrequently/.test(text)), []));

// The CPU draws the stage, the download and the command's file, so these agree within EXACT. The browser's GL and the
// command's have different drivers, and get the bounds of doc/effects.md: 2 + 2.5 x strength for a Gaussian, 8 more for a
// ramp, and 0.12 for a round rim, here at every pixel. A ring's tap may fall on either side of the threshold.
export const [EXACT, CLOSE, GAUSSIAN, RAMP, ROUND, RING] = [[1], [3], [7], [15], [30], [1, 0.002]];

export const settled = (on = page) => on.locator("#stage[aria-busy=false]").waitFor();

/** @param {string} settings as in an address; empty for the first view */
export async function visit(settings, on = page) {
  await on.goto("about:blank");
  await on.goto(`${origin}/index.html${settings && `#${settings}`}`);
  await settled(on);
}

/**
 * As visit(), but the page stays loaded and keeps its open file. This spares compiling its shaders again.
 * @param {string} settings
 */
export async function follow(settings) {
  if (!page.url().includes("index.html")) return visit(settings);
  await page.evaluate((settings) => new Promise((done) => {
    history.replaceState(null, "", "#elsewhere");
    addEventListener("hashchange", done, { once: true });
    location.hash = settings;
  }), settings);
  await settled();
}

/** @param {Record<string, string | number | boolean>} values by the names of the controls */
export async function set(values) {
  await page.locator("details").evaluateAll((all) => all.forEach((details) => (details.open = true)));
  for (const [name, value] of Object.entries(values)) {
    const input = page.locator(`[name="${name}"]`);
    if (typeof value === "boolean") await input.setChecked(value);
    else if ((await input.evaluate((e) => e.tagName)) === "SELECT") await input.selectOption(value);
    else await input.fill(String(value));
  }
  await settled();
  assert.equal(await page.textContent("#status"), "");
}

/** @param {string} name of a button */
export async function press(name, on = page) {
  await on.getByRole("button", { name, exact: true }).click();
  await settled(on);
}

/** @param {string} name of a PNG or a style file in `out` */
export async function pick(name, on = page) {
  await on.setInputFiles(name.endsWith(".style") ? "#style-file" : "#file", path.join(out, name));
  await settled(on);
}

export const write = (/** @type {string} */ name, /** @type {Buffer | string} */ bytes) => writeFileSync(path.join(out, name), bytes);

/**
 * @param {number} width
 * @param {number} height
 * @param {(x: number, y: number) => number} paint gives 0xRRGGBBAA
 */
export function picture(width, height, paint) {
  const png = new PNG({ width, height });
  for (let i = 0; i < width * height; i++) png.data.writeUInt32BE(paint(i % width, Math.floor(i / width)), 4 * i);
  return PNG.sync.write(png, { filterType: 0, deflateLevel: 1 });
}

export const command = () => page.textContent("#command");

export const warnings = () => page.locator("#warnings li").allTextContents();

/** Which of the two canvases is in view: "still", which the CPU draws, or "live", which WebGL does. */
export const canvasInUse = () => page.locator("canvas:visible").getAttribute("id");

/** @returns {Promise<Picture>} the canvas, premultiplied, from its top row down */
export async function canvasPixels(on = page) {
  const { width, height, text, isLive, error } = await on.locator("canvas:visible").evaluate((canvas) => {
    const { width, height, id } = canvas;
    const gl = id === "live" && canvas.getContext("webgl");
    const data = gl ? new Uint8Array(4 * width * height) : canvas.getContext("2d").getImageData(0, 0, width, height).data;
    if (gl) gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
    const rows = Array.from({ length: height }, (_, y) => String.fromCharCode.apply(null, data.subarray(4 * width * y, 4 * width * (y + 1))));
    return { width, height, text: btoa((gl ? rows.reverse() : rows).join("")), isLive: Boolean(gl), error: gl ? gl.getError() : 0 };
  });
  assert.equal(error, 0);
  const pixels = { width, height, data: Buffer.from(text, "base64") };
  return isLive ? pixels : premultiplied(pixels);
}

/**
 * @param {Picture} picture
 * @param {number} x
 * @param {number} y
 */
export const pixelAt = ({ width, data }, x, y) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x + 1))];

/**
 * The rectangle around the pixels that pass a test.
 * @param {Picture} picture
 * @param {(r: number, g: number, b: number, a: number) => boolean} passes
 */
export function boxOf({ width, height, data }, passes) {
  let [left, upper, right, lower] = [width, height, 0, 0];
  for (let i = 0; i < width * height; i++) {
    if (!passes(data[4 * i], data[4 * i + 1], data[4 * i + 2], data[4 * i + 3])) continue;
    const [x, y] = [i % width, Math.floor(i / width)];
    [left, upper, right, lower] = [Math.min(left, x), Math.min(upper, y), Math.max(right, x + 1), y + 1];
  }
  return { x: left, y: upper, width: right - left, height: lower - upper };
}

/** @param {string} name of a file in `out` */
export const readPicture = (name) => PNG.sync.read(readFileSync(path.join(out, name)));

/** @param {string} line for a shell in `out`, which finds the native command */
export function shell(line) {
  const env = { ...process.env, PATH: `${path.join(top, "build")}:${process.env.PATH}` };
  return spawnSync("sh", ["-c", line], { cwd: out, env, encoding: "utf8" });
}

/**
 * Runs the command that the page shows, and reads what it writes.
 * @param {string} extra further options
 * @param {string} [line] in its place
 */
export async function runCommand(extra = "", line) {
  const { status, stderr } = shell(`${line ?? (await command())} ${extra}`);
  assert.equal(status, 0, stderr);
  return { ...readPicture((await page.textContent("#name")).replace(/\.png$/, "-glow.png")), stderr };
}

/** With --single-pass the command would neither draw on the CPU nor bake the style, as the page and its code do. */
const twoPassCommand = async () => (await command()).replace(" --single-pass", "");

export const runOnGl = async (extra = "") => runCommand(`--gl --premultiplied ${extra}`, await twoPassCommand());

/**
 * @param {string} style a file in `out`, or a built-in style
 * @param {string} source
 */
export function renderStyle(style, source = "rocket.png") {
  const { status, stderr } = shell(`sepglow render ${source} -o styled.png --style ${style}`);
  assert.equal(status, 0, stderr);
  return { ...readPicture("styled.png"), stderr };
}

/**
 * @param {Picture} got
 * @param {Picture} wanted
 * @param {number[]} bounds a tolerance in 8-bit steps, and the share of pixels that may pass it
 * @param {string} what is compared
 */
export function assertAlike(got, wanted, [tolerance, exempt = 0], what = "the picture") {
  assert.deepEqual([got.width, got.height], [wanted.width, wanted.height], `the size of ${what}`);
  assert.ok(got.data.some((value) => value > 0));
  const beyond = new Set();
  let worst = 0;
  for (let i = 0; i < got.data.length; i++) {
    const difference = Math.abs(got.data[i] - wanted.data[i]);
    worst = Math.max(worst, difference);
    if (difference > tolerance) beyond.add(i >> 2);
  }
  assert.ok(beyond.size <= exempt * got.width * got.height, `in ${what}, ${beyond.size} pixels differ, by up to ${worst}`);
}

/**
 * @param {Picture} picture
 * @param {{x: number, y: number, width: number, height: number}} box
 */
export function cropped(picture, { x, y, width, height }) {
  const part = new PNG({ width, height });
  PNG.bitblt(picture, part, x, y, width, height, 0, 0);
  return part;
}

/**
 * The stage at rest and at 100%, against the command's picture, which is returned premultiplied.
 */
export async function matchNative() {
  if (await page.getByRole("button", { name: "Pause" }).isVisible()) await press("Pause");
  await press("100%");
  const [native, stage] = [premultiplied(await runCommand("", await twoPassCommand())), await canvasPixels()];
  assert.equal(await canvasInUse(), "still");
  const [x, y] = [(stage.width - native.width) / 2, (stage.height - native.height) / 2].map(Math.round);
  assertAlike(cropped(stage, { ...native, x, y }), native, EXACT, "the stage");
  return native;
}

/**
 * Returns the name that the file got in `out`.
 * @param {string} button
 */
export async function save(button) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(button)]);
  await file.saveAs(path.join(out, `saved-${file.suggestedFilename()}`));
  return `saved-${file.suggestedFilename()}`;
}

/** The downloaded PNG and the downloaded style file, against the command. */
export async function matchDownloads() {
  const native = await runCommand();
  assertAlike(premultiplied(readPicture(await save("Download PNG"))), premultiplied(native), EXACT, "the download");
  assertAlike(renderStyle(await save("Download style file"), await page.textContent("#name")), native, [0], "the style file's picture");
}

/** @param {Picture} picture with straight alpha */
export function premultiplied({ data, ...rest }) {
  return { ...rest, data: data.map((value, i) => (i % 4 === 3 ? value : Math.round((value * data[i | 3]) / 255))) };
}
