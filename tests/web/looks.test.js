// The ready looks, and style files: what the page shows is what it hands out.
import assert from "node:assert/strict";
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import {
  CLOSE, assertAlike, canvasPixels, command, follow, matchDownloads, matchNative, out, page, pick, picture, press, renderStyle, runCommand,
  runOnGl, save, set, top, visit, warnings, write,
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
        if (art === "rocket.png") await matchCode(native, await runOnGl("--frames 1"), CLOSE, name === "Selection" ? Math.PI / 2 : 0);
        seen.add(native.data.toString("base64"));
      });
    }
    assert.equal(seen.size, names.length + 1);
  });
}

test("each shipped style is a look", async () => {
  await visit("");
  assert.equal(SHIPPED.length, 10);
  for (const { name } of SHIPPED.map(path.parse)) {
    await press(name[0].toUpperCase() + name.slice(1).replace("-", " "));
    assertAlike(await runCommand(), renderStyle(name), [0], name);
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
    "smooth-blocks.style": "stroke 2\nstroke-softness 0\nscale 2\npixel-art\n",
    "classic-round.style": "classic\nstroke 3\nstroke-shape round\n",
    "new.style": "stroke 2px red // a side\nextrude 3, 7\nstroke-hollow\nthreshold 0.3\nfill #fff3b0 #e8a010\nfill-blend multiply\nramp-box ink\n"
      + "ramp-shift 0.2\nsprite-opacity 0.5\nlayer light\nglow 9\nglow-emission 0.5\ninner-glow 4\ninner-glow-spread 2\ninner-glow-blend add\n",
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
      await page.waitForTimeout(200);
      await follow(new URL(page.url()).hash.slice(1));
      assert.equal(await command(), before);
    });
  }
});

test("options that only the command knows are handed on, and named", async () => {
  await follow("v=3");
  write("sheet.style", "stroke 2\ncell-size 128x128\npad 4\nno-bleed\n");
  await pick("sheet.style");
  assert.match((await warnings()).join(), /ignore pad, cell-size, no-bleed/);
  assertAlike(renderStyle(await save("Download style file")), renderStyle("sheet.style"), [0]);
  await set({ pad: "" });
  assert.doesNotMatch(await command(), /--pad/);
});

test("a style keeps pixel-art with no scale, which a game still uses", async () => {
  await follow("v=3");
  write("blocky.style", "glow 3\npixel-art\n");
  await pick("blocky.style");
  assert.match(readFileSync(path.join(out, await save("Download style file")), "utf8"), /^pixel-art$/m);
  await matchNative();
});

test("the lines of a style that do nothing are named, once, until the next change", async () => {
  await follow("v=3");
  write("idle.style", "stroke 0.5\nstroke-shape square\nglow-color red\n");
  await pick("idle.style");
  const [idle, standing, ...rest] = await warnings();
  assert.deepEqual([idle, rest], ["idle.style: glow-color does nothing without glow", []]);
  assert.match(standing, /^The stroke draws nothing/);
  await set({ stroke: 2 });
  assert.deepEqual(await warnings(), []);
});

test("after a style file, the filter still follows the art", async () => {
  for (const text of ["stroke 2\nscale 2\n", "stroke 2\nscale 2\nfilter linear\n"]) {
    await visit("v=3");
    write("large.style", text);
    await pick("large.style");
    assert.equal(await page.inputValue("[name=filter]"), "auto");
    await pick("heart.png");
    assert.match(await command(), /--scale 2 --filter nearest --pixel-art$/);
  }
});

test("on pixel art, an outline has no half-clear pixel", async () => {
  await visit("v=3");
  await pick("heart.png");
  await set({ "stroke-on": true });
  assert.deepEqual(new Set((await matchNative()).data.filter((_, i) => i % 4 === 3)), new Set([0, 255]));
});

