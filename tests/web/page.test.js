// The form, the zoom and the layout.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { openBrowser } from "./browser.js";
import {
  EXACT, assertAlike, boxOf, browser, canvasPixels, command, cropped, follow, matchNative, out, page, pick, premultiplied, press,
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
  await set({ "stroke-position": "center", "stroke-hollow": "yes", "inner-glow-on": true, "glow-spread": 3 });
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
  const { x, y, width, height } = await page.locator("#view").boundingBox();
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

// Only the Sprite tab knows that the art is pixel art.
const state = async () => [(await command()).replace(" --filter nearest --pixel-art", ""), await page.inputValue("[name=text]")];

test("Undo takes back one change at a time, and Redo makes it again", async () => {
  await visit("");
  const states = [await state()];
  const changes = [
    async () => {
      const { x, y, width, height } = await page.locator("[name=glow]").boundingBox();
      await page.mouse.move(x + 20, y + height / 2);
      await page.mouse.down();
      await page.mouse.move(x + width / 3, y + height / 2, { steps: 5 });
      await page.mouse.up();
    },
    () => page.keyboard.press("ArrowLeft"),
    () => pick("heart.png"),
    async () => {
      await press("text");
      await page.locator("[name=text]").selectText();
      await page.keyboard.type("Boss");
    },
    async () => {
      await press("Gold");
      await press("Gold");
    },
    () => press("Add layer"),
    () => set({ stroke: 20 }),
  ];
  for (const change of changes) {
    await change();
    states.push(await state());
  }
  assert.equal(new Set(states.map(String)).size, states.length);
  await press("100%");
  const ways = {
    undo: [() => press("Undo"), () => page.keyboard.press("Control+z"), () => page.keyboard.press("Meta+z")],
    redo: [() => press("Redo"), () => page.keyboard.press("Control+Shift+Z"), () => page.keyboard.press("Control+y")],
  };
  for (const [way, goes] of Object.entries(ways)) {
    states.reverse();
    for (const [i, wanted] of states.slice(1).entries()) {
      await goes[i % goes.length]();
      // The text's field has its default on the other tabs.
      const isOnText = await page.isVisible("[name=text]");
      assert.deepEqual((await state()).slice(0, isOnText ? 2 : 1), wanted.slice(0, isOnText ? 2 : 1), `${way} ${i + 1}`);
    }
    await goes[1]();
    assert.equal(await page.textContent("#hint"), `Nothing to ${way}`);
  }
  await settled();
  assert.equal(await page.textContent("#zoom-reading"), "100%");
  await press("Undo");
  assert.equal(await page.textContent("#hint"), "Undone: Stroke › Width");
  await press("Ice");
  await press("Redo");
  assert.equal(await page.textContent("#hint"), "Nothing to redo");
});

test("a change of tab keeps the zoom", async () => {
  await visit("v=3&zoom=3");
  for (const tab of ["text", "panels", "sprite"]) {
    await press(tab);
    assert.equal(await page.textContent("#zoom-reading"), "300%");
  }
});

test("on a phone, a scroll that starts on a slider leaves it alone, and a drag or a tap moves it", async (t) => {
  const phone = await browser.newPage({ viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true });
  t.after(() => phone.close());
  await visit("v=3&glow-on=1&glow=8&stroke-on=1", phone);
  const [touches, slider] = [await phone.context().newCDPSession(phone), phone.locator("[name=glow]")];
  const swipe = async (along, across, down) => {
    await slider.evaluate((e) => e.scrollIntoView({ block: "center" }));
    const [box, scrolled] = [await slider.boundingBox(), () => phone.locator("aside").evaluate((e) => e.scrollTop)];
    const before = await scrolled();
    const at = (share) => [{ x: box.x + along * box.width + share * across, y: box.y + box.height / 2 + share * down }];
    await touches.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
    for (let i = 1; i <= 8 && (across || down); i++) await touches.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(i / 8) });
    await phone.waitForTimeout(150); // or the page would glide on
    await touches.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await settled(phone);
    const radius = Number(/--glow (\S+)/.exec(await phone.textContent("#command"))[1]);
    assert.equal(Number(await slider.inputValue()), radius);
    return { radius, hasScrolled: (await scrolled()) !== before };
  };
  assert.deepEqual(await swipe(0.8, 6, -80), { radius: 8, hasScrolled: true });
  const dragged = await swipe(0.1, 60, 3);
  assert.ok(dragged.radius > 30 && !dragged.hasScrolled, JSON.stringify(dragged));
  assert.ok((await swipe(0.9, 0, 0)).radius > 100);
  for (const radius of [dragged.radius, 8]) {
    await press("Undo", phone);
    assert.equal(Number(await slider.inputValue()), radius);
  }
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

test("a failure names the controls to change", async () => {
  const failures = [
    ["stroke-on=1&stroke=24&glow-on=1&glow-spread=32&glow-source=stroke&scale=8", /Glow › Cast by “stroke”.*lower Picture › Scale/],
    ["stroke-on=1&stroke=64&stroke-gap=32&scale=8", /past the limit of 256\. You can lower Picture › Scale\.$/],
    ["glow-on=1&glow=30&scale=40", /Picture › Scale/],
    ["show=text&glow-on=1&glow=8&scale=32", /past the limit of 16384 .* You can lower Picture › Scale/],
  ];
  for (const [address, advice] of failures) {
    await follow(`v=3&${address}`);
    const message = await page.innerText("#status");
    assert.match(message, advice);
    assert.doesNotMatch(message, /--|\[|passes|\bGL\b|line \d/);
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
    const screen = PNG.sync.read(await page.locator("#stage").screenshot({ style: "#caption, #corner { display: none; }" }));
    const [width, height] = [saved.width * block, saved.height * block];
    const pixels = new Uint32Array(Uint8Array.from(saved.data).buffer);
    const blocks = new Uint32Array(width * height).map((_, i) => pixels[Math.floor(i / width / block) * saved.width + Math.floor((i % width) / block)]);
    const [x, y] = [(screen.width - width) / 2, (screen.height - height) / 2].map(Math.round);
    assertAlike(cropped(screen, { x, y, width, height }), { width, height, data: new Uint8Array(blocks.buffer) }, EXACT, `${look} on ${art}`);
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
      const screen = PNG.sync.read(await dense.screenshot({ clip, style: "#caption, #corner { display: none; }" }));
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
    await visit("v=2&glow-on=1&stroke-on=1&inner-glow-on=1&fill-on=1&bevel-on=1&2.stroke-on=1&2.stroke=6", phone);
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
