// What moves, and scenes of several sprites: the library's stacks, drawn with WebGL as in a game.
import { Context, Style } from "sepglow";
import { rgbaOf } from "./kinds.js";
import { blank } from "./pixels.js";
import { coarser } from "./plan.js";
import { areaOf, grown, holds, within } from "./rects.js";
import { SHINE_SECONDS, isOn, isOnInAnyLayer } from "./settings.js";
import { withSprites } from "./textures.js";

/**
 * @typedef {import("./plan.js").Plan} Plan
 * @typedef {import("./rects.js").Rect} Rect
 *
 * Stacks for a part of the subject, one for each of its pieces, and the styles that paint them: the
 * baked one under "", and one for each colour that placements have.
 * @typedef {object} Baked
 * @property {Plan} plan
 * @property {import("./plan.js").Recipe} recipe
 * @property {Rect} part
 * @property {Rect[]} areas of the pieces' pixels
 * @property {import("sepglow").Stack[]} stacks
 * @property {Map<string, Style>} styles
 */

/** The most pixels to bake, effects included. A phone's GPU has the memory for that in every layer. */
const MOST_PIXELS = 8e6;

export class LiveView {
  /** @type {Baked | undefined} */
  #baked;
  /** @type {Baked | undefined} */
  #drawn;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    const gl = canvas.getContext("webgl", { antialias: false, depth: false, preserveDrawingBuffer: true });
    if (!gl) throw new Error("this browser has no WebGL, which only still pictures can do without");
    this.gl = gl;
    this.context = new Context(gl);
    canvas.addEventListener("webglcontextlost", () => this.#forget());
  }

