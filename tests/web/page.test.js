// The form, the address, the zoom and the layout.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { openBrowser } from "./browser.js";
import {
  boxOf, browser, canvasPixels, out, page, pick, press, readPicture, set, settled, top, visit, warnings,
} from "./playground.js";

const command = () => page.textContent("#command");

test("single-pass says why it greys controls, and gives their settings back", async () => {
  await visit("");
  await set({ "stroke-position": "center", "stroke-hollow": true, "inner-glow-on": true, "glow-spread": 3 });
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

test("the stored addresses keep their meaning", async () => {
  for (const { address, options, zoom, cost, code = [] } of JSON.parse(readFileSync(path.join(top, "tests/web/addresses.json")))) {
    await visit(address);
    if (options !== undefined) assert.equal(await command(), `sepglow render rocket.png -o rocket-glow.png ${options}`.trim());
    for (const line of code) assert.ok((await page.textContent("#code")).includes(line), line);
    if (cost) assert.ok((await page.textContent("#cost")).startsWith(cost));
    if (zoom) assert.equal(await page.textContent("#zoom-reading"), zoom);
    assert.deepEqual((await warnings()).filter((text) => text.includes("address")), []);
  }
});

test("an address with faults gives what it can, and names the rest as plain text", async () => {
  await visit("");
  await page.evaluate(() => (location.hash = "v=2&glow-on=1&glow=900&glow-color=<b id=marked>;ls&stroke-on=1&stroke=3&__proto__=%"));
  await page.locator("#warnings li").first().waitFor();
  assert.equal(await command(), "sepglow render rocket.png -o rocket-glow.png --glow 10 --stroke 3");
  const causes = [/format "2"/, /glow is ignored: it takes a number from 0 to 128, not "900"/, /"<b id=marked>;ls"/, /unknown setting, "__proto__"/];
  assert.equal((await warnings()).length, causes.length);
  (await warnings()).forEach((text, i) => assert.match(text, causes[i]));
  assert.equal(await page.locator("#marked").count(), 0);
});

test("the slider, the wheel and a drag move the view, and Fit brings it back", async () => {
  const box = async () => {
    await settled();
    await page.evaluate(() => new Promise(requestAnimationFrame));
    return boxOf(await canvasPixels(), (r, g, b, a) => a > 127);
  };
  await visit("v=1");
  const fitted = await box();
  await press("100%");
  const actual = await box();
  await page.fill("#zoom", "-1");
  assert.ok(Math.abs((await box()).width - actual.width / 2) <= 2);
  await page.hover("canvas");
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

for (const density of [2, 2.625]) {
  test(`pixel art is crisp on a screen of density ${density}`, async (t) => {
    // An emulated density would not lay the page out in the screen's pixels, as a real one does.
    const args = ["--enable-unsafe-swiftshader", `--force-device-scale-factor=${density}`, "--window-size=503,701"];
    const other = await openBrowser([], { args });
    t.after(other.close);
    const dense = await other.browser.newPage({ viewport: null });
    copyFileSync(path.join(top, "doc/images/heart.png"), path.join(out, "heart.png"));
    const heart = readPicture("heart.png");
    const colorsOf = ({ data }) => new Set(new Uint32Array(Uint8Array.from(data).buffer).filter((color) => color >>> 24));
    await visit("background=000000&opaque=1", dense);
    assert.equal(await dense.evaluate(() => devicePixelRatio), density);
    await pick("heart.png", dense);
    for (const zoom of [undefined, "2.375"]) {
      if (zoom) await dense.fill("#zoom", zoom);
      await settled(dense);
      const { x, y, width, height } = await dense.locator("canvas").boundingBox();
      const clip = { x: x + 10, y: y + 10, width: width - 20, height: height - 20 };
      const screen = PNG.sync.read(await dense.screenshot({ clip, style: "#caption { display: none; }" }));
      assert.deepEqual(colorsOf(screen), colorsOf(heart).add(0xff000000));
      const lit = (r, g, b, a) => a > 0 && r + g + b > 0;
      const block = boxOf(screen, lit).width / boxOf(heart, lit).width;
      assert.ok(Number.isInteger(block) && block >= 10, `a pixel takes ${block}`);
    }
  });
}

for (const [width, height] of [[360, 640], [740, 360]]) {
  test(`at ${width} x ${height}, the picture is in view beside every slider`, async (t) => {
    const phone = await browser.newPage({ viewport: { width, height }, isMobile: true, hasTouch: true });
    t.after(() => phone.close());
    await visit("glow-on=1&stroke-on=1&inner-glow-on=1", phone);
    await phone.locator("details").evaluateAll((all) => all.forEach((details) => (details.open = true)));
    const isInView = (e) => {
      const { left, top, right, bottom } = e.getBoundingClientRect();
      return [[left + 8, top + 8], [right - 8, bottom - 8]].every(([x, y]) => document.elementFromPoint(x, y) === e);
    };
    const sliders = await phone.locator("input[type=range]:visible").all();
    assert.ok(sliders.length > 10);
    for (const slider of sliders) {
      await slider.evaluate((e) => e.scrollIntoView({ block: "center" }));
      assert.ok((await slider.evaluate(isInView)) && (await phone.locator("canvas").evaluate(isInView)));
    }
    assert.ok((await phone.locator("canvas").boundingBox()).height >= 200);
    assert.equal(await phone.evaluate(() => document.documentElement.scrollWidth), width);
    await phone.screenshot({ path: path.join(out, `phone-${width}.png`) });
  });
}

test("the buttons copy", async () => {
  await visit("");
  await page.screenshot({ path: path.join(out, "playground.png") });
  await page.getByText("The same in C").click();
  for (const id of ["command", "code"]) {
    await page.click(`#copy-${id}`);
    await page.locator(`#copy-${id}`, { hasText: "Copied" }).waitFor();
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), await page.textContent(`#${id}`));
  }
});
