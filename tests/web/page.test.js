// The form, the zoom and the layout.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { openBrowser } from "./browser.js";
import {
  CLOSE, assertAlike, boxOf, browser, canvasPixels, command, cropped, follow, matchNative, out, page, pick, premultiplied, press,
  readPicture, save, set, settled, visit, write,
} from "./playground.js";

/** Around what is opaque on the stage. */
async function box() {
  await settled();
  await page.evaluate(() => new Promise(requestAnimationFrame));
  return boxOf(await canvasPixels(), (r, g, b, a) => a > 127);
}

test("single-pass says why it greys controls, and gives their settings back", async () => {
  await visit("");
  await press("100%");
  await set({ "stroke-position": "center", "stroke-hollow": true, "inner-glow-on": true, "glow-spread": 3 });
  // Both pictures come from a new page: earlier bakes move a mask in its texture, which can change its rounding.
  await page.waitForURL(/glow-spread=3/);
  await page.reload();
  await settled();
  const [before, picture] = [await command(), await canvasPixels()];
  await set({ "single-pass": true });
  for (const key of ["glow-kernel", "glow-spread", "stroke-shape", "stroke-position", "stroke-hollow", "inner-glow-on"]) {
    assert.ok(await page.isDisabled(`[name=${key}]`), key);
    assert.match(await page.innerText(`#why-${key}`), /^Single-pass/);
  }
  await page.waitForURL(/single-pass=1/);
  await page.reload();
  await set({ "single-pass": false });
  assert.equal(await command(), before);
  assert.deepEqual(await canvasPixels(), picture);
});

test("a reload keeps every control, even of an effect that is off", async () => {
  const controls = () => page.locator("form [name]").evaluateAll((all) => all.map((e) => [e.name, e.value, e.checked]));
  await visit("glow-on=1&glow=44&stroke=9.25");
  await set({ "glow-offset:y": -7, "glow-color": "#123456", "glow-color:opacity": 40, sprite: "hide" });
  await press("100%");
  await page.waitForURL(/zoom=1/);
  const before = [await controls(), await canvasPixels()];
  await page.reload();
  await settled();
  assert.deepEqual([await controls(), await canvasPixels()], before);
  await set({ "stroke-on": true });
  assert.match(await command(), /--glow-color 12345666 .*--glow-offset 0,-7 --stroke 9\.25 /);
});

test("the slider, the wheel and a drag move the view, and Fit brings it back", async () => {
  await visit("v=1");
  const fitted = await box();
  await press("100%");
  const actual = await box();
  await page.fill("#zoom", "-1");
  assert.ok(Math.abs((await box()).width - actual.width / 2) <= 2);
  await page.hover("#view");
  await page.mouse.wheel(0, -400);
  await page.getByText("100%").nth(1).waitFor();
  const before = await box();
  assert.equal(before.width, actual.width);
  const { x, y, width, height } = await page.locator("canvas").boundingBox();
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + 40, y + height / 2 - 30);
  await page.mouse.up();
  const dragged = await box();
  assert.ok(Math.abs(dragged.x - before.x - 40) <= 1 && Math.abs(dragged.y - before.y + 30) <= 1);
  await press("Fit");
  assert.deepEqual(await box(), fitted);
});

test("the keyboard moves the view, and the address keeps its place", async () => {
  await visit("v=2&zoom=1");
  const before = await box();
  await page.getByLabel("Open PNG").focus();
  for (const key of ["Tab", "ArrowLeft", "ArrowLeft", "ArrowDown"]) await page.keyboard.press(key);
  assert.deepEqual(await box(), { ...before, x: before.x + 80, y: before.y - 40 });
  await page.keyboard.press("+");
  await page.waitForURL(/zoom=1\.414&pan=80,-40$/);
  const moved = await box();
  assert.equal(await page.textContent("#zoom-reading"), "141%");
  await page.reload();
  assert.deepEqual(await box(), moved);
});

