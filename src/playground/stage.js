// A subject with its effects: baked when that is needed, and drawn on the canvas or into a PNG.
import { optionsOf } from "./command.js";
import { rgbaOf } from "./kinds.js";
import { writePng } from "./png.js";
import { withFilter } from "./settings.js";
import { looksLikePixelArt } from "./sprite.js";

/**
 * @typedef {object} Subject
 * @property {string} name
 * @property {ImageBitmap | ImageData} image with straight alpha
 * @property {number[][]} frames in the image
 * @property {number} width
 * @property {number} height of all the placements together
 * @property {number} side of a typical frame
 * @property {(seconds: number) => import("./engine.js").Placement[]} placements
 * @property {boolean} [moves]
 * @property {{lacksAlpha: boolean, notes: string[]}} [file]
 */

export class Stage {
  /** @type {Subject | undefined} */
  subject;
  /** @type {import("./engine.js").Pixels | undefined} */
  pixels;
  count = 0;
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
    const placements = subject.placements(0);
    engine.place(placements);
    this.count = placements.length;
    this.pixels = subject.file && engine.readSource(subject.image);
    this.isPixelArt = this.pixels !== undefined && looksLikePixelArt(engine.bytesOf(this.pixels));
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
    const switches = Object.values(settings).filter(({ row, value, isOff }) => row.extra && value === "1" && !isOff);
    this.extent = {
      width: subject.width,
      height: subject.height,
      margin: this.engine.configure(optionsOf(settings).flat(), switches.map(({ row }) => row.key)),
      scale: Number(settings.scale.value),
      isBlocky: settings.filter.value === "nearest",
    };
    return settings;
  }

  /** Bakes unless only the paint has changed, and returns the warnings. */
  bake() {
    const { engine, subject, pixels } = this;
    const isStale = engine.call("web_needs_bake");
    if (isStale) engine.bake();
    if (!subject?.file || !pixels) return engine.warnings("");
    if (isStale) engine.call("web_survey", pixels.address, pixels.width, pixels.height, Number(subject.file.lacksAlpha));
    return [...subject.file.notes, ...engine.warnings(subject.name)];
  }

  /**
   * Returns the number of draw calls that it took.
   * @param {import("./engine.js").View} view
   * @param {number} seconds
   */
  draw(view, seconds) {
    if (this.subject?.moves) this.engine.place(this.subject.placements(seconds));
    return this.engine.draw(view, this.background, seconds);
  }

  png() {
    const { margin, scale } = this.extent;
    const [width, height] = [this.extent.width, this.extent.height].map((side) => Math.ceil((side + 2 * margin) * scale));
    const view = { zoom: scale, x: margin * scale, y: margin * scale };
    return writePng(this.engine.render(width, height, view, this.background), width, height);
  }
}
