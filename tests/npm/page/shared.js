// Context: masks and draws in a WebGL context that the user owns.
import { Context, Paint, Style } from "sepglow";
import {
  byCommandOnGl, callsDuring, equal, fade, loseAndRestore, ok, pixelAt, readGl, samePixels, slowCalls, throws,
} from "./check.js";
import { disturb, keepingState, newGl, useNewProgram } from "./engine-state.js";
import { LAYERS, LOOK, makeSprite } from "./subjects.js";

const SIDE = 80;
const image = makeSprite();
const PLACE = { x: 18, y: 21 };
const wantedFor = (/** @type {string} */ look, subject = image) => byCommandOnGl(subject, look, { width: SIDE, height: SIDE }, PLACE.x, PLACE.y);

/** @param {WebGLRenderingContext} gl */
function upload(gl, bottomUp = false) {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, bottomUp);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
  return { texture, textureWidth: image.width, textureHeight: image.height, premultiplied: true, bottomUp };
}

/**
 * @param {Context} context
 * @param {WebGLRenderingContext} gl
 * @param {import("sepglow").Item} item
 */
function shown(context, gl, item) {
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  gl.clear(gl.COLOR_BUFFER_BIT);
  context.draw({ ...PLACE, ...item });
  return readGl(gl);
}

