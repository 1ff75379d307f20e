// The settings as a style's text, and as a command.
import { isOn } from "./settings.js";

/**
 * @typedef {import("./settings.js").Settings} Settings
 * @typedef {import("./settings.js").Part} Part
 * @typedef {string[]} Option its name, and its value if it takes one
 */

/**
 * @param {import("./settings.js").Setting} setting
 * @returns {Option}
 */
function spelled({ row: { key, kind }, value }) {
  if (kind.type !== "flag" && kind.type !== "flagOrAuto") return [key, value];
  return value === "1" ? [key] : [key, "no"];
}

/**
 * @param {Part} part
 * @returns {Option[]}
 */
function optionsIn(part) {
  const isClassic = part["single-pass"]?.value === "1";
  /** @param {import("./settings.js").Setting} setting */
  const isNeeded = ({ row, value }) => value !== (row.auto?.usual ?? row.initial) || row.switchesOn || (isClassic && row.classic && value !== "auto")
    // Any softness, even none, stops "pixel-art" from hardening the stroke.
    || (row.key === "stroke-softness" && isOn(part, "stroke-smooth"));
  return Object.values(part).filter((setting) => !setting.isOff && !setting.row.pageOnly && isNeeded(setting)).map(spelled);
}

/** @param {Settings} settings */
function optionsOf({ picture, drawn }) {
  const background = isOn(picture, "opaque") ? [["background", picture.background.value]] : [];
  return [...drawn.flatMap((layer, i) => [...(i ? [["layer"]] : []), ...optionsIn(layer)]), ...optionsIn(picture), ...background];
}

export const styleText = (/** @type {Settings} */ settings) => optionsOf(settings).map((option) => `${option.join(" ")}\n`).join("");

export const styleFile = (/** @type {Settings} */ settings) =>
  `# sepglow render IN.png -o OUT.png --style THIS-FILE\n${styleText(settings).replaceAll(/^layer$/gm, "\nlayer")}`;

/** @param {string} name */
export const stemOf = (name) => name.replace(/\.a?png$/i, "");

/**
 * It differs from the source's name, whatever that is.
 * @param {string} name
 */
export const resultName = (name) => `${stemOf(name)}-glow.png`;

/** @param {string} word */
const quoted = (word) => (/^[\w.,/=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/**
 * In pieces, between which a line may break.
 * @param {Settings} settings
 * @param {string} name
 */
export function commandParts(settings, name) {
  const path = name.startsWith("-") ? `./${name}` : name;
  const options = optionsOf(settings).map(([key, ...value]) => (value[0] === "no" ? [`--${key}=no`] : [`--${key}`, ...value]));
  return [["sepglow", "render", path], ["-o", resultName(path)], ...options].map((words) => words.map(quoted).join(" "));
}
