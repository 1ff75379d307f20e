// For each effect, the stage, the command, the code and the downloads must all give one picture.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  CLOSE, EXACT, GAUSSIAN, RAMP, RING, ROUND, assertAlike, canvasInUse, canvasPixels, command, cropped, follow, matchDownloads, matchNative,
  page, pixelAt, press, readPicture, runCommand, runOnGl, save, set, visit, warnings,
} from "./playground.js";
import { matchCode, runC, runScript } from "./snippets.js";

const glow = (more) => `glow-on=1&glow=28&glow-color=ff9d2e&${more}`;
const stroke = (width, more = "") => `stroke-on=1&stroke=${width}&stroke-color=ffffff&${more}`;
const effects = {
  "no effect": ["", EXACT],
  ...Object.fromEntries([4, 16, 40, 128].map((radius) => [`gaussian ${radius}`, [glow(`glow=${radius}`), GAUSSIAN]])),
  spread: [glow("glow-spread=6"), GAUSSIAN],
  shadow: [glow("glow-offset=9,-4&glow-color=20104099&glow-strength=1.25"), GAUSSIAN],
  knockout: [glow("sprite=knockout"), GAUSSIAN],
  grid: [glow("glow-kernel=grid"), EXACT],
  "inner glow": ["inner-glow-on=1&inner-glow-color=fff2b0&inner-glow-strength=1.5", GAUSSIAN],
  ...Object.fromEntries([0.75, 5, 16, 24, 64].map((width) => [`round ${width}`, [stroke(width), ROUND]])),
  centred: [stroke(6, "stroke-position=center"), CLOSE],
  inside: [stroke(3, "stroke-position=inside"), CLOSE],
  hollow: [stroke(3, "stroke-hollow=1&threshold=0.2&sprite=hide"), CLOSE],
  ring12: [stroke(5, "stroke-shape=ring12"), RING],
  square: [stroke(3, "stroke-shape=square"), EXACT],
  diamond: [stroke(7, "stroke-shape=diamond"), EXACT],
  "single-pass": ["glow-on=1&stroke-on=1&single-pass=1", RING],
  "scaled, nearest": [stroke(1, "stroke-shape=square&scale=2&filter=nearest"), EXACT],
  "cast by the stroke": [glow(stroke(8, "stroke-shape=square&glow-source=stroke&glow-offset=4,4")), GAUSSIAN],
  "in the sprite's colours": [glow("glow-source=color&glow-color=ffffff"), GAUSSIAN],
  "inner shadow": ["inner-glow-on=1&inner-glow-color=000000&inner-glow-offset=5,-3", GAUSSIAN],
  flash: ["flash=ff000080", EXACT],
  "glow ramp": [glow("glow-ramp=ffffff,ff8000,ff0000"), RAMP],
  "linear ramps": [glow("glow-ramp=90deg,ff0000,00ff00,0000ff&inner-glow-on=1&inner-glow-ramp=135deg,ffffff,000000,ffff00"), GAUSSIAN],
  "soft, with a gap": [stroke(6, "stroke-softness=3&stroke-gap=4.5&stroke-position=center"), ROUND],
  gap: [stroke(4, "stroke-gap=5"), CLOSE],
  "stroke ramp": [stroke(10, "stroke-ramp=ff0000,ffff00,0000ff&stroke-position=center"), CLOSE],
  choke: ["inner-glow-on=1&inner-glow=6&inner-glow-spread=4", GAUSSIAN],
  "blend modes": ["fill-on=1&fill-blend=multiply&inner-glow-on=1&inner-glow-blend=overlay&bevel-on=1&bevel-light-blend=add&bevel-shade-blend=screen", GAUSSIAN],
  "the sprite's opacity": [glow("sprite-opacity=0.3&inner-glow-on=1"), GAUSSIAN],
  extrusion: [stroke(2, "extrude=9,14"), ROUND],
  "a shifted fill over the ink": ["fill-on=1&ramp-box=ink&ramp-shift=0.25", CLOSE],
  "negative spread": [glow("glow-spread=-4&glow-offset=12,12"), GAUSSIAN],
  "glow knockout": [glow("glow-knockout=0.25&glow-intensity=0.5"), GAUSSIAN],
  fill: ["fill-on=1&fill=45deg,red,00ff0080 30%25,blue", CLOSE],
  "smooth bevel": ["bevel-on=1&bevel-angle=90&bevel-depth=-2", GAUSSIAN],
  "chiselled bevel": ["bevel-on=1&bevel=10&bevel-shape=chisel&bevel-light-color=ffff00", GAUSSIAN],
  "three layers": [stroke(3, "2.stroke-on=1&2.stroke=7&2.stroke-color=red&2.stroke-live=1&3.glow-on=1&3.glow=20"), GAUSSIAN],
  "a lower layer that paints the sprite": [stroke(3, "2.fill-on=1&2.inner-glow-on=1"), GAUSSIAN],
  "tinted layers": [stroke(3, "2.glow-on=1&tint=ff80ff80&foreground=00ffff"), GAUSSIAN],
  "a tinted live stroke": [stroke(3, "stroke-live=1&tint=ff80ff80"), CLOSE],
  "layers with a knockout": [stroke(3, "2.glow-on=1&sprite=knockout"), GAUSSIAN],
  "scaled, with every effect": [glow(stroke(2.5, "scale=2&inner-glow-on=1&stroke-position=center")), ROUND],
};