  #forget() {
    for (const each of [...(this.#baked?.stacks ?? []), ...(this.#baked?.styles.values() ?? [])]) each.destroy();
    this.#baked = undefined;
  }

  /**
   * Bakes, unless that has been done.
   * @param {Plan} plan
   * @param {number} resolution
   * @param {Rect} [needed] the part of the subject that must be right; by default, all
   * @param {Rect} [part] around that, to bake
   */
  #bake(plan, resolution, needed = plan.frame(1), part = needed) {
    if (this.#baked?.plan === plan && this.#baked.recipe.resolution === resolution && holds(this.#baked.part, needed)) return this.#baked;
    this.#forget();
    const recipe = plan.recipe(resolution);
    // Fills span a sprite's untrimmed frame. A patch may hold only some of the ink, so the ink is made that frame.
    const patches = plan.subject.pieces.map((piece) => plan.patch(piece, plan.usesInk ? piece.ink : piece.box, recipe.density, part));
    const given = new Style(recipe.text).set({ rampBox: "frame" });
    const style = given.scaled(recipe.density);
    given.destroy();
    const filter = plan.isBlocky ? "nearest" : plan.subject.moves ? "mipmap" : "linear";
    const stacks = withSprites(this.gl, patches.map(({ pixels }) => pixels), (sprites) => this.context.bakeStack(
      sprites.map((sprite, i) => ({ ...sprite, untrimmed: patches[i].untrimmed, peakAlpha: patches[i].peakAlpha, filter })), style));
    return (this.#baked = { plan, recipe, part, areas: patches.map(({ area }) => area), stacks, styles: new Map([["", style]]) });
  }

  /**
   * A scene is baked once, as a game would. A sprite or a title is baked as finely as the view
   * needs, and so only around what is in view.
   * @param {Plan} plan
   * @param {import("./camera.js").View} view
   * @param {boolean} showsLiveStrokes
   */
  #bakeFor(plan, view, showsLiveStrokes) {
    if (plan.subject.placements) return this.#bake(plan, plan.resolution);
    const whole = plan.frame(1);
    const { visible } = view;
    const part = within(grown(visible, Math.min(visible.width, visible.height) / 4), whole);
    const worked = grown(within(grown(part, plan.context), whole), plan.margin);
    const fits = (/** @type {number} */ resolution) =>
      areaOf(worked) * resolution ** 2 <= MOST_PIXELS && Math.max(worked.width, worked.height) * resolution <= this.context.maxSize;
    // In steps, so that not every notch of the wheel needs a bake.
    const fine = Math.max(Math.min(Math.ceil(plan.resolutionFor(view)), plan.finest), plan.resolution);
    let resolution = showsLiveStrokes || view.isActualSize ? plan.resolution : fine;
    while (!fits(resolution)) resolution = resolution > 2 ? Math.ceil(resolution) - 1 : coarser(resolution);
    return this.#bake(plan, resolution, within(visible, whole), part);
  }

  /**
   * Returns what it took.
   * @param {Baked} baked
   * @param {{zoom: number, x: number, y: number, width: number, height: number}} view
   * @param {"window" | "texture"} origin
   * @param {number} [seconds] without it, all is at rest: a breath is at its peak, as in the command's first frame
   */
  #draw(baked, view, origin, seconds) {
    const { plan: { subject, settings, background }, recipe: { density }, areas, stacks, styles } = baked;
    const [{ gl, context }, { width, height }, plain] = [this, view, /** @type {Style} */ (styles.get(""))];
    const placements = subject.placements?.(seconds ?? 0) ?? areas.map((_, piece) => ({ piece, transform: [1, 0, 0, 1, 0, 0] }));
    const breath = isOn(settings.picture, "breathe") && seconds !== undefined ? plain.breathAt(seconds) : 1;
    // A fixed offset is in the target's units, so these must be the art's pixels. Otherwise they are the
    // screen's, which lets the library keep live strokes sharp in any picture that it prepares.
    const unit = isOnInAnyLayer(settings, "glow-offset-fixed") ? view.zoom / density : 1;
    const items = placements.map((/** @type {import("./subjects.js").Placement} */ { piece, transform: [a, b, c, d, e, f], color, slice }) => {
      const key = color && isOn(settings.picture, "own-colors") ? color : "";
      if (!styles.has(key)) styles.set(key, new Style(plain).set({ glowColor: key, strokeColor: key }));
      const { x, y } = areas[piece];
      const transform = [a, b, c, d, a * x + c * y + e * density, b * x + d * y + f * density].map((n) => (n * view.zoom) / density / unit);
      return { stack: stacks[piece], style: styles.get(key), transform, breath, slice };
    });
    settings.drawn.forEach((layer, i) => {
      if (!isOn(layer, "shine")) return;
      const rampShift = (Number(layer["ramp-shift"].value) + (seconds ?? 0) / SHINE_SECONDS) % 1;
      for (const style of styles.values()) style.set({ rampShift }, i);
    });

    const [r, g, b, alpha] = background ? rgbaOf(background.slice(1)) : [0, 0, 0, 0];
    gl.clearColor(r * alpha, g * alpha, b * alpha, alpha);
    gl.clear(gl.COLOR_BUFFER_BIT);
    const down = origin === "texture" ? 1 : -1;
    const [across, along] = [2 / width, (2 * down) / height];
    const matrix = [across * unit, 0, 0, 0, 0, along * unit, 0, 0, 0, 0, 1, 0, across * view.x - 1, along * view.y - down, 0, 1];
    // What is prepared only once is not part of a frame's cost.
    if (this.#drawn !== baked) context.prepareStacks(items);
    this.#drawn = baked;
    const before = context.stats.drawCalls;
    context.drawStacks(items, { matrix, viewport: { x: 0, y: 0, width, height } });
    return { sprites: items.length, calls: context.stats.drawCalls - before };
  }

  /**
   * @param {Plan} plan
   * @param {import("./camera.js").View} view
   * @param {boolean} showsLiveStrokes it is baked only as finely as the download, and its live strokes do the rest
   * @param {number} [seconds]
   */
  show(plan, view, showsLiveStrokes, seconds) {
    const { canvas } = this.gl;
    if (canvas.width !== view.width || canvas.height !== view.height) Object.assign(canvas, { width: view.width, height: view.height });
    return this.#draw(this.#bakeFor(plan, view, showsLiveStrokes), view, "window", seconds);
  }

  /**
   * The whole subject at rest, with premultiplied alpha.
   * @param {Plan} plan
   */
  pixels(plan) {
    const [{ gl }, { resolution }] = [this, plan];
    const { x, y, width, height } = plan.frame(resolution);
    const limit = gl.getParameter(gl.MAX_TEXTURE_SIZE);
    if (Math.max(width, height) > limit) throw new RangeError(`the result is ${width} x ${height}, past this browser's limit of ${limit} pixels a side`);
    const [baked, pixels] = [this.#bake(plan, resolution), blank(width, height)];
    const [texture, framebuffer] = [gl.createTexture(), gl.createFramebuffer()];
    try {
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
      gl.bindTexture(gl.TEXTURE_2D, null);
      gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
      if (gl.checkFramebufferStatus(gl.FRAMEBUFFER) !== gl.FRAMEBUFFER_COMPLETE) throw new RangeError(`the browser has no memory for ${width} x ${height} pixels`);
      this.#draw(baked, { zoom: resolution, x: -x, y: -y, width, height }, "texture");
      gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(pixels.data.buffer));
      return pixels;
    } finally {
      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
      gl.deleteFramebuffer(framebuffer);
      gl.deleteTexture(texture);
    }
  }
}
