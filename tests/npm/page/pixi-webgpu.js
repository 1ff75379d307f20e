// sepglow/pixi on WebGPU. PixiJS cannot use that in a page where it has used WebGL.
import { StyleFilter } from "sepglow/pixi";
import { equal, samePixels, warningsDuring } from "./check.js";
import { checkSheet, newSprite, onCpu, withRenderer } from "./pixi.js";
import { LOOK } from "./subjects.js";

export default {
  "a sheet's frames stay in place": withRenderer({ preference: "webgpu" }, checkSheet),
  "the filter warns once, and draws the plain object": withRenderer({ preference: "webgpu" }, async (renderer, show) => {
    const [wanted, sprite] = [await onCpu(""), newSprite({ filters: [new StyleFilter(LOOK).prepare(renderer)] })];
    const warnings = warningsDuring(() => [0, 1].forEach((frame) => samePixels(show(sprite), wanted, `frame ${frame}`)));
    equal(warnings.map((warning) => /preference/.test(warning)), [true], "the warnings");
  }),
};
