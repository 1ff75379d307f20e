// Undo and redo, one change at a time.
import { byId } from "./dom.js";
import { showHint } from "./notices.js";

/**
 * All that can be undone. The tab and the zoom are only a view of it.
 * @typedef {{chosen: import("./table.js").Chosen, sprite: import("./subjects.js").Subject}} State
 *
 * @typedef {object} Change
 * @property {string} name
 * @property {EventTarget | null} [input] all that comes from it is one change, until it reports "change"
 * @property {number} [layer]
 * @property {string} [tab] the only one on which it shows
 *
 * @typedef {{state: State, change: Change}} Step
 */

/** The oldest steps are forgotten once their pictures have more pixels than this together. */
const MOST_PIXELS = 128e6;

export class History {
  /** @type {Record<"undo" | "redo", Step[]>} */
  #steps = { undo: [], redo: [] };
  /** @type {EventTarget | null | undefined} */
  #inputInUse;

  /**
   * @param {() => State} current
   * @param {(step: Step) => void} restore
   */
  constructor(current, restore) {
    this.current = current;
    this.restore = restore;
    for (const way of /** @type {const} */ (["undo", "redo"])) byId(way).addEventListener("click", () => this.#go(way));
    for (const type of ["change", "focusout"]) document.addEventListener(type, () => (this.#inputInUse = undefined));
    document.addEventListener("keydown", (event) => {
      // A layout without Latin letters has these keys where the US layout has.
      const letter = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : event.code.replace("Key", "").toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || event.altKey || !(letter === "z" || (letter === "y" && event.ctrlKey))) return;
      event.preventDefault();
      this.#go(letter === "z" && !event.shiftKey ? "undo" : "redo");
    });
  }

  /**
   * Call it before the change is made.
   * @param {Change} change
   */
  record(change) {
    if (change.input && change.input === this.#inputInUse) return;
    this.#inputInUse = change.input;
    const { undo } = this.#steps;
    undo.push({ state: this.current(), change });
    const pixelsHeld = () => [...new Set(undo.map(({ state }) => state.sprite))].reduce((sum, { width, height }) => sum + width * height, 0);
    while (pixelsHeld() > MOST_PIXELS) undo.shift();
    this.#steps.redo = [];
    this.#showButtons();
  }

  /** @param {"undo" | "redo"} way */
  #go(way) {
    const step = this.#steps[way].pop();
    if (!step) return showHint(`Nothing to ${way}`);
    this.#inputInUse = undefined;
    this.#steps[way === "undo" ? "redo" : "undo"].push({ state: this.current(), change: step.change });
    this.restore(step);
    this.#showButtons();
    showHint(`${way === "undo" ? "Undone" : "Redone"}: ${step.change.name}`);
  }

  /** They are not disabled, so that they keep the focus, and can say that nothing is left. */
  #showButtons() {
    for (const [way, steps] of Object.entries(this.#steps)) byId(way).classList.toggle("spent", steps.length === 0);
  }
}
