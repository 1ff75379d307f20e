// The package as a user meets it: installed in build-npm/game, with the programs of its README.
import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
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

/** Each draws the rocket in the middle of a clear canvas, with this look. */
const programs = Array.from(read(`${PACKAGE}/README.md`).matchAll(/^```js\n(.*?)^```/gms), ([, code]) => code);
const [SIDE, LOOK] = [200, "glow 12\nglow-color gold\nstroke 2\nstroke-color white"];
const rocket = readFileSync("doc/images/rocket.png", "base64");
const wanted = Buffer.from(runCommand(rocket, `${LOOK}\npad 36\nbackground #203040`).data, "base64");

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

/** @param {string} address */
async function checkPage(address) {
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

test("the main entry point is at most 150 KB gzipped", (t) => {
  const files = readdirSync(PACKAGE).filter((file) => file.endsWith(".js") && !/^(pixi|phaser|filter|styles)\./.test(file));
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(`${PACKAGE}/${file}`)).length, 0);
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes <= 150_000, `${bytes} bytes`);
});

test("node can import it, as a server that renders pages does", async () => {
  const { Style } = await import(`${PACKAGE}/index.js`);
  assert.deepEqual(new Style("glow 3").bounds(4, 4), { x: -3, y: -3, width: 10, height: 10 });
});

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
  const server = await createServer({
    root: GAME, configFile: false, logLevel: "error", server: { host: "127.0.0.1", port: 0 }, optimizeDeps: { entries: "2.html" },
  });
  t.after(() => server.close());
  await server.listen();
  await checkPage(`${server.resolvedUrls.local[0]}2.html`);
});
