// Assertions and pictures, for the cases that run in the browser. A picture has premultiplied RGBA.

/** @typedef {{width: number, height: number, data: ArrayLike<number>}} Pixels */

/**
 * @param {unknown} truth
 * @param {string} what
 */
export function ok(truth, what) {
  if (!truth) throw new Error(what);
}

/**
 * @param {unknown} got
 * @param {unknown} wanted
 * @param {string} what
 */
export function equal(got, wanted, what) {
  ok(JSON.stringify(got) === JSON.stringify(wanted), `${what}: got ${JSON.stringify(got)}, wanted ${JSON.stringify(wanted)}`);
}

/**
 * @param {() => unknown} call
 * @param {string} code
 * @param {RegExp} message
 */
export function throws(call, code, message) {
  try {
    call();
  } catch (error) {
    return ok(error.name === "SepglowError" && error.code === code && message.test(error.message), `${call} threw ${error.code}: ${error.stack}`);
  }
  ok(false, `${call} did not throw`);
}

export const newCanvas = (/** @type {number} */ width, height = width) =>
  Object.assign(document.createElement("canvas"), { width, height });

/** @param {string} name */
export async function loadImage(name) {
  const image = Object.assign(new Image(), { src: `/${name}` });
  await image.decode();
  return image;
}

/** @param {Pixels} straight */
export const premultiply = ({ width, height, data }) =>
  ({ width, height, data: new Float32Array(data).map((value, i) => (i % 4 === 3 ? value : (value * data[i | 3]) / 255)) });

/** @type {(pixels: Pixels, alpha: number) => Pixels} */
export const fade = (pixels, alpha) => ({ ...pixels, data: Float32Array.from(pixels.data, (value) => value * alpha) });

/** @param {CanvasImageSource & {width: number, height: number}} source */
export function pixelsOf(source) {
  const context = newCanvas(source.width, source.height).getContext("2d", { willReadFrequently: true });
  context.drawImage(source, 0, 0);
  return premultiply(context.getImageData(0, 0, source.width, source.height));
}

/**
 * The bound framebuffer, with its last row on top.
 * @param {WebGLRenderingContext} gl
 */
export function readGl(gl, width = gl.drawingBufferWidth, height = gl.drawingBufferHeight) {
  const rows = new Uint8Array(4 * width * height);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, rows);
  const data = new Uint8Array(rows.length);
  for (let y = 0; y < height; y++) data.set(rows.subarray(4 * width * y, 4 * width * (y + 1)), 4 * width * (height - 1 - y));
  return { width, height, data };
}

/**
 * Clear outside the picture.
 * @param {Pixels} pixels
 * @param {number} x
 * @param {number} y
 */
export const pixelAt = ({ width, height, data }, x, y) =>
  [0, 1, 2, 3].map((i) => (x >= 0 && y >= 0 && x < width && y < height ? data[4 * (y * width + x) + i] : 0));

/**
 * @param {number} width
 * @param {number} height
 * @param {(x: number, y: number) => number[]} color
 */
export function makePixels(width, height, color) {
  const data = new Float32Array(4 * width * height);
  for (let i = 0; i < width * height; i++) data.set(color(i % width, Math.floor(i / width)), 4 * i);
  return { width, height, data };
}

/**
 * Each of two drivers may be a step from the exact value, and a straight-alpha PNG or a second pass
 * through eight bits adds one more.
 */
export const TOLERANCE = 3;

/**
 * @param {Pixels} got
 * @param {Pixels} wanted
 * @param {string} what
 */
export function samePixels(got, wanted, what, tolerance = TOLERANCE) {
  equal([got.width, got.height], [wanted.width, wanted.height], `the size of ${what}`);
  ok(wanted.data.some(Boolean), `the reference for ${what} is blank`);
  let [worst, at] = [0, 0];
  for (let i = 0; i < wanted.data.length; i++) {
    if (Math.abs(got.data[i] - wanted.data[i]) > worst) [worst, at] = [Math.abs(got.data[i] - wanted.data[i]), i >> 2];
  }
  const [x, y] = [at % got.width, Math.floor(at / got.width)];
  const show = (/** @type {Pixels} */ pixels) => pixelAt(pixels, x, y).map(Math.round);
  ok(worst <= tolerance, `${what} is ${worst.toFixed(1)} off at ${x}, ${y}: got ${show(got)}, wanted ${show(wanted)}`);
}