/** @type {Record<string, (gl: WebGL2RenderingContext) => unknown>} */
const CASES = {
  async "it draws the command's picture, and puts back an engine's state"(gl) {
    const sprite = upload(gl, true);
    disturb(gl, SIDE);
    const context = keepingState(gl, () => new Context(gl));
    // The first round asks for the state, and the second has watched it being set.
    for (const [look, bake] of [[LAYERS, "bake"], [`${LOOK}\nstroke-ramp 90deg, #fff8, #f008`, "bakeLayer"]]) {
      const mask = keepingState(gl, () => context[bake](sprite, look, { keep: false }));
      keepingState(gl, () => context.draw({ mask, ...PLACE }, { width: SIDE, height: SIDE }));
      samePixels(readGl(gl), await wantedFor(look), look);
      gl.colorMask(true, true, true, true);
      if (gl.PIXEL_UNPACK_BUFFER) gl.deleteBuffer(gl.getParameter(gl.PIXEL_UNPACK_BUFFER_BINDING));
      gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
      disturb(gl, SIDE);
      gl.activeTexture(gl.TEXTURE0);
      gl.deleteTexture(gl.getParameter(gl.TEXTURE_BINDING_2D));
    }
    keepingState(gl, () => context.destroy());
    gl.bindTexture(gl.TEXTURE_2D, sprite.texture);
    equal(gl.getTexParameter(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S), gl.REPEAT, "the texture's wrap mode");
  },

  "a steady frame asks nothing and allocates nothing"(gl) {
    const [sprite, context] = [upload(gl), new Context(gl)];
    const [flat, borrowed] = [context.bake(sprite, LAYERS), context.bakeLayer(sprite, LOOK, { keep: false })];
    const frame = () => {
      gl.blendFunc(gl.ONE, gl.ONE);
      context.bake(sprite, LAYERS, { into: flat });
      context.bakeLayer(sprite, LOOK, { keep: false, into: borrowed });
      context.draw([{ mask: flat }, { mask: borrowed }, { sprite }]);
    };
    frame();
    frame();
    const calls = callsDuring(gl, frame);
    ok(calls.some((name) => /^(draw|bufferData)/.test(name)), "the spy saw the frame");
    equal(slowCalls(calls), [], "the slow calls");
  },

  async "one mask takes any paint, intensity and tint, in one draw call"(gl) {
    const context = new Context(gl, { restoreState: false });
    const mask = context.bakeLayer(upload(gl), LOOK);
    const paint = new Paint({ glow: 6, glowColor: "lime", stroke: 2, strokeColor: "white" });
    const wanted = await wantedFor("glow 6\nglow-color lime\nglow-intensity 0.5\nstroke 2\nstroke-color white\ntint #ff8040");
    samePixels(shown(context, gl, { mask, paint, intensity: 0.5, tint: 0xff8040 }), wanted, "a painted mask");
    const before = context.stats.drawCalls;
    context.draw(Array.from({ length: 50 }, (_, x) => ({ mask, x, paint: x % 2 ? paint : undefined })));
    equal(context.stats.drawCalls - before, 1, "the draw calls");
    equal(mask.bounds, { x: -4, y: -3, width: 52, height: 42 }, "the bounds");
    ok(!Object.hasOwn(gl, "blendFunc"), "the context's methods are not wrapped");
  },

  async "a stack takes any colours, drawn straight or flattened"(gl) {
    const [sprite, context] = [upload(gl), new Context(gl)];
    const [stack, changed] = [context.bakeStack(sprite, LAYERS), LAYERS.replace("white", "lime")];
    const straight = (/** @type {object} */ item) => {
      gl.clear(gl.COLOR_BUFFER_BIT);
      keepingState(gl, () => context.drawStacks({ stack, ...PLACE, ...item }));
      return readGl(gl);
    };
    // The library's own bound between a stack and its bake.
    const BOUND = 6;
    samePixels(straight({}), await wantedFor(LAYERS), "as it was baked", BOUND);
    samePixels(straight({ style: new Style(changed), tint: [1, 1, 1, 0.5] }), fade(await wantedFor(changed), 0.5), "repainted and faded", BOUND);
    samePixels(straight({ strength: 0 }), await wantedFor(""), "with no strength");
    samePixels(shown(context, gl, { mask: context.flatten(stack, changed) }), await wantedFor(changed), "flattened");
    throws(() => straight({ style: new Style([{ stroke: 9 }, { stroke: 1 }, { glow: 1 }]) }), "invalid", /change of stroke/);
    throws(() => context.draw({ mask: stack }), "invalid", /a mask is needed/);
    stack.destroy();
    throws(() => straight({}), "destroyed", /stack/);
  },

  "it draws into the first of two draw buffers, and leaves both on"(gl) {
    const extension = gl.drawBuffers ? undefined : gl.getExtension("WEBGL_draw_buffers");
    const [sprite, context, both] = [upload(gl), new Context(gl), [gl.COLOR_ATTACHMENT0, gl.COLOR_ATTACHMENT0 + 1]];
    const mask = context.bake(sprite, LOOK);
    const wanted = shown(context, gl, { mask });
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
    for (const attachment of both) {
      const texture = gl.createTexture();
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, SIDE, SIDE, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, attachment, gl.TEXTURE_2D, texture, 0);
    }
    if (extension) extension.drawBuffersWEBGL(both);
    else gl.drawBuffers(both);
    context.draw({ mask, ...PLACE });
    samePixels(readGl(gl), wanted, "the picture");
    const DRAW_BUFFER1 = 0x8826;
    equal(gl.getParameter(DRAW_BUFFER1), both[1], "the second draw buffer");
  },

  async "a group and a drawing take one outline"(gl) {
    const [sprite, context] = [upload(gl), new Context(gl)];
    const halves = [{ sprite: { ...sprite, width: 20 } }, { sprite: { ...sprite, x: 20 }, x: 20 }];
    samePixels(shown(context, gl, { mask: context.bakeGroup(halves, LOOK) }), await wantedFor(LOOK), "a group");
    const bounds = { x: 0, y: 0, width: 40, height: 30 };
    const mask = context.bake({ bounds, draw: (target) => context.draw(halves, target) }, LAYERS);
    samePixels(shown(context, gl, { mask }), await wantedFor(LAYERS), "a drawing");
  },

  "a drawing may use its own shader, or throw"(gl) {
    const context = new Context(gl);
    const bounds = { x: 0, y: 0, width: 8, height: 8 };
    const draw = ({ matrix }) => {
      const program = useNewProgram(gl, "uniform mat4 m; attribute vec2 p; void main() { gl_Position = m * vec4(p, 0.0, 1.0); }");
      gl.uniformMatrix4fv(gl.getUniformLocation(program, "m"), false, matrix);
      gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
      gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([0, 0, 8, 0, 0, 4, 8, 4]), gl.STATIC_DRAW);
      gl.enableVertexAttribArray(0);
      gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
      gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    };
    const pixels = shown(context, gl, { mask: context.bakeLayer({ bounds, draw }, { stroke: 2, strokeColor: "#f00" }) });
    equal([1, 4, 7].map((y) => pixelAt(pixels, PLACE.x + 4, PLACE.y + y)), [[255, 255, 255, 255], [255, 0, 0, 255], [0, 0, 0, 0]], "a column");

    const failing = { bounds, draw: () => ok(false, "mine") };
    let message;
    keepingState(gl, () => {
      try {
        context.bake(failing, LOOK);
      } catch (error) {
        message = error.message;
      }
    });
    equal([message, context.stats.masks], ["mine", 1], "the exception, and the masks left");
    throws(() => context.bake({ bounds, draw: () => context.destroy() }, LOOK), "invalid", /cannot destroy/);
  },

  async "it comes back after a lost context, and says which masks to bake again"(gl) {
    const [sprite, context] = [upload(gl), new Context(gl)];
    const mask = context.bake(sprite, LOOK);
    gl.enable(gl.CULL_FACE);
    await loseAndRestore(gl, () => {
      context.bake(sprite, LOOK, { into: mask });
      context.draw({ mask });
      gl.enable(gl.SCISSOR_TEST); // This has no effect, and must not be remembered.
    });
    ok(mask.lost, "the mask is lost");
    throws(() => context.draw({ mask }), "lost", /bake it again/);
    const again = upload(gl);
    keepingState(gl, () => context.bake(again, LOOK, { into: mask }));
    ok(!mask.lost, "the mask is back");
    samePixels(shown(context, gl, { mask }), await wantedFor(LOOK), "the picture");
  },

  "faults and destroyed objects throw"(gl) {
    const [sprite, context, other, paint] = [upload(gl), new Context(gl), new Context(gl), new Paint()];
    const [mask, second] = context.bakeLayer([sprite, sprite], "");
    throws(() => new Context(null), "invalid", /WebGL context/);
    throws(() => context.bake({ ...sprite, texture: 1 }, LOOK), "invalid", /WebGLTexture/);
    throws(() => context.bake({ texture: sprite.texture }, LOOK), "invalid", /textureWidth/);
    throws(() => context.bake(undefined, LOOK), "invalid", /sprite or a drawing/);
    throws(() => context.draw({ mask, x: NaN }), "invalid", /transform/);
    throws(() => context.draw({ mask }, { mode: "add" }), "invalid", /blend, replace/);
    throws(() => other.draw({ mask }), "invalid", /another context/);
    paint.destroy();
    throws(() => context.draw({ mask, paint }), "destroyed", /paint/);
    mask.destroy();
    mask.destroy();
    throws(() => context.draw({ mask }), "destroyed", /mask/);
    context.destroy();
    context.destroy();
    throws(() => second.bounds, "destroyed", /mask/);
    throws(() => context.draw([]), "destroyed", /context/);
    second.destroy();
  },
};

export default Object.fromEntries([1, 2].flatMap((version) => Object.entries(CASES).map(([title, run]) => [
  `WebGL ${version}, ${title}`,
  async () => {
    const gl = newGl(version, SIDE);
    await run(gl);
    equal(gl.getError(), gl.NO_ERROR, "the GL's error");
    gl.getExtension("WEBGL_lose_context").loseContext(); // Browsers allow only a few.
  },
])));
