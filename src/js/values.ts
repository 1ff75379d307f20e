// From an option's value in JavaScript to the numbers or the text that the library takes.
import { invalid } from "./error.js";

export const camelCase = (name: string) => name.replace(/-([a-z])/g, (_, letter: string) => letter.toUpperCase());

/** The library's messages spell options as the command does. What stands in quotes is the user's own. */
export const inJavaScript = (message: string) => message
  .replace(" (see sepglow --help)", "")
  .replace(/use --[\w-]+ [\w,]+(?: --[\w-]+ [\w,]+)*$/, (advice) => `use { ${advice.split(" --").slice(1).map(asProperty).join(", ")} }`)
  .replace(/'[^' ]*'|--([a-z][a-z-]*)/g, (all, name?: string) => (name ? camelCase(name) : all));

const asProperty = (option: string) =>
  option.replace(/(\S+) (.*)/, (_, name, value) => `${camelCase(name)}: ${String(Number(value)) === value ? value : `"${value}"`}`);

const isList = (value: unknown): value is ArrayLike<unknown> => Array.isArray(value) || ArrayBuffer.isView(value);
const areNumbers = (values: unknown[]): values is number[] => values.every((value) => typeof value === "number");

/** Red, green, blue and alpha from 0 to 1, unless the value is for the library to read. */
function colorParts(name: string, value: unknown): number[] | undefined {
  if (typeof value === "number") {
    if (!(value >= 0 && value <= 0xffffff)) throw invalid(`${name}: as a number, a colour is from 0x000000 to 0xffffff, not ${value}`);
    return [...[16, 8, 0].map((shift) => ((value >> shift) & 255) / 255), 1];
  }
  const color = Object(value);
  if (color.getHex) return colorParts(name, color.getHex()); // three.js keeps r, g and b in linear light.
  const { r, g, b, a = 1 } = color;
  const [red, green, blue, alpha = 1] = isList(value) ? Array.from(value)
    : "redGL" in color ? [color.redGL, color.greenGL, color.blueGL, color.alphaGL]
    : color.toHexa ? color.toArray()
    : areNumbers([r, g, b]) ? [r / 255, g / 255, b / 255, a > 1 ? a / 255 : a] // Phaser's `a` runs to 255, and PixiJS's to 1.
    : [];
  const parts = [red, green, blue, alpha];
  return areNumbers(parts) ? parts : undefined;
}

export const hexOf = (parts: number[]) =>
  `#${parts.map((part) => Math.round(255 * Math.min(Math.max(part, 0), 1)).toString(16).padStart(2, "0")).join("")}`;

/** Numbers are clamped by the library, and text is read as in a style file. `count` is how many numbers the option has. */
export function encode(name: string, value: unknown, count: number): number[] | string {
  if (count === 4) return colorParts(name, value) ?? String(value);
  if (count === 0) {
    return [value].flat().map((stop) => {
      const parts = colorParts(name, stop);
      return parts ? hexOf(parts) : String(stop);
    }).join(", ");
  }
  const { x, y } = Object(value);
  const parts = isList(value) ? Array.from(value) : count === 2 && x !== undefined ? [x, y] : [value];
  return areNumbers(parts) ? parts : parts.join(", ");
}
