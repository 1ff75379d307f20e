// Runs the cases of page/ on the package as installed in build-npm. See build-aux/check-npm.
// CASES picks some by a regular expression, such as "chromium pixi .*mask".
import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { launch, newPage, serve } from "./browser.js";
import { runCommand } from "./command.js";

/** For each run: the browser, the folder with its engines, and the files. */
const RUNS = {
  chromium: ["chromium", "game", [
    "emscripten", "starting", "pictures", "shared", "pixi", "pixi-textures", "pixi-play", "phaser", "phaser-textures", "phaser-play", "three",
  ]],
  older: ["chromium", "older-game", ["pixi-7", "phaser-textures"]],
  webgpu: ["webgpu", "game", ["pixi-webgpu"]],
  firefox: ["firefox", "game", ["emscripten", "pictures", "shared"]],
  private: ["private", "game", ["falsified"]],
};
const [browsers = "", files = "", ...words] = (process.env.CASES ?? "").split(" ");

for (const [name, [kind, game, all]] of Object.entries(RUNS).filter(([name]) => name.match(browsers))) {
  test(name, async (t) => {
    const server = await serve(["tests/npm/page", `build-npm/${game}`, "build-npm", "tests/npm", "doc/images"]);
    t.after(server.close);
    const browser = await launch(kind);
    t.after(() => browser.close());
    for (const file of all.filter((file) => file.match(files))) {
      const { page, complaints } = await newPage(browser);
      await page.exposeFunction("runCommand", runCommand);
      await page.exposeFunction("encodePng", (width, height, data) => PNG.sync.write({ width, height, data: Buffer.from(data) }).toString("base64"));
      await page.goto(`${server.origin}/index.html`);
      const titles = await page.evaluate(async (file) => Object.keys((await import(`/${file}.js`)).default), file);
      for (const title of titles.filter((title) => title.match(words.join(" ")))) {
        await t.test(`${file}: ${title}`, async () => {
          complaints.length = 0;
          await page.evaluate(async (file, title) => void await (await import(`/${file}.js`)).default[title](), file, title);
          assert.deepEqual(complaints, []);
        });
      }
      await page.close();
    }
  });
}
