// Files and text on their way into and out of the page.
import { byId, make } from "./dom.js";

/**
 * @param {HTMLInputElement} picker
 * @param {(file: File) => void} onFile picked or dropped
 */
export function listenForFiles(picker, onFile) {
  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    picker.value = ""; // or picking the same file again would be no change
    if (file) onFile(file);
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    onFile(file);
  });
}

/**
 * @param {Blob} blob
 * @param {string} name
 */
export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** @param {string} id of the text, whose button is copy-ID */
export function offerCopy(id) {
  const button = byId(`copy-${id}`);
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(byId(id).textContent ?? "");
      button.textContent = "Copied";
    } catch {
      button.textContent = "The browser refused: select the text";
    }
    setTimeout(() => (button.textContent = "Copy"), 2000);
  });
}
