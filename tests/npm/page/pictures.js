// render(), renderSheet() and Style: the CPU.
import { render, renderSheet, Style } from "sepglow";
import * as styles from "sepglow/styles";
import { byCommand, equal, loadImage, newCanvas, ok, pixelAt, pixelsOf, premultiply, samePixels, throws } from "./check.js";
import { crop, LOOK, makeSheet, rocket } from "./subjects.js";

/**
 * @param {HTMLImageElement | HTMLCanvasElement} image
 * @param {string} text
 */
async function matchCommand(image, text) {
  const picture = render(image, text);
  const { width, height, left, top, scale } = picture;
  // The margin shows that nothing was cut off.
  const wanted = await byCommand(image, text, { width: width + 8, height: height + 8 }, 4 - left * scale, 4 - top * scale, scale);
  samePixels(crop(premultiply(picture.pixels), -4, -4, width + 8, height + 8), wanted, text, 1);
  samePixels(pixelsOf(picture.canvas), premultiply(picture.pixels), "the canvas", 1);
}

const bytesOf = (/** @type {import("sepglow").Look} */ look, image = rocket) => render(image, look).pixels.data.join();

export default {
  "a glow and an outline match the command": () => matchCommand(rocket, LOOK),
  "a shadow, a ramp and a tint match the command": () =>
    matchCommand(rocket, "glow 6\nglow-offset 9,-3\nglow-ramp 90deg, red, #00f8\ntint #ff8c"),
  "a scale matches the command": () => matchCommand(rocket, `${LOOK}\nscale 2`),
  "pixel art matches the command": async () => matchCommand(await loadImage("heart.png"), "pixel-art\nscale 3\nstroke 1\nstroke-shape square"),

  async "the shipped styles match the command"() {
    ok(Object.keys(styles).length >= 8, "there are styles");
    for (const text of Object.values(styles)) await matchCommand(rocket, text);
  },

  "an object is the same as text"() {
    const wanted = bytesOf("glow 5\nglow-color #00ff08\nglow-offset 2.5,-3\nlayer\nstroke 3\nstroke-hollow\nstroke-ramp 90deg, red, #0000ff");
    const second = { stroke: 3, strokeHollow: true, strokeRamp: ["90deg", "red", 0x0000ff], fill: undefined };
    ok(bytesOf([{ glow: 5, glowColor: 0x00ff08, glowOffset: [2.5, -3] }, second]) === wanted, "camel case");
    ok(bytesOf([{ glow: "5px", "glow-color": "rgb(0, 255, 8)", "glow-offset": "2.5 -3" }, second]) === wanted, "hyphens");
    const style = new Style("glow 9\nglow-offset 2.5,-3").set({ glow: 5, glowColor: "#00ff08" }).addLayer(second);
    ok(bytesOf(new Style(style)) === wanted, "a copy of a changed Style");
    equal([style.layerCount, style.get("glowOffset"), style.get("glow", 1).isSet], [2, { isSet: true, numbers: [2.5, -3] }, false], "its options");
  },

  "a style's gradients can be read"() {
    const style = new Style([{ fill: "90deg, #f00, #00f0 25%" }, { glow: 2, glowRamp: ["white", "black"] }]);
    equal(style.getRamp("fill"), { angle: 90, stops: [{ place: 0, color: [1, 0, 0, 1] }, { place: 0.25, color: [0, 0, 1, 0] }] }, "the fill");
    equal(style.getRamp("glowRamp", 1), { stops: [{ place: 0, color: [1, 1, 1, 1] }, { place: 1, color: [0, 0, 0, 1] }] }, "the glow's");
    equal(style.getRamp("glow-ramp"), undefined, "one that is not set");
    throws(() => style.getRamp("glow"), "invalid", /glow/);
  },

  async "every kind of image gives the same picture"() {
    const bubble = await loadImage("bubble.png"); // translucent, so that a wrong kind of alpha shows
    const wanted = premultiply(render(bubble, LOOK).pixels);
    const offscreen = new OffscreenCanvas(bubble.width, bubble.height);
    offscreen.getContext("2d").drawImage(bubble, 0, 0);
    const small = Object.assign(await loadImage("bubble.png"), { width: 10, height: 10 });
    const kinds = {
      offscreen,
      small,
      data: offscreen.getContext("2d").getImageData(0, 0, bubble.width, bubble.height),
      straight: await createImageBitmap(bubble, { premultiplyAlpha: "none" }),
      premultiplied: await createImageBitmap(bubble, { premultiplyAlpha: "premultiply" }),
    };
    for (const [kind, image] of Object.entries(kinds)) samePixels(premultiply(render(image, LOOK).pixels), wanted, kind);
    const multiplied = new ImageData(Uint8ClampedArray.from(pixelsOf(bubble).data), bubble.width, bubble.height);
    samePixels(premultiply(render(multiplied, LOOK, { premultiplied: true }).pixels), wanted, "premultiplied art");
    // As PixiJS loads a file of such art.
    const file = await fetch(`data:image/png;base64,${await window.encodePng(bubble.width, bubble.height, [...multiplied.data])}`);
    const asBitmap = await createImageBitmap(await file.blob(), { premultiplyAlpha: "none" });
    // Only a canvas of 16 bits gives back the faint pixels of such art. With 8, a colour is off by at most 255 / alpha, and at most alpha.
    const bound = newCanvas(1).getContext("2d", { colorType: "float16" }).getContextAttributes().colorType === "float16" ? undefined : 16;
    samePixels(premultiply(render(asBitmap, LOOK, { premultiplied: true }).pixels), wanted, "premultiplied art in a bitmap", bound);
  },

  "clear pixels take their neighbours' colour, so that filtering shows no dark fringe"() {
    const { pixels } = render(rocket, { stroke: 3, strokeColor: "white" });
    const row = Array.from({ length: pixels.width }, (_, x) => pixelAt(pixels, x, pixels.height >> 1));
    equal(row[row.findIndex(([, , , alpha]) => alpha) - 1], [255, 255, 255, 0], "the pixel beside the outline");
  },

  "a sheet's frames, turned or not, are as each alone, on as many pages as they need"() {
    const { image, frames, sprite } = makeSheet();
    const alone = render(sprite, LOOK);
    for (const [maxSize, pages] of [[4096, 1], [16, 2]]) {
      const sheet = renderSheet(image, [frames.upright, frames.turned, { width: 0, height: 0 }], LOOK, { maxSize });
      equal([sheet.pages.length, sheet.frames[2].width], [pages, 0], "the pages, and an empty frame's width");
      for (const { page, x, y, width, height, left, top } of sheet.frames.slice(0, 2)) {
        equal([left, top], [alone.left, alone.top], "the offset");
        samePixels(crop(premultiply(sheet.pages[page].pixels), x, y, width, height), premultiply(alone.pixels), "a frame");
      }
    }
    equal(renderSheet(image, [], LOOK).pages, [], "the pages of no frames");
  },

  "a resolution multiplies the lengths"() {
    const { pixels } = render(rocket, [{ glow: 3, glowOffset: [1, 2], bevel: 2 }, { stroke: 1.5, innerGlow: 2 }], { resolution: 2 });
    ok(pixels.data.join() === bytesOf([{ glow: 6, glowOffset: [2, 4], bevel: 4 }, { stroke: 3, innerGlow: 4 }]), "the pictures differ");
  },

  async "it works in a worker"() {
    const code = `import { render } from "${import.meta.resolve("sepglow")}";
      onmessage = ({ data: [image, look] }) => postMessage(render(image, look).canvas.transferToImageBitmap());`;
    const worker = new Worker(URL.createObjectURL(new Blob([code], { type: "text/javascript" })), { type: "module" });
    worker.postMessage([await createImageBitmap(rocket), LOOK]);
    const { data } = await new Promise((onmessage, onerror) => Object.assign(worker, { onmessage, onerror }));
    worker.terminate();
    samePixels(pixelsOf(data), pixelsOf(render(rocket, LOOK).canvas), "the worker's picture");
  },

  "it needs no WebGL"() {
    const { getContext } = HTMLCanvasElement.prototype;
    const kinds = new Set();
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      kinds.add(kind);
      return getContext.call(this, kind, ...rest);
    };
    ok(render(rocket, LOOK).canvas, "there is a canvas");
    HTMLCanvasElement.prototype.getContext = getContext;
    equal([...kinds], ["2d"], "the contexts that it made");
  },

  "faults are exceptions that name the cause"() {
    throws(() => render(rocket, "glow 4\nglow-colr red"), "invalid", /^line 2: .*glow-color/);
    throws(() => render(rocket, "glow 9999"), "invalid", /glow.*512/);
    throws(() => render(rocket, { glow: NaN }), "invalid", /^glow .*finite/);
    throws(() => render(rocket, { outline: 2 }), "invalid", /stroke/);
    throws(() => render(rocket, { glowColor: "red\nstroke 9" }), "invalid", /^glowColor/);
    throws(() => render(rocket, { glowColor: 0xff0000ff }), "invalid", /0xffffff/);
    throws(() => render(rocket, null), "invalid", /a look is/);
    throws(() => render(rocket, "#".repeat(70000)), "limit", /64/);
    throws(() => render("rocket.png", LOOK), "invalid", /an image must be/);
    throws(() => render(new Image(), LOOK), "invalid", /has not loaded/);
    throws(() => render(rocket, LOOK, { frame: { x: 100, width: 100 } }), "invalid", /frame/);
    throws(() => render(rocket, LOOK, { frame: { x: 0.5 } }), "invalid", /whole number/);
    throws(() => renderSheet(rocket, LOOK), "invalid", /frames must be an array/);
    throws(() => render(newCanvas(32767, 1), LOOK), "limit", /32767 x 1/);
    const style = new Style({ glowColor: "red" });
    ok(/^glowColor/.test(style.warnings[0]), `the warnings are ${style.warnings}`);
    style.destroy();
    style.destroy();
    throws(() => render(rocket, style), "destroyed", /style/);
    ok(render(rocket, LOOK).width, "it still works");
  },
};
