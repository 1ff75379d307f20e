// sepglow on a WebGL 1 context: JavaScript's side of glue.c.
import load from "./sepglow.js";

export const SKIP_STATE_RESTORE = 1;

export class Engine {
  /**
   * @param {import("./sepglow.js").Module} module
   * @param {WebGLRenderingContext} gl
   */
  constructor(module, gl) {
    this.module = module;
    this.gl = gl;
    this.textureName = module.GL.getNewId(module.GL.textures);
  }

  /** @param {HTMLCanvasElement} canvas */
  static async create(canvas) {
    const gl = canvas.getContext("webgl", { antialias: false, depth: false, preserveDrawingBuffer: true });
    if (!gl) throw new Error("this browser has no WebGL");
    return new Engine(await load(), gl);
  }

  /**
   * @param {string} name of a function in glue.c
   * @param {...(number | string)} values
   */
  call(name, ...values) {
    return this.module.ccall(name, "number", values.map((value) => typeof value), values);
  }

  /** @param {number | boolean} failed */
  check(failed) {
    if (failed) throw new Error(this.module.ccall("web_error", "string"));
  }

  /**
   * Call it at first, and whenever a lost context has been restored.
   * @param {number} flags
   */
  start(flags) {
    const { GL } = this.module;
    // A restored context is the same object, but has forgotten its extensions.
    GL.makeContextCurrent(GL.registerContext(this.gl, { majorVersion: 1, enableExtensionsByDefault: true }));
    // C knows GL objects by number.
    GL.textures[this.textureName] = Object.assign(this.gl.createTexture(), { name: this.textureName });
    this.check(this.call("web_start", flags));
  }

  /**
   * @param {ImageBitmap} image
   * @param {boolean} premultiplied as the image was decoded
   */
  setSprite(image, premultiplied) {
    const { gl } = this;
    const limit = gl.getParameter(gl.MAX_TEXTURE_SIZE);
    if (Math.max(image.width, image.height) > limit) {
      throw new Error(`it is larger than this GPU's limit of ${limit} pixels a side`);
    }
    gl.bindTexture(gl.TEXTURE_2D, this.module.GL.textures[this.textureName]);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
    this.call("web_sprite", this.textureName, image.width, image.height, Number(premultiplied));
  }

  /**
   * Returns the margin that the effects need.
   * @param {Record<string, number | number[]>} fields by their names in C; others get defaults
   */
  configure(fields) {
    this.call("web_reset");
    for (const [name, value] of Object.entries(fields)) {
      this.check(this.call("web_set", name, ...[value, 0, 0, 0].flat().slice(0, 4)));
    }
    const margin = this.call("web_margin");
    this.check(margin < 0);
    return margin;
  }

  bake() {
    this.check(this.call("web_bake"));
  }

  /**
   * @param {number} corner where the frame starts on both axes, in pixels
   * @param {number} intensity
   * @param {number[]} background premultiplied RGBA
   */
  draw(corner, intensity, [r, g, b, a]) {
    const { gl } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.clearColor(r, g, b, a);
    gl.clear(gl.COLOR_BUFFER_BIT);
    this.check(this.call("web_draw", gl.drawingBufferWidth, gl.drawingBufferHeight, corner, corner, intensity));
  }
}
