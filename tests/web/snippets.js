// Runs the C and the JavaScript that the page offers, on the rocket.
import { execFileSync } from "node:child_process";
import { before } from "node:test";
import { EXACT, assertAlike, out, page, premultiplied, readPicture, top } from "./playground.js";

/** @typedef {import("./playground.js").Picture} Picture */

const SIDE = readPicture("rocket.png").width;
const FLAGS = ["-std=c11", "-Wall", "-Wconversion", "-Werror", `-I${top}/include`];
before(() => execFileSync("cc", [...FLAGS, "-c", `${top}/tests/web/snippet_host.c`], { cwd: out }));

/** @param {number} width of the result */
async function layoutOf(width) {
  const scale = Number(await page.inputValue("[name=scale]"));
  return { scale, pad: (width / scale - SIDE) / 2 };
}

/**
 * Returns what it draws, premultiplied. A game has one sprite, which is red, and a panel is not stretched.
 * @param {number} width of the result
 * @param {number} seconds
 */
export async function runC(width, seconds) {
  const code = await page.textContent("#code");
  const input = `#include <GLES2/gl2.h>
    #include <math.h>
    #include <sepglow/style.h>
    #include <string.h>
    sepglow_error error;
    ${code.includes("sepglow_stack") ? "sepglow_stack_item" : "sepglow_item"} items[1];
    sepglow_style *styles[1];
    const char *colors[] = {"red"};
    size_t count = 1;
    float width = ${SIDE}, height = ${SIDE}, border = 100, transforms[][6] = {{1, 0, 0, 1}};
    void snippet(sepglow_context *context, sepglow_sprite sprite, sepglow_drawing line, sepglow_target target,
                 float x, float y, double seconds) {
      transforms[0][4] = x, transforms[0][5] = y;
      ${code}
    }`;
  const libraries = [`-L${top}/build/.libs`, `-Wl,-rpath,${top}/build/.libs`, "-lsepglow-headless", "-lsepglow", "-lGLESv2", "-lm"];
  execFileSync("cc", [...FLAGS, "-o", "snippet", "snippet_host.o", "-xc", "-", ...libraries], { input, cwd: out });
  const { pad, scale } = await layoutOf(width);
  execFileSync("./snippet", ["rocket.png", "code.png", pad, scale, seconds].map(String), { cwd: out });
  return readPicture("code.png");
}

/**
 * As runC().
 * @param {number} width
 * @param {number} seconds
 */
export async function runScript(width, seconds) {
  const code = await page.textContent("#script");
  const text = await page.evaluate(async ({ code, size, side, seconds, pad, scale }) => {
    // A canvas would round the colours of the faint pixels, which a blend mode then magnifies.
    const { pixels } = await (await import("./png.js")).readPng(await (await fetch("rocket.png")).blob());
    const image = new ImageData(pixels.data, side, side);
    const run = async (given, last) => {
      window.given = given;
      const source = `const { ${Object.keys(given)} } = given;\n${code}\n${last}`;
      return import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
    };
    const flat = new OffscreenCanvas(size, size).getContext("2d", { willReadFrequently: true });
    if (code.includes("render(")) {
      const { canvas, left, top } = await run({ image }, "export { canvas, left, top };");
      flat.drawImage(canvas, (pad + left) * scale, (pad + top) * scale);
    } else {
      // One context serves every run: a browser allows only a few.
      const gl = (window.gameGl ??= new OffscreenCanvas(1, 1).getContext("webgl", { antialias: false }));
      Object.assign(gl.canvas, { width: size, height: size });
      gl.clear(gl.COLOR_BUFFER_BIT);
      const source = { texture: gl.createTexture(), textureWidth: side, textureHeight: side };
      gl.bindTexture(gl.TEXTURE_2D, source.texture);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
      const [x, y] = [pad * scale, pad * scale];
      const sprites = [{ color: "red", transform: [1, 0, 0, 1, x, y] }];
      await run({ gl, source, x, y, seconds, sprites, width: side, height: side, border: 100 }, "context.destroy();");
      flat.drawImage(gl.canvas, 0, 0);
    }
    const { data } = flat.getImageData(0, 0, size, size);
    return btoa(Array.from({ length: size }, (_, y) => String.fromCharCode(...data.subarray(4 * size * y, 4 * size * (y + 1)))).join(""));
  }, { code, size: width, side: SIDE, seconds, ...await layoutOf(width) });
  return premultiplied({ width, height: width, data: Buffer.from(text, "base64") });
}

/** A stack may differ from a baked style by this. */
const STACK = 6;

/**
 * Each box against the command's premultiplied picture by the same door.
 * @param {Picture} onCpu
 * @param {Picture} onGl
 * @param {number[]} bounds between two GL drivers
 */
export async function matchCode(onCpu, onGl, [tolerance, exempt], seconds = 0) {
  const script = await page.textContent("#script");
  const [usesStack, usesGl] = ["bakeStack", "Context"].map((word) => script.includes(word));
  const ofPath = usesStack ? STACK : 0;
  assertAlike(await runC(onGl.width, seconds), onGl, [Math.max(tolerance, ofPath), exempt], "the C's picture");
  // The browser has both another path and another driver than the command.
  assertAlike(await runScript(onGl.width, seconds), usesGl ? onGl : onCpu, usesGl ? [tolerance + ofPath, exempt] : EXACT, "the JavaScript's picture");
}
