// Warnings and failures in the page's words: they name controls, where the library names options.
import { SepglowError } from "sepglow";
import { isOn } from "./settings.js";
import { GROUP_OF, ROW_OF } from "./table.js";

/** @typedef {import("./settings.js").Settings} Settings */

/**
 * @param {string} key
 * @param {boolean} [isOption] the library speaks of it, and so of the whole effect if the option is its size
 */
export function controlName(key, isOption) {
  const [row, group] = [ROW_OF.get(key), GROUP_OF.get(key)];
  if (!row || !group) return key;
  if (row === group.toggle || row.label === group.title) return group.title;
  return row.switchesOn && isOption ? group.title : `${group.title} › ${row.label}`;
}

/**
 * @param {string} message from the library, about the style that the page wrote
 * @param {Settings} settings
 */
export function inPageWords(message, { layers, drawn }) {
  const text = message
    .replace(/^(line \d+|\w+\[\d+\]): /, "")
    .replace(/(?<=layer )\d+/g, (number) => String(layers.indexOf(drawn[Number(number) - 1]) + 1))
    .replace(/\b(?:add|use) (--[a-z-]+) (?=[a-z\d])/g, "set $1 to ")
    .replace(/(?<=set --[a-z-]+ to )[a-z]+/g, "“$&”")
    .replace(/leave out (?=--)/g, "untick ")
    .replace(/--([a-z-]+)(?: ([a-z\d]+))?/g, (whole, key, word) =>
      (ROW_OF.get(key)?.kind.words?.includes(word) ? `${controlName(key)} “${word}”` : whole.replace(`--${key}`, controlName(key, true))));
  return text[0].toUpperCase() + text.slice(1);
}

/** Settings that the library refuses, though not for the size of the picture. */
export class StyleFault extends Error {}

/** A picture that, with its effects, is larger than the command would write. */
export class ResultTooLarge extends RangeError {}

/**
 * Why the picture cannot be drawn, and what to change.
 * @param {unknown} problem
 * @param {Settings} settings
 */
export function causeOf(problem, settings) {
  const { message } = /** @type {Error} */ (problem);
  const isOfBrowser = problem instanceof SepglowError && ["limit", "memory"].includes(problem.code);
  const isTooLarge = isOfBrowser || problem instanceof RangeError || (problem instanceof StyleFault && message.includes("past the limit"));
  const cause = isOfBrowser ? "With these effects it is too large for this browser" : inPageWords(message, settings);
  if (isTooLarge && settings.picture.scale.value !== "1") return `${cause}. You can lower ${controlName("scale")}.`;
  return problem instanceof ResultTooLarge ? `${cause}. That takes in a margin for the effects, so make them or the picture smaller.` : `${cause}.`;
}

/**
 * What the stage shows otherwise than the files will have it.
 * @param {Settings} settings
 */
export function notesOn({ picture, layers }) {
  const handedOn = Object.values(picture).filter(({ row, value }) => GROUP_OF.get(row.key)?.commandOnly && value !== row.initial);
  const addsLight = layers.some((layer) => layer["glow-additive"].value !== "0");
  return [
    handedOn.length > 0 && `The stage and the download ignore ${handedOn.map(({ row }) => row.key).join(", ")}. The command and the style file do not.`,
    addsLight && !isOn(picture, "opaque") && `A transparent PNG cannot add light: tick ${controlName("opaque")}.`,
  ].filter((note) => typeof note === "string");
}
