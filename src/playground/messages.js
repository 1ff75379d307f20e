// Warnings and failures in the page's words: they name controls, where the library names options.
import { SepglowError } from "sepglow";
import { isOn } from "./settings.js";
import { GROUP_OF, ROW_OF } from "./table.js";

/** @typedef {import("./settings.js").Settings} Settings */

/** @param {string} key */
function controlName(key) {
  const [row, group] = [ROW_OF.get(key), GROUP_OF.get(key)];
  if (!row || !group) return key;
  return row.switchesOn ? group.title : `${group.title} › ${row.label}`;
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
      (ROW_OF.get(key)?.kind.words?.includes(word) ? `${controlName(key)} “${word}”` : whole.replace(`--${key}`, controlName(key))));
  return text[0].toUpperCase() + text.slice(1);
}

/** Settings that the library refuses, though not for the size of the picture. */
export class StyleFault extends Error {}

/**
 * Why the picture cannot be drawn, and what to change.
 * @param {unknown} problem
 * @param {Settings} settings
 * @param {import("./stage.js").Subject} subject
 */
export function causeOf(problem, settings, subject) {
  const { message } = /** @type {Error} */ (problem);
  if (problem instanceof StyleFault) {
    const cure = message.includes("past the limit") && settings.picture.scale.value !== "1" ? ` You can lower ${controlName("scale")}.` : "";
    return `${inPageWords(message, settings)}.${cure}`;
  }
  const isOfLibrary = problem instanceof SepglowError;
  if (isOfLibrary ? !["limit", "memory"].includes(problem.code) : !(problem instanceof RangeError)) return `${inPageWords(message, settings)}.`;
  const { picture, layers } = settings;
  const cures = [
    picture.scale.value !== "1" && `lower ${controlName("scale")}`,
    picture.keep.value === "1" && !picture.keep.reason && `untick ${controlName("keep")}`,
    isOfLibrary && layers.some((layer) => isOn(layer, "glow-on") || isOn(layer, "stroke-on")) && "lower Glow › Radius or Stroke › Width",
    subject.file && "run the command, which takes larger pictures",
  ].filter(Boolean);
  const cause = isOfLibrary ? "With these effects it is too large for this browser" : inPageWords(message, settings);
  return `${cause}.${cures.length ? ` You can ${cures.join(", or ")}.` : ""}`;
}

/**
 * What the stage shows otherwise than the files will have it.
 * @param {Settings} settings
 */
export function notesOn({ picture, layers, isLayered }) {
  const handedOn = Object.values(picture).filter(({ row, value }) => GROUP_OF.get(row.key)?.commandOnly && value !== row.initial);
  const addsLight = layers.some((layer) => layer["glow-additive"].value !== "0");
  return [
    handedOn.length > 0 && `The stage and the download ignore ${handedOn.map(({ row }) => row.key).join(", ")}. The command and the style file do not.`,
    addsLight && !isOn(picture, "opaque") && `A transparent PNG cannot add light: tick ${controlName("opaque")} to get what you see.`,
    isOn(picture, "breathe") && !isLayered && "These layers are joined, so the glow breathes only in the command's PNG.",
  ].filter((note) => typeof note === "string");
}
