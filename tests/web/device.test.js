// "Check this device".
import assert from "node:assert/strict";
import { test } from "node:test";
import { page, shell, visit } from "./playground.js";

/** @param {string[]} [only] the names of cases, to spare the time of the others */
async function runCheck(only) {
  await page.evaluate(async (only) => {
    const { CASES } = await import("./device-cases.js");
    if (only) CASES.splice(0, Infinity, ...CASES.filter(([name]) => only.includes(name)));
  }, only);
  await page.getByRole("button", { name: "Check this device" }).click();
  await page.locator("#check[aria-busy=false]").waitFor({ timeout: 300000 });
  return page.textContent("#report");
}

test("it has the cases, the paths and the bounds of `sepglow check`, passes here, and its report can be copied", async () => {
  await visit("");
  const report = await runCheck();
  assert.match(report, /^sepglow +\d+\.\d+\.\d+\nbrowser +Mozilla.*\nrenderer +\S/);
  assert.match(report, /\nPassed: this device draws all \d+ pictures within their bounds\.\n$/, report.match(/.*FAILED.*/g)?.join("\n"));
  const ours = [...report.matchAll(/^(\S+) +(\S+) +\d+ +(\d+) +[\d.]+ +([\d.]+) {2}ok$/gm)].map((found) => found.slice(1).join());
  const { results } = JSON.parse(shell("sepglow check --json").stdout);
  assert.deepEqual(ours.sort(), results.map((each) => [each.case, each.path, each.largest_bound, each.mean_bound].join()).sort());
  await page.click("#copy-report");
  await page.locator("#copy-report", { hasText: "Copied" }).waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), report);
});

test("it fails on a fault that is planted in the shaders", async () => {
  await visit("");
  await page.evaluate(() => {
    const { shaderSource } = WebGLRenderingContext.prototype;
    WebGLRenderingContext.prototype.shaderSource = function (shader, text) {
      const isFragment = this.getShaderParameter(shader, this.SHADER_TYPE) === this.FRAGMENT_SHADER;
      const faulty = `${text.replace(/void main\b/, "void sound")}\nvoid main() { sound(); gl_FragColor *= 0.9; }`;
      shaderSource.call(this, shader, isFragment ? faulty : text);
    };
  });
  assert.match(await runCheck(["glow"]), /^glow +baked +\d+ .*FAILED$[^]*^FAILED: this device draws 5 of the 5 pictures wrongly\.$/m);
});

test("it blames a browser that falsifies pixels, and not the device", async () => {
  await visit("");
  await page.evaluate(() => (WebGLRenderingContext.prototype.readPixels = (...given) => given.at(-1).fill(77)));
  assert.match(await runCheck(), /\nCannot check: this browser falsifies .*\n$/);
});
