// A subject with its effects: baked after each change, and drawn on the canvas or into pixels.
import { Context, Paint, Style } from "sepglow";
import { layerTexts, styleText } from "./command.js";
import { rgbaOf } from "./kinds.js";
import { StyleFault } from "./messages.js";
import { bleed, enlarge, readPixels, straighten } from "./pixels.js";
import { withStyle } from "./read.js";
import { filterOf, isOn, resolutionOf } from "./settings.js";

/**
 * `frame` counts the subject's drawings if it has any, and else its frames.
 * @typedef {{frame: number, transform: number[], color?: number[], slice?: import("sepglow").Item["slice"]}} Placement
 *
 * @typedef {object} Subject
 * @property {string} name
 * @property {ImageBitmap | ImageData} image with straight alpha
 * @property {number[][]} frames in the image: x, y, width and height
 * @property {{bounds: import("sepglow").Rect, parts: Placement[]}[]} [drawings] frames that get their effects together
 * @property {number} width
 * @property {number} height of all the placements together
 * @property {number} side of a typical frame
 * @property {(seconds: number) => Placement[]} placements
 * @property {boolean} [moves]
 * @property {import("./sprite.js").Art} [file]
 *
 * Pixels to a unit of the subject, and the pixel at which its origin lies.
 * @typedef {{zoom: number, x: number, y: number}} View
 *
 * A mask for each frame, and a paint for each colour that placements have. A finished picture has no look.
 * @typedef {{masks: import("sepglow").Mask[], look?: string, paints: Map<string, {style: Style, paint: Paint}>}} Layer
 */

/** A travelling gradient comes round in this time. */
export const SHINE_SECONDS = 2;

/**
 * The margin that the effects need, as the command gives it, and the library's warnings.
 * @param {import("./settings.js").Settings} settings
 */
function measure(settings) {
  try {
    return withStyle(styleText(settings), (style) => {
      const { x, y, width, height } = style.bounds(1, 1);
      return { margin: Math.max(-x, -y, x + width - 1, y + height - 1), warnings: style.warnings };
    });
  } catch (cause) {
    throw new StyleFault(/** @type {Error} */ (cause).message, { cause });
  }
}

/**
 * As sepglow_breathe() in C.
 * @param {import("./settings.js").Part} picture
 * @param {number} seconds
 */
function breathAt(picture, seconds) {
  const [least, level] = [Number(picture["breathe-min"].value), Math.abs(Math.sin((Math.PI * seconds) / Number(picture.period.value)))];
  return least + (1 - least) * (picture["breathe-curve"].value === "smooth" ? level * level : level);
}

/**
 * The size and the borders of a finished picture take in its effects.
 * @param {NonNullable<Placement["slice"]>} slice of the bare frame
 * @param {number[]} frame
 * @param {import("sepglow").Rect} bounds of the picture
 */
function widened({ width, height, left, top, right, bottom }, frame, bounds) {
  const [wider, taller] = [bounds.width - frame[2], bounds.height - frame[3]];
  return {
    width: width + wider, left: left - bounds.x, right: right + bounds.x + wider,
    height: height + taller, top: top - bounds.y, bottom: bottom + bounds.y + taller,
  };
}

export class Stage {
  /** @type {{image: Subject["image"], texture: WebGLTexture} | undefined} */
  #uploaded;
  /** @type {Layer[]} from the top one down */
  #layers = [];
  /** @type {{subject: Subject, settings: import("./settings.js").Settings} | undefined} */
  #shown;
  /** @type {import("./camera.js").Extent} */
  extent = { width: 0, height: 0, margin: 0, scale: 1, resolution: 1, isBlocky: false };

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    const gl = canvas.getContext("webgl", { antialias: false, depth: false, preserveDrawingBuffer: true });
    if (!gl) throw new Error("This browser has no WebGL.");
    this.gl = gl;
    this.context = new Context(gl);
    canvas.addEventListener("webglcontextlost", () => (this.#uploaded = undefined));
  }

  /** @type {(what: string, width: number, height: number) => void} */
  #checkSize(what, width, height) {
    const limit = this.gl.getParameter(this.gl.MAX_TEXTURE_SIZE);
    if (Math.max(width, height) > limit) throw new RangeError(`${what} is ${width} x ${height}, past this browser's limit of ${limit} pixels a side`);
  }

