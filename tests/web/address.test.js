// The page's address is a stored format.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { ROUND, assertAlike, command, follow, out, page, pick, picture, premultiplied, runOnGl, save, shell, top, visit, warnings, write } from "./playground.js";

/** Beside a live stroke, a baked one is more exact than it was in 1.2.0. This share of the pixels, on its rim, may show that. */
const STRAY_RIM = 0.005;

const stored = (/** @type {string} */ name) => JSON.parse(readFileSync(path.join(top, "tests/web", name)));

/**
 * Options may be spelled otherwise today, so the files that they make are compared.
 * @param {string} line a command that writes rocket-glow.png
 * @param {string} options as the page of 1.1.0 gave them, with --stroke-live for what only its stage could draw
 */
function assertSameFile(line, options) {
  const short = options.includes("--breathe") ? "--frames 2" : "";
  const solid = options.includes("--stroke ") && !options.includes("--stroke-hollow") ? "--stroke-hollow=no" : "";
  const { status, stderr } = shell(`${line} ${short} && sepglow render rocket.png -o stored.png ${options} ${solid} ${short}`);
  assert.equal(status, 0, stderr);
  const [today, before] = ["rocket-glow.png", "stored.png"].map((name) => readFileSync(path.join(out, name)));
  assert.ok(today.equals(before), `${line} differs from ${options}`);
}

test("the stored addresses keep their meaning", async (t) => {
  for (const { address, options, zoom, cost, code = [] } of stored("addresses.json")) {
    await t.test(address.slice(0, 60), async () => {
      await follow(address);
      if (options !== undefined) assertSameFile(await command(), options);
      for (const line of code) assert.ok((await page.textContent("#code")).includes(line), line);
      if (cost) assert.ok((await page.textContent("#cost")).startsWith(cost));
      if (zoom) assert.equal(await page.textContent("#zoom-reading"), zoom);
      assert.deepEqual((await warnings()).filter((text) => text.includes("address")), []);
    });
  }
});

// Together, these set every key of 1.1.0 to each of its words and directions, and meet each rule by which one setting overrode
// another. `ticked` are the switches that applied there, of those that its command did not have.
test("every setting of a 1.1.0 address keeps its meaning, in any company", async (t) => {
  const switches = ["one-outline", "own-colors", "shine", "glow-offset-fixed", "stroke-live", "stroke-in-pixels"];
  await page.emulateMedia({ reducedMotion: "reduce" });
  await visit("v=1");
  for (const [i, { address, options, show, ticked }] of stored("addresses-mixed.json").entries()) {
    await t.test(`address ${i + 1}`, async () => {
      await follow(address);
      assert.equal(await page.textContent("#status"), "");
      assert.deepEqual((await warnings()).filter((text) => text.includes("address")), []);
      assert.equal(await page.textContent("#subjects [aria-pressed=true]"), show);
      const checked = await page.locator("form :checked").evaluateAll((all) => all.map((e) => e.name));
      const isIdle = (key) => (key === "one-outline" && show !== "text") || (["own-colors", "glow-offset-fixed"].includes(key) && show !== "game");
      assert.deepEqual(switches.filter((key) => checked.includes(key) && !isIdle(key)), ticked.filter((key) => key !== "keep"));
      assertSameFile(`sepglow render rocket.png -o rocket-glow.png --style ${await save("Download style file")}`, options);
    });
  }
});

/** Art on which today's defaults would show. Each has fine colours, so that only the last is taken for pixel art. */
const disc = (alpha) => picture(32, 32, (x, y) =>
  0x4000 + 0x8000000 * x + 0x80000 * y + Math.round(alpha * Math.min(Math.max(13 - Math.hypot(x - 15.5, y - 15.5), 0), 1)));
const ARTS = {
  glass: disc(160),
  ghost: disc(100),
  blocks: picture(12, 12, (x, y) => (x > 1 && y > 2 && x + y < 14 ? 0xd04040ff : 0)),
};

// The pictures in 1.2.0/ were made by the command of that release, from the line that its page showed. It drew on
// GL, whose round rim is less exact than the CPU's.
test("an address of 1.2.0 gives the picture that it gave then, and is written again as format 3", async (t) => {
  await visit("v=2");
  for (const [name, { art, address }] of Object.entries(stored("addresses-1.2.0.json"))) {
    await t.test(name, async () => {
      write(`${art}.png`, ARTS[art]);
      await pick(`${art}.png`);
      await follow(address);
      const then = premultiplied(PNG.sync.read(readFileSync(path.join(top, `tests/web/1.2.0/${name}.png`))));
      const match = async () => assertAlike(await runOnGl(), then, [ROUND[0], STRAY_RIM]);
      await match();
      const line = await command();
      await page.click("#fit");
      await page.waitForURL(/#v=3&/);
      await follow(new URL(page.url()).hash.slice(1));
      assert.equal(await command(), line);
      // Without the migration, the picture would be another.
      await follow(address.replace(/^v=\d/, "v=3"));
      await assert.rejects(match, /pixels differ/);
    });
  }
});

test("the switches of format 2 that were for all layers go to those that they had an effect on", async () => {
  const cases = {
    "glow-on=1&glow-offset-fixed=1&2.glow-on=1&show=game": /^(?=.*&glow-offset-fixed=1)(?=.*2\.glow-offset-fixed=1)/,
    "stroke-on=1&stroke-in-pixels=1&2.stroke-on=1&2.stroke=4&2.stroke-gap=1": /^(?!.*&stroke-in-pixels)(?=.*2\.stroke-in-pixels=1)/,
    "shine=1&fill-on=1&glow-on=1&glow-ramp=ff0000,0000ff": /^(?!.*&fill-on)(?!.*2\.shine)(?=.*&shine=1)(?=.*2\.fill-on=1)/,
    "shine=1&glow-on=1&glow-ramp=ff0000,0000ff&2.fill-on=1&keep=1": /^(?!.*shine)(?!.*keep)(?=.*own-colors=0)/,
  };
  for (const [address, wanted] of Object.entries(cases)) {
    await follow(`v=2&${address}`);
    assert.deepEqual(await warnings(), []);
    await page.click("#fit");
    await page.waitForURL(/#v=3&/);
    assert.match(page.url(), wanted);
  }
});

test("an address with faults gives what it can, and names the rest as plain text", async () => {
  await visit("");
  await page.evaluate(() => (location.hash = "v=4&17.glow=1&glow-on=1&glow=9000&glow-color=<b id=marked>;ls&stroke-on=1&stroke=3&__proto__=%"));
  await page.locator("#warnings li").first().waitFor();
  assert.equal(await command(), "sepglow render rocket.png -o rocket-glow.png --glow 10 --stroke 3");
  const causes = [/format "4"/, /unknown setting, "17.glow"/, /glow is ignored: it takes .* from 0 to \d+.*9000/, /<b id=marked>;ls/, /unknown setting, "__proto__"/];
  assert.equal((await warnings()).length, causes.length);
  (await warnings()).forEach((text, i) => assert.match(text, causes[i]));
  assert.equal(await page.locator("#marked").count(), 0);
});
