// Settings in the page's address. This is a stored format: see doc/playground.md.
import { isRetired, migrate } from "./migrate.js";
import { readValue } from "./read.js";
import { LAYER_ROWS, MOST_LAYERS, PICTURE_ROWS, ROW_OF, nothingChosen } from "./table.js";

/** @typedef {import("./table.js").Chosen} Chosen */

const VERSION = "3";

/** @type {(rows: import("./table.js").Row[], values: import("./table.js").Values, prefix: string) => string[][]} */
const changed = (rows, values, prefix) =>
  rows.filter(({ key, initial }) => values[key] !== initial).map(({ key }) => [prefix + key, values[key]]);

/** @param {Chosen} chosen */
export function toAddress({ picture, layers }) {
  const pairs = [
    ["v", VERSION],
    // A lower layer's first key stands even at its default, or a layer with no effect would be lost.
    ...layers.flatMap((layer, i) => (i === 0 ? changed(LAYER_ROWS, layer, "")
      : [[`${i + 1}.${LAYER_ROWS[0].key}`, layer[LAYER_ROWS[0].key]], ...changed(LAYER_ROWS.slice(1), layer, `${i + 1}.`)])),
    ...changed(PICTURE_ROWS, picture, ""),
  ];
  return `#${new URLSearchParams(pairs)}`.replaceAll("%2C", ",");
}

/**
 * Takes all that it can, and names what it cannot.
 * @param {string} hash with or without its #
 */
export function fromAddress(hash) {
  const chosen = nothingChosen(1);
  const query = new URLSearchParams(hash.replace(/^#/, ""));
  const version = query.get("v") ?? "1";
  const problems = ["1", "2", VERSION].includes(version) ? [] : [`The address is in format "${version}", and this page knows up to ${VERSION}.`];
  query.delete("v");
  for (const [name, text] of query) {
    if (isRetired(name, version)) continue;
    const [, number, key] = /^(?:([1-9]\d*)\.)?(.*)$/s.exec(name) ?? [];
    const [row, layer] = [ROW_OF.get(key), Number(number ?? 1) - 1];
    const isInLayer = row && LAYER_ROWS.includes(row);
    if (!row || (number && !isInLayer) || layer >= MOST_LAYERS) {
      problems.push(`The address has an unknown setting, "${name}", which is ignored.`);
      continue;
    }
    chosen.layers.push(...nothingChosen(layer + 1).layers.slice(chosen.layers.length));
    try {
      (isInLayer ? chosen.layers[layer] : chosen.picture)[key] = readValue(row, text);
    } catch (problem) {
      problems.push(`The address's ${name} is ignored: ${/** @type {Error} */ (problem).message}.`);
    }
  }
  migrate(chosen, version);
  return { chosen, problems };
}
