// Settings in the page's address. This is a stored format: see doc/web.md.
import { DEFAULTS, ROWS } from "./table.js";

const VERSION = "1";

/** @param {import("./table.js").Values} values */
export function toAddress(values) {
  const changed = ROWS.filter(({ key, initial }) => values[key] !== initial).map(({ key }) => [key, values[key]]);
  return `#${new URLSearchParams([["v", VERSION], ...changed])}`.replaceAll("%2C", ",");
}

/**
 * Takes all that it can, and names what it cannot.
 * @param {string} hash with or without its #
 */
export function fromAddress(hash) {
  const values = { ...DEFAULTS };
  const problems = [];
  for (const [key, text] of new URLSearchParams(hash.replace(/^#/, ""))) {
    const kind = ROWS.find((row) => row.key === key)?.kind;
    if (key === "v") {
      if (text !== VERSION) problems.push(`The address is in format "${text}", and this page knows format ${VERSION}.`);
    } else if (!kind) problems.push(`The address has an unknown setting, "${key}", which is ignored.`);
    else if (!kind.accepts(text)) problems.push(`The address's ${key} is ignored: it takes ${kind.wanted}, not "${text}".`);
    else values[key] = text;
  }
  return { values, problems };
}
