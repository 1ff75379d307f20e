// What moves, and scenes of several sprites: drawn with WebGL as in a game.
import { Context, Style } from "sepglow";
import { blank } from "./pixels.js";
import { coarser } from "./plan.js";
import { areaOf, grown, holds, within } from "./rects.js";
import { SHINE_SECONDS, clearColor, isOn, isOnInAnyLayer, isOnePicture, needsStack, shining } from "./settings.js";
import { withSprites } from "./textures.js";

/**
 * @typedef {import("./plan.js").Plan} Plan
 * @typedef {import("./rects.js").Rect} Rect
 * @typedef {import("./subjects.js").Placement} Placement
 *
 * A part of the subject, with either a stack or a finished picture for each piece. The styles paint the
 * stacks: the baked one is under "", and there is one for each colour that placements have.
 * @typedef {object} Baked
 * @property {Plan} plan
 * @property {import("./plan.js").Recipe} recipe
 * @property {Rect} part
 * @property {Rect[]} areas of the pieces' pixels
 * @property {import("sepglow").Stack[]} stacks
 * @property {import("sepglow").Mask[]} masks
 * @property {Map<string, Style>} styles
 */

/** The most pixels to bake, effects included. A phone's GPU has the memory for that in every layer. */
const MOST_PIXELS = 8e6;

/**
 * The size and the borders of a finished picture take in its effects.
 * @param {NonNullable<Placement["slice"]>} slice of the bare sprite
 * @param {Rect} sprite
 * @param {Rect} bounds of the picture
 */
function widened({ width, height, left, top, right, bottom }, sprite, bounds) {
  const [wider, taller] = [bounds.width - sprite.width, bounds.height - sprite.height];
  return {
    width: width + wider, left: left - bounds.x, right: right + bounds.x + wider,
    height: height + taller, top: top - bounds.y, bottom: bottom + bounds.y + taller,
  };
}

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
    const { stacks = [], masks = [], styles } = this.#baked ?? {};
    for (const each of [...stacks, ...masks, ...(styles?.values() ?? [])]) each.destroy();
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
    const asStacks = needsStack(plan.settings) || isOnePicture(plan.settings.picture);
    /** @type {import("sepglow").Filter} */
    const filter = plan.isBlocky ? "nearest" : plan.subject.moves ? "mipmap" : "linear";
    /** @type {[Baked["stacks"], Baked["masks"]]} */
    const [stacks, masks] = withSprites(this.gl, patches.map(({ pixels }) => pixels), (bare) => {
      const sprites = bare.map((sprite, i) => ({ ...sprite, untrimmed: patches[i].untrimmed, peakAlpha: patches[i].peakAlpha, filter }));
      return asStacks ? [this.context.bakeStack(sprites, style), []] : [[], this.context.bake(sprites, style)];
    });
    return (this.#baked = { plan, recipe, part, areas: patches.map(({ area }) => area), stacks, masks, styles: new Map([["", style]]) });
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
   * @param {Baked} baked
   * @param {Placement[]} placed in the target
   * @param {number} [seconds] without it, all is at rest: a breath is at its peak, as in the command's first frame
   */
  #stackItems({ plan: { settings }, stacks, styles }, placed, seconds) {
    const plain = /** @type {Style} */ (styles.get(""));
    const breath = isOn(settings.picture, "breathe") && seconds !== undefined ? plain.breathAt(seconds) : 1;
    const items = placed.map(({ piece, transform, color, slice }) => {
      const key = color && isOn(settings.picture, "own-colors") ? color : "";
      if (!styles.has(key)) styles.set(key, new Style(plain).set({ glowColor: key, strokeColor: key }));
      return { stack: stacks[piece], style: styles.get(key), transform, breath, slice };
    });
    for (const { index, start } of shining(settings)) {
      for (const style of styles.values()) style.set({ rampShift: (start + (seconds ?? 0) / SHINE_SECONDS) % 1 }, index);
    }
    return items;
  }

  /**
   * Returns what it took.
   * @param {Baked} baked
   * @param {{zoom: number, x: number, y: number, width: number, height: number}} view
   * @param {"window" | "texture"} origin
   * @param {number} [seconds]
   */
  #draw(baked, { zoom, x, y, width, height }, origin, seconds) {
    const [{ gl, context }, { plan: { subject, settings }, recipe: { density }, areas, masks }] = [this, baked];
    // A fixed offset is in the target's units, so these must be the art's pixels. Otherwise they are the
    // screen's, which lets the library keep live strokes sharp in any picture that it prepares.
    const unit = isOnInAnyLayer(settings, "glow-offset-fixed") ? zoom / density : 1;
    const placements = subject.placements?.(seconds ?? 0) ?? areas.map((_, piece) => ({ piece, transform: [1, 0, 0, 1, 0, 0] }));
    const placed = placements.map((/** @type {Placement} */ placement) => {
      const [[a, b, c, d, e, f], area] = [placement.transform, areas[placement.piece]];
      const corner = [a * area.x + c * area.y + e * density, b * area.x + d * area.y + f * density];
      return { ...placement, transform: [a, b, c, d, ...corner].map((n) => (n * zoom) / density / unit) };
    });
    const down = origin === "texture" ? 1 : -1;
    const [across, along] = [2 / width, (2 * down) / height];
    const matrix = [across * unit, 0, 0, 0, 0, along * unit, 0, 0, 0, 0, 1, 0, across * x - 1, along * y - down, 0, 1];
    const target = { matrix, viewport: { x: 0, y: 0, width, height } };

    const items = masks.length ? [] : this.#stackItems(baked, placed, seconds);
    // What is prepared only once is not part of a frame's cost.
    if (this.#drawn !== baked) context.prepareStacks(items);
    this.#drawn = baked;
    const before = context.stats.drawCalls;
    gl.clearColor(...clearColor(settings));
    gl.clear(gl.COLOR_BUFFER_BIT);
    if (items.length) context.drawStacks(items, target);
    else {
      context.draw(placed.map(({ piece, transform, slice }) =>
        ({ mask: masks[piece], transform, slice: slice && widened(slice, areas[piece], masks[piece].bounds) })), target);
    }
    return { sprites: placed.length, calls: context.stats.drawCalls - before };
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
