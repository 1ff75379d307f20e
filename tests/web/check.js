// Drives the playground, and compares it with the native command. Run by build-aux/check-web.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { after, afterEach, beforeEach, test } from "node:test";
import { PNG } from "pngjs";
import { openBrowser } from "./browser.js";

const top = process.cwd();
const out = path.join(top, "build-web/check");
mkdirSync(out, { recursive: true });
copyFileSync(path.join(top, "doc/images/rocket.png"), path.join(out, "rocket.png"));

const { page, origin, complaints, close } = await openBrowser([path.join(top, "build-web/web"), out], {
  args: ["--enable-unsafe-swiftshader"],
});
after(close);

beforeEach(async () => {
  await page.goto(`${origin}/index.html`);
  await page.waitForFunction(() => document.getElementById("command").textContent || document.getElementById("status").textContent);
  await set({ background: "transparent" });
});

// Chromium remarks on the speed of our own glReadPixels, and on a loss that a test causes.
afterEach(() => assert.deepEqual(complaints.splice(0).filter((text) => !/GPU stall|loseContext/.test(text)), []));

/** @param {Record<string, string | number | boolean>} values by the names of the controls */
async function set(values) {
  for (const [name, value] of Object.entries(values)) {
    const input = page.locator(`[name="${name}"]`);
    if (typeof value === "boolean") await input.setChecked(value);
    else if ((await input.evaluate((e) => e.tagName)) === "SELECT") await input.selectOption(value);
    else await input.fill(String(value));
  }
  assert.equal(await page.textContent("#status"), "");
}

/** The canvas, premultiplied, from its top row down. */
async function pixels() {
  const { width, height, data, error, version } = await page.evaluate(() => {
    const gl = document.querySelector("canvas").getContext("webgl");
    const { width, height } = gl.canvas;
    const data = new Uint8Array(4 * width * height);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
    return { width, height, data, error: gl.getError(), version: gl.getParameter(gl.VERSION) };
  });
  assert.equal(error, 0);
  assert.match(version, /^WebGL 1\.0/);
  const rows = Array.from({ length: height }, (_, y) => data.subarray(4 * width * y, 4 * width * (y + 1)));
  return { width, height, data: Buffer.concat(rows.reverse()) };
}

/** @param {string} extra options after the command that the page shows */
async function runCommand(extra) {
  const env = { ...process.env, PATH: `${path.join(top, "build")}:${process.env.PATH}` };
  execFileSync("sh", ["-c", `${await page.textContent("#command")} ${extra}`], { cwd: out, env });
}

/**
 * @param {number} tolerance in 8-bit steps
 * @param {number} exempt the share of pixels that may differ by more
 */
async function matchNative(tolerance, exempt = 0) {
  await runCommand("--premultiplied");
  const [native, web] = [PNG.sync.read(readFileSync(path.join(out, "out.png"))), await pixels()];
  assert.deepEqual([web.width, web.height], [native.width, native.height]);
  assert.ok(web.data.some((value) => value > 0));
  const differences = Array.from(web.data, (value, i) => Math.abs(value - native.data[i]));
  const beyond = new Set(differences.flatMap((d, i) => (d > tolerance ? [i >> 2] : []))).size;
  const worst = differences.reduce((a, b) => Math.max(a, b));
  console.log(`worst difference ${worst}; ${beyond} pixels past ${tolerance}`);
  assert.ok(beyond <= exempt * web.width * web.height, `${beyond} pixels differ, by up to ${worst}`);
}

// The bounds of doc/effects.md: 2 + 2.5 x strength for a Gaussian, and 0.12 for a round rim,
// here at every pixel. A ring's tap may fall on either side of the threshold.
const [GAUSSIAN, ROUND, RING] = [[7], [30], [1, 0.002]];
const glow = (values) => ({ "recipe.stroke": false, "recipe.glow_spread": 0, ...values });
const stroke = (width, values) => ({ "recipe.glow": false, "recipe.stroke_width": width, ...values });
const effects = {
  "no effect": [{ "recipe.glow": false, "recipe.stroke": false }, [1]],
  ...Object.fromEntries(
    [4, 16, 40, 128].map((radius) => [`gaussian ${radius}`, [glow({ "recipe.glow_radius": radius }), GAUSSIAN]]),
  ),
  "spread and additive": [glow({ "recipe.glow_spread": 6, "paint.glow_additive": 0.5 }), GAUSSIAN],
  shadow: [glow({ "paint.glow_offset_x": 9, "paint.glow_offset_y": -4, "paint.glow_color:opacity": 60 }), GAUSSIAN],
  knockout: [glow({ "paint.sprite_mode": "knockout" }), GAUSSIAN],
  grid: [glow({ "recipe.glow_kernel": "grid" }), [1]],
  "inner glow": [glow({ "recipe.glow": false, "recipe.inner_glow": true }), GAUSSIAN],
  ...Object.fromEntries([0.75, 5, 16, 24, 64].map((width) => [`round ${width}`, [stroke(width), ROUND]])),
  centred: [stroke(6, { "recipe.stroke_position": "center" }), ROUND],
  inside: [stroke(3, { "recipe.stroke_position": "inside" }), ROUND],
  hollow: [stroke(3, { "recipe.stroke_hollow": true, "recipe.threshold": 0.2, "paint.sprite_mode": "hide" }), ROUND],
  ring12: [stroke(5, { "recipe.stroke_shape": "ring12" }), RING],
  square: [stroke(3, { "recipe.stroke_shape": "square" }), [1]],
  diamond: [stroke(7, { "recipe.stroke_shape": "diamond" }), [1]],
  "single-pass": [{ "recipe.method": "single-pass" }, RING],
  "scaled, nearest": [stroke(1, { "recipe.stroke_shape": "square", "recipe.resolution": 3, "sprite.filter": "nearest" }), [1]],
  "scaled, with every effect": [{ "recipe.resolution": 2, "recipe.inner_glow": true, "recipe.stroke_position": "center" }, ROUND],
};

