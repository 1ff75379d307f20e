// Usage: node bench.js PART... Times the package in PixiJS and Phaser. Run by build-aux/bench-web.
import { launch, newPage, serve } from "./browser.js";

const server = await serve(["tests/npm/page", "build-npm/bench", "tests/npm", "doc/images"]);
const browser = await launch("chromium");
try {
  for (const part of process.argv.slice(2)) {
    const { page, complaints } = await newPage(browser);
    await page.goto(`${server.origin}/index.html`);
    const [plain, ...rows] = await page.evaluate(async (part) => (await import("/bench.js")).default[part](), part);
    if (complaints.length) throw new Error(complaints.join("\n"));
    console.log(`\n| ${part} | draw calls | ms | times plain | net ms | net, times sepglow's |\n|---|--:|--:|--:|--:|--:|`);
    console.log(`| ${plain.name} | ${plain.calls} | ${plain.ms.toFixed(1)} |`);
    rows.forEach(({ name, calls, ms }, i) => {
      const ours = rows[i - (i % 2)]; // Each of sepglow's rows comes before the engine's for the same effect.
      const net = rows.length > 1 ? [(ms - plain.ms).toFixed(1), ((ms - plain.ms) / (ours.ms - plain.ms)).toFixed(1)] : [];
      console.log(`| ${[name, calls, ms.toFixed(1), (ms / plain.ms).toFixed(2), ...net].join(" | ")} |`);
    });
    await page.close();
  }
} finally {
  await browser.close();
  server.close();
}
