// Works out which of the chosen values apply. What was chosen is never overwritten.
import { GROUPS, ROWS } from "./table.js";

/**
 * @typedef {object} Setting
 * @property {import("./table.js").Row} row
 * @property {string} value the one that applies
 * @property {boolean} isOff its effect is switched off, or its subject is not shown
 * @property {string} [reason] why it cannot be chosen now
 *
 * @typedef {Record<string, Setting>} Settings
 */

const ROW_OF = Object.fromEntries(ROWS.map((row) => [row.key, row]));
const GROUP_OF = new Map(GROUPS.flatMap((group) => group.rows.map((row) => [row, group])));

/**
 * @param {import("./table.js").Values} chosen
 * @returns {Settings} in the table's order
 */
export function resolve(chosen) {
  /** @type {(row: import("./table.js").Row) => Setting} */
  const settle = (row) => {
    const { toggle, subject } = GROUP_OF.get(row) ?? {};
    const isOff = (toggle && get(toggle.key) === "0") || (subject && get("show") !== subject);
    if (isOff) return { row, value: row.initial, isOff: true };
    const rule = row.rules?.find(({ holds }) => holds(get));
    return { row, value: rule ? (rule.forced ?? row.initial) : chosen[row.key], isOff: false, reason: rule?.reason };
  };
  const get = (/** @type {string} */ key) => settle(ROW_OF[key]).value;
  return Object.fromEntries(ROWS.map((row) => [row.key, settle(row)]));
}

/**
 * Settles the "auto" filter, which the command and the library do not have.
 * @param {Settings} settings
 * @param {boolean} isPixelArt
 * @returns {Settings}
 */
export function withFilter(settings, isPixelArt) {
  const { filter } = settings;
  const value = filter.value !== "auto" ? filter.value : isPixelArt ? "nearest" : "linear";
  return { ...settings, filter: { ...filter, row: { ...filter.row, initial: "linear" }, value } };
}

/** @param {Settings} settings */
export const isGroup = ({ "one-outline": { value, isOff } }) => value === "1" && !isOff;