test("no look leads into an error, whichever way its stroke or its method is then changed", async () => {
  await visit("v=3");
  write("hundred.png", picture(100, 100, (x, y) => (Math.hypot(x - 50, y - 50) < 40 ? 0x00008000 + 0x01000000 * x + 0x10000 * y + 255 : 0)));
  await pick("hundred.png");
  await set({});
  const failures = await page.evaluate(() => [...document.querySelectorAll("#looks button")].flatMap((look) =>
    [["single-pass"], ["stroke-shape", "square"], ["glow-kernel", "grid"], ["stroke-position", "inside"]].flatMap(([name, value]) => {
      look.click();
      const input = document.querySelector(`[name=${name}]`);
      if (input.disabled) return [];
      Object.assign(input, value ? { value } : { checked: true }).dispatchEvent(new Event("input", { bubbles: true }));
      const failure = document.querySelector("#status").textContent;
      return failure ? `${look.textContent}, ${name}: ${failure}` : [];
    })));
  assert.deepEqual(failures, []);

  await press("Drop shadow");
  await set({ "single-pass": true });
  assert.match(await command(), /--glow-offset 6,8 /);
  assert.match(await page.innerText("#why-glow-offset"), /rounds it/);
  await runCommand();
  await press("Neon sign");
  await set({ "stroke-shape": "square" });
  assert.match(await command(), /--stroke-ramp 180deg,ff5ce1/);
  await matchNative();
  await set({ "stroke-shape": "round" });
  assert.match(await command(), /--stroke-ramp ff5ce1/);
});

test("no mix of settings makes a style that contradicts itself", async () => {
  await follow("v=3");
  const faults = await page.evaluate(async () => {
    const [{ styleText }, { warningsOf }, { resolve }, { ROW_OF, nothingChosen }] =
      await Promise.all(["command", "read", "settings", "table"].map((name) => import(`./${name}.js`)));
    let seed = 1;
    const any = (list) => list[(seed = (seed * 48271) % 2147483647) % list.length];
    const choices = ({ type, words, range }) => words ?? {
      flag: ["0", "1"], flagOrAuto: ["0", "1"], offset: ["2.5,-3"], ramp: ["ff0000,0000ff", "90deg,ff0000,0000ff"], color: ["ff000080"],
    }[type] ?? (type.startsWith("number") ? [range[0], Math.min(range[1], 1.5)].map(String) : undefined);
    return Array.from({ length: 1500 }, () => {
      const chosen = nothingChosen(2);
      for (const values of [chosen.picture, ...chosen.layers]) {
        for (const key of Object.keys(values)) if (key !== "show" && any([true, false])) values[key] = any(choices(ROW_OF.get(key).kind) ?? [values[key]]);
      }
      try {
        warningsOf(styleText(resolve(chosen, any([true, false]))));
        return [];
      } catch ({ message }) {
        return message.replace(/^line \d+/, "");
      }
    }).flat();
  });
  assert.deepEqual(new Set(faults), new Set());
});

test("a faulty style file is named with its line, as plain text, and changes nothing", async () => {
  await follow("v=3&glow-on=1");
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
  await follow("v=3");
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

test("a gradient that is switched off and on has its colours again, in each layer", async () => {
  await follow("v=3&glow-on=1&glow-ramp=112233,445566&2.glow-on=1&2.glow-ramp=778899,aabbcc 40%25");
  const before = await command();
  for (const way of ["none", "across"]) {
    for (const layer of ["Layer 1", "Layer 2"]) {
      await press(layer);
      await set({ "glow-ramp": way });
    }
    assert.equal(await command(), way === "none" ? before.replace(/ --glow-ramp ('.*'|\S+)/g, "") : before);
  }
});

test("a gradient can be typed, and a faulty one is not used", async () => {
  await follow("v=3&fill-on=1");
  await set({ "fill:text": "to left, gold, rgb(0 0 255 / 50%) 70%" });
  const typed = await command();
  assert.match(typed, /--fill '270deg,ffd700 0%,0000ff80 70%'$/);
  await set({ "fill:text": "gold, $(nonsense)" });
  assert.match(await page.innerText("#why-fill"), /^Not used: /);
  assert.equal(await command(), typed);
  await matchNative();
});