for (const [name, [address, bounds]] of Object.entries(effects)) {
  test(`${name}: the stage, the command, the C and the JavaScript agree`, async () => {
    await follow(`v=3&${address}`);
    assert.deepEqual((await warnings()).filter((text) => text.includes("address")), []);
    await matchCode(await matchNative(), await runOnGl(), bounds);
  });
}

test("an additive glow takes its background into the command and the code", async () => {
  await follow(glow("background=204060"));
  assert.deepEqual(pixelAt(await runCommand(), 0, 0), [0, 0, 0, 0]);
  await set({ "glow-additive": 1 });
  assert.ok(await page.isChecked("[name=opaque]"));
  const native = await matchNative();
  assert.deepEqual(pixelAt(native, 0, 0), [0x20, 0x40, 0x60, 255]);
  // The JavaScript's picture has only the sides that its effects reach, and they are alike here.
  assertAlike(await runScript(native.width, 0), native, EXACT);
  assertAlike(await runC(native.width, 0), await runOnGl(), GAUSSIAN);
  await set({ opaque: false });
  assert.match((await warnings()).join(), /cannot add light: tick Picture › Keep it in the PNG/);
});

test("the threshold applies to a spread with no stroke", async () => {
  await follow(glow(stroke(2, "glow-spread=6&glow=0")));
  await set({ threshold: 0.05, "stroke-on": false });
  const low = await matchNative();
  assert.match(await page.textContent("#code"), /"threshold 0\.05\\n"/);
  await set({ threshold: 0.95 });
  assert.notDeepEqual((await matchNative()).data, low.data);
});

test("breathing leaves the code and the command with either tick", async () => {
  for (const tick of ["breathe", "glow-on"]) {
    await follow(glow("breathe=1"));
    for (const id of ["#code", "#script", "#command"]) assert.match(await page.textContent(id), /breath/);
    await set({ [tick]: false });
    for (const id of ["#code", "#script", "#command"]) assert.doesNotMatch(await page.textContent(id), /breath/);
  }
});

test("it breathes, and Chromium decodes the frames of the same animation", async () => {
  await visit(glow("sprite=hide&breathe=1"));
  const first = await canvasPixels();
  await page.waitForTimeout(300);
  assert.notDeepEqual((await canvasPixels()).data, first.data);

  assert.equal(await canvasInUse(), "live");

  const peak = await runOnGl("--frames 6 --period 1.5");
  await matchCode(peak, peak, GAUSSIAN, Math.PI / 2);
  const film = await page.evaluate(async () => {
    const decoder = new ImageDecoder({ data: await (await fetch("rocket-glow.png")).arrayBuffer(), type: "image/png" });
    await Promise.all([decoder.tracks.ready, decoder.completed]);
    const { frameCount, repetitionCount } = decoder.tracks.selectedTrack;
    const frames = [];
    for (let frameIndex = 0; frameIndex < frameCount; frameIndex++) {
      const { image } = await decoder.decode({ frameIndex });
      const context = new OffscreenCanvas(image.displayWidth, image.displayHeight).getContext("2d");
      context.drawImage(image, 0, 0);
      frames.push([image.duration, context.getImageData(image.displayWidth / 2, image.displayHeight / 2, 1, 1).data[3]]);
      image.close();
    }
    return { loops: repetitionCount === Infinity, frames };
  });
  assert.ok(film.loops);
  assert.equal(film.frames.length, 6);
  film.frames.forEach(([duration, alpha], i) => {
    assert.equal(duration, 250000);
    assert.ok(Math.abs(alpha - 255 * Math.abs(Math.cos((Math.PI * i) / 6))) <= 1, `frame ${i} has alpha ${alpha}`);
  });
});

