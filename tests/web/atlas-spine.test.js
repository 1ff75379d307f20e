// @ts-check
// Spine's own code reads atlases, before and after `sepglow atlas`, and gives each region's quad.
// The quads are then filled here, so no browser is needed. Run by build-aux/check-web.
import { RegionAttachment, TextureAtlas, TextureFilter } from "@esotericsoftware/spine-core";
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { OUTLINE, data, makeSamples, outlined, repack } from "./atlas-tools.js";

/** @typedef {import("@esotericsoftware/spine-core").TextureAtlasRegion} Region */

const out = path.resolve("build-web/spine");
const samples = makeSamples(out);
const MARGIN = 6;

/** @param {string} file */
function load(file) {
  const atlas = new TextureAtlas(readFileSync(file, "utf8"));
  const pictures = new Map(atlas.pages.map((page) => [page, PNG.sync.read(readFileSync(path.join(path.dirname(file), page.name)))]));
  return { atlas, pictures };
}

/**
 * Draws a region as an attachment of this size, with the nearest texel. The result is premultiplied.
 * @param {Region} region
 * @param {PNG | undefined} picture
 * @param {number} attachmentWidth
 * @param {number} attachmentHeight
 */
function draw(region, picture, attachmentWidth, attachmentHeight) {
  assert.ok(picture);
  const [width, height] = [attachmentWidth + 2 * MARGIN, attachmentHeight + 2 * MARGIN];
  const [corners, uvs] = [new Array(8), new Array(8)];
  RegionAttachment.computeUVs(region, width / 2, height / 2, 1, 1, 0, attachmentWidth, attachmentHeight, corners, uvs);
  const [left, bottom, , top, right] = corners;
  const pixels = new Uint8Array(4 * width * height);
  for (let i = 0; i < width * height; i++) {
    const across = ((i % width) + 0.5 - left) / (right - left);
    const up = (Math.floor(i / width) + 0.5 - bottom) / (top - bottom);
    if (!(across >= 0 && across < 1 && up >= 0 && up < 1)) continue;
    const [u, v] = [0, 1].map((k) => uvs[k] + up * (uvs[2 + k] - uvs[k]) + across * (uvs[6 + k] - uvs[k]));
    const at = 4 * (Math.floor(v * picture.height) * picture.width + Math.floor(u * picture.width));
    const factor = region.page.pma ? 1 : picture.data[at + 3] / 255;
    for (let k = 0; k < 4; k++) pixels[4 * i + k] = Math.round(picture.data[at + k] * (k < 3 ? factor : 1));
  }
  return { width, height, pixels };
}

/**
 * @param {string} file
 * @param {string} [options] further ones, for the command
 */
function check(file, options = "") {
  const title = `spine ${path.basename(file)} ${options}`.trim();
  test(title, { skip: !existsSync(file) && "no real atlases" }, () => {
    const old = load(file);
    const made = load(repack(file, path.join(out, title.replace(/\W+/g, "-")), `${OUTLINE} ${options}`));
    assert.deepEqual(made.atlas.regions.map(({ name }) => name), old.atlas.regions.map(({ name }) => name));

    let drawn = 0;
    old.atlas.regions.forEach((region, i) => {
      // Spine has no nine-patches, and only its meshes can be turned further than this.
      if (region.names?.includes("split") || region.degrees > 90 || region.width === 0) return;
      const result = made.atlas.regions[i];
      const [width, height] = [region.originalWidth, region.originalHeight];
      const wanted = outlined(draw(region, old.pictures.get(region.page), width, height));
      const { pixels } = draw(result, made.pictures.get(result.page), width, height);
      assert.equal(pixels.findIndex((value, at) => Math.abs(value - wanted.pixels[at]) > 2), -1, `'${region.name}' differs`);
      drawn += Number(pixels.some(Boolean));
    });
    assert.ok(drawn >= 2, "too little was drawn");

    for (const [page, { width, height }] of made.pictures) {
      assert.deepEqual([page.width, page.height], [width, height]);
      if (page.minFilter !== TextureFilter.Nearest && page.minFilter !== TextureFilter.Linear) {
        assert.ok(Number.isInteger(Math.log2(width)) && Number.isInteger(Math.log2(height)), "WebGL 1 would draw it black");
      }
    }
  });
}

const modern = path.join(samples, "new.atlas");
const mipmapped = path.join(samples, "mipmapped.atlas");
writeFileSync(mipmapped, readFileSync(modern, "utf8").replace("filter:Linear", "filter:MipMapLinearLinear"));

check(modern);
check(modern, "--premultiplied");
check(modern, "--scale 2 --pixel-art");
check(modern, "--max-size 24");
check(mipmapped);
check(path.join(data, "formats/libgdx-korge-atlas-test/atlas-test-spine.atlas.txt"));
check(path.join(data, "formats/libgdx-flame-new-trimmed/SingleTrimmedPageAtlasMap.atlas"));
check(path.join(data, "more-formats/libgdx-flame-old-multipage/MultipleTrimmedPageAtlasMap.atlas"));
