// The package as a user meets it: installed in build-npm/game, with the programs of its README.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { PNG } from "pngjs";
import { build, createServer } from "vite";
import { launch, newPage, serve } from "./browser.js";
import { runCommand } from "./command.js";

const GAME = path.resolve("build-npm/game");
const PACKAGE = `${GAME}/node_modules/sepglow`;
const read = (/** @type {string} */ file) => readFileSync(file, "utf8");

const examples = Array.from(read(`${PACKAGE}/README.md`).matchAll(/^```js\n(.*?)^```/gms), ([, code]) => code);
const buildStep = examples.find((code) => code.includes("node:fs"));
/** Each draws the rocket in the middle of a clear canvas, with this look. */
const programs = examples.filter((code) => code !== buildStep);
const [SIDE, LOOK] = [200, "glow 12\nglow-color gold\nstroke 2\nstroke-color white"];
const rocket = readFileSync("doc/images/rocket.png", "base64");

/** @param {string} code */
function wantedFor(code) {
  const flags = /StyleFilter|Context\(gl/.test(code) ? ["--gl"] : [];
  return Buffer.from(runCommand(rocket, `${LOOK}\npad 36\nbackground #203040`, flags).data, "base64");
}

const importMap = read("tests/npm/page/index.html").match(/<script.*<\/script>/s)[0];
mkdirSync(`${GAME}/public`, { recursive: true });
copyFileSync("doc/images/rocket.png", `${GAME}/public/rocket.png`);
programs.forEach((code, i) => {
  const body = `<body style="margin: 0; background: #203040"><script type="module" src="./${i}.js"></script>`;
  writeFileSync(`${GAME}/${i}.js`, code);
  writeFileSync(`${GAME}/${i}.html`, `<!doctype html><link rel="icon" href="rocket.png">${body}`);
  writeFileSync(`${GAME}/plain-${i}.html`, `<!doctype html>${importMap}${body}`);
});

const browser = await launch("chromium");
after(() => browser.close());

/** @param {string} address that of one of the programs, which ends in its number */
async function checkPage(address) {
  const wanted = wantedFor(programs[address.match(/(\d+)\.html$/)[1]]);
  const { page, complaints } = await newPage(browser);
  await page.goto(address, { timeout: 0 });
  await page.waitForSelector("canvas", { timeout: 120_000 });
  // A program does not say when it has drawn, so this looks until the picture is right.
  let worst = Infinity;
  for (const end = Date.now() + 60_000; worst > 3 && Date.now() < end && !complaints.length;) {
    const { data } = PNG.sync.read(Buffer.from(await page.screenshot({ clip: { x: 0, y: 0, width: SIDE, height: SIDE } })));
    worst = data.reduce((most, value, i) => Math.max(most, Math.abs(value - wanted[i])), 0);
  }
  await page.close();
  assert.deepEqual(complaints, [], address);
  assert.ok(worst <= 3, `${address} is ${worst} from the command's picture`);
}

test("the README has its programs", () => assert.equal(programs.length, 7));

test("its build step writes the command's picture", () => {
  copyFileSync("doc/images/rocket.png", `${GAME}/rocket.png`);
  writeFileSync(`${GAME}/build-step.js`, buildStep);
  execFileSync(process.execPath, ["build-step.js"], { cwd: GAME });
  const [got, { width, data }] = [PNG.sync.read(readFileSync(`${GAME}/gold-rocket.png`)), runCommand(rocket, LOOK)];
  assert.equal(got.width, width);
  assert.ok(Buffer.from(data, "base64").every((value, i) => Math.abs(value - got.data[i]) <= 1));
});

/**
 * The gzipped bytes of a minified bundle. A warning, as of a name that an engine lacks, is a failure.
 * @param {string} game
 * @param {string} code
 * @param {string[]} external
 */
async function bundle(game, code, external) {
  writeFileSync(`${game}/entry.js`, code);
  const onwarn = (/** @type {Error} */ { message }) => assert.doesNotMatch(message, /sepglow/);
  const rollupOptions = { input: `${game}/entry.js`, external, onwarn, preserveEntrySignatures: "strict" };
  const { output } = await build({ root: game, configFile: false, logLevel: "error", build: { write: false, minify: external.length > 0, rollupOptions } });
  return gzipSync(output[0].code).length;
}

const exportAll = (/** @type {string[]} */ ...parts) => parts.map((part, i) => `export * as part${i} from "sepglow${part}";`).join("\n");

for (const [what, limit, code] of [
  ["pictures", 60_000, 'export { Fields, render, renderSheet, start, Style } from "sepglow";'],
  ["PixiJS's styled textures", 60_000, 'export { styleSheet, styleTexture } from "sepglow/pixi"; export { gold } from "sepglow/styles";'],
  ["Phaser's styled textures and text", 60_000, 'export { styleText, styleTexture } from "sepglow/phaser"; export { gold } from "sepglow/styles";'],
  ["everything", 190_000, exportAll("", "/pixi", "/phaser", "/styles")],
]) {
  test(`a bundle of ${what} is at most ${limit / 1000} KB, minified and gzipped`, async (t) => {
    const bytes = await bundle(GAME, code, ["phaser", "pixi.js"]);
    t.diagnostic(`${bytes} bytes`);
    assert.ok(bytes <= limit, `${bytes} bytes`);
  });
}

test("it names nothing that Phaser 3 or PixiJS 7 lacks", () => bundle(path.resolve("build-npm/older-game"), exportAll("/pixi", "/phaser"), []));

test("with no bundler", async (t) => {
  const server = await serve([GAME, `${GAME}/public`]);
  t.after(server.close);
  for (const i of programs.keys()) await checkPage(`${server.origin}/plain-${i}.html`);
});

test("bundled by Vite", async (t) => {
  const input = programs.map((_, i) => `${GAME}/${i}.html`);
  await build({ root: GAME, configFile: false, logLevel: "error", build: { minify: false, rollupOptions: { input } } });
  const server = await serve([`${GAME}/dist`]);
  t.after(server.close);
  for (const i of programs.keys()) await checkPage(`${server.origin}/${i}.html`);
});

test("under Vite's development server", async (t) => {
  const FILTERED = programs.findIndex((code) => code.includes("new StyleFilter"));
  const server = await createServer({
    root: GAME, configFile: false, logLevel: "error", server: { host: "127.0.0.1", port: 0 }, optimizeDeps: { entries: `${FILTERED}.html` },
  });
  t.after(() => server.close());
  await server.listen();
  await checkPage(`${server.resolvedUrls.local[0]}${FILTERED}.html`);
});
