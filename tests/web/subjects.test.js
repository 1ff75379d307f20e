// What only a running game can show: live outlines, groups, nine-slices and batches.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  CLOSE, GAUSSIAN, assertAlike, boxOf, canvasInUse, canvasPixels, command, cropped, follow, page, pick, picture, pixelAt, premultiplied, press,
  readPicture, runCommand, runOnGl, save, set, settled, visit, warnings, write,
} from "./playground.js";
import { matchCode, runC } from "./snippets.js";

const RED_STROKE = "stroke-on=1&stroke-color=ff0000";
const isStroke = (r, g, b, a) => r > 250 && g + b < 10 && a > 250;

/**
 * @param {import("./playground.js").Picture} picture
 * @param {(r: number, g: number, b: number, a: number) => boolean} passes
 */
function count({ data }, passes) {
  let total = 0;
  for (let at = 0; at < data.length; at += 4) total += Number(passes(data[at], data[at + 1], data[at + 2], data[at + 3]));
  return total;
}

/**
 * How far down a column the alpha takes to rise from clear to opaque.
 * @param {import("./playground.js").Picture} picture
 * @param {number} x
 */
function edgeWidth(picture, x) {
  const alphas = Array.from({ length: picture.height }, (_, y) => pixelAt(picture, x, y)[3]);
  assert.ok(alphas[0] === 0 && alphas.includes(255));
  return alphas.indexOf(255) - alphas.findIndex((alpha) => alpha > 0);
}

test("an outline is sharp when zoomed in, and a live one at any zoom", async () => {
  await follow(`v=3&${RED_STROKE}&stroke=4&zoom=6`);
  // The edge slants, so a column crosses it for up to two pixels.
  assert.ok(edgeWidth(await canvasPixels(), 300) <= 2);
  assert.equal(await canvasInUse(), "still");

  // So wide a glow cannot be drawn that finely.
  write("block.png", picture(40, 40, (x, y) => 0x10000 * x + 0x100 * y + 255));
  await follow("v=3");
  await pick("block.png");
  await follow(`v=3&${RED_STROKE}&stroke=4&stroke-live=1&glow-on=1&glow=128&glow-strength=0&zoom=32&pan=0,24`);
  assert.ok(edgeWidth(await canvasPixels(), 300) <= 1);
  await set({ "stroke-live": false });
  assert.ok(edgeWidth(await canvasPixels(), 300) > 4);
});

/**
 * The greatest change of a channel within two pixels, down a column.
 * @param {import("./playground.js").Picture} picture
 * @param {number} x
 */
function strongestStep(picture, x) {
  const column = Array.from({ length: picture.height }, (_, y) => pixelAt(picture, x, y));
  const change = (y, rows) => Math.max(...[0, 1, 2, 3].map((c) => Math.abs(column[y + rows][c] - column[y][c])));
  return Math.max(...column.slice(2).map((_, y) => change(y, 2)));
}

test("a title is sharp at any zoom with every look, still or moving", async (t) => {
  // The top of the letter is in the middle of the view.
  await follow("v=3&show=text&text=I&zoom=8&pan=0,62");
  const assertSharp = async () => {
    const stage = await canvasPixels();
    // Enlarged eight times, the strongest edge would change by 64 in two pixels.
    assert.ok(strongestStep(stage, stage.width >> 1) > 110, `${strongestStep(stage, stage.width >> 1)}`);
    return stage;
  };
  const names = await page.locator("#looks button").allTextContents();
  for (const [name, values] of [...names.map((name) => [name, {}]), ["Sticker", { tint: "#ff8080" }], ["Sticker", { sprite: "knockout" }]]) {
    await t.test(`${name} ${Object.keys(values)}`, async () => {
      await press(name);
      await set(values);
      await assertSharp();
    });
  }
  await t.test("Neon, breathing, and then at the greatest zoom", async () => {
    await press("Neon");
    await set({ breathe: true });
    assert.deepEqual([await warnings(), await canvasInUse()], [[], "live"]);
    const first = await assertSharp();
    await page.waitForTimeout(300);
    assert.notDeepEqual((await canvasPixels()).data, first.data);
    await set({ breathe: false });
    await page.fill("#zoom", "6");
    await settled();
    assert.ok(parseInt(await page.textContent("#zoom-reading")) >= 2000);
    await assertSharp();
  });
});

