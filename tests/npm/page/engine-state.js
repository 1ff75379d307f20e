// A WebGL context in the state that an engine might leave it in, and a way to see that it still is.
import { equal, newCanvas, ok } from "./check.js";

const UNITS = 5;

/**
 * @param {1 | 2} version
 * @param {number} side
 * @returns {WebGL2RenderingContext}
 */
export function newGl(version, side) {
  const gl = newCanvas(side).getContext(version === 1 ? "webgl" : "webgl2", { antialias: false, preserveDrawingBuffer: true });
  ok(gl, `no WebGL ${version}`);
  return gl;
}

/** @param {WebGLRenderingContext} gl */
export function useNewProgram(gl, vertex = "void main() { gl_Position = vec4(0.0); }", fragment = "void main() { gl_FragColor = vec4(1.0); }") {
  const program = gl.createProgram();
  for (const [type, source] of [[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  return program;
}

/**
 * Binds a framebuffer of this size, and an object of JavaScript's to all else, and sets odd values.
 * @param {WebGL2RenderingContext} gl
 * @param {number} side
 */
export function disturb(gl, side) {
  const second = gl instanceof WebGL2RenderingContext;
  const target = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, target);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, side, side, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, target, 0);
  gl.clearColor(0, 0, 0, 0);
  gl.clear(gl.COLOR_BUFFER_BIT);
  for (let unit = 0; unit < UNITS; unit++) {
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    if (second) gl.bindSampler(unit, gl.createSampler());
  }
  useNewProgram(gl);
  if (second) gl.bindVertexArray(gl.createVertexArray());
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.vertexAttribPointer(1, 3, gl.SHORT, true, 8, 2);
  gl.enableVertexAttribArray(1);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.viewport(1, 2, 3, 4);
  gl.scissor(2, 1, 4, 3);
  gl.clearColor(0.25, 0.5, 0.75, 1);
  gl.colorMask(true, false, true, false);
  gl.blendFuncSeparate(gl.DST_COLOR, gl.ONE, gl.ZERO, gl.SRC_ALPHA);
  gl.blendEquation(gl.FUNC_SUBTRACT);
  gl.enable(gl.CULL_FACE);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
  gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
  gl.pixelStorei(gl.UNPACK_ALIGNMENT, 8);
  if (!second) return;
  gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, gl.createBuffer());
  for (const name of ["ROW_LENGTH", "SKIP_ROWS", "SKIP_PIXELS", "IMAGE_HEIGHT", "SKIP_IMAGES"]) gl.pixelStorei(gl[`UNPACK_${name}`], 3);
}

const PARAMETERS = `ACTIVE_TEXTURE ARRAY_BUFFER_BINDING BLEND BLEND_DST_ALPHA BLEND_DST_RGB BLEND_EQUATION_ALPHA
  BLEND_EQUATION_RGB BLEND_SRC_ALPHA BLEND_SRC_RGB COLOR_CLEAR_VALUE COLOR_WRITEMASK CULL_FACE CURRENT_PROGRAM DEPTH_FUNC
  DEPTH_TEST DEPTH_WRITEMASK DITHER ELEMENT_ARRAY_BUFFER_BINDING FRAMEBUFFER_BINDING PIXEL_UNPACK_BUFFER_BINDING
  READ_FRAMEBUFFER_BINDING SCISSOR_BOX SCISSOR_TEST STENCIL_TEST UNPACK_ALIGNMENT UNPACK_COLORSPACE_CONVERSION_WEBGL
  UNPACK_FLIP_Y_WEBGL UNPACK_PREMULTIPLY_ALPHA_WEBGL UNPACK_ROW_LENGTH UNPACK_SKIP_PIXELS UNPACK_SKIP_ROWS
  VERTEX_ARRAY_BINDING VIEWPORT`.split(/\s+/);

/** @param {WebGL2RenderingContext} gl */
function readState(gl) {
  const state = Object.fromEntries(PARAMETERS.filter((name) => name in gl).map((name) => [name, gl.getParameter(gl[name])]));
  for (let unit = 0; unit < UNITS; unit++) {
    gl.activeTexture(gl.TEXTURE0 + unit);
    state[`texture ${unit}`] = gl.getParameter(gl.TEXTURE_BINDING_2D);
    if (gl.SAMPLER_BINDING) state[`sampler ${unit}`] = gl.getParameter(gl.SAMPLER_BINDING);
  }
  gl.activeTexture(state.ACTIVE_TEXTURE);
  for (let i = 0; i < 8; i++) {
    for (const name of ["BUFFER_BINDING", "ENABLED", "SIZE", "STRIDE", "TYPE"]) {
      state[`attribute ${i} ${name}`] = gl.getVertexAttrib(i, gl[`VERTEX_ATTRIB_ARRAY_${name}`]);
    }
  }
  return state;
}

/**
 * Runs `work`, and checks that it left the state as it was and raised no error.
 * @template T
 * @param {WebGL2RenderingContext} gl
 * @param {() => T} work
 */
export function keepingState(gl, work) {
  const before = readState(gl);
  const result = work();
  equal(gl.getError(), gl.NO_ERROR, "the GL's error");
  for (const [name, value] of Object.entries(readState(gl))) {
    ok(value?.length ? String(value) === String(before[name]) : value === before[name], `${name} was ${before[name]}, and is now ${value}`);
  }
  return result;
}
