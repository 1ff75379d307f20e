// A browser that, like Chromium before about version 115, compiles no large module at once.
import { Context, render, start, startGl } from "sepglow";
import { equal, newCanvas, throws } from "./check.js";
import { rocket } from "./subjects.js";

for (const name of ["Module", "Instance"]) {
  WebAssembly[name] = new Proxy(WebAssembly[name], {
    construct() {
      throw new RangeError(`WebAssembly.${name} is disallowed on the main thread, if the buffer size is larger than 4KB.`);
    },
  });
}

export default {
  async "the error names the call that helps"() {
    const gl = newCanvas(1).getContext("webgl");
    throws(() => render(rocket, { glow: 4 }), "wasm", /await start\(\)/);
    await Promise.all([start(), start()]);
    equal(render(rocket, { glow: 4 }).width, rocket.width + 8, "the picture's width");
    throws(() => new Context(gl), "wasm", /await startGl\(\)/);
    await startGl();
    equal(new Context(gl).stats.masks, 0, "a new context's masks");
  },
};
