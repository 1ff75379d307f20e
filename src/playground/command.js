// The settings as a style's text, and as a command.
import { isOn } from "./settings.js";
import { GROUP_OF } from "./table.js";

/**
 * @typedef {import("./settings.js").Settings} Settings
 * @typedef {import("./settings.js").Part} Part
 * @typedef {string[]} Option its name, and its value if it takes one
 */

/**
 * @param {Part} part
 * @returns {Option[]}
 */
function optionsIn(part) {
  const isClassic = part["single-pass"]?.value === "1";
  return Object.values(part)
    .filter(({ row, isOff }) => !isOff && !row.pageOnly)
    .filter(({ row, value }) => value !== row.initial || row.switchesOn || (isClassic && row.classic))
    .map(({ row, value }) => (row.kind.type === "flag" ? [row.key] : [row.key, value]));
}

/** @param {Settings} settings */
function optionsOf({ picture, drawn }) {
  const background = isOn(picture, "opaque") ? [["background", picture.background.value]] : [];
  return [...drawn.flatMap((layer, i) => [...(i ? [["layer"]] : []), ...optionsIn(layer)]), ...optionsIn(picture), ...background];
}

const textOf = (/** @type {Option[]} */ options) => options.map((option) => `${option.join(" ")}\n`).join("");

export const styleText = (/** @type {Settings} */ settings) => textOf(optionsOf(settings));

export const styleFile = (/** @type {Settings} */ settings) =>
  `# sepglow render IN.png -o OUT.png --style THIS-FILE\n${styleText(settings).replaceAll(/^layer$/gm, "\nlayer")}`;

/**
 * A style for each layer, from the top one down. Drawn from the last to the first, they give the whole.
 * @param {Settings} settings
 */
export function layerTexts({ picture, drawn }) {
  const whole = optionsIn(picture).filter(([key]) => !GROUP_OF.get(key)?.commandOnly);
  const beneath = [...whole.filter(([key]) => key === "scale" || key === "pixel-art"), ["sprite", "hide"]];
  return drawn.map((layer, i) => textOf([...optionsIn(layer), ...(i ? beneath : whole)]));
}

/** @param {string} name */
export const stemOf = (name) => name.replace(/\.a?png$/i, "");

/**
 * It differs from the source's name, whatever that is.
 * @param {string} name
 */
export const resultName = (name) => `${stemOf(name)}-glow.png`;

/** @param {string} word */
const quoted = (word) => (/^[\w.,/-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/**
 * In pieces, between which a line may break.
 * @param {Settings} settings
 * @param {string} name
 */
export function commandParts(settings, name) {
  const path = name.startsWith("-") ? `./${name}` : name;
  const options = optionsOf(settings).map(([key, ...value]) => [`--${key}`, ...value]);
  return [["sepglow", "render", path], ["-o", resultName(path)], ...options].map((words) => words.map(quoted).join(" "));
}
