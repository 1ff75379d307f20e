// "Check this device": runs the check, and writes a report to copy.
import { version } from "sepglow";
import { findings } from "./device-check.js";
import { byId } from "./dom.js";

/** @param {WebGLRenderingContext} gl */
function factsOf(gl) {
  const unmasked = gl.getExtension("WEBGL_debug_renderer_info");
  return {
    renderer: gl.getParameter(unmasked?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER),
    vendor: gl.getParameter(unmasked?.UNMASKED_VENDOR_WEBGL ?? gl.VENDOR),
    version: gl.getParameter(gl.VERSION),
    precision: gl.getShaderPrecisionFormat(gl.FRAGMENT_SHADER, gl.HIGH_FLOAT)?.precision ? "highp" : "mediump",
  };
}

const factLines = (/** @type {Record<string, string>} */ facts) => Object.entries(facts).map(([name, fact]) => `${name.padEnd(10)} ${fact}`);

/** @type {(name: string, path: string, rest: string) => string} */
const tableLine = (name, path, rest) => `${name.padEnd(15)} ${path.padEnd(10)} ${rest}`;

/** @param {import("./device-check.js").Finding} finding */
function lineOf({ name, path, bounds, differences, error, passed }) {
  if (!differences) return tableLine(name, path, `FAILED: ${error}`);
  const numbers = [differences.largest, bounds.largest, differences.mean.toFixed(2), bounds.mean].map((n) => String(n).padStart(7));
  return tableLine(name, path, `${numbers.join("")}  ${passed ? "ok" : "FAILED"}`);
}

/**
 * Returns the verdict.
 * @param {(...lines: string[]) => void} write
 */
async function check(write) {
  const gl = document.createElement("canvas").getContext("webgl", { antialias: false, depth: false });
  if (!gl) throw new Error("this browser has no WebGL");
  try {
    write(...factLines(factsOf(gl)), "", "Differences from the CPU's picture, in steps of 255:", "", tableLine("case", "path", "largest  bound   mean  bound"));
    let [count, failures] = [0, 0];
    for (const finding of findings(gl)) {
      [count, failures] = [count + 1, failures + Number(!finding.passed)];
      write(lineOf(finding));
      byId("verdict").textContent = `Checking: ${Math.round(100 * finding.progress)}%`;
      await new Promise((done) => setTimeout(done));
    }
    return failures ? `FAILED: this device draws ${failures} of the ${count} pictures wrongly.` : `Passed: this device draws all ${count} pictures within their bounds.`;
  } finally {
    // A page may have only a few contexts.
    gl.getExtension("WEBGL_lose_context")?.loseContext();
  }
}

export function offerDeviceCheck() {
  const [button, report] = [byId("check"), byId("report")];
  const write = (/** @type {string[]} */ ...lines) => report.append(lines.map((line) => `${line}\n`).join(""));
  button.addEventListener("click", async () => {
    if (button.ariaBusy === "true") return;
    [button.ariaBusy, byId("check-result").hidden, report.textContent] = ["true", false, ""];
    button.scrollIntoView();
    write(...factLines({ sepglow: version, browser: navigator.userAgent }));
    const verdict = await check(write).catch((problem) => `Cannot check: ${problem.message}.`);
    write("", (byId("verdict").textContent = verdict));
    button.ariaBusy = "false";
  });
}
