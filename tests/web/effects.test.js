// The stage, the command, the C and the downloads must all give one picture.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { before, test } from "node:test";
import {
  EXACT, GAUSSIAN, RAMP, RING, ROUND, assertAlike, canvasPixels, matchNative, out, page, pixelAt, premultiplied, press,
  readPicture, runCommand, save, set, shell, top, visit, warnings,
} from "./playground.js";

const SIDE = readPicture("rocket.png").width;
const FLAGS = ["-std=c11", "-Wall", "-Wconversion", "-Werror", `-I${top}/include`];
before(() => execFileSync("cc", [...FLAGS, "-c", `${top}/tests/web/snippet_host.c`], { cwd: out }));

/**
 * Builds the page's C, and returns what it draws.
 * @param {number} width of the result
 */
async function runCode(width) {
  const input = `#include <math.h>
    #include <sepglow/sepglow.h>
    void snippet(sepglow_context *context, sepglow_sprite sprite, sepglow_mask *mask, sepglow_target target,
                 float x, float y, double seconds) { sepglow_error error; ${await page.textContent("#code")} }`;
  const libraries = [`-L${top}/build/.libs`, `-Wl,-rpath,${top}/build/.libs`, "-lsepglow-headless", "-lsepglow", "-lGLESv2", "-lm"];
  execFileSync("cc", [...FLAGS, "-o", "snippet", "snippet_host.o", "-xc", "-", ...libraries], { input, cwd: out });
  const scale = await page.inputValue("[name=scale]");
  execFileSync("./snippet", ["rocket.png", "code.png", String((width / scale - SIDE) / 2), scale], { cwd: out });
  return readPicture("code.png");
}

const glow = (more) => `glow-on=1&glow=28&glow-color=ff9d2e&${more}`;
const stroke = (width, more = "") => `stroke-on=1&stroke=${width}&stroke-color=ffffff&${more}`;
const effects = {
  "no effect": ["v=1", EXACT],
  ...Object.fromEntries([4, 16, 40, 128].map((radius) => [`gaussian ${radius}`, [glow(`glow=${radius}`), GAUSSIAN]])),
  spread: [glow("glow-spread=6"), GAUSSIAN],
  shadow: [glow("glow-offset=9,-4&glow-color=20104099&glow-strength=1.25"), GAUSSIAN],
  knockout: [glow("sprite=knockout"), GAUSSIAN],
  grid: [glow("glow-kernel=grid"), EXACT],
  "inner glow": ["inner-glow-on=1&inner-glow-color=fff2b0&inner-glow-strength=1.5", GAUSSIAN],
  ...Object.fromEntries([0.75, 5, 16, 24, 64].map((width) => [`round ${width}`, [stroke(width), ROUND]])),
  centred: [stroke(6, "stroke-position=center"), ROUND],
  inside: [stroke(3, "stroke-position=inside"), ROUND],
  hollow: [stroke(3, "stroke-hollow=1&threshold=0.2&sprite=hide"), ROUND],
  ring12: [stroke(5, "stroke-shape=ring12"), RING],
  square: [stroke(3, "stroke-shape=square"), EXACT],
  diamond: [stroke(7, "stroke-shape=diamond"), EXACT],
  "single-pass": ["glow-on=1&stroke-on=1&single-pass=1", RING],
  "scaled, nearest": [stroke(1, "stroke-shape=square&scale=2&filter=nearest"), EXACT],
  "cast by the stroke": [glow(stroke(8, "stroke-shape=square&glow-source=stroke&glow-offset=4,4")), GAUSSIAN],
  "in the sprite's colours": [glow("glow-source=color&glow-color=ffffff"), GAUSSIAN],
  "inner shadow": ["inner-glow-on=1&inner-glow-color=000000&inner-glow-offset=5,-3", GAUSSIAN],
  flash: ["flash=ff000080", EXACT],
  "glow ramp": [glow("glow-ramp=ffffff,ff8000,ff0000"), RAMP],
  "linear ramps": [glow("glow-ramp=90deg,ff0000,00ff00,0000ff&inner-glow-on=1&inner-glow-ramp=135deg,ffffff,000000,ffff00"), GAUSSIAN],
  "soft, with a gap": [stroke(6, "stroke-softness=3&stroke-gap=4.5&stroke-position=center"), ROUND],
  gap: [stroke(4, "stroke-gap=5"), ROUND],
  "stroke ramp": [stroke(10, "stroke-ramp=ff0000,ffff00,0000ff&stroke-position=center"), ROUND],
  kept: [glow("keep=1"), GAUSSIAN],
  "scaled, with every effect": [glow(stroke(2.5, "scale=2&inner-glow-on=1&stroke-position=center")), ROUND],
};

for (const [name, [address, bounds]] of Object.entries(effects)) {
  test(`${name}: the stage, the command and the C agree`, async () => {
    await visit(address);
    assert.deepEqual((await warnings()).filter((text) => text.includes("address")), []);
    const native = await matchNative(bounds);
    assertAlike(await runCode(native.width), native, bounds);
  });
}

