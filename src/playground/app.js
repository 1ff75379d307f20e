// The page: holds the chosen settings and the open file, and shows them after every change.
import { fromAddress, toAddress } from "./address.js";
import { Camera } from "./camera.js";
import { cCode } from "./code.js";
import { commandLine, resultName, stemOf, styleFile } from "./command.js";
import { byId, make } from "./dom.js";
import { Engine, LimitError } from "./engine.js";
import { buildForm } from "./form.js";
import { LOOKS, OPENING_LOOK, valuesOfLook } from "./looks.js";
import { isGroup, resolve } from "./settings.js";
import { spriteSubject } from "./sprite.js";
import { Stage } from "./stage.js";
import { subjectOf } from "./subjects.js";
import { DEFAULTS, SHOW } from "./table.js";
import { download, listenForFiles, offerCopy } from "./transfer.js";

const canvas = /** @type {HTMLCanvasElement} */ (byId("picture"));
const zoomSlider = /** @type {HTMLInputElement} */ (byId("zoom"));
const camera = new Camera(canvas, (zoom) => choose({ zoom: String(zoom) }), redraw);
const showInForm = buildForm(byId("controls"), (key, value) => choose({ [key]: value }));

/** @type {Stage} */
let stage;
/** @type {import("./stage.js").Subject} */
let sprite;
let chosen = DEFAULTS;
let settings = resolve(chosen);
/** These show until the next change. */
let [addressProblems, failure] = [/** @type {string[]} */ ([]), ""];
/** @type {Blob | undefined} */
let fileBeingRead;
let [needsUpdate, frameRequest, addressTimer] = [true, 0, 0];

/** @param {unknown} problem */
function messageOf(problem) {
  const advice = problem instanceof LimitError ? ". The command works in tiles, and takes larger pictures" : "";
  return (problem instanceof Error ? problem.message : String(problem)) + advice;
}

const subject = () => subjectOf(chosen, sprite);

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} message covers the picture; empty for none */
function showFailure(message) {
  failure = byId("status").textContent = message;
  byId("save-png").toggleAttribute("disabled", Boolean(message));
  if (message) byId("warnings").replaceChildren();
}

/** @param {string} [work] says what is being done; nothing when it is over */
function showWork(work) {
  byId("stage").ariaBusy = String(Boolean(work));
  byId("work").textContent = work ?? "";
}

/** @param {import("./stage.js").Subject} shown */
function update(shown) {
  byId("name").textContent = shown.file ? shown.name : "";
  byId("for-files").hidden = !shown.file;
  settings = stage.dress(shown, resolve(chosen));
  byId("save-png").hidden = !shown.file && !isGroup(settings);
  // Lines break between options, and not at their hyphens.
  const parts = commandLine(settings, shown.name).split(/ (?=-)/);
  byId("command").replaceChildren(...parts.flatMap((part) => [" ", make("span", {}, part)]).slice(1));
  byId("code").textContent = cCode(settings);
  byId("warnings").replaceChildren(...[...addressProblems, ...stage.bake()].map((text) => make("li", {}, text)));
}

/** @param {number} milliseconds */
function drawFrame(milliseconds) {
  frameRequest = 0;
  try {
    if (stage.engine.gl.isContextLost()) return showFailure("The WebGL context was lost. Waiting for it to come back.");
    if (failure) return;
    if (needsUpdate) update(subject());
    needsUpdate = false;
    const calls = stage.draw(camera.view(Number(chosen.zoom), stage.extent), milliseconds / 1000);
    byId("cost").textContent = subject().file ? "" : `${counted(stage.count, "sprite")} in ${counted(calls, "draw call")}`;
    zoomSlider.value = String(Math.log2(camera.zoom));
    byId("zoom-reading").textContent = `${Math.round(100 * camera.zoom)}%`;
    if (subject().moves || settings.breathe.value === "1" || settings.shine.value === "1") redraw();
  } catch (problem) {
    showFailure(`Cannot show ${subject().name}: ${messageOf(problem)}.`);
  } finally {
    if (!fileBeingRead) showWork();
  }
}

function redraw() {
  if (sprite) frameRequest ||= requestAnimationFrame(drawFrame);
}

function refresh() {
  showInForm(resolve(chosen));
  for (const tab of byId("subjects").children) tab.ariaPressed = String(tab.textContent === chosen.show);
  byId("stage").style.backgroundColor = `#${chosen.background}`;
  showFailure("");
  byId("stage").ariaBusy = "true";
  needsUpdate = true;
  redraw();
}

/** @param {import("./table.js").Values} changes */
function choose(changes) {
  chosen = { ...chosen, ...changes };
  addressProblems = [];
  // Browsers limit how often the address may change.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", toAddress(chosen)), 150);
  refresh();
}

function readAddress() {
  clearTimeout(addressTimer);
  ({ values: chosen, problems: addressProblems } = fromAddress(location.hash || OPENING_LOOK));
  refresh();
}

/** @param {string} show */
function showWhole(show) {
  camera.pan = [0, 0];
  choose({ show, zoom: "0" });
}

/**
 * Of several at once, the last that was asked for wins.
 * @param {File} file
 */
async function open(file) {
  const { name } = file;
  fileBeingRead = file;
  showWork(`Opening ${name}`);
  const [outcome] = await Promise.allSettled([spriteSubject(file, name)]);
  // Lets the browser paint that notice before a long bake.
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  if (fileBeingRead !== file) return;
  fileBeingRead = undefined;
  if (outcome.status === "rejected") {
    showWork();
    return showFailure(`Cannot open ${name}: ${messageOf(outcome.reason)}.`);
  }
  sprite = outcome.value;
  showWhole("sprite");
}

async function savePng() {
  const name = resultName(subject().name);
  try {
    update(subject());
    download(await stage.png(), name);
  } catch (problem) {
    showFailure(`Cannot save ${name}: ${messageOf(problem)}.`);
  }
}

function listen() {
  listenForFiles(/** @type {HTMLInputElement} */ (byId("file")), open);
  addEventListener("hashchange", readAddress);
  for (const [name, look] of Object.entries(LOOKS)) {
    const onclick = () => choose(valuesOfLook(look, subject().side));
    byId("looks").append(make("button", { onclick }, name));
  }
  for (const show of SHOW.kind.words ?? []) byId("subjects").append(make("button", { onclick: () => showWhole(show) }, show));
  zoomSlider.addEventListener("input", () => camera.zoomTo(2 ** Number(zoomSlider.value)));
  byId("fit").addEventListener("click", () => showWhole(chosen.show));
  byId("actual-size").addEventListener("click", () => camera.zoomTo(1));
  byId("save-png").addEventListener("click", savePng);
  byId("save-style").addEventListener("click", () =>
    download(new Blob([styleFile(settings)]), `${stemOf(subject().name)}.style`));
  ["command", "code"].forEach(offerCopy);

  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault(); // or it is never restored
    redraw();
  });
  canvas.addEventListener("webglcontextrestored", () => {
    stage.start();
    refresh();
  });
}

try {
  stage = new Stage(await Engine.create(canvas));
  stage.start();
  sprite = await spriteSubject(await (await fetch("rocket.png")).blob(), "rocket.png");
  listen();
  readAddress();
} catch (problem) {
  showWork();
  showFailure(messageOf(problem));
}
