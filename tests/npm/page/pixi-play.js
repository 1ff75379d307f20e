// PixiJS's filter in play: tweens, zooms and dense screens.
import * as PIXI from "pixi.js";
import { StyleFilter } from "sepglow/pixi";
import { gold } from "sepglow/styles";
import { byCommandOnGl, callsDuring, equal, inkOf, near, ok, pixelAt, samePixels, warningsDuring } from "./check.js";
import { newSprite, onCpu, SIZE, wantedFor, withRenderer } from "./pixi.js";
import { CHANGED_LOOK, LAYERS, LOOK, makeBox, makeSprite, RAMP_LOOK } from "./subjects.js";

/** @type {(width: number, height: number, options: PIXI.SpriteOptions) => PIXI.Sprite} */
const newBox = (width, height, { tint, ...options }) => new PIXI.Sprite({ texture: PIXI.Texture.from(makeBox(width, height, tint)), ...options });

export default {
  "options are properties": withRenderer({}, async (_, show) => {
    const filter = new StyleFilter(LOOK);
    equal([filter.glow, filter.glowColor, filter.glowOffset, filter.bevel, filter.strokeShape, filter.fill], [6, 0xff9d2e, { x: 2, y: 3 }, 0, "round", null], "they");
    Object.assign(filter, { glow: 12, glowColor: new PIXI.Color("cyan"), glowOffset: new PIXI.Point(2, 0) }).glowOffset.y = 3;
    const sprite = newSprite({ filters: [filter] });
    samePixels(show(sprite), await wantedFor(CHANGED_LOOK), "the picture");
    filter.setLook(LAYERS).layer(1).strokeColor = [0, 1, 0];
    Object.assign(filter, { fill: filter.fill }).layer(2).glowColor = filter.layer(2).glowColor;
    samePixels(show(sprite), await wantedFor(LAYERS.replace("white", "lime")), "a lower layer, and values that were read and set again");
  }),

  "nothing that a tween does throws": withRenderer({ resolution: 2 }, (_, show) => {
    const filter = new StyleFilter({ stroke: 2, strokeGap: 4, glow: 4, glowSource: "stroke" });
    const sprite = newSprite({ filters: [filter] });
    Object.assign(filter, { stroke: -0.03, glowIntensity: 1.1, strokeColor: 0x1000123, glowColor: -5.5 });
    equal([filter.stroke, filter.glowIntensity, filter.strokeColor, filter.glowColor], [0, 1, 0xffffff, 0], "the values");
    equal(warningsDuring(() => [0, 1].forEach(() => (filter.glow = NaN))).length, 1, "the warnings of NaN");
    equal(filter.glow, 4, "the glow after NaN");
    // With the gap and the resolution, these are past the library's limits.
    Object.assign(filter, { stroke: 1000, glow: Infinity });
    equal([filter.stroke, filter.glow, pixelAt(show(sprite), 0, 0)], [256, 512, [255, 255, 255, 255]], "the lengths, and a far corner");
    filter.destroy();
    filter.set({ glow: 1 }).stroke = 1;
    equal(pixelAt(show(sprite), 0, 0), [0, 0, 0, 0], "that corner, with the filter destroyed");
  }),

  "a prepared filter compiles nothing": withRenderer({}, (renderer) => {
    for (const [look, layer, largest] of [[{ stroke: 1 }, 0, { glow: 24, stroke: 9 }], [gold, 2, [{}, {}, { glow: 24 }]]]) {
      const filter = new StyleFilter(look).prepare(renderer, largest);
      const sprite = newSprite({ filters: [filter] });
      const stage = new PIXI.Container({ children: [sprite] });
      const calls = callsDuring(renderer.gl, () => {
        for (let glow = 0; glow <= 24; glow += 1.5) {
          [filter.layer(layer).glow, sprite.alpha] = [glow, 1 - glow / 48];
          if (!layer) filter.stroke = (glow * 9) / 24;
          renderer.render(stage);
        }
      });
      ok(calls.includes("drawElements"), "the spy saw the frames");
      equal(calls.filter((name) => name === "linkProgram").length, 0, `the programs linked for layer ${layer}`);
    }
  }),

  "lengths can grow with the object": withRenderer({}, async (_, show) => {
    const filters = [new StyleFilter({ stroke: 2 }, { scaleWithObject: true })];
    const parent = new PIXI.Container({ scale: 2, children: [newBox(10, 8, { x: 10, y: 10, scale: 1.5, filters })] });
    equal(inkOf(show(parent)), [14, 14, 56, 50], "the outline's box");
    equal(inkOf(show(newBox(10, 8, { x: 20, y: 20, filters }))), [18, 18, 32, 30], "that of another object with the same filter");
    filters[0].scaleWithObject = false;
    equal(inkOf(show(parent)), [18, 18, 52, 46], "the box without the option");
  }),

  ...Object.fromEntries([2, 3, 12].map((resolution) => [`a bevel of 24 at resolution ${resolution}`, withRenderer({ resolution }, (_, show) => {
    const pixels = show(newBox(90, 76, { tint: "#808080", x: 2, y: 2, filters: [new StyleFilter({ bevel: 24 })] }));
    near(pixelAt(pixels, 8 * resolution, 40 * resolution), [178, 178, 178, 255], "6 units inside the left edge");
  })])),

  "a second filter does not stretch a gradient": withRenderer({}, (_, show) => {
    const [fill, glow] = [new StyleFilter(RAMP_LOOK), new StyleFilter({ glow: 30, glowIntensity: 0 })];
    for (const filters of [[fill], [fill, glow], [glow, fill], [fill, Object.assign(new PIXI.AlphaFilter(), { padding: 30 })]]) {
      const pixels = show(newBox(60, 60, { x: 10, y: 10, filters }));
      near([10, 69].map((y) => pixelAt(pixels, 40, y)[0]), [253, 2], "the first and last rows", 1);
    }
  }),

  "a filter that outgrows the largest texture draws what is on the screen": withRenderer({}, (_, show) => {
    for (const [scale, options] of [[140, {}], [1000, {}], [1000, { clipToViewport: false }], [1000, { scaleWithObject: true }]]) {
      const filters = [new StyleFilter({ fill: "to right, white, black", stroke: 2 }, options)];
      const pixels = show(newBox(60, 2, { x: 48 - 15 * scale, y: 40 - scale, scale, filters }));
      near(pixelAt(pixels, 48, 40), [191, 191, 191, 255], `a quarter of the way along, at scale ${scale}`);
    }
  }),

  "the screen's edge gets no effects": withRenderer({}, async (_, show) => {
    const look = "bevel 8\ninner-glow 12\ninner-glow-color red";
    const pixels = show(newSprite({ texture: PIXI.Texture.from(makeSprite(2)), x: -35, y: 40, filters: [new StyleFilter(look)] }));
    // A cut moves the grid of a reduced blur, so each of the two pictures has its own error.
    samePixels(pixels, await byCommandOnGl(makeSprite(2), look, SIZE, -35, 40), "the picture", 12);
  }),

  "a style's own options work": withRenderer({}, async (_, show) => {
    const look = "fill red, blue\nfill-blend multiply\nsprite-opacity 0.5\ninner-glow 3\ninner-glow-spread 1\nramp-box ink\nstroke 1\nextrude 3,5";
    const options = { fill: ["red", "blue"], fillBlend: "multiply", spriteOpacity: 0.5, innerGlow: 3, innerGlowSpread: 1, rampBox: "ink", stroke: 1 };
    samePixels(show(newSprite({ filters: [new StyleFilter({ ...options, extrude: { x: 3, y: 5 } })] })), await wantedFor(look), "the picture");
  }),

  "a simple look is the same, prepared or not": withRenderer({}, async (renderer, show) => {
    const wanted = await wantedFor();
    const [quick, prepared] = [new StyleFilter(LOOK), new StyleFilter(LOOK).prepare(renderer)].map((filter) => newSprite({ filters: [filter] }));
    for (const sprite of [quick, prepared]) samePixels(show(sprite), wanted, "the picture");
  }),

  "on a canvas the filter warns once, and draws the plain object": withRenderer({ preference: "canvas" }, async (renderer, show) => {
    const [wanted, sprite] = [await onCpu(""), newSprite({ filters: [new StyleFilter(LOOK).prepare(renderer)] })];
    equal(warningsDuring(() => [0, 1].forEach((frame) => samePixels(show(sprite), wanted, `frame ${frame}`))).length, 1, "the warnings");
  }),
};
