// The page's address is a stored format.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { command, follow, out, page, save, shell, top, visit, warnings } from "./playground.js";

const stored = (/** @type {string} */ name) => JSON.parse(readFileSync(path.join(top, "tests/web", name)));

/**
 * Options may be spelled otherwise today, so the files that they make are compared.
 * @param {string} line a command that writes rocket-glow.png
 * @param {string} options as the page of 1.1.0 gave them, with --stroke-live for what only its stage could draw
 */
function assertSameFile(line, options) {
  const short = options.includes("--breathe") ? "--frames 2" : "";
  const { status, stderr } = shell(`${line} ${short} && sepglow render rocket.png -o stored.png ${options} ${short}`);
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
  const switches = ["one-outline", "own-colors", "shine", "keep", "glow-offset-fixed", "stroke-live", "stroke-in-pixels"];
  await page.emulateMedia({ reducedMotion: "reduce" });
  await visit("v=1");
  for (const [i, { address, options, show, ticked }] of stored("addresses-mixed.json").entries()) {
    await t.test(`address ${i + 1}`, async () => {
      await follow(address);
      assert.equal(await page.textContent("#status"), "");
      assert.deepEqual((await warnings()).filter((text) => text.includes("address")), []);
      assert.equal(await page.textContent("#subjects [aria-pressed=true]"), show);
      const checked = await page.locator("form :checked").evaluateAll((all) => all.map((e) => e.name));
      const isIdle = (key) => (key === "one-outline" && show !== "text") || (key === "own-colors" && show !== "game");
      assert.deepEqual(switches.filter((key) => checked.includes(key) && !isIdle(key)), ticked);
      assertSameFile(`sepglow render rocket.png -o rocket-glow.png --style ${await save("Download style file")}`, options);
    });
  }
});

test("an address with faults gives what it can, and names the rest as plain text", async () => {
  await visit("");
  await page.evaluate(() => (location.hash = "v=3&17.glow=1&glow-on=1&glow=9000&glow-color=<b id=marked>;ls&stroke-on=1&stroke=3&__proto__=%"));
  await page.locator("#warnings li").first().waitFor();
  assert.equal(await command(), "sepglow render rocket.png -o rocket-glow.png --glow 10 --stroke 3");
  const causes = [/format "3"/, /unknown setting, "17.glow"/, /glow is ignored: it takes .* from 0 to \d+.*9000/, /<b id=marked>;ls/, /unknown setting, "__proto__"/];
  assert.equal((await warnings()).length, causes.length);
  (await warnings()).forEach((text, i) => assert.match(text, causes[i]));
  assert.equal(await page.locator("#marked").count(), 0);
});