/**
 * What the native command makes of an image, on a clear picture of the given size.
 * @param {CanvasImageSource & {width: number, height: number}} image
 * @param {string} style
 * @param {{width: number, height: number}} size
 * @param {number} left where the sprite's top-left corner lies in that picture
 * @param {number} top
 */
export async function byCommand(image, style, { width, height }, left, top, scale = 1, flags = []) {
  const canvas = newCanvas(image.width, image.height);
  canvas.getContext("2d", { willReadFrequently: true }).drawImage(image, 0, 0);
  const made = await window.runCommand(canvas.toDataURL().split(",")[1], style, flags);
  const result = premultiply({ ...made, data: Uint8Array.from(atob(made.data), (letter) => letter.charCodeAt(0)) });
  const pad = (result.width - image.width * scale) / 2;
  return makePixels(width, height, (x, y) => pixelAt(result, x - left + pad, y - top + pad));
}

/** @type {typeof byCommand} The same as a game's GL draws it. */
export const byCommandOnGl = (image, style, size, left, top, scale) => byCommand(image, style, size, left, top, scale, ["--gl"]);

/**
 * @param {number[]} got
 * @param {number[]} wanted
 * @param {string} what
 */
export function near(got, wanted, what, tolerance = TOLERANCE) {
  ok(wanted.every((value, i) => Math.abs(got[i] - value) <= tolerance), `${what}: got ${got.map(Math.round)}, wanted ${wanted}`);
}

/**
 * What `work` writes with console.warn(), which then does not count as a complaint.
 * @param {() => unknown} work
 */
export function warningsDuring(work) {
  const [warnings, { warn }] = [[], console];
  console.warn = (...parts) => warnings.push(parts.join(" "));
  try {
    work();
  } finally {
    console.warn = warn;
  }
  return warnings;
}

/**
 * The smallest rectangle that holds all pixels of at least this alpha: left, top, right and bottom.
 * @param {Pixels} pixels
 */
export function inkOf({ width, height, data }, least = 128) {
  let box = [width, height, 0, 0];
  for (let i = 0; i < width * height; i++) {
    const [x, y] = [i % width, Math.floor(i / width)];
    if (data[4 * i + 3] >= least) box = [Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x + 1), Math.max(box[3], y + 1)];
  }
  return box;
}

/**
 * The names of the WebGL calls that `work` makes.
 * @param {WebGLRenderingContext} gl
 * @param {() => void} work
 */
export function callsDuring(gl, work) {
  const calls = [];
  const spied = Object.entries(Object.getOwnPropertyDescriptors(Object.getPrototypeOf(gl)))
    .filter(([name, { value }]) => typeof value === "function" && name !== "constructor" && !Object.hasOwn(gl, name));
  for (const [name, { value }] of spied) gl[name] = (...values) => (calls.push(name), value.apply(gl, values));
  try {
    work();
  } finally {
    for (const [name] of spied) delete gl[name];
  }
  return calls;
}

/** Those calls that may wait for the GPU, or that make a GL object. */
export const slowCalls = (/** @type {string[]} */ calls) =>
  calls.filter((name) => /^(get|is(?!ContextLost)|check|read|finish|clientWait|create|texImage)/.test(name));

/**
 * @param {WebGLRenderingContext} gl
 * @param {() => void} [whileLost]
 */
export async function loseAndRestore(gl, whileLost) {
  const extension = gl.getExtension("WEBGL_lose_context");
  const event = (/** @type {string} */ name) => new Promise((done) =>
    gl.canvas.addEventListener(name, (happened) => (happened.preventDefault(), setTimeout(done)), { once: true }));
  const lost = event("webglcontextlost");
  extension.loseContext();
  await lost;
  whileLost?.();
  const restored = event("webglcontextrestored");
  extension.restoreContext();
  await restored;
}