for (const [name, [values, bounds]] of Object.entries(effects)) {
  test(`${name} matches the native render, and its C compiles`, async () => {
    await set({ "recipe.resolution": 1, ...values });
    await matchNative(...bounds);
    const input = `#include <sepglow/sepglow.h>
      void f(sepglow_context *context, sepglow_sprite sprite, sepglow_mask *mask, sepglow_target target,
             sepglow_error error) { ${await page.textContent("#code")} }`;
    execFileSync("cc", ["-Wall", "-Werror", "-fsyntax-only", "-xc", `-I${top}/include`, "-"], { input });
  });
}

test("it breathes, and Chromium decodes the frames of the same animation", async () => {
  await set({ "recipe.resolution": 1, "recipe.stroke": false, "paint.sprite_mode": "hide", breathe: true });
  const first = await pixels();
  await page.waitForTimeout(300);
  assert.notDeepEqual((await pixels()).data, first.data);

  await runCommand("--frames 6 --period 1.5");
  const film = await page.evaluate(async () => {
    const decoder = new ImageDecoder({ data: await (await fetch("out.png")).arrayBuffer(), type: "image/png" });
    await Promise.all([decoder.tracks.ready, decoder.completed]);
    const { frameCount, repetitionCount } = decoder.tracks.selectedTrack;
    const frames = [];
    for (let frameIndex = 0; frameIndex < frameCount; frameIndex++) {
      const { image } = await decoder.decode({ frameIndex });
      const context = new OffscreenCanvas(image.displayWidth, image.displayHeight).getContext("2d");
      context.drawImage(image, 0, 0);
      frames.push([image.duration, context.getImageData(image.displayWidth / 2, image.displayHeight / 2, 1, 1).data[3]]);
      image.close();
    }
    return { loops: repetitionCount === Infinity, frames };
  });
  assert.ok(film.loops);
  assert.equal(film.frames.length, 6);
  film.frames.forEach(([duration, alpha], i) => {
    assert.equal(duration, 250000);
    assert.ok(Math.abs(alpha - 255 * Math.abs(Math.cos((Math.PI * i) / 6))) <= 1, `frame ${i} has alpha ${alpha}`);
  });
});

/**
 * @param {string} name
 * @param {Buffer} bytes
 */
async function drop(name, bytes) {
  const dataTransfer = await page.evaluateHandle(([name, bytes]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, [name, [...bytes]]);
  await page.dispatchEvent("#stage", "drop", { dataTransfer });
}

test("a dropped file's name stays plain text, on the page and in the command", async () => {
  const name = "-<b id=marked>it's $HOME & more.png";
  copyFileSync(path.join(top, "doc/images/heart.png"), path.join(out, name));
  await drop(name, readFileSync(path.join(out, name)));
  await page.getByText(name, { exact: true }).waitFor();
  await matchNative(...ROUND);

  await drop(`${name}.txt`, Buffer.from("not a picture"));
  await page.getByText(`Cannot open ${name}.txt`).waitFor();
  assert.equal(await page.locator("#marked").count(), 0);
  await matchNative(...ROUND);
});

test("it survives a lost context", async () => {
  await set({ breathe: true });
  const extension = await page.evaluateHandle(() =>
    document.querySelector("canvas").getContext("webgl").getExtension("WEBGL_lose_context"));
  await extension.evaluate((e) => e.loseContext());
  await page.getByText("context was lost").waitFor();
  await page.uncheck("[name=breathe]");
  await page.fill('[name="recipe.glow_radius"]', "12");
  await extension.evaluate((e) => e.restoreContext());
  await page.getByText("context was lost").waitFor({ state: "detached" });
  await matchNative(...ROUND);
});

test("the buttons copy", async () => {
  await set({ background: "dark" });
  await page.screenshot({ path: path.join(out, "playground.png") });
  for (const id of ["command", "code"]) {
    await page.click(`#copy-${id}`);
    await page.locator(`#copy-${id}`, { hasText: "Copied" }).waitFor();
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), await page.textContent(`#${id}`));
  }
});
