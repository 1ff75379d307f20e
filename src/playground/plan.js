// How a style is drawn at some resolution: the pixels of the picture to a unit of the subject.
import { styleText } from "./command.js";
import { StyleFault } from "./messages.js";
import { withStyle } from "./read.js";
import { grown, pixelsOf, seenFrom, within } from "./rects.js";
import { isOn } from "./settings.js";

/**
 * @typedef {import("./rects.js").Rect} Rect
 *
 * The art is made with `density` pixels to a unit, and the lengths of the style's `text` are multiplied by that.
 * The style's own scale then enlarges it to the `resolution`.
 * @typedef {{resolution: number, density: number, text: string}} Recipe
 */

const [MOST_SCALE, MOST_DENSITY] = [64, 256];

/** Settings on a subject. It throws a StyleFault if the library refuses them. */
export class Plan {
  /**
   * @param {import("./subjects.js").Subject} subject
   * @param {import("./settings.js").Settings} settings
   */
  constructor(subject, settings) {
    const { picture, drawn } = settings;
    this.subject = subject;
    this.settings = settings;
    this.scale = Number(picture.scale.value);
    this.isPixelArt = isOn(picture, "pixel-art");
    this.isBlocky = this.isPixelArt || picture.filter.value === "nearest";
    this.usesInk = picture["ramp-box"].value === "ink";
    this.background = isOn(picture, "opaque") ? `#${picture.background.value}` : undefined;
    /** The resolution that has all the detail of the result. */
    this.resolution = this.isPixelArt ? 1 : this.scale;
    try {
      this.warnings = withStyle(styleText(settings), (style) => style.warnings);
    } catch (cause) {
      throw new StyleFault(/** @type {Error} */ (cause).message, { cause });
    }
    const { x, y, width, height } = withStyle(this.#text(1), (style) => style.bounds(1, 1));
    /** What the command leaves on every side for the effects. */
    this.margin = Math.max(-x, -y, x + width - 1, y + height - 1);
    const lengthsOf = (/** @type {import("./settings.js").Part} */ layer) => Object.values(layer)
      .filter(({ row, isOff }) => row.kind.isLength && !isOff).flatMap(({ value }) => value.split(",").map(Number));
    /** Art that is further than this from a pixel has no effect on it. */
    this.context = 4 + Math.max(...drawn.map((layer) => lengthsOf(layer).reduce((sum, length) => sum + Math.abs(length), 0)));
    /** Past this resolution, a length would pass the library's limit. */
    this.finest = this.isBlocky ? this.resolution : this.#findFinest();
  }

  /**
   * Single-pass gives the same picture, but cannot be drawn at every resolution.
   * @param {number} scale
   */
  #text(scale) {
    return `${styleText(this.settings).replaceAll(/^(scale .*|single-pass)\n/gm, "")}scale ${scale}\n`;
  }

  #findFinest() {
    return withStyle(this.#text(1), (style) => {
      let [fits, tooFine] = [this.scale, this.subject.isDrawn ? MOST_DENSITY : MOST_SCALE];
      while (tooFine - fits > 0.25) {
        const middle = Math.round(50 * (fits + tooFine)) / 100;
        try {
          style.scaled(middle).destroy();
          fits = middle;
        } catch {
          tooFine = middle;
        }
      }
      return fits;
    });
  }

  /**
   * At 100% the view is the download. Elsewhere, smooth art is as fine as the screen.
   * @param {import("./camera.js").View} view
   */
  resolutionFor({ zoom, isActualSize }) {
    return isActualSize ? this.resolution : Math.max(this.resolution, Math.min(Number(zoom.toPrecision(6)), this.finest));
  }

  /**
   * @param {number} resolution below 1, the inverse of a whole number
   * @returns {Recipe}
   */
  recipe(resolution) {
    const density = this.subject.isDrawn && !this.isPixelArt ? resolution : Math.min(resolution, 1);
    return { resolution, density, text: this.#text(resolution / density) };
  }

  /**
   * The picture that the command would write, in pixels from the subject's corner.
   * @param {number} resolution
   */
  frame(resolution) {
    // The command rounds in the same way, and overlooks a float's error.
    const [width, height] = [this.subject.width, this.subject.height].map((side) => Math.ceil((side + 2 * this.margin) * resolution - 0.002));
    const corner = -Math.floor(this.margin * resolution + 0.002);
    return { x: corner, y: corner, width, height };
  }

  /**
   * The art that has an effect on some part of the subject.
   * @param {import("./subjects.js").Piece} piece
   * @param {Rect} box around all of its art, which fills span
   * @param {number} density
   * @param {Rect} [part] by default, all of it
   */
  patch(piece, box, density, part = box) {
    const frame = pixelsOf(box, density);
    const area = within(pixelsOf(grown(part, this.context), density), frame);
    return { area, pixels: piece.cut(area, density), untrimmed: seenFrom(frame, area), peakAlpha: piece.peakAlpha };
  }
}

/** The next resolution down. */
export const coarser = (/** @type {number} */ resolution) => (resolution > 1 ? Math.max(Math.floor(resolution / 2), 1) : resolution / 2);