test("Undo and Back bring back what a look replaced, with the open file", async () => {
  await visit("");
  await pick("heart.png");
  assert.ok(await page.isDisabled("#undo"));
  await set({ glow: 7, "glow-color": "#123456" });
  const handMade = await command();
  const returnsTo = async (wanted, go) => {
    await go();
    await page.waitForFunction((wanted) => document.querySelector("#command").textContent === wanted, wanted);
  };
  await press("Gold");
  const gold = await command();
  await press("Ice");
  await returnsTo(gold, () => press("Undo"));
  await returnsTo(handMade, () => press("Undo"));
  assert.ok(await page.isDisabled("#undo"));
  await returnsTo(gold, () => page.goForward());
  await returnsTo(handMade, () => page.goBack());
});

test("choosing a flash colour shows it", async () => {
  await visit("v=2");
  await set({ flash: "#ff0000" });
  assert.match(await command(), /--flash ff0000$/);
  const { data } = await canvasPixels();
  assert.ok(data.includes(255) && data.every((value, i) => value === [data[i | 3], 0, 0, value][i % 4]));
});

test("a glow in the sprite's colours greys the grid kernel, which cannot draw it", async () => {
  await follow("v=2&glow-on=1&glow-kernel=grid");
  await set({ "glow-source": "color" });
  assert.match(await page.innerText("#why-glow-kernel"), /^Only gaussian/);
  assert.match(await command(), /--glow-source color$/);
  await set({ "glow-source": "alpha" });
  assert.match(await command(), /--glow-kernel grid$/);
});

