// The C library through Emscripten's own GL, in a context whose objects JavaScript made.
import load from "/emscripten_host.mjs";
import { equal, pixelAt, readGl } from "./check.js";
import { disturb, keepingState, newGl } from "./engine-state.js";

/**
 * @param {1 | 2} majorVersion
 * @param {boolean} enableExtensionsByDefault
 * @param {string[]} hidden extensions that the browser is to lack
 */
async function paintRamp(majorVersion, enableExtensionsByDefault, hidden = []) {
  const [{ GL, ccall }, gl] = [await load(), newGl(majorVersion, 1)];
  const listed = gl.getSupportedExtensions().filter((name) => !hidden.includes(name));
  gl.getSupportedExtensions = () => listed;
  GL.makeContextCurrent(GL.registerContext(gl, { majorVersion, enableExtensionsByDefault }));
  gl.getError(); // Emscripten's own, from enabling every extension.
  const name = GL.getNewId(GL.textures);
  GL.textures[name] = Object.assign(gl.createTexture(), { name });
  gl.bindTexture(gl.TEXTURE_2D, GL.textures[name]);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 4, 4, 0, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(64).fill(255));
  disturb(gl, 16);
  equal(keepingState(gl, () => ccall("paint_white_ramp", "string", ["number"], [name])), "", "the message");
  equal(pixelAt(readGl(gl, 16, 16), 4, 8), [128, 128, 128, 128], "the outline");
}

export default {
  "WebGL 1": () => paintRamp(1, true),
  "WebGL 2": () => paintRamp(2, true),
  "WebGL 1 with no extension enabled": () => paintRamp(1, false),
  "WebGL 2 with no extension enabled": () => paintRamp(2, false),
  "WebGL 1 without vertex array objects": () => paintRamp(1, false, ["OES_vertex_array_object"]),
};