test("a zoomed title is a window of the same picture, with its gradient in place", async () => {
  const look = "v=3&show=text&text=HI&fill-on=1&fill=135deg,ff0000,0000ff&bevel-on=1&stroke-on=1&inner-glow-on=1";
  for (const box of ["frame", "ink"]) {
    await follow(`${look}&ramp-box=${box}&scale=8`);
    const whole = premultiplied(readPicture(await save("Download PNG")));
    await follow(`${look}&ramp-box=${box}&zoom=8`);
    const stage = await canvasPixels();
    const [x, y] = [(stage.width - whole.width) / 2, (stage.height - whole.height) / 2].map((at) => -Math.round(at));
    assertAlike(stage, cropped(whole, { ...stage, x, y }), CLOSE, box);
  }
});

test("an outline in screen pixels keeps its width", async () => {
  for (const zoom of [1, 2]) {
    await visit(`${RED_STROKE}&stroke=6&stroke-live=1&stroke-in-pixels=1&zoom=${zoom}`);
    const isLit = (r, g, b, a) => a > 127;
    const outlined = boxOf(await canvasPixels(), isLit);
    await set({ "stroke-on": false });
    assert.ok(Math.abs(outlined.width - boxOf(await canvasPixels(), isLit).width - 12) <= 2);
  }
});

test("typed text gets one outline, which covers no letter", async () => {
  await visit("zoom=1");
  await press("text");
  await set({ text: "Hill" });
  await press("100%");
  const bare = await canvasPixels();
  // Pixels of the letters that have changed by more than a kept sprite may.
  const covered = async () =>
    (await canvasPixels()).data.filter((green, i) => i % 4 === 1 && bare.data[i + 2] === 255 && Math.abs(green - bare.data[i]) > 6).length;
  await page.waitForURL(/text=Hill.*zoom=1(&|$)/);
  await visit(`${new URL(page.url()).hash.slice(1)}&${RED_STROKE}&stroke=40`);
  assert.equal(await covered(), 0);
  const [stage, saved] = [await canvasPixels(), readPicture(await save("Download PNG"))];
  assert.ok(Math.abs(count(saved, isStroke) / count(stage, isStroke) - 1) < 0.01);
  await set({ "one-outline": false });
  assert.equal(await page.textContent("#cost"), "4 sprites in 1 draw call");
  assert.ok((await covered()) > 0.1 * count(bare, (r, g, b, a) => a === 255));
  const apart = readPicture(await save("Download PNG"));
  assert.ok(Math.abs(count(apart, isStroke) / count(await canvasPixels(), isStroke) - 1) < 0.01);
});

