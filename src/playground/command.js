// The settings as options of `sepglow render`: for the preview, a shell and a style file.

/** @typedef {import("./settings.js").Settings} Settings */

/**
 * Each option with its value, if it takes one.
 * @param {Settings} settings
 */
export function optionsOf(settings) {
  const isClassic = settings["single-pass"].value === "1";
  const options = Object.values(settings)
    .filter(({ row, isOff }) => !isOff && !row.pageOnly && !row.extra)
    .filter(({ row, value }) => value !== row.initial || row.switchesOn || (isClassic && row.classic))
    .map(({ row, value }) => (row.kind.type === "flag" ? [`--${row.key}`] : [`--${row.key}`, value]));
  return settings.opaque.value === "1" ? [...options, ["--background", settings.background.value]] : options;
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
 * @param {Settings} settings
 * @param {string} name
 */
export function commandLine(settings, name) {
  const path = name.startsWith("-") ? `./${name}` : name;
  return ["sepglow", "render", path, "-o", resultName(path), ...optionsOf(settings).flat()].map(quoted).join(" ");
}

/** @param {Settings} settings */
export function styleFile(settings) {
  const lines = ["# sepglow render IN.png -o OUT.png --style THIS-FILE", ...optionsOf(settings).map((o) => o.join(" "))];
  return `${lines.join("\n")}\n`;
}