test("a steady glow stays while another layer's breathes", async () => {
  await follow(`v=2&${glow("breathe=1&breathe-min=0.25&period=2&breathe-curve=smooth&2.glow-on=1&2.glow-offset=9,9&2.steady=1")}`);
  const { width } = await matchNative();
  const [c, script] = [await runC(width, 0), await runScript(width, 0)];
  await set({ breathe: false, "glow-intensity": 0.25 });
  const lowest = await runOnGl();
  for (const drawn of [c, script]) assertAlike(drawn, lowest, GAUSSIAN);
});

test("a gradient travels, on the stage and in the code", async () => {
  await visit(glow("sprite=hide"));
  await set({ "glow-ramp": "right", "glow-ramp:2": "#00ff00" });
  assert.match(await command(), /--glow-ramp 90deg,fff27a,00ff00,4f7bff/);
  const still = await matchNative();
  await set({ shine: true });
  const first = await canvasPixels();
  await page.waitForTimeout(300);
  assert.notDeepEqual((await canvasPixels()).data, first.data);
  await press("Pause");
  await matchNative();
  const moved = await runC(still.width, 0.5);
  assertAlike(await runScript(still.width, 0.5), moved, GAUSSIAN);
  assert.throws(() => assertAlike(moved, still, GAUSSIAN), /pixels differ/);
});

test("the downloads are the command's picture, whatever the zoom", async () => {
  const addresses = [
    glow("glow-offset=9,-4&zoom=7&pan=40,-20"), glow("scale=2&glow-additive=0.5&zoom=0.3"), `v=2&${glow("glow-additive=0.5")}`,
    glow(stroke(3, "stroke-hollow=1&glow-offset=-3,2&glow-additive=0.5&scale=2")), glow("scale=1.5&filter=linear"),
    glow("glow=7&scale=1.15"), stroke(2, "scale=3&pixel-art=1"),
  ];
  for (const address of addresses) {
    await follow(address);
    await matchDownloads();
  }
  // With no effect, even the colours of faint and of clear pixels agree.
  await follow("v=1");
  assertAlike(readPicture(await save("Download PNG")), await runCommand(), [0]);
});

test("what moves is the still picture, at a breath's peak", async () => {
  for (const look of ["", "tint=ff80ff80&2.stroke-on=1&2.stroke=7", "fill-on=1&ramp-box=ink&2.inner-glow-on=1"]) {
    await follow(`v=3&${glow(stroke(3, look))}&breathe=1&breathe-min=1&zoom=1`);
    if (await page.getByRole("button", { name: "Play" }).isVisible()) await press("Play");
    assert.equal(await canvasInUse(), "live");
    const [stage, native] = [await canvasPixels(), await runOnGl("--frames 1")];
    const [x, y] = [(stage.width - native.width) / 2, (stage.height - native.height) / 2].map(Math.round);
    assertAlike(cropped(stage, { ...native, x, y }), native, GAUSSIAN, look);
  }
});

test("it survives a lost context", async () => {
  await visit(glow("breathe=1"));
  const extension = await page.evaluateHandle(() =>
    document.querySelector("#live").getContext("webgl").getExtension("WEBGL_lose_context"));
  await extension.evaluate((e) => e.loseContext());
  await page.getByText("context was lost").waitFor();
  await page.fill("[name=glow]", "12");
  await extension.evaluate((e) => e.restoreContext());
  await page.getByText("context was lost").waitFor({ state: "detached" });
  await set({ breathe: false });
  assert.match(await command(), /--glow 12 /);
  await matchNative();
});
