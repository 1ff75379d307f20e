// The playground's page: files, the form, and the frame loop.
import { Engine } from "./engine.js";
import { cCode, commandLine, control, reconcile, settingsOf } from "./settings.js";

/** @type {Record<string, number[]>} */
const BACKGROUNDS = { dark: [0.043, 0.04, 0.118, 1], light: [0.94, 0.94, 0.92, 1], transparent: [0, 0, 0, 0] };

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const form = /** @type {HTMLFormElement} */ (element("controls"));
const canvas = /** @type {HTMLCanvasElement} */ (element("picture"));
const picker = /** @type {HTMLInputElement} */ (element("file"));
const breathing = () => /** @type {HTMLInputElement} */ (control(form, "breathe")).checked;

/** @type {Engine} */
let engine;
/** @type {{image: ImageBitmap, name: string} | undefined} */
let sprite;
/** Where the frame starts in the canvas. Undefined while there is nothing to draw. */
let corner = /** @type {number | undefined} */ (undefined);
let bakedFor = "";
let frameRequest = 0;

/** @param {unknown} problem */
function report(problem) {
  element("status").textContent = problem instanceof Error ? problem.message : String(problem);
}

function drawFrame() {
  cancelAnimationFrame(frameRequest);
  if (corner === undefined) return;
  const intensity = breathing() ? engine.call("web_breathe", performance.now() / 1000) : 1;
  engine.draw(corner, intensity, BACKGROUNDS[control(form, "background").value]);
  if (breathing()) frameRequest = requestAnimationFrame(drawFrame);
}

function update() {
  reconcile(form);
  for (const slider of form.querySelectorAll("input[type=range]")) {
    if (slider.nextElementSibling) slider.nextElementSibling.textContent = /** @type {HTMLInputElement} */ (slider).value;
  }
  corner = undefined;
  if (!sprite || engine.gl.isContextLost()) return;
  const settings = settingsOf(form);
  element("command").textContent = commandLine(settings, sprite.name, breathing());
  element("code").textContent = cCode(settings, breathing());
  try {
    const margin = engine.configure(Object.fromEntries(settings.map((s) => [s.field, s.value])));
    // A change of paint needs no bake.
    const recipe = JSON.stringify(settings.filter((s) => !s.field.startsWith("paint.")));
    if (recipe !== bakedFor) {
      bakedFor = "";
      engine.bake();
      bakedFor = recipe;
    }
    const scale = Number(control(form, "recipe.resolution").value);
    canvas.width = (sprite.image.width + 2 * margin) * scale;
    canvas.height = (sprite.image.height + 2 * margin) * scale;
    corner = margin * scale;
    drawFrame();
    report("");
  } catch (problem) {
    corner = undefined;
    report(problem);
  }
}

/**
 * @param {Blob} file
 * @param {string} name
 */
async function open(file, name) {
  try {
    const image = await createImageBitmap(file, { premultiplyAlpha: "none", colorSpaceConversion: "none" });
    if (!engine.gl.isContextLost()) engine.setSprite(image, false);
    sprite = { image, name };
    element("name").textContent = name;
    bakedFor = "";
    update();
  } catch (problem) {
    report(`Cannot open ${name}: ${problem instanceof Error ? problem.message : problem}`);
  }
}

function start() {
  engine.start(0);
  bakedFor = "";
  if (sprite) engine.setSprite(sprite.image, false);
  update();
}

function listen() {
  form.addEventListener("input", update);
  picker.addEventListener("change", () => picker.files?.[0] && open(picker.files[0], picker.files[0].name));
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    if (file) open(file, file.name);
  });
  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault(); // or it is never restored
    corner = undefined;
    report("The WebGL context was lost. Waiting for it to come back.");
  });
  canvas.addEventListener("webglcontextrestored", start);
  for (const id of ["command", "code"]) {
    const button = element(`copy-${id}`);
    button.addEventListener("click", async () => {
      try {
        await navigator.clipboard.writeText(element(id).textContent ?? "");
        button.textContent = "Copied";
        setTimeout(() => (button.textContent = "Copy"), 1500);
      } catch {
        report("The browser refused to copy. Select the text and copy it by hand.");
      }
    });
  }
}

try {
  engine = await Engine.create(canvas);
  start();
  listen();
  await open(await (await fetch("rocket.png")).blob(), "rocket.png");
} catch (problem) {
  report(problem);
}
