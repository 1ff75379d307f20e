// Opening files: the page must do what the command does, and say why.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { beforeEach, test } from "node:test";
import { crc32, deflateSync } from "node:zlib";
import { PNG } from "pngjs";
import {
  boxOf, canvasPixels, command, follow, matchNative, out, page, pick, press, runCommand, save, set, settled, shell, top, warnings, write,
} from "./playground.js";

beforeEach(() => follow("stroke-on=1&stroke=2&stroke-color=ffffff"));

const heart = readFileSync(path.join(top, "doc/images/heart.png"));
const PAST_HEADER = 33;

/**
 * @param {string} name
 * @param {Iterable<number>} data
 * @param {number} crcError
 */
function chunk(name, data, crcError = 0) {
  const bytes = Buffer.from([0, 0, 0, 0, ...Buffer.from(name), ...data, 0, 0, 0, 0]);
  bytes.writeUInt32BE(bytes.length - 12);
  bytes.writeUInt32BE((crc32(bytes.subarray(4, -4)) ^ crcError) >>> 0, bytes.length - 4);
  return bytes;
}

const heartWith = (...chunks) => Buffer.concat([heart.subarray(0, PAST_HEADER), ...chunks, heart.subarray(PAST_HEADER)]);

/** An 8-bit grey file, with these chunks after its header. */
function grey(width, height, ...chunks) {
  const header = chunk("IHDR", [0, 0, width >> 8, width & 255, 0, 0, height >> 8, height & 255, 8, 0, 0, 0, 0]);
  return Buffer.concat([heart.subarray(0, 8), header, ...chunks, chunk("IEND", [])]);
}

/**
 * @param {number} width
 * @param {number} height
 * @param {(x: number, y: number) => number} paint gives 0xRRGGBBAA
 */
function picture(width, height, paint) {
  const png = new PNG({ width, height });
  for (let i = 0; i < width * height; i++) png.data.writeUInt32BE(paint(i % width, Math.floor(i / width)), 4 * i);
  return PNG.sync.write(png, { filterType: 0, deflateLevel: 1 });
}

const encodedAs = async (/** @type {string} */ type) =>
  Buffer.from((await page.evaluate((type) => document.createElement("canvas").toDataURL(type), type)).split(",")[1], "base64");

test("what the command refuses is refused, with the cause, and the picture stays", async () => {
  const before = await canvasPixels();
  const row = chunk("IDAT", deflateSync(Buffer.alloc(5)));
  const files = {
    "jpeg.png": [await encodedAs("image/jpeg"), /not a PNG file: it is a JPEG/],
    "a.webp": [await encodedAs("image/webp"), /not a PNG file: it is a WebP/],
    "a.gif": [Buffer.from("GIF89a\x01\0\x01\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;", "latin1"), /it is a GIF/],
    "empty.png": [Buffer.alloc(0), /it is empty/],
    "cut.png": [heart.subarray(0, -30), /cut short/],
    "crc.png": [grey(4, 1, chunk("IDAT", deflateSync(Buffer.alloc(5)), 1)), /IDAT: CRC error/],
    "trns.png": [grey(4, 1, chunk("tRNS", [0, 0], 1), row), /tRNS/],
    "late-trns.png": [grey(4, 1, row, chunk("tRNS", [0, 0])), /tRNS/],
    "short-trns.png": [grey(4, 1, chunk("tRNS", [0]), row), /tRNS/],
    "no-pixels.png": [grey(4, 1), /no IDAT/],
    "few-rows.png": [grey(4, 9, row), /compressed pixels/],
    "noise.png": [grey(4, 1, chunk("IDAT", [9, 9, 9, 9, 9, 9])), /compressed pixels/],
    "apple.png": [heartWith(chunk("CgBI", [0, 0, 0, 0])), /Apple's CgBI/],
    "huge.png": [grey(20000, 1, row), /20000 x 1, past the limit of 16384/],
  };
  for (const [name, [bytes, cause]] of Object.entries(files)) {
    write(name, bytes);
    assert.equal(shell(`sepglow render ${name} -o refused.png`).status, 1, name);
    await pick(name);
    const message = await page.innerText("#notice");
    assert.ok(message.startsWith(`Cannot open ${name}: `), `${name}: ${message}`);
    assert.match(message, cause);
  }
  assert.deepEqual(await canvasPixels(), before);
  assert.ok((await page.isHidden("#status")) && (await page.isEnabled("#save-png")));
  await set({ stroke: 3 });
  assert.ok(await page.isHidden("#notice"));
  await matchNative();
});

test("EXIF turns nothing, gamma changes no colour, and a damaged chunk is named", async () => {
  const turned = [...Buffer.from("MM\0*"), 0, 0, 0, 8, 0, 1, 1, 18, 0, 3, 0, 0, 0, 1, 0, 6, 0, 0, 0, 0, 0, 0];
  write("photo.png", heartWith(chunk("eXIf", turned), chunk("gAMA", [0, 1, 134, 160]), chunk("pHYs", Buffer.alloc(9), 1)));
  await pick("photo.png");
  await matchNative();
  assert.deepEqual(await warnings(), ["photo.png: its pHYs chunk is damaged, and was dropped"]);
});

test("a 4096 x 4096 atlas shows whole, and what is too large says so", async () => {
  const inCorner = (at) => at < 256 || at >= 4096 - 256;
  write("atlas.png", picture(4096, 4096, (x, y) => (inCorner(x) && inCorner(y) ? 0xff0000ff : 0)));
  await pick("atlas.png");
  assert.equal(await page.textContent("#status"), "");
  const stage = await canvasPixels();
  const box = boxOf(stage, (r, g) => r > 200 && g < 50);
  assert.ok(Math.abs(box.width - box.height) <= 1 && box.width > 0.8 * Math.min(stage.width, stage.height));
  assert.ok(box.x > 0 && box.y > 0 && box.x + box.width < stage.width && box.y + box.height < stage.height);

  const limit = await page.evaluate(() => {
    const gl = document.querySelector("canvas").getContext("webgl");
    return gl.getParameter(gl.MAX_TEXTURE_SIZE);
  });
  for (const width of [limit, limit + 1]) {
    write("wide.png", picture(width, 2, () => 0xff0000ff));
    await pick("wide.png");
    assert.match(await page.textContent("#status"), /^Cannot show wide\.png\. .*(limit of \d+ pixels|too large for this browser).* run the command/);
    assert.ok(await page.isDisabled("#save-png"));
  }
  await pick("rocket.png");
  await matchNative();
});

test("for a picture too large to show, the command and the style file still follow it and the look", async () => {
  write("banner.png", picture(9000, 1200, () => 0xff0000ff));
  await pick("banner.png");
  await press("Hit flash");
  assert.match(await page.innerText("#status"), /^Cannot show banner\.png/);
  assert.match(await command(), /^sepglow render banner\.png -o banner-glow\.png --glow 36 .*--flash ffffffd9/);
  const style = await save("Download style file");
  assert.equal(style, "saved-banner.style");
  assert.match(readFileSync(path.join(out, style), "utf8"), /^glow 36$[^]*^flash ffffffd9$/m);
  await pick("rocket.png");
});

test("the same file opens again after it has changed", async () => {
  for (const width of [20, 40]) {
    write("again.png", picture(width, 10, () => 0x00ff00ff));
    await pick("again.png");
    // The picker reports only a choice that differs from the one it holds.
    assert.equal(await page.inputValue("#file"), "");
    assert.equal((await matchNative()).width, width + 6);
  }
});

/** @param {Record<string, Buffer>} files by name */
async function drop(files) {
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, bytes] of files) transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, Object.entries(files).map(([name, bytes]) => [name, [...bytes]]));
  await page.dispatchEvent("#stage", "drop", { dataTransfer });
}

