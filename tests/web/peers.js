// Times sepglow, Skia and pixi-filters in one browser. Run by build-aux/bench-web.
import { writeFileSync } from "node:fs";
import { openBrowser } from "./browser.js";

/**
 * Net times leave out the engine's own plain draw.
 * @param {{engine: string, how: string, effect: string, ms: number, calls?: number}[]} rows
 */
function printTable(rows) {
  const net = ({ engine, ms }) => ms - rows.find((row) => row.engine === engine && row.effect === "plain").ms;
  console.log("\n| effect | engine | draw calls | ms | times sepglow's | net ms | times sepglow's |\n|---|---|--:|--:|--:|--:|--:|");
  for (const row of rows) {
    const ours = rows.find(({ effect }) => effect === row.effect);
    const figures = [row.ms, row.ms / ours.ms, ...(row.effect === "plain" ? [] : [net(row), net(row) / net(ours)])];
    console.log(`| ${[row.effect, `${row.engine} ${row.how}`.trim(), row.calls, ...figures.map((n) => n.toFixed(1))].join(" | ")} |`);
  }
}

const PARTS = ["game", "sprite"];
const parts = process.argv.length > 2 ? process.argv.slice(2) : PARTS;
if (!parts.every((part) => PARTS.includes(part))) {
  console.error("usage: build-aux/bench-web [game] [sprite]");
  process.exit(2);
}

const modules = "tests/web/node_modules";
const folders = ["build-web/web", "tests/web", "doc/images", `${modules}/pixi.js/dist`, `${modules}/pixi-filters/dist`];
// These put both canvas and WebGL on the system's GL driver. The slowest filter needs seconds.
const args = ["--use-gl=angle", "--use-angle=gles-egl", "--ignore-gpu-blocklist", "--enable-gpu-rasterization",
  "--disable-gpu-watchdog"];
const { browser, page, origin, close } = await openBrowser(folders, { headless: false, args });
try {
  const { gpu } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getInfo");
  if (!gpu.featureStatus["2d_canvas"].startsWith("enabled")) {
    throw new Error("Chromium's canvas is not on the GL driver, so Skia's times would not compare");
  }
  await page.goto(`${origin}/peers.html`);
  const { renderer, pixi } = await page.evaluate(() => {
    const gl = document.createElement("canvas").getContext("webgl");
    return { renderer: gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL), pixi: window.PIXI.VERSION };
  });
  console.log(`Chromium ${browser.version()}, PixiJS ${pixi}, ${renderer}`);
  for (const part of parts) {
    const { rows, sheet } = await page.evaluate(async (part) => (await import(`./peers-${part}.js`)).measure(), part);
    printTable(rows);
    writeFileSync(`build-web/peers-${part}.png`, Buffer.from(sheet.split(",")[1], "base64"));
    console.log(`\nThe pictures are side by side in build-web/peers-${part}.png`);
  }
} finally {
  await close();
}
