// What the page says on the stage.
import { byId, make } from "./dom.js";

const HINT_MILLISECONDS = 2500;

/** @type {Map<string, string>} */
const work = new Map();
let hintTimer = 0;

/**
 * @param {string} kind several kinds of work may go on at once
 * @param {string} [text] says what is being done, and is empty if that is quick. Without it, the work is over.
 */
export function showWork(kind, text) {
  if (text === undefined) work.delete(kind);
  else work.set(kind, text);
  byId("stage").ariaBusy = String(work.size > 0);
  byId("work").textContent = [...work.values()].find(Boolean) ?? "";
}

/** @param {string} message covers the picture, which cannot be drawn; empty for none */
export function showFailure(message) {
  byId("status").textContent = message;
}

/** @param {string} message about an action that failed, which leaves the picture in view; empty for none */
export function showNotice(message) {
  byId("notice").textContent = message;
}

/** @param {string[]} warnings */
export function showWarnings(warnings) {
  byId("warnings").replaceChildren(...warnings.map((text) => make("li", {}, text)));
}

/** @param {string} text goes away by itself */
export function showHint(text) {
  byId("hint").textContent = text;
  clearTimeout(hintTimer);
  hintTimer = setTimeout(() => (byId("hint").textContent = ""), HINT_MILLISECONDS);
}
