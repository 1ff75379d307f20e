// @ts-check
// Loads atlases and fonts in PixiJS and Phaser, before and after `sepglow atlas`, and draws their
// frames at the same positions. Run by build-aux/check-web. Pictures are left in build-web/atlas.
import assert from "node:assert/strict";
import { existsSync, writeFileSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { PNG } from "pngjs";
import { OUTLINE, data, makeSamples, outlined, repack } from "./atlas-tools.js";
import { openBrowser } from "./browser.js";

/**
 * @typedef {import("./atlas-page.js").Job} Job
 * @typedef {import("./atlas-tools.js").Screen} Screen
 */

const out = path.resolve("build-web/atlas");
const samples = makeSamples(out);

const { page, origin, complaints, close } = await openBrowser(
  ["tests/web", "tests/web/node_modules/pixi.js/dist", "tests/web/node_modules/phaser/dist"],
  { args: ["--enable-unsafe-swiftshader"] },
);
after(close);

/**
 * @param {string} file
 * @param {Omit<Job, "url" | "pageUrl">} job
 */
async function draw(file, job) {
  const folder = path.dirname(file);
  await page.unrouteAll();
  await page.route(`${origin}/art/*`, (route) => route.fulfill({ path: path.join(folder, path.basename(route.request().url())) }));
  await page.goto(`${origin}/atlas.html`);
  const namesake = `${path.parse(file).name}.png`;
  const pageName = existsSync(path.join(folder, namesake)) ? namesake : "page.png";
  const drawn = await page.evaluate(async (whole) => (await import("./atlas-page.js")).draw(whole), {
    ...job,
    url: `${origin}/art/${path.basename(file)}`,
    pageUrl: `${origin}/art/${pageName}`,
  });
  assert.deepEqual(complaints.splice(0).filter((text) => !/GPU stall/.test(text)), []);
  return drawn;
}

/**
 * @param {string} file
 * @param {Screen} screen
 */
function save(file, { width, height, pixels }) {
  const picture = new PNG({ width, height });
  for (let y = 0; y < height; y++) picture.data.set(pixels.subarray(4 * width * y, 4 * width * (y + 1)), 4 * width * (height - 1 - y));
  writeFileSync(file, PNG.sync.write(picture, { filterType: 0, deflateLevel: 1 }));
}

/**
 * @param {Job["engine"]} engine
 * @param {Job["kind"]} kind
 * @param {string} file
 * @param {object} [how]
 * @param {string} [how.options] further ones, for the command
 * @param {string[]} [how.only]
 * @param {[number, number]} [how.stretch] Stretching would distort an outline, so these get a clear margin.
 * @param {boolean} [how.upright] Compares with a plain repacking, which has no rotated frames.
 */
function check(engine, kind, file, { options = "", only, stretch, upright } = {}) {
  const title = [engine, ...file.split(path.sep).slice(-2), options, stretch && "stretched", upright && "upright"].filter(Boolean).join(" ");
  test(title, { skip: !existsSync(file) && "no real atlases" }, async () => {
    const folder = path.join(out, title.replace(/\W+/g, "-"));
    const result = repack(file, folder, `${stretch ? "--pad 2" : OUTLINE} ${options}`);
    const original = upright ? repack(file, path.join(folder, "upright"), "--pad 0") : file;
    const old = await draw(original, { engine, kind, only, stretch });
    const made = await draw(result, {
      engine, kind, only,
      stretch: stretch && [stretch[0] + 4, stretch[1] + 4],
      layout: old.layout,
    });
    const wanted = stretch ? old : outlined(old);
    save(path.join(folder, "screen-wanted.png"), wanted);
    save(path.join(folder, "screen.png"), made);

    assert.deepEqual(made.names, old.names);
    assert.ok(old.pixels.some(Boolean), "the engine drew nothing");
    // The new page is rounded to straight alpha, and each page is premultiplied when it is loaded.
    const at = made.pixels.findIndex((value, i) => Math.abs(value - wanted.pixels[i]) > 2) >> 2;
    assert.equal(at, -1, `${folder}/screen.png differs at ${at % made.width}, ${made.height - 1 - Math.floor(at / made.width)}`);
  });
}

/** @param {string} name */
const sample = (name) => path.join(samples, name);
/** @param {string} name */
const real = (name) => path.join(data, name);

for (const engine of /** @type {const} */ (["pixi", "phaser"])) {
  check(engine, "json", sample("array.json"));
  check(engine, "font", sample("xml.fnt"));
  check(engine, "json", real("sprites/atlases/UI_Assets-0.json"));
  check(engine, "aseprite", real("formats/aseprite-flixel-player/player.json"));
  check(engine, "font", real("formats/bmfont-xml-phaser-ts-breakout/font.fnt"));
}

check("pixi", "json", sample("hash.json"));
check("pixi", "json", sample("hash.json"), { options: "--scale 2 --pixel-art" });
check("pixi", "font", sample("xml.fnt"), { options: "--max-size 20" });
check("pixi", "json", real("formats/json-hash-korge-atlas-test/atlas-test.json"));
check("pixi", "font", real("formats/bmfont-text-korge-clear-sans/clear_sans.fnt"));

check("phaser", "multiatlas", sample("multi.json"), { only: ["a", "panel", "bar", "a again"] });
check("phaser", "xml", sample("sparrow.xml"), { only: ['plain <&"é/\\>', "last"] });
check("phaser", "json", real("sprites/atlases/p1_walk.json"));
check("phaser", "xml", real("sprites/atlases/sheet.xml"));

// Phaser draws a rotated frame on its side, so it cannot show how these originals should look.
const upright = true;
check("phaser", "json", sample("hash.json"), { upright, only: ["turned", "shared", "empty", "bare"] });
check("phaser", "multiatlas", sample("multi.json"), { upright, options: "--max-size 24" });
check("phaser", "multiatlas", real("formats/phaser-multiatlas-generated-kenney-pirates/pirates.json"), { upright });
check("phaser", "xml", real("formats/sparrow-korge-atlas-test/atlas-test.xml"), { upright });

// A stretched nine-slice keeps its place if its anchor is its centre.
writeFileSync(sample("slices.json"), JSON.stringify({
  frames: {
    panel: {
      frame: { x: 4, y: 2, w: 16, h: 12 },
      anchor: { x: 0.5, y: 0.5 },
      borders: { left: 3, top: 4, right: 5, bottom: 2 },
      scale9Borders: { x: 3, y: 4, w: 8, h: 6 },
    },
  },
  meta: { image: "page.png", scale: "1" },
}));
check("pixi", "json", sample("slices.json"), { only: ["panel"], stretch: [40, 24] });
check("pixi", "json", sample("slices.json"), { only: ["panel"], stretch: [16, 12], options: "--scale 2 --pixel-art" });
check("phaser", "json", sample("slices.json"), { only: ["panel"], stretch: [40, 24] });
check("phaser", "multiatlas", sample("multi.json"), { only: ["bar"], stretch: [40, 6] });