test("each look is another picture, with no warning, and the command's", async () => {
  await visit("");
  const seen = new Set();
  const names = await page.locator("#looks button").allTextContents();
  for (const name of names) {
    await press(name);
    assert.deepEqual(await warnings(), [], name);
    for (const key of ["breathe", "shine"]) if (await page.isChecked(`[name=${key}]`)) await set({ [key]: false });
    seen.add((await matchNative(ROUND)).data.toString("base64"));
  }
  assert.ok(names.length >= 5);
  assert.equal(seen.size, names.length);
});

test("an additive glow takes its background into the command", async () => {
  await visit(glow("background=204060"));
  assert.deepEqual(pixelAt(await runCommand(), 0, 0), [0, 0, 0, 0]);
  await set({ "glow-additive": 1 });
  assert.match(await page.textContent("#why-opaque"), /additive/);
  await matchNative(GAUSSIAN);
  assert.deepEqual(pixelAt(await runCommand(), 0, 0), [0x20, 0x40, 0x60, 255]);
});

test("the threshold applies to a spread with no stroke", async () => {
  await visit(glow(stroke(2, "glow-spread=6&glow=0")));
  await set({ threshold: 0.05, "stroke-on": false });
  const low = await matchNative(ROUND);
  assert.match(await page.textContent("#code"), /recipe\.threshold = 0\.05f;/);
  await set({ threshold: 0.95 });
  assert.notDeepEqual((await matchNative(ROUND)).data, low.data);
});

test("breathing leaves the C and the command with either tick", async () => {
  for (const tick of ["breathe", "glow-on"]) {
    await visit(glow("breathe=1"));
    for (const id of ["#code", "#command"]) assert.match(await page.textContent(id), /breathe/);
    await set({ [tick]: false });
    for (const id of ["#code", "#command"]) assert.doesNotMatch(await page.textContent(id), /breathe/);
  }
});

test("it breathes, and Chromium decodes the frames of the same animation", async () => {
  await visit(glow("sprite=hide&breathe=1"));
  const first = await canvasPixels();
  await page.waitForTimeout(300);
  assert.notDeepEqual((await canvasPixels()).data, first.data);

  const peak = await runCommand("--premultiplied --frames 6 --period 1.5");
  assertAlike(await runCode(peak.width), peak, GAUSSIAN);
  const film = await page.evaluate(async () => {
    const decoder = new ImageDecoder({ data: await (await fetch("rocket-glow.png")).arrayBuffer(), type: "image/png" });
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

test("a ramp travels, on the stage and in the C", async () => {
  await visit(glow("sprite=hide"));
  await set({ "glow-ramp": "right", "glow-ramp:2": "#00ff00" });
  assert.match(await page.textContent("#command"), /--glow-ramp 90deg,fff27a,00ff00,4f7bff/);
  const still = await matchNative(GAUSSIAN);
  await set({ shine: true });
  const first = await canvasPixels();
  await page.waitForTimeout(300);
  assert.notDeepEqual((await canvasPixels()).data, first.data);
  const moved = await runCode(still.width);
  assert.throws(() => assertAlike(moved, still, GAUSSIAN), /pixels differ/);
});

test("the downloaded PNG is the command's, whatever the zoom", async () => {
  for (const address of [glow("glow-offset=9,-4&zoom=7"), glow("scale=2&glow-additive=0.5&zoom=0.3"), glow("breathe=1")]) {
    await visit(address);
    assertAlike(premultiplied(readPicture(await save("Download PNG"))), premultiplied(await runCommand()), GAUSSIAN);
  }
  // With no effect, even the colours of faint and of clear pixels agree.
  await visit("v=1");
  assertAlike(readPicture(await save("Download PNG")), await runCommand(), [0]);
});

test("the downloaded style gives the command's picture", async () => {
  await visit(glow(stroke(3, "stroke-hollow=1&glow-offset=-3,2&glow-additive=0.5&scale=2")));
  const { status, stderr } = shell(`sepglow render rocket.png -o styled.png --style ${await save("Download style file")}`);
  assert.deepEqual([status, stderr], [0, ""]);
  assertAlike(readPicture("styled.png"), await runCommand(), [0]);
});

test("it survives a lost context", async () => {
  await visit(glow("breathe=1"));
  const extension = await page.evaluateHandle(() =>
    document.querySelector("canvas").getContext("webgl").getExtension("WEBGL_lose_context"));
  await extension.evaluate((e) => e.loseContext());
  await page.getByText("context was lost").waitFor();
  await page.fill("[name=glow]", "12");
  await extension.evaluate((e) => e.restoreContext());
  await page.getByText("context was lost").waitFor({ state: "detached" });
  await set({ breathe: false });
  assert.match(await page.textContent("#command"), /--glow 12 /);
  await matchNative(GAUSSIAN);
});
