// What the page becomes when a picture, a style file or both are opened.
import { styleText } from "./command.js";
import { OF_THE_VIEW } from "./looks.js";
import { readStyle, warningsOf } from "./read.js";
import { resolve } from "./settings.js";
import { spriteSubject } from "./sprite.js";
import { withPicture, withPictureOf } from "./table.js";

/**
 * @typedef {{picture?: File, style?: File}} Files
 * @typedef {import("./history.js").State} State
 */

/** Enough of a file for the library to see that it is too long for a style. */
const STYLE_BYTES_READ = 1 << 17;

/** @type {(state: State, text: string) => import("./table.js").Chosen} */
function styled({ chosen, sprite }, text) {
  const look = readStyle(text);
  let next = withPictureOf(look, chosen, look.picture.opaque === "1" ? OF_THE_VIEW : [...OF_THE_VIEW, "background"]);
  // Where "auto" gives what the file says, it stays, and so goes on to suit the next picture.
  for (const key of ["filter", "pixel-art"]) {
    const auto = withPicture(next, { [key]: "auto" });
    if (resolve(auto, Boolean(sprite.file?.isPixelArt)).picture[key].value === next.picture[key]) next = auto;
  }
  return next;
}

/**
 * One file's fault does not stop the other.
 * @param {Files} files
 * @param {() => State} current is asked after the files have been read
 */
export async function opened({ picture, style }, current) {
  /** @type {string[]} */
  const failures = [];
  /** @type {(file: File) => (problem: unknown) => undefined} */
  const refuse = ({ name }) => (problem) => void failures.push(`Cannot open ${name}: ${/** @type {Error} */ (problem).message.replace(/[^?]$/, "$&.")}`);
  const sprite = await (picture && spriteSubject(picture, picture.name).catch(refuse(picture)));
  const text = await style?.slice(0, STYLE_BYTES_READ).text().catch(refuse(style));

  let state = current();
  if (sprite) state = { sprite, chosen: withPicture(state.chosen, { show: "sprite", zoom: "0", pan: "0,0" }) };
  if (!style || text === undefined) return { state, warnings: [], failures };
  try {
    state = { ...state, chosen: styled(state, text) };
    // The page leaves out the lines that do nothing, so its own style would not be warned of them.
    const standing = warningsOf(styleText(resolve(state.chosen, false)));
    const warnings = warningsOf(text).filter((warning) => !standing.includes(warning));
    return { state, warnings: warnings.map((warning) => `${style.name}: ${warning.replaceAll("--", "")}`), failures };
  } catch (problem) {
    refuse(style)(problem);
    return { state, warnings: [], failures };
  }
}
