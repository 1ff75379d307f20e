// Times sepglow, Skia and pixi-filters in one browser. Run by build-aux/bench-web.
import { writeFileSync } from "node:fs";
import { openBrowser } from "./browser.js";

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
  const { renderer, pixi, sheet, rows } = await page.evaluate(async () => (await import("./peers-page.js")).measure());

  console.log(`Chromium ${browser.version()}, PixiJS ${pixi}, ${renderer}\n`);
  console.log("| effect | engine | ms | times sepglow's |\n|---|---|--:|--:|");
  for (const { engine, effect, length, ms } of rows) {
    const ours = rows.find((row) => row.effect === effect && row.length === length);
    console.log(`| ${effect} ${length || ""} | ${engine} | ${ms.toFixed(1)} | ${(ms / ours.ms).toFixed(1)} |`);
  }
  writeFileSync("build-web/peers.png", Buffer.from(sheet.split(",")[1], "base64"));
  console.log("\nThe pictures are side by side in build-web/peers.png");
} finally {
  await close();
}
