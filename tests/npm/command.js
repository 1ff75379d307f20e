// The native command, as the reference for pixels.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { PNG } from "pngjs";

const FOLDER = "build-npm/command";
/** Many cases want the same picture. */
const results = new Map();

/**
 * Takes a PNG and gives straight RGBA, both in base 64.
 * @param {string} png
 * @param {string} style
 * @param {string[]} flags
 */
export function runCommand(png, style, flags = []) {
  const key = [png, style, flags].join();
  if (results.has(key)) return results.get(key);
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(`${FOLDER}/in.png`, png, "base64");
  writeFileSync(`${FOLDER}/look.style`, style);
  execFileSync(process.env.SEPGLOW ?? "build-npm/native/sepglow",
    ["render", ...flags, `${FOLDER}/in.png`, "--style", `${FOLDER}/look.style`, "-o", `${FOLDER}/out.png`], { stdio: "pipe" });
  const { width, height, data } = PNG.sync.read(readFileSync(`${FOLDER}/out.png`));
  const result = { width, height, data: data.toString("base64") };
  results.set(key, result);
  return result;
}
