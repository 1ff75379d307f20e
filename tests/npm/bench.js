// Usage: node bench.js PART... Runs those files of bench/ in Chromium. See build-aux/bench-web.
import { writeFileSync } from "node:fs";
import { launch, newPage, serve } from "./browser.js";

/**
 * Net times leave out the engine's own plain draw.
 * @param {{engine: string, how: string, effect: string, ms: number, calls?: number}[]} rows
 */
function printTable(rows) {
  const plain = ({ engine }) => rows.find((row) => row.engine === engine && row.effect === "plain").ms;
  const net = (row) => row.ms - plain(row);
  console.log("| effect | engine | draw calls | ms | times its plain draw | times sepglow's | net ms | net, times sepglow's |");
  console.log("|---|---|--:|--:|--:|--:|--:|--:|");
  for (const row of rows) {
    const ours = rows.find(({ effect }) => effect === row.effect);
    const ratios = [(row.ms / plain(row)).toFixed(2), (row.ms / ours.ms).toFixed(1)];
    const nets = net(ours) > 0.05 * ours.ms ? [net(row).toFixed(1), (net(row) / net(ours)).toFixed(1)] : []; // Less is only noise.
    const name = `${row.engine} ${row.how}`.trim();
    console.log(`| ${[row.effect, name, row.calls, row.ms.toFixed(1), ...(row.effect === "plain" ? [] : [...ratios, ...nets])].join(" | ")} |`);
  }
}

/**
 * Each run has a browser context of its own, so that no compiled code is left from the last.
 * @param {import("puppeteer-core").Browser} browser
 * @param {string} origin
 */
async function printFirstTimes(browser, origin) {
  console.log("\nfirst\n\n| look, on 128 x 128 | the first styled texture, ms | a later one, ms | the first frame with a filter, ms |\n|---|--:|--:|--:|");
  for (const name of ["glow and outline", "gold"]) {
    const runs = [];
    while (runs.length < 5) {
      const context = await browser.createBrowserContext();
      const { page, complaints } = await newPage(context);
      await page.goto(`${origin}/index.html`);
      runs.push(await page.evaluate(async (name) => (await import("/bench/first.js")).measure(name), name));
      if (complaints.length) throw new Error(complaints.join("\n"));
      await context.close();
    }
    const medians = runs[0].map((_, i) => runs.map((run) => run[i]).sort((a, b) => a - b)[2].toFixed(1));
    console.log(`| ${name} | ${medians.join(" | ")} |`);
  }
}

const server = await serve(["tests/npm/page", "build-npm/bench", "tests/npm", "doc/images", "src"]);
const browser = await launch("chromium");
try {
  const { gpu } = await (await browser.target().createCDPSession()).send("SystemInfo.getInfo");
  if (!gpu.featureStatus["2d_canvas"].startsWith("enabled")) {
    throw new Error("Chromium's canvas is not on the GL driver, so Skia's times would not compare");
  }
  console.log(`${await browser.version()}, ${gpu.auxAttributes.glRenderer}`);
  for (const part of process.argv.slice(2)) {
    if (part === "first") {
      await printFirstTimes(browser, server.origin);
      continue;
    }
    const { page, complaints } = await newPage(browser);
    await page.goto(`${server.origin}/index.html`);
    const { rows, sheet } = await page.evaluate(async (part) => (await import(`/bench/${part}.js`)).measure(), part);
    if (complaints.length) throw new Error(complaints.join("\n"));
    writeFileSync(`build-npm/bench/${part}.png`, sheet.split(",")[1], "base64");
    console.log(`\n${part}, whose pictures are side by side in build-npm/bench/${part}.png\n`);
    printTable(rows);
    await page.close();
  }
} finally {
  await browser.close();
  server.close();
}
