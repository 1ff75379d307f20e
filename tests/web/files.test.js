// Opening files: the page must do what the command does, and say why.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { beforeEach, test } from "node:test";
import { crc32, deflateSync } from "node:zlib";
import { data as testData } from "./atlas-tools.js";
import {
  EXACT, assertAlike, boxOf, canvasPixels, command, cropped, follow, matchNative, out, page, pick, picture, premultiplied, press, readPicture,
  runCommand, save, set, settled, shell, top, warnings, write,
} from "./playground.js";

beforeEach(() => follow("v=3&stroke-on=1&stroke=2&stroke-color=ffffff"));

const heart = readFileSync(path.join(top, "doc/images/heart.png"));
const PAST_HEADER = 33;
const SUITE = path.join(testData, "pngsuite");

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

const encodedAs = async (/** @type {string} */ type) =>
  Buffer.from((await page.evaluate((type) => document.createElement("canvas").toDataURL(type), type)).split(",")[1], "base64");

test("what the command refuses is refused, with the cause, and the picture stays", async () => {
  const before = await canvasPixels();
  const row = chunk("IDAT", deflateSync(Buffer.alloc(5)));
  const files = {
    "jpeg.png": [await encodedAs("image/jpeg"), /not a PNG file: it is a JPEG/],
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

test("every kind of PNG is read as the command reads it", { skip: !existsSync(SUITE) && "no PngSuite" }, async () => {
  const names = readdirSync(SUITE).filter((name) => /^[^x].*\.png$/.test(name));
  assert.equal(shell(`rm -rf suite && mkdir suite && sepglow render ${SUITE}/[!x]*.png -o suite --no-bleed`).status, 0);
  const files = readdirSync(SUITE).filter((name) => name.endsWith(".png")).map((name) => [name, readFileSync(path.join(SUITE, name), "base64")]);
  const read = Object.fromEntries(await page.evaluate(async (files) => {
    const { readPng } = await import("./png.js");
    return Promise.all(files.map(([name, text]) => readPng(new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]))
      .then(({ pixels }) => [name, btoa(String.fromCharCode(...pixels.data))], () => [name])));
  }, files));
  assert.deepEqual(Object.keys(read).filter((name) => read[name]), names);
  const visible = (data) => Buffer.from(data.map((value, i) => (data[i | 3] ? value : 0)));
  for (const name of names) assert.ok(visible(Buffer.from(read[name], "base64")).equals(visible(readPicture(`suite/${name}`).data)), name);
});

test("a 4096 x 4096 atlas shows whole, also when it moves", async () => {
  const inCorner = (at) => at < 256 || at >= 4096 - 256;
  write("atlas.png", picture(4096, 4096, (x, y) => (inCorner(x) && inCorner(y) ? 0xff0000ff : 0)));
  await pick("atlas.png");
  for (const values of [{}, { "glow-on": true, breathe: true }]) {
    await set(values);
    const stage = await canvasPixels();
    const box = boxOf(stage, (r, g) => r > 200 && g < 50);
    assert.ok(Math.abs(box.width - box.height) <= 1 && box.width > 0.8 * Math.min(stage.width, stage.height));
    assert.ok(box.x > 0 && box.y > 0 && box.x + box.width < stage.width && box.y + box.height < stage.height);
  }
  await pick("rocket.png");
});

test("a picture past the browser's largest texture is shown and saved, with signs of the work", async () => {
  write("banner.png", picture(9000, 600, (x, y) => (Math.hypot((x % 500) - 250, y - 300) < 200 ? 0xff0000ff + 0x10000 * (x & 255) + 0x100 * (y & 255) : 0)));
  await follow("v=3&stroke-on=1&stroke=3&glow-on=1");
  await pick("banner.png");
  await press("100%");
  const [native, stage] = [premultiplied(await runCommand()), await canvasPixels()];
  const [x, y] = [(stage.width - native.width) / 2, (stage.height - native.height) / 2].map(Math.round);
  const size = { width: stage.width, height: native.height };
  assertAlike(cropped(stage, { x: 0, y, ...size }), cropped(native, { x: -x, y: 0, ...size }), EXACT, "the stage");

  await page.evaluate(() => {
    const work = document.querySelector("#work");
    window.said = new Set();
    new MutationObserver(() => window.said.add(work.textContent)).observe(work, { childList: true });
  });
  assertAlike(premultiplied(readPicture(await save("Download PNG"))), native, EXACT, "the download");
  assert.match((await page.evaluate(() => [...window.said])).join(), /^Saving: 0%,Saving: [1-9]\d%,/);
  await pick("rocket.png");
});

test("a result that the command refuses too says why, and the command and the style file still follow the look", async () => {
  write("wide.png", picture(16384, 2, () => 0xff0000ff));
  await pick("wide.png");
  await press("Hit flash");
  assert.match(await page.innerText("#status"), /^Cannot show wide\.png\. The result is 164\d\d x \d+, past the limit of 16384 .* margin for the effects/);
  assert.ok(await page.isDisabled("#save-png"));
  assert.equal(shell(await command()).status, 1);
  const style = await save("Download style file");
  assert.equal(style, "saved-wide.style");
  assert.match(readFileSync(path.join(out, style), "utf8"), /^flash ffffffd9$/m);
  await set({ "glow-on": false });
  await pick("rocket.png");
  await matchNative();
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

test("when one of two dropped files is faulty, the other opens, and the fault stays on screen", async () => {
  await drop({ "gem.png": heart, "typo.style": Buffer.from("glow 3\nglow-colr red\n") });
  await page.getByText("sepglow render gem.png").waitFor();
  await settled();
  assert.match(await page.innerText("#notice"), /^Cannot open typo\.style: line 2: unknown option 'glow-colr'/);
  await drop({ "bad.png": Buffer.from("no"), "good.style": Buffer.from("glow 7\n") });
  await page.getByText("--glow 7").waitFor();
  await settled();
  assert.match(await page.innerText("#notice"), /^Cannot open bad\.png: not a PNG/);
});

test("a slow file shows that it is opening, and does not displace a later one", async () => {
  await page.evaluate(() => {
    const read = Blob.prototype.arrayBuffer;
    const gate = new Promise((done) => (window.release = done));
    File.prototype.arrayBuffer = async function () {
      if (this.name === "slow.png") await gate;
      return read.call(this);
    };
  });
  await drop({ "slow.png": heart });
  await page.getByText("Opening slow.png").waitFor();
  await drop({ "quick.png": heart });
  await settled();
  await page.evaluate(() => window.release());
  await page.waitForTimeout(300);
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
    ["faint.png", {}, /^$/],
    ["faint.png", { threshold: 0.6 }, /too faint .* set Edges › Threshold below 0\.25$/],
    ["faint.png", { "threshold:auto": true }, /^$/],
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
