// sepglow on a WebGL 1 context: JavaScript's side of web.h.
import load from "./sepglow.js";

const SKIP_STATE_RESTORE = 1;
const ERROR_LIMIT = 2;
const [ORIGIN_WINDOW, ORIGIN_TEXTURE] = [0, 1];
const [MODE_BLEND, MODE_REPLACE_STRAIGHT] = [0, 2];

/**
 * Pixels in the module's memory, straight RGBA.
 * @typedef {{address: number, width: number, height: number}} Pixels
 *
 * Pixels to a texel, and the pixel at which the scene's origin lies.
 * @typedef {{zoom: number, x: number, y: number}} View
 *
 * As in web.h. `slice` is a width, a height and a border.
 * @typedef {{frame: number, transform: number[], color?: number[], slice?: number[]}} Placement
 */

export class LimitError extends Error {}

export class Engine {
  /**
   * @param {import("./sepglow.js").Module} module
   * @param {WebGLRenderingContext} gl
   * @param {string[]} printed collects the module's standard error
   */
  constructor(module, gl, printed) {
    this.module = module;
    this.gl = gl;
    this.printed = printed;
    this.textureName = module.GL.getNewId(module.GL.textures);
  }

  /** @param {HTMLCanvasElement} canvas */
  static async create(canvas) {
    const gl = canvas.getContext("webgl", { antialias: false, depth: false, preserveDrawingBuffer: true });
    if (!gl) throw new Error("This browser has no WebGL.");
    /** @type {string[]} */
    const printed = [];
    return new Engine(await load({ printErr: (line) => printed.push(line) }), gl, printed);
  }

  /**
   * @param {string} name of a function in web.h
   * @param {...import("./sepglow.js").Argument} values
   */
  call(name, ...values) {
    const types = values.map((value) => (value instanceof Uint8Array ? "array" : typeof value));
    return this.module.ccall(name, "number", types, values);
  }

  /** @param {number | boolean} status */
  check(status) {
    if (status) throw new (status === ERROR_LIMIT ? LimitError : Error)(this.module.ccall("web_error", "string"));
  }

  /** Call it at first, and whenever a lost context has been restored. */
  start() {
    const { GL } = this.module;
    // A restored context is the same object, but has forgotten its extensions.
    GL.makeContextCurrent(GL.registerContext(this.gl, { majorVersion: 1, enableExtensionsByDefault: true }));
    // C knows GL objects by number.
    GL.textures[this.textureName] = Object.assign(this.gl.createTexture(), { name: this.textureName });
    this.check(this.call("web_start", SKIP_STATE_RESTORE));
  }

  /**
   * @param {string} what
   * @param {{width: number, height: number}} size
   */
  checkSize(what, { width, height }) {
    const limit = this.gl.getParameter(this.gl.MAX_TEXTURE_SIZE);
    if (Math.max(width, height) > limit) {
      throw new LimitError(`${what} is ${width} x ${height}, past this browser's limit of ${limit} pixels a side`);
    }
  }

  /**
   * @param {ImageBitmap | ImageData} image
   * @param {number[][]} frames each an x, y, width and height
   * @param {boolean} premultiplied as the image was decoded
   */
  setFrames(image, frames, premultiplied) {
    const { gl } = this;
    this.checkSize("the picture", image);
    gl.bindTexture(gl.TEXTURE_2D, this.module.GL.textures[this.textureName]);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
    const rects = new Uint8Array(Int32Array.from(frames.flat()).buffer);
    const sheet = [this.textureName, image.width, image.height, Number(premultiplied)];
    this.check(this.call("web_frames", ...sheet, rects, frames.length));
  }

  /** @param {Placement[]} placements */
  place(placements) {
    const FLOATS = 14;
    const numbers = new Float32Array(FLOATS * placements.length);
    placements.forEach(({ frame, transform, color = [0, 0, 0, 0], slice = [] }, i) =>
      numbers.set([frame, ...transform, ...color, ...slice], FLOATS * i));
    this.check(this.call("web_place", new Uint8Array(numbers.buffer), placements.length));
  }

  /**
   * Returns the margin that the effects need.
   * @param {string[]} words options of `sepglow render`
   * @param {string[]} switches that the command lacks
   */
  configure(words, switches = []) {
    this.check(this.call("web_configure", words.join("\n")));
    for (const key of switches) this.check(this.call("web_switch_on", key));
    const margin = this.call("web_margin");
    this.check(margin < 0);
    return margin;
  }

  bake() {
    this.check(this.call("web_bake"));
  }

  /** @param {string} name of the picture last surveyed, or empty */
  warnings(name) {
    this.call("web_warn", name);
    return this.printed.splice(0).map((line) => line.replace("sepglow: warning: ", ""));
  }

  /**
   * Returns the number of draw calls that it took.
   * @param {View} view
   * @param {number[]} background premultiplied RGBA
   * @param {number} seconds
   */
  draw({ zoom, x, y }, [r, g, b, a], seconds) {
    const { gl } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.clearColor(r, g, b, a);
    gl.clear(gl.COLOR_BUFFER_BIT);
    const size = [gl.drawingBufferWidth, gl.drawingBufferHeight];
    const before = this.call("web_draw_calls");
    this.check(this.call("web_draw", ...size, ORIGIN_WINDOW, MODE_BLEND, zoom, x, y, seconds));
    return this.call("web_draw_calls") - before;
  }

  /**
   * Draws one item as the command would, with a breath at its peak.
   * @param {number} width
   * @param {number} height
   * @param {View} view
   * @param {number[]} background opaque, or all 0
   */
  render(width, height, { zoom, x, y }, [r, g, b, a]) {
    const { gl } = this;
    this.checkSize("the result", { width, height });
    const texture = gl.createTexture();
    try {
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
      const pixels = this.read(texture, width, height, () => {
        gl.clearColor(r, g, b, a);
        gl.clear(gl.COLOR_BUFFER_BIT);
        const mode = a ? MODE_BLEND : MODE_REPLACE_STRAIGHT;
        this.check(this.call("web_draw", width, height, ORIGIN_TEXTURE, mode, zoom, x, y, Math.PI / 2));
      });
      this.call("web_bleed", pixels.address, width, height);
      const bytes = this.bytesOf(pixels).slice();
      this.free(pixels);
      return bytes;
    } finally {
      gl.deleteTexture(texture);
    }
  }

  /**
   * The image last given to setFrames(). A 2D canvas would premultiply it.
   * @param {ImageBitmap | ImageData} image
   */
  readSource({ width, height }) {
    return this.read(this.module.GL.textures[this.textureName], width, height, () => {});
  }

  /**
   * @param {WebGLTexture | null} texture
   * @param {number} width
   * @param {number} height
   * @param {() => void} drawFirst
   * @returns {Pixels}
   */
  read(texture, width, height, drawFirst) {
    const { gl } = this;
    const framebuffer = gl.createFramebuffer();
    try {
      gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
      drawFirst();
      const pixels = { address: this.module._malloc(4 * width * height), width, height };
      if (!pixels.address) throw new Error(`the browser has no memory for ${width} x ${height} pixels`);
      gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, this.bytesOf(pixels));
      return pixels;
    } finally {
      gl.deleteFramebuffer(framebuffer);
    }
  }

  /**
   * A view that lasts until the next call into the module.
   * @param {Pixels} pixels
   */
  bytesOf({ address, width, height }) {
    return this.module.HEAPU8.subarray(address, address + 4 * width * height);
  }

  /** @param {Pixels | undefined} pixels */
  free(pixels) {
    this.module._free(pixels?.address ?? 0);
  }
}
