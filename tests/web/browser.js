// Chromium on a page that we serve on localhost.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { chromium } from "playwright-core";

/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * Serves each file from the first folder that has it.
 * @param {string[]} folders
 */
async function serve(folders) {
  const server = createServer(async (request, response) => {
    const name = path.posix.normalize(`/${request.url}`);
    for (const folder of folders) {
      const body = await readFile(path.join(folder, name)).catch(() => undefined);
      if (body) return response.writeHead(200, { "content-type": TYPES[path.extname(name)] }).end(body);
    }
    response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

/**
 * `complaints` collects the page's errors and warnings, and any request that leaves our server.
 * @param {string[]} folders
 * @param {import("playwright-core").LaunchOptions} options
 */
export async function openBrowser(folders, options) {
  const server = await serve(folders);
  const origin = `http://127.0.0.1:${server.address().port}`;
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, ...options });
  const page = await browser.newPage({
    viewport: { width: 1200, height: 800 },
    permissions: ["clipboard-read", "clipboard-write"],
  });
  /** @type {string[]} */
  const complaints = [];
  page.on("console", (message) => ["warning", "error"].includes(message.type()) && complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("request", (request) => request.url().includes(origin) || complaints.push(`request for ${request.url()}`));
  const close = async () => {
    await browser.close();
    server.close();
  };
  return { browser, page, origin, complaints, close };
}
