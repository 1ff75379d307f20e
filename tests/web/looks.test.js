// The ready looks, and style files: what the page shows is what it hands out.
import assert from "node:assert/strict";
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import {
  CLOSE, assertAlike, canvasPixels, command, follow, matchDownloads, matchNative, out, page, pick, press, renderStyle, runCommand, save,
  set, top, visit, warnings, write,
} from "./playground.js";
import { matchCode } from "./snippets.js";

const SHIPPED = readdirSync(path.join(top, "src/styles")).filter((name) => name.endsWith(".style"));

for (const art of ["rocket.png", "heart.png"]) {
  test(`on ${art}, each look is one picture on the stage, in the downloads and from the command`, async (t) => {
    await visit("");
    await pick(art);
    const names = await page.locator("#looks button").allTextContents();
    const seen = new Set();
    for (const name of ["the opening look", ...names]) {
      await t.test(name, async () => {
        if (names.includes(name)) await press(name);
        const native = await matchNative();
        assert.deepEqual([await warnings(), native.stderr], [[], ""]);
        await matchDownloads();
        if (art === "rocket.png") await matchCode(native, CLOSE, name === "Selection" ? Math.PI / 2 : 0);
        seen.add(native.data.toString("base64"));
      });
    }
    assert.equal(seen.size, names.length + 1);
  });
}

test("each shipped style is a look", async () => {
  await visit("");
  assert.equal(SHIPPED.length, 8);
  for (const { name } of SHIPPED.map(path.parse)) {
    await press(name[0].toUpperCase() + name.slice(1));
    // The page makes Sticker's strokes live, so that they stay sharp when it zooms.
    write("shipped.style", readFileSync(path.join(top, `src/styles/${name}.style`), "utf8")
      .replaceAll(/^stroke .*/gm, name === "sticker" ? "$&\nstroke-live" : "$&"));
    assertAlike(await runCommand(), renderStyle("shipped.style"), [0], name);
  }
});

test("an opened style file keeps its meaning, also through the address", async (t) => {
  const files = {
    "sample.style": readFileSync(path.join(top, "tests/sample.style")),
    "sticker.style": readFileSync(path.join(top, "src/styles/sticker.style")),
    "from-1.1.0.style": "# sepglow render IN.png -o OUT.png --style THIS-FILE\n--glow 12\n--glow-ramp ffffff,ff8000,ff0000\n--stroke 3\n--stroke-gap 2\n--background 204060\n",
    "typed.style": "\ufeffGLOW 14.5px\r\nglow-color rgb(255, 0, 0, 50%)\r\nstroke 70\r\nfill to right, gold, 0x0000ff 80%\r\nbevel 3\r\nbevel-angle -45\r\n",
    "classic.style": "classic\n",
    "single-pass.style": "single-pass\nglow 6\nglow-color red\n",
    "square-gradient.style": "stroke 4\nstroke-shape square\nstroke-ramp 90deg, red, blue\n",
    "blocks.style": "stroke 1\nstroke-shape diamond\nscale 2\npixel-art\n",
    "empty.style": "",
  };
  await visit("");
  for (const [name, text] of Object.entries(files)) {
    await t.test(name, async () => {
      write(name, text);
      await pick(name);
      assert.equal(await page.textContent("#notice"), "");
      assertAlike(await runCommand(), renderStyle(name), [0]);
      const before = await command();
      await follow(new URL(page.url()).hash.slice(1));
      assert.equal(await command(), before);
    });
  }
});

test("options that only the command knows are handed on, and named", async () => {
  await follow("v=2");
  write("sheet.style", "stroke 2\ncell-size 128x128\npad 4\nno-bleed\n");
  await pick("sheet.style");
  assert.match((await warnings()).join(), /ignore pad, cell-size, no-bleed/);
  assertAlike(renderStyle(await save("Download style file")), renderStyle("sheet.style"), [0]);
  await set({ pad: "" });
  assert.doesNotMatch(await command(), /--pad/);
});

test("a style keeps pixel-art with no scale, which a game still uses", async () => {
  await follow("v=2");
  write("blocky.style", "glow 3\npixel-art\n");
  await pick("blocky.style");
  assert.match(readFileSync(path.join(out, await save("Download style file")), "utf8"), /^pixel-art$/m);
  await matchNative();
});

test("a faulty style file is named with its line, as plain text, and changes nothing", async () => {
  await follow("v=2&glow-on=1");
  const before = [await command(), await canvasPixels()];
  write("typo.style", "stroke 2\nglow-color <b id=marked>\n");
  write("long.style", "# words\n".repeat(20000));
  copyFileSync(path.join(out, "heart.png"), path.join(out, "picture.style"));
  for (const [name, cause] of [["typo.style", /line 2: .*<b id=marked>/], ["long.style", /65536|64 K/], ["picture.style", /text|PNG/]]) {
    await pick(name);
    assert.ok((await page.innerText("#notice")).startsWith(`Cannot open ${name}: `));
    assert.match(await page.innerText("#notice"), cause);
    assert.deepEqual([await command(), await canvasPixels()], before);
  }
  assert.equal(await page.locator("#marked").count(), 0);
});

test("a fill, a bevel and further layers can be made by hand", async () => {
  await follow("v=2");
  await set({ "fill-on": true, "fill:1": "#ff0000", fill: "right", "bevel-on": true, bevel: 9, "bevel-shape": "chisel", "stroke-on": true });
  await page.getByRole("region", { name: "Fill" }).getByRole("button", { name: "One colour more" }).click();
  await press("Add layer");
  await set({ "stroke-color": "#00ff00" });
  await press("Add layer");
  await set({ "stroke-on": false, "glow-on": true, glow: 30 });
  const top = "--stroke 2 --fill 90deg,ff0000,e8a010,ff0000 --bevel 9 --bevel-shape chisel";
  assert.ok((await command()).endsWith(`${top} --layer --stroke 6 --stroke-color 00ff00 --layer --glow 30`), await command());
  await matchNative();
  await matchDownloads();
  await press("Layer 2");
  await press("Remove");
  assert.ok((await command()).endsWith(`${top} --layer --glow 30`));
  await press("Undo");
  assert.match(await command(), /00ff00/);
});

test("a gradient can be typed, and a faulty one is not used", async () => {
  await follow("v=2&fill-on=1");
  await set({ "fill:text": "to left, gold, rgb(0 0 255 / 50%) 70%" });
  const typed = await command();
  assert.match(typed, /--fill '270deg,ffd700 0%,0000ff80 70%'$/);
  await set({ "fill:text": "gold, $(nonsense)" });
  assert.match(await page.innerText("#why-fill"), /^Not used: /);
  assert.equal(await command(), typed);
  await matchNative();
});
