// A browser moves a slider as soon as a finger lands on it, even if that finger goes on to scroll the page.
import { reportChange } from "./dom.js";

/** A finger has chosen its direction once it has moved this many CSS pixels. */
const SLACK = 8;

/** Holds back each slider's changes until the touch has turned out to be a tap, or a drag along it. */
export function letSlidersScroll() {
  /** @type {{slider: HTMLInputElement, before: string, wanted: string, start: Touch, scrolls: boolean} | undefined} */
  let held;
  const early = { capture: true, passive: true };
  const release = () => {
    const touch = held;
    held = undefined;
    if (!touch || touch.scrolls || touch.wanted === touch.before) return undefined;
    touch.slider.value = touch.wanted;
    return touch.slider;
  };
  document.addEventListener("touchstart", ({ target, changedTouches: [start] }) => {
    if (!(target instanceof HTMLInputElement && target.type === "range")) return;
    held = { slider: target, before: target.value, wanted: target.value, start, scrolls: false };
  }, early);
  document.addEventListener("input", (event) => {
    if (event.target !== held?.slider) return;
    event.stopPropagation();
    [held.wanted, held.slider.value] = [held.slider.value, held.before];
  }, early);
  document.addEventListener("touchmove", ({ changedTouches: [now] }) => {
    if (!held || held.scrolls) return;
    const [across, down] = [Math.abs(now.clientX - held.start.clientX), Math.abs(now.clientY - held.start.clientY)];
    if (Math.max(across, down) < SLACK) return;
    if (down >= across) held.scrolls = true;
    else release()?.dispatchEvent(new Event("input", { bubbles: true }));
  }, early);
  document.addEventListener("touchend", () => {
    const tapped = release();
    if (tapped) reportChange(tapped);
  }, early);
  document.addEventListener("touchcancel", () => (held = undefined), early);
}
