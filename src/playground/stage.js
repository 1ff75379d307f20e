// A subject with its effects: baked when that is needed, and drawn on the canvas or into a PNG.
import { optionsOf } from "./command.js";
import { rgbaOf } from "./kinds.js";
import { writePng } from "./png.js";
import { withFilter } from "./settings.js";
import { looksLikePixelArt } from "./sprite.js";

/**
 * @typedef {object} Subject
 * @property {string} name
 * @property {ImageBitmap} image with straight alpha
 * @property {number[][]} frames in the image
 * @property {number} width
 * @property {number} height of all the placements together
 * @property {(seconds: number) => number[][]} placements as for Engine.place()
 * @property {{lacksAlpha: boolean, notes: string[]}} file
 */

export class Stage {
  /** @type {Subject | undefined} */
  subject;
  /** @type {import("./engine.js").Pixels | undefined} */
  pixels;
  isPixelArt = false;
  background = [0, 0, 0, 0];
  /** @type {import("./camera.js").Extent} */
  extent = { width: 0, height: 0, margin: 0, scale: 1, isBlocky: false };

  /** @param {import("./engine.js").Engine} engine */
  constructor(engine) {
    this.engine = engine;
  }

  /** Call it at first, and whenever a lost context has been restored. */
  start() {
    this.subject = undefined;
    this.engine.start();
  }

  /** @param {Subject} subject */
  load(subject) {
    const { engine } = this;
    engine.free(this.pixels);
    this.subject = this.pixels = undefined;
    engine.setFrames(subject.image, subject.frames, false);
    engine.place(subject.placements(0));
    this.pixels = engine.readSource(subject.image);
    this.isPixelArt = looksLikePixelArt(engine.bytesOf(this.pixels));
    this.subject = subject;
  }

  /**
   * Returns the settings with their filter settled.
   * @param {Subject} subject
   * @param {import("./settings.js").Settings} resolved
   */
  dress(subject, resolved) {
    if (subject !== this.subject) this.load(subject);
    const settings = withFilter(resolved, this.isPixelArt);
    this.background = settings.opaque.value === "1" ? rgbaOf(settings.background.value) : [0, 0, 0, 0];
    this.extent = {
      width: subject.width,
      height: subject.height,
      margin: this.engine.configure(optionsOf(settings).flat()),
      scale: Number(settings.scale.value),
      isBlocky: settings.filter.value === "nearest",
    };
    return settings;
  }

  /** Bakes unless only the paint has changed, and returns the warnings. */
  bake() {
    const { engine, subject, pixels } = this;
    if (!subject || !pixels) return [];
    if (engine.call("web_needs_bake")) {
      engine.bake();
      engine.call("web_survey", pixels.address, pixels.width, pixels.height, Number(subject.file.lacksAlpha));
    }
    return [...subject.file.notes, ...engine.warnings(subject.name)];
  }

  /**
   * @param {import("./engine.js").View} view
   * @param {number} seconds
   */
  draw(view, seconds) {
    this.engine.draw(view, this.background, seconds);
  }

  png() {
    const { margin, scale } = this.extent;
    const [width, height] = [this.extent.width, this.extent.height].map((side) => Math.ceil((side + 2 * margin) * scale));
    const view = { zoom: scale, x: margin * scale, y: margin * scale };
    return writePng(this.engine.render(width, height, view, this.background), width, height);
  }
}
