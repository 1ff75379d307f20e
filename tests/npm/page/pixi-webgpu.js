// sepglow/pixi on WebGPU. PixiJS cannot use that in a page where it has used WebGL.
import { StyleFilter } from "sepglow/pixi";
import { throws } from "./check.js";
import { checkSheet, newSprite, withRenderer } from "./pixi.js";
import { LOOK } from "./subjects.js";

export default {
  "a sheet's frames stay in place": withRenderer({ preference: "webgpu" }, checkSheet),
  "the filter says that it needs WebGL": withRenderer({ preference: "webgpu" }, (_, show) =>
    throws(() => show(newSprite({ filters: [new StyleFilter(LOOK)] })), "gl", /preference/)),
};