test("a picture and its style can be dropped together", async () => {
  await drop({ "gem.png": heart, "gem.style": Buffer.from("glow 3\nglow-color red\n") });
  await page.getByText("sepglow render gem.png").waitFor();
  await page.getByText("--glow-color ff0000").waitFor();
  await settled();
});

test("a slow file shows that it is opening, and does not displace a later one", async () => {
  await page.evaluate(() => {
    const read = Blob.prototype.arrayBuffer;
    const gate = new Promise((done) => (window.release = done));
    File.prototype.arrayBuffer = async function () {
      if (this.name === "slow.png") await gate;
      return read.call(this);
    };
    const decode = window.createImageBitmap;
    window.decoded = 0;
    window.createImageBitmap = (...given) => decode(...given).finally(() => window.decoded++);
  });
  await drop({ "slow.png": heart });
  await page.getByText("Opening slow.png").waitFor();
  await drop({ "quick.png": heart });
  await settled();
  await page.evaluate(() => window.release());
  await page.waitForFunction(() => window.decoded === 2);
  await set({ stroke: 1 });
  assert.equal(await page.textContent("#name"), "quick.png");
});

test("the command never writes over its source", async () => {
  for (const name of ["out.png", "out-glow.png"]) {
    write(name, heart);
    await pick(name);
    await runCommand();
    assert.deepEqual(readFileSync(path.join(out, name)), heart);
  }
});

test("a dropped file's name stays plain text, on the page and in the command", async () => {
  const name = "-<b id=marked>it's $HOME & more.png";
  write(name, heart);
  await drop({ [name]: heart });
  await settled();
  assert.equal(await page.textContent("#name"), name);
  await matchNative();

  await drop({ [`${name}.txt`]: Buffer.from("not a picture") });
  await page.getByText(`Cannot open ${name}.txt`).waitFor();
  assert.equal(await page.locator("#marked").count(), 0);
});

test("the page warns when the command does, and names its own controls", async () => {
  write("faint.png", picture(8, 8, () => 0xffffff40));
  write("flat.png", grey(4, 1, chunk("IDAT", deflateSync(Buffer.alloc(5)))));
  write("clear.png", picture(8, 8, () => 0));
  write("hair.png", picture(40, 9, (x, y) => (x < 5 ? 0xffffffff : y === 4 ? 0xffffff60 : 0)));
  const steps = [
    ["faint.png", {}, /too faint .* set Edges › Threshold below 0\.25$/],
    ["flat.png", {}, /no alpha channel/],
    ["clear.png", {}, /wholly transparent/],
    ["hair.png", {}, /thin or faint parts .* lower Edges › Threshold$/],
    ["heart.png", { "stroke-shape": "square", stroke: 0.5 }, /stroke draws nothing: .* set Stroke › Shape to “round”$/],
    ["heart.png", { stroke: 12, "glow-on": true }, /hides the whole glow: .* set Glow › Cast by to “stroke”$/],
    ["heart.png", { stroke: 1 }, /^$/],
  ];
  for (const [name, values, expected] of steps) {
    await pick(name);
    await set(values);
    assert.match((await warnings()).join("\n"), expected);
    assert.equal((await warnings()).length, (await runCommand()).stderr.split("\n").length - 1, name);
  }
});
