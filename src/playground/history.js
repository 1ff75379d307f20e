// Keeps the address up to date. A change that replaces many settings gets a step in the browser's
// history, so that Back undoes it and Forward does it again.
import { toAddress } from "./address.js";

/** Browsers limit how often the address may change. */
const PAUSE_MILLISECONDS = 150;

let timer = 0;

export const canUndo = () => Boolean(history.state?.canUndo);

export const forgetPending = () => clearTimeout(timer);

/** @param {import("./table.js").Chosen} chosen */
export function remember(chosen) {
  forgetPending();
  timer = setTimeout(() => history.replaceState(history.state, "", toAddress(chosen)), PAUSE_MILLISECONDS);
}

/**
 * @param {import("./table.js").Chosen} before
 * @param {import("./table.js").Chosen} after
 */
export function rememberStep(before, after) {
  forgetPending();
  history.replaceState(history.state, "", toAddress(before));
  if (toAddress(after) !== toAddress(before)) history.pushState({ canUndo: true }, "", toAddress(after));
}
