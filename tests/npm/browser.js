// A browser on pages that we serve on localhost.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import puppeteer from "puppeteer-core";

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".mjs": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * Serves each file from the first folder that has it.
 * @param {string[]} folders
 */
export async function serve(folders) {
  const server = createServer(async (request, response) => {
    const name = path.normalize(new URL(request.url ?? "", "http://localhost").pathname);
    for (const folder of folders) {
      const body = await readFile(path.join(folder, name)).catch(() => undefined);
      if (body) return response.writeHead(200, { "content-type": TYPES[path.extname(name)] ?? "text/plain" }).end(body);
    }
    response.writeHead(name === "/favicon.ico" ? 204 : 404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { origin: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}

const find = (/** @type {string} */ program) => execFileSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).trim();

const CHROMIUM_FLAGS = {
  // Both canvas and WebGL are on the system's GL driver. The benchmark's slowest filter needs seconds.
  chromium: ["--use-gl=angle", "--use-angle=gles-egl", "--ignore-gpu-blocklist", "--enable-gpu-rasterization", "--disable-gpu-watchdog"],
  // Everything is on SwiftShader, which comes with Chromium and needs no GPU.
  webgpu: ["--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader", "--enable-features=Vulkan", "--use-vulkan=swiftshader",
    "--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
};

/**
 * They need a display, such as Xvfb's.
 * @param {"chromium" | "webgpu" | "firefox" | "private"} name the last is Firefox as Tor Browser sets it
 */
export const launch = (name) => puppeteer.launch({
  headless: false,
  protocolTimeout: 900_000,
  ...(name in CHROMIUM_FLAGS ? { executablePath: process.env.CHROMIUM ?? find("chromium"), args: ["--no-sandbox", ...CHROMIUM_FLAGS[name]] } : {
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? find("firefox-esr"),
    extraPrefsFirefox: { "webgl.force-enabled": true, "privacy.resistFingerprinting": name === "private" },
  }),
});

/** What browsers and engines say when a test reads pixels, or loses a context on purpose. */
const EXPECTED = /GPU stall due to ReadPixels|CONTEXT_LOST_WEBGL|WebGL context was lost|WebGL Context (lost|restored)|delete: object does not belong/i;

/**
 * `complaints` collects the page's errors and warnings.
 * @param {import("puppeteer-core").Browser | import("puppeteer-core").BrowserContext} browser
 */
export async function newPage(browser) {
  const page = await browser.newPage();
  /** @type {string[]} */
  const complaints = [];
  page.on("console", (message) =>
    ["warn", "error"].includes(message.type()) && !EXPECTED.test(message.text()) && complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  return { page, complaints };
}