  /** @param {Subject["image"]} image */
  #textureOf(image) {
    const { gl } = this;
    if (this.#uploaded?.image === image) return this.#uploaded.texture;
    this.#checkSize("the picture", image.width, image.height);
    gl.deleteTexture(this.#uploaded?.texture ?? null);
    this.context.trim();
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
    this.#uploaded = { image, texture };
    return texture;
  }

  /**
   * @param {Subject} subject
   * @param {import("sepglow").Filter} filter
   * @returns {import("sepglow").Sprite[] | import("sepglow").Drawing[]}
   */
  #sourcesOf({ image, frames, drawings }, filter) {
    const sheet = { texture: this.#textureOf(image), textureWidth: image.width, textureHeight: image.height };
    const sprites = frames.map(([x, y, width, height]) => ({ ...sheet, x, y, width, height, filter: drawings ? undefined : filter }));
    return drawings?.map(({ bounds, parts }) => ({
      bounds, filter,
      draw: (target) => this.context.draw(parts.map(({ frame, transform }) => ({ sprite: sprites[frame], transform })), target),
    })) ?? sprites;
  }

  /**
   * Returns the library's warnings.
   * @param {Subject} subject
   * @param {import("./settings.js").Settings} settings
   */
  bake(subject, settings) {
    for (const { masks, paints } of this.#layers.splice(0)) {
      [...masks, ...[...paints.values()].flatMap(({ style, paint }) => [style, paint])].forEach((each) => each.destroy());
    }
    const { picture } = settings;
    const { margin, warnings } = measure(settings);
    const sources = this.#sourcesOf(subject, filterOf(picture));
    for (const look of settings.isLayered ? layerTexts(settings) : [undefined]) {
      const masks = look === undefined
        ? this.context.bake(sources, styleText(settings))
        : this.context.bakeLayer(sources, look, { keep: isOn(picture, "keep") });
      this.#layers.push({ masks, look, paints: new Map() });
    }
    this.#shown = { subject, settings };
    this.extent = {
      width: subject.width, height: subject.height, margin, scale: Number(picture.scale.value), resolution: resolutionOf(picture),
      isBlocky: (picture.filter.value === "nearest" || isOn(picture, "pixel-art")) && !isOn(picture, "stroke-in-pixels"),
    };
    return warnings;
  }

  /**
   * @param {Layer} layer
   * @param {import("sepglow").PaintOptions} options
   * @returns {(color?: number[]) => Paint | undefined} for one frame. A `color` is that of the glow and the stroke.
   */
  #paintsOf({ look, paints }, options) {
    paints.forEach(({ style, paint }) => paint.replace(style, options));
    return (color) => {
      const key = color ? `rgb(${color.slice(0, 3).map((part) => Math.round(255 * part))})` : "";
      if (look !== undefined && !paints.has(key)) {
        const style = new Style(look).set(color ? { glowColor: key, strokeColor: key } : {});
        paints.set(key, { style, paint: new Paint(style, options) });
      }
      return paints.get(key)?.paint;
    };
  }

  /** @param {number} [seconds] without it, all is at rest: a breath is at its peak, as in the command's first frame */
  #itemsAt(seconds) {
    if (!this.#shown) return [];
    const { subject, settings: { picture, drawn, isLayered } } = this.#shown;
    const shift = isOn(picture, "shine") ? ((seconds ?? 0) / SHINE_SECONDS) % 1 : 0;
    const breath = isOn(picture, "breathe") && seconds !== undefined ? breathAt(picture, seconds) : 1;
    const layers = this.#layers.map((layer, i) => ({
      masks: layer.masks,
      intensity: isOn(drawn[i], "steady") ? 1 : breath,
      hasOwnColors: i === 0 && isOn(picture, "own-colors"),
      paintFor: this.#paintsOf(layer, {
        glowOffsetFixed: isOn(picture, "glow-offset-fixed"),
        strokeInPixels: isOn(picture, "stroke-in-pixels") && isOn(drawn[i], "stroke-live"),
        rampShift: { glow: shift, stroke: shift, innerGlow: shift },
      }),
    })).reverse();
    return subject.placements(seconds ?? 0).flatMap(({ frame, transform, color, slice }) =>
      layers.map(({ masks, intensity, hasOwnColors, paintFor }) => ({
        mask: masks[frame], transform, intensity, paint: paintFor(hasOwnColors ? color : undefined),
        slice: slice && !isLayered ? widened(slice, subject.frames[frame], masks[frame].bounds) : slice,
      })));
  }

  /** Premultiplied. */
  get #background() {
    const picture = this.#shown?.settings.picture;
    const [r, g, b, a] = picture && isOn(picture, "opaque") ? rgbaOf(picture.background.value) : [0, 0, 0, 0];
    return /** @type {const} */ ([r * a, g * a, b * a, a]);
  }

  /**
   * @param {import("sepglow").Item[]} items
   * @param {View} view
   * @param {import("sepglow").Target & {width: number, height: number}} target
   */
  #paint(items, { zoom, x, y }, { width, height, origin, mode }) {
    const { gl } = this;
    gl.clearColor(...this.#background);
    gl.clear(gl.COLOR_BUFFER_BIT);
    // The view is in the matrix, so that a fixed offset grows with the zoom.
    const down = origin === "texture" ? 1 : -1;
    const [across, along] = [2 / width, (2 * down) / height];
    const matrix = [across * zoom, 0, 0, 0, 0, along * zoom, 0, 0, 0, 0, 1, 0, across * x - 1, along * y - down, 0, 1];
    this.context.draw(items, { matrix, viewport: { x: 0, y: 0, width, height }, mode });
  }

  /**
   * Returns the number of draw calls that it took.
   * @param {View} view
   * @param {number} [seconds]
   */
  draw(view, seconds) {
    const before = this.context.stats.drawCalls;
    this.#paint(this.#itemsAt(seconds), view, { width: this.gl.drawingBufferWidth, height: this.gl.drawingBufferHeight });
    return this.context.stats.drawCalls - before;
  }

  /** The picture at rest, as the command writes it. */
  pixels() {
    const { margin, scale, resolution } = this.extent;
    // The command rounds up in the same way, and overlooks a float's error.
    const [width, height] = [this.extent.width, this.extent.height].map((side) => Math.ceil((side + 2 * margin) * resolution - 0.002));
    this.#checkSize("the result", width, height);
    const items = this.#itemsAt();
    // One item needs no blending, and so its faint pixels keep their colours.
    const mode = items.length === 1 && this.#background[3] === 0 ? "replace-straight" : "blend";
    const view = { zoom: resolution, x: margin * resolution, y: margin * resolution };
    const drawn = readPixels(this.gl, width, height, () => this.#paint(items, view, { width, height, origin: "texture", mode }));
    if (mode === "blend") straighten(drawn);
    return bleed(enlarge(drawn, scale / resolution));
  }
}
