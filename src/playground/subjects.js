// What can be on the stage.
import { gameSubject } from "./game.js";
import { panelsSubject } from "./panels.js";
import { isOn } from "./settings.js";
import { textSubject } from "./text.js";

/**
 * @typedef {import("./rects.js").Rect} Rect
 *
 * Art that gets effects of its own. Its lengths are in the subject's units.
 * @typedef {object} Piece
 * @property {Rect} box
 * @property {Rect} ink around all that is not clear
 * @property {number} peakAlpha
 * @property {(area: Rect, density: number) => import("./pixels.js").Pixels} cut some of its pixels, with `density` of them to a unit
 *
 * @typedef {{piece: number, transform: number[], color?: string, slice?: import("sepglow").Item["slice"]}} Placement
 *
 * @typedef {object} Subject
 * @property {string} name
 * @property {Piece[]} pieces
 * @property {number} width
 * @property {number} height of it all
 * @property {number} side of a typical piece
 * @property {boolean} [isDrawn] its pieces can be made at a density above 1
 * @property {(seconds: number) => Placement[]} [placements] of a scene. Without them, each piece lies where its box is.
 * @property {boolean} [moves]
 * @property {import("./sprite.js").Art} [file]
 */

/** @type {{key: string, subject: Subject} | undefined} */
let last;

/**
 * @param {import("./settings.js").Part} picture
 * @param {Subject} sprite the open file
 */
export function subjectOf(picture, sprite) {
  const show = picture.show.value;
  if (show === "sprite") return sprite;
  const line = /** @type {const} */ ([picture.text.value, isOn(picture, "one-outline")]);
  const key = show === "text" ? JSON.stringify(line) : show;
  if (last?.key !== key) {
    last = { key, subject: show === "text" ? textSubject(...line) : show === "panels" ? panelsSubject() : gameSubject(96, 5600, 4000) };
  }
  return last.subject;
}
