// What can be on the stage.
import { gameSubject } from "./game.js";
import { panelsSubject } from "./panels.js";
import { isOn, resolutionOf } from "./settings.js";
import { textSubject } from "./text.js";

/** @typedef {import("./stage.js").Subject} Subject */

/** At this density the longest line still fits a canvas. Larger scales enlarge it. */
const MOST_DENSITY = 8;

/** @type {{key: string, subject: Subject} | undefined} */
let last;

/**
 * The same settings give the same object, which the stage then need not load again.
 * @param {import("./settings.js").Part} picture
 * @param {Subject} sprite the open file
 */
export function subjectOf(picture, sprite) {
  const show = picture.show.value;
  if (show === "sprite") return sprite;
  const line = /** @type {const} */ ([picture.text.value, Math.min(Math.ceil(resolutionOf(picture)), MOST_DENSITY), isOn(picture, "one-outline")]);
  const key = show === "text" ? JSON.stringify(line) : show;
  if (last?.key !== key) {
    last = { key, subject: show === "text" ? textSubject(...line) : show === "panels" ? panelsSubject() : gameSubject(96, 5600, 4000) };
  }
  return last.subject;
}
