// @ts-check
// What the tests of atlases in real engines share.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { PNG } from "pngjs";

/** @typedef {{width: number, height: number, pixels: Uint8Array}} Screen */

export const data = path.resolve(process.env.SEPGLOW_TEST_DATA ?? "../shared");
export const OUTLINE = "--stroke 2 --stroke-shape square --stroke-color red --threshold 0.5";

/**
 * Empties a folder, and returns the one within it that has the sample atlases and their pages.
 * @param {string} out
 */
export function makeSamples(out) {
  const samples = path.join(out, "samples");
  rmSync(out, { recursive: true, force: true });
  cpSync("tests/atlas", samples, { recursive: true });
  for (const name of ["page.png", "other.png"]) {
    // Noise, so that a frame looks different from every side and touches its neighbours.
    const picture = new PNG({ width: 32, height: 24 });
    picture.data = createHash("shake128", { outputLength: picture.data.length }).update(name).digest();
    for (let i = 3; i < picture.data.length; i += 4) picture.data[i] = [0, 64, 192, 255][picture.data[i] % 4];
    writeFileSync(path.join(samples, name), PNG.sync.write(picture));
  }
  return samples;
}

/**
 * Returns the new data file.
 * @param {string} file
 * @param {string} folder
 * @param {string} options
 */
export function repack(file, folder, options) {
  execFileSync("build/sepglow", ["atlas", file, "-o", folder, ...options.trim().split(" ")], { stdio: "pipe" });
  return path.join(folder, path.basename(file));
}

/**
 * What OUTLINE makes of a whole screen.
 * @param {Screen} screen
 * @returns {Screen}
 */
export function outlined({ width, height, pixels }) {
  const result = pixels.slice();
  for (let i = 0; i < width * height; i++) {
    if (pixels[4 * i + 3] < 128) continue;
    for (let row = i - 2 * width; row <= i + 2 * width; row += width) {
      for (let at = 4 * (row - 2); at <= 4 * (row + 2); at += 4) {
        result[at] = pixels[at] + 255 - pixels[at + 3];
        result[at + 3] = 255;
      }
    }
  }
  return { width, height, pixels: result };
}