test("Enter in the text keeps the page, the whole text and the open file", async () => {
  await visit("");
  await pick("heart.png");
  await press("text");
  await page.fill("[name=text]", "");
  await page.keyboard.type("Game Over\n");
  await page.waitForURL(/index\.html#.*text=Game\+Over(&|$)/);
  assert.equal(await page.inputValue("[name=text]"), "Game Over");
  await press("sprite");
  assert.match(await command(), /^sepglow render heart\.png/);
});

test("text is drawn at the chosen scale, and not enlarged", async () => {
  for (const isOneShape of [1, 0]) {
    await follow(`v=2&show=text&text=HI&scale=4&one-outline=${isOneShape}`);
    const saved = readPicture(await save("Download PNG"));
    assert.ok(saved.height > 400);
    // This is the flat top of the H.
    assert.ok(edgeWidth(saved, 40) <= 1);
  }
});

test("any text is drawn whole, and stays text", async () => {
  await visit(`show=text&${RED_STROKE}`);
  for (const text of ["<b id=marked>&v=2#%", "W".repeat(40), "مرحبا", "e\u0301 ✓", " ", ""]) {
    await set({ text });
    const stage = await canvasPixels();
    const box = boxOf(stage, isStroke);
    assert.equal(box.width > 0, text.trim() !== "", text);
    assert.ok(box.x > 0 && box.x + box.width < stage.width);
    await page.waitForURL((url) => new URLSearchParams(url.hash.slice(1)).get("text") === text);
  }
  assert.equal(await page.locator("#marked").count(), 0);
});

test("stretched panels keep the outline's width on every side", async () => {
  await visit(`show=panels&${RED_STROKE}&stroke=8&zoom=1`);
  const stage = await canvasPixels();
  const box = boxOf(stage, isStroke);
  const row = Array.from({ length: stage.width }, (_, x) => pixelAt(stage, x, box.y + box.height - 100));
  const column = Array.from({ length: stage.height }, (_, y) => pixelAt(stage, box.x + box.width - 200, y));
  const ink = (pixels) => pixels.reduce((sum, [r, , b]) => sum + (b < 10 ? r / 255 : 0), 0);
  assert.ok(Math.abs(ink(row) - 2 * 8) <= 1 && Math.abs(ink(column) - 4 * 8) <= 2, `${ink(row)} and ${ink(column)}`);
  assert.equal(await page.textContent("#cost"), "3 sprites in 1 draw call");
});

test("a style of several layers keeps the panels' size, and takes one draw call", async () => {
  const isOpaque = (r, g, b, a) => a === 255;
  await follow("v=2&show=panels&zoom=1");
  const bare = boxOf(await canvasPixels(), isOpaque);
  await follow("v=2&show=panels&zoom=1&fill-on=1&2.glow-on=1&2.glow=20&2.glow-offset=9,4&2.glow-color=00000080");
  assert.deepEqual(boxOf(await canvasPixels(), isOpaque), bare);
  await press("Gold");
  assert.equal(await page.textContent("#cost"), "3 sprites in 1 draw call");
  await press("game");
  assert.equal(await page.textContent("#cost"), "1,000 sprites in 1 draw call");
});

test("the game moves, in many colours, and its count of draw calls is WebGL's", async () => {
  await visit("show=game&glow-on=1&stroke-on=1&stroke=4&zoom=0.5");
  assert.equal(await page.textContent("#cost"), "1,000 sprites in 1 draw call");
  const first = await canvasPixels();
  for (const c of [0, 1, 2]) assert.ok(count(first, (...p) => p[c] > 240 && p[(c + 1) % 3] < 120) > 500);
  const calls = await page.evaluate(async () => {
    const gl = document.querySelector("#live").getContext("webgl");
    const frame = () => new Promise(requestAnimationFrame);
    await frame();
    let calls = 0;
    for (const name of ["drawArrays", "drawElements", "drawArraysInstancedANGLE"]) {
      const owner = name in gl ? gl : gl.getExtension("ANGLE_instanced_arrays");
      const draw = owner[name].bind(owner);
      owner[name] = (...given) => (calls++, draw(...given));
    }
    for (let i = 0; i < 3; i++) await frame();
    return calls;
  });
  assert.equal(calls, 3);
  assert.notDeepEqual((await canvasPixels()).data, first.data);
  await press("Add layer");
  assert.equal(await page.textContent("#cost"), "1,000 sprites in 1 draw call");
  await press("sprite");
  assert.match(await page.innerText("#command"), /^sepglow render rocket\.png/);
});

test("the code for each tab draws the look", async (t) => {
  // The game would take the processor from the code that is run.
  await page.emulateMedia({ reducedMotion: "reduce" });
  await visit("v=2");
  const looks = {
    still: "glow-on=1&glow-color=ff0000&stroke-on=1&stroke-color=ff0000&2.stroke-on=1&2.stroke=5",
    moving: "glow-on=1&glow-color=ff0000&glow-offset=3,4&glow-offset-fixed=1&2.stroke-on=1&2.stroke-ramp=90deg,red,blue&shine=1",
  };
  for (const [name, look] of Object.entries(looks)) {
    await follow(`v=2&${look}`);
    const [onCpu, native] = [await runCommand("--premultiplied"), await runOnGl()];
    for (const show of ["text", "panels", "game", "game&own-colors=0"]) {
      await t.test(`${name}, ${show}`, async () => {
        await follow(`v=2&${look}&zoom=2&show=${show}`);
        // For text, the JavaScript may need a callback that only a game has.
        if (show === "text" && name === "moving") assertAlike(await runC(native.width, 0), native, GAUSSIAN);
        else await matchCode(onCpu, native, GAUSSIAN);
      });
    }
  }
});