test("a failure names the controls to change, and no command on a tab that has none", async () => {
  const failures = [
    ["stroke-on=1&stroke=64&glow-on=1&glow-spread=32&glow-source=stroke&scale=8", /Picture › Scale.*Glow › Cast by “stroke”/],
    ["stroke-on=1&stroke=64&stroke-gap=32&scale=8", /past the limit of 256\. You can lower Picture › Scale\.$/],
    ["glow-on=1&glow=30&scale=40&keep=1", /Picture › Scale/],
    ["show=text&glow-on=1&glow=8&scale=16", /too large for this browser\. You can lower Picture › Scale/],
  ];
  for (const [address, advice] of failures) {
    await follow(`v=2&${address}`);
    const message = await page.innerText("#status");
    assert.match(message, advice);
    assert.doesNotMatch(message, /--|\[|passes|\bGL\b|line \d/);
    if (address.includes("show=")) assert.doesNotMatch(message, /command/);
  }
  await set({ scale: 1 });
});

test("pixel art is the download in blocks, at the zoom that the page reads", async () => {
  await visit("");
  write("large-pixels.png", PNG.sync.write(Object.assign(new PNG({ width: 256, height: 256 }), { data: Buffer.alloc(4 * 256 * 256, 255) })));
  for (const [art, look] of [["heart.png"], ["heart.png", "Sticker"], ["heart.png", "Pixel"], ["large-pixels.png", "Pixel"]]) {
    await pick(art);
    if (look) await press(look);
    await set({ background: "#000000", opaque: true });
    const saved = readPicture(await save("Download PNG"));
    const block = parseInt(await page.textContent("#zoom-reading")) / 100;
    assert.ok(Number.isInteger(block), `${block}`);
    const screen = PNG.sync.read(await page.locator("#stage").screenshot({ style: "#caption { display: none; }" }));
    const [width, height] = [saved.width * block, saved.height * block];
    const pixels = new Uint32Array(Uint8Array.from(saved.data).buffer);
    const blocks = new Uint32Array(width * height).map((_, i) => pixels[Math.floor(i / width / block) * saved.width + Math.floor((i % width) / block)]);
    const [x, y] = [(screen.width - width) / 2, (screen.height - height) / 2].map(Math.round);
    assertAlike(cropped(screen, { x, y, width, height }), { width, height, data: new Uint8Array(blocks.buffer) }, CLOSE, `${look} on ${art}`);
  }
});

test("the Pixel look gives an outline of whole pixels", async () => {
  await visit("");
  await pick("heart.png");
  await press("Pixel");
  const { data } = premultiplied(readPicture(await save("Download PNG")));
  // Clear, the shadow, and solid.
  assert.deepEqual(new Set(data.filter((_, i) => i % 4 === 3)), new Set([0, 128, 255]));
  await matchNative();
});

for (const density of [2, 2.625]) {
  test(`pixel art is crisp on a screen of density ${density}`, async (t) => {
    // An emulated density would not lay the page out in the screen's pixels, as a real one does.
    const args = ["--enable-unsafe-swiftshader", `--force-device-scale-factor=${density}`, "--window-size=503,701"];
    const other = await openBrowser([], { args });
    t.after(other.close);
    const dense = await other.browser.newPage({ viewport: null });
    const heart = readPicture("heart.png");
    const colorsOf = ({ data }) => new Set(new Uint32Array(Uint8Array.from(data).buffer).filter((color) => color >>> 24));
    await visit("background=000000&opaque=1", dense);
    assert.equal(await dense.evaluate(() => devicePixelRatio), density);
    await pick("heart.png", dense);
    for (const zoom of [undefined, "2.375"]) {
      if (zoom) await dense.fill("#zoom", zoom);
      await settled(dense);
      const { x, y, width, height } = await dense.locator("#view").boundingBox();
      const clip = { x: x + 10, y: y + 10, width: width - 20, height: height - 20 };
      const screen = PNG.sync.read(await dense.screenshot({ clip, style: "#caption { display: none; }" }));
      assert.deepEqual(colorsOf(screen), colorsOf(heart).add(0xff000000));
      const lit = (r, g, b, a) => a > 0 && r + g + b > 0;
      const block = boxOf(screen, lit).width / boxOf(heart, lit).width;
      assert.ok(Number.isInteger(block) && block >= 10, `a pixel takes ${block}`);
    }
  });
}

for (const [width, height] of [[360, 640], [568, 320]]) {
  test(`at ${width} x ${height}, the picture is in view beside every control, and nothing covers one`, async (t) => {
    const phone = await browser.newPage({ viewport: { width, height }, isMobile: true, hasTouch: true });
    t.after(() => phone.close());
    await visit("v=2&glow-on=1&stroke-on=1&inner-glow-on=1&fill-on=1&bevel-on=1&2.stroke-on=1", phone);
    await phone.locator("details").evaluateAll((all) => all.forEach((details) => (details.open = true)));
    const { count, covered } = await phone.evaluate(() => {
      const isInView = (e) => {
        const { left, top, right, bottom } = e.getBoundingClientRect();
        return [[left + 5, top + 5], [right - 5, bottom - 5]].every(([x, y]) => e.contains(document.elementFromPoint(x, y)));
      };
      const controls = [...document.querySelectorAll("input:not([type=file]), select, button, .button")].filter((e) => e.checkVisibility());
      const covered = controls.filter((e) => {
        e.scrollIntoView({ block: "center" });
        return !isInView(e) || !isInView(document.querySelector("#view"));
      });
      return { count: controls.length, covered: covered.map((e) => e.outerHTML) };
    });
    assert.ok(count > 80);
    assert.deepEqual(covered, []);
    assert.ok((await phone.locator("#view").boundingBox()).height >= 200);
    assert.equal(await phone.evaluate(() => document.documentElement.scrollWidth), width);
    await phone.screenshot({ path: path.join(out, `phone-${width}.png`) });
  });
}

test("the buttons copy", async () => {
  await visit("");
  await page.screenshot({ path: path.join(out, "playground.png") });
  for (const language of ["C", "JavaScript"]) await page.getByText(`The same in ${language}`).click();
  for (const id of ["command", "code", "script"]) {
    await page.click(`#copy-${id}`);
    await page.locator(`#copy-${id}`, { hasText: "Copied" }).waitFor();
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), await page.textContent(`#${id}`));
  }
});
