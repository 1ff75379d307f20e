// Phaser's filter in play: tweens, zooms and restarts.
import * as Phaser from "phaser";
import { addStyleFilter, styleTexture } from "sepglow/phaser";
import { callsDuring, equal, inkOf, near, ok, pixelAt, samePixels } from "./check.js";
import { addImage, onCpu, SIZE, wantedFor, withGame } from "./phaser-game.js";
import { CHANGED_LOOK, LOOK, makeBox, RAMP_LOOK } from "./subjects.js";

/**
 * Runs a tween to its end, and calls `each` after each of its steps.
 * @param {Phaser.Scene} scene
 * @param {Phaser.Types.Tweens.TweenBuilderConfig} config
 * @param {() => void} each
 */
function runTween(scene, config, each) {
  scene.tweens.pauseAll(); // The game's own steps would go by the clock.
  const tween = scene.tweens.add({ duration: 160, ...config, paused: true }).play();
  for (let step = 0; step < 20 && tween.isPlaying(); step++) {
    tween.update(10);
    each();
  }
  ok(!tween.isPlaying(), "the tween goes on");
}

/** @param {import("./check.js").Pixels} pixels */
const steepestStep = ({ width, data }) => data.reduce((most, alpha, i) =>
  (i % 4 === 3 && i > 4 * width ? Math.max(most, Math.abs(alpha - data[i - 4]), Math.abs(alpha - data[i - 4 * width])) : most), 0);

export default {
  "a tween moves an option, and compiles nothing once the filter is prepared": withGame({}, async (scene, show) => {
    const object = addImage(scene);
    const filter = addStyleFilter(object, LOOK).set({ glow: 4 }).prepare({ glow: 24 });
    const calls = callsDuring(scene.renderer.gl, () => runTween(scene, { targets: filter, glow: 24 }, show));
    equal([filter.glow, calls.filter((name) => name === "linkProgram").length], [24, 0], "the glow, and the programs linked");
    Object.assign(filter, { glow: 12, glowColor: new Phaser.Display.Color(0, 255, 255), glowOffset: new Phaser.Math.Vector2(2, 0) });
    runTween(scene, { targets: filter.glowOffset, y: 3 }, () => {});
    samePixels(show(object), await wantedFor(CHANGED_LOOK), "the picture");
    filter.glowColor = Phaser.Display.Color.Interpolate.RGBWithRGB(0, 0, 0, 200, 100, 0, 2, 1);
    equal(filter.glowColor, 0x643200, "an interpolated colour");
  }),

  "a tween may overshoot, and outlive its object": withGame({}, (scene, show) => {
    const object = addImage(scene);
    const [filter, widths] = [addStyleFilter(object, { stroke: 3 }), []];
    runTween(scene, { targets: filter, stroke: 0, ease: "Back.easeOut" }, () => (show(), widths.push(filter.stroke)));
    ok(widths.filter((width) => width === 0).length > 3 && Math.min(...widths) === 0, `the widths are ${widths}`);
    object.destroy();
    runTween(scene, { targets: filter, stroke: 5 }, () => (filter.set({ glow: 1 }), show()));
  }),

  "a styled texture survives a scene's restart": withGame({}, async (scene, show) => {
    let starts = 0;
    const level = scene.scene.add("level", {
      create() {
        starts++;
        styleTexture(this, "sprite", "styled", LOOK);
        addImage(this, "styled");
      },
    }, true) ?? (show(), scene.scene.get("level"));
    level.scene.restart();
    show();
    samePixels(show(), await onCpu(), "the picture");
    equal(starts, 2, "the starts");
  }),

  "the filter cuts nothing off a styled texture": withGame({}, async (scene, show) => {
    styleTexture(scene, "sprite", "styled", LOOK);
    const changes = [(object) => object, (object) => object.setFlip(true, true).setOrigin(0.25, 0.6), (object) => object.setAngle(90)];
    for (const change of changes) {
      const [filtered, wanted] = [change(addImage(scene, "styled")), show(change(addImage(scene, "styled")))];
      addStyleFilter(filtered, {});
      samePixels(show(filtered), wanted, `${change}`);
    }
  }),

  "an outline follows the camera's zoom, with a size or without": withGame({}, (scene, show) => {
    scene.cameras.main.setZoom(2);
    for (const side of [0, 10]) {
      const container = scene.add.container(48, 40, [scene.add.rectangle(0, 0, 10, 10, 0xffffff)]).setSize(side, side).setScale(1.5);
      addStyleFilter(container, { stroke: 2 });
      equal(inkOf(show(container)), [27, 19, 69, 61], `the outline's box, with a size of ${side}`);
    }
  }),

  "the filter keeps sharp text sharp": withGame({}, (scene, show) => {
    scene.cameras.main.setZoom(3);
    const text = scene.add.text(38, 30, "Hl", { fontSize: 18, fontStyle: "bold", resolution: 3 });
    const plain = show(text);
    const filter = addStyleFilter(text, { fill: "white" });
    equal([steepestStep(plain), steepestStep(show(text))], [255, 255], "the steepest steps of alpha");
    samePixels(show(text), plain, "the text");
    filter.stroke = 2;
    near(inkOf(show(text)), inkOf(plain).map((edge, i) => edge + (i < 2 ? -6 : 6)), "its outline's box", 1);
  }),

  "an earlier filter does not stretch a gradient": withGame({}, (scene, show) => {
    scene.textures.addImage("box", makeBox(60, 60));
    const object = scene.add.image(40, 40, "box");
    for (const look of [{ glow: 30, glowIntensity: 0 }, RAMP_LOOK, { glow: 10, glowIntensity: 0 }]) addStyleFilter(object, look);
    const pixels = show(object);
    near([10, 69].map((y) => pixelAt(pixels, 40, y)[0]), [253, 2], "the first and last rows", 1);
  }),

  "a filter that outgrows the largest texture draws what is on the screen": withGame({}, (scene, show) => {
    const newBar = (/** @type {number} */ x, /** @type {number} */ y, height = 20) => scene.add.rectangle(x, y, 40000, height, 0xffffff);
    const sized = (/** @type {number} */ height) => scene.add.container(10048, 40, [newBar(0, 0, height)]).setSize(40000, height);
    const dress = (/** @type {Phaser.GameObjects.Image} */ bar) => (addStyleFilter(bar, { fill: "to right, white, black", stroke: 3, strokeColor: "red" }), bar);
    for (const bar of [newBar(10048, 40), sized(20)]) {
      const pixels = show(dress(bar));
      equal(inkOf(pixels), [0, 27, SIZE.width, 53], `the outline's box of a ${bar.type}`);
      near([...pixelAt(pixels, 0, 40), ...pixelAt(pixels, 48, 28)], [191, 191, 191, 255, 255, 0, 0, 255], "the fill a quarter along, and the outline");
    }
    scene.cameras.main.setZoom(SIZE.width / 60000);
    near(pixelAt(show(dress(sized(4000))), 48, 40), [191, 191, 191, 255], "that place with all of it in view", 8);
  }),
};
