// What can be on the stage.
import { gameSubject } from "./game.js";
import { panelsSubject } from "./panels.js";
import { textSubject } from "./text.js";

/** @type {Record<string, (text: string) => import("./stage.js").Subject>} */
const MAKERS = { text: textSubject, panels: panelsSubject, game: () => gameSubject(96, 5600, 4000) };

/** @type {{key: string, subject: import("./stage.js").Subject} | undefined} */
let last;

/**
 * The same settings give the same object, which the stage then need not load again.
 * @param {import("./table.js").Values} values
 * @param {import("./stage.js").Subject} sprite the open file
 */
export function subjectOf({ show, text }, sprite) {
  if (show === "sprite") return sprite;
  const key = `${show} ${text}`;
  if (last?.key !== key) last = { key, subject: MAKERS[show](text) };
  return last.subject;
}
