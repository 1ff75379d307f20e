// Files and text on their way into and out of the page.
import { byId, make } from "./dom.js";

/** @param {(files: import("./open.js").Files) => void} onFiles picked or dropped */
export function listenForFiles(onFiles) {
  for (const id of ["file", "style-file"]) {
    const picker = /** @type {HTMLInputElement} */ (byId(id));
    picker.addEventListener("change", () => {
      const file = picker.files?.[0];
      picker.value = ""; // or picking the same file again would be no change
      if (file) onFiles(id === "file" ? { picture: file } : { style: file });
    });
  }
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    // A picture and its style may come together. Some editors add ".txt" to a name.
    const [style, picture] = [true, false].map((isStyle) => files.find(({ name }) => /\.style(\.txt)?$/i.test(name) === isStyle));
    onFiles({ picture, style });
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
