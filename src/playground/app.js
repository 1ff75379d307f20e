// The page: holds the chosen settings and the open file, and shows them after every change.
import { fromAddress } from "./address.js";
import { Camera } from "./camera.js";
import { cCode } from "./code-c.js";
import { jsCode } from "./code-js.js";
import { commandParts, resultName, stemOf, styleFile } from "./command.js";
import { byId, make } from "./dom.js";
import { Form } from "./form.js";
import { canUndo, forgetPending, remember, rememberStep } from "./history.js";
import { LOOKS, OF_THE_ART, OF_THE_VIEW, OPENING_LOOK, fitted } from "./looks.js";
import { causeOf, inPageWords, notesOn } from "./messages.js";
import { writePng } from "./png.js";
import { readStyle } from "./read.js";
import { isOn, resolve } from "./settings.js";
import { spriteSubject, warningsAboutArt } from "./sprite.js";
import { Stage } from "./stage.js";
import { subjectOf } from "./subjects.js";
import { SHOW, nothingChosen } from "./table.js";
import { download, listenForFiles, offerCopy } from "./transfer.js";

/** @typedef {import("./table.js").Chosen} Chosen */

/** Enough of a file for the library to see that it is too long for a style. */
const STYLE_BYTES_READ = 1 << 17;

const canvas = /** @type {HTMLCanvasElement} */ (byId("picture"));
const zoomSlider = /** @type {HTMLInputElement} */ (byId("zoom"));
const camera = new Camera(canvas, followCamera);
const form = new Form(byId("controls"), () => chosen, choose);

/** @type {Stage} */
let stage;
/** @type {import("./stage.js").Subject} */
let sprite;
let chosen = nothingChosen(1);
let settings = resolve(chosen, false);
/** These show until the next change. */
let [addressProblems, failure] = [/** @type {string[]} */ ([]), ""];
/** @type {Blob | undefined} */
let fileBeingRead;
let [needsBake, frameRequest, isPaused] = [true, 0, matchMedia("(prefers-reduced-motion: reduce)").matches];

const subject = () => subjectOf(settings.picture, sprite);
const messageOf = (/** @type {unknown} */ problem) => /** @type {Error} */ (problem).message;

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} message covers the picture, which cannot be drawn; empty for none */
function showFailure(message) {
  failure = byId("status").textContent = message;
  byId("save-png").toggleAttribute("disabled", Boolean(message));
  if (message) byId("warnings").replaceChildren();
}

/** @param {string} message leaves the picture in view; empty for none */
function showNotice(message) {
  byId("notice").textContent = message;
}

/** @type {(name: string, problem: unknown) => void} */
const showCannotOpen = (name, problem) => showNotice(`Cannot open ${name}: ${messageOf(problem).replace(/[^?]$/, "$&.")}`);

/** @param {string} [work] says what is being done; nothing when it is over */
function showWork(work) {
  byId("stage").ariaBusy = String(Boolean(work));
  byId("work").textContent = work ?? "";
}

function bake() {
  const ofStyle = stage.bake(subject(), settings).map((warning) => inPageWords(warning, settings));
  const warnings = [...addressProblems, ...ofStyle, ...notesOn(settings), ...warningsAboutArt(subject(), settings)];
  byId("warnings").replaceChildren(...warnings.map((text) => make("li", {}, text)));
  needsBake = false;
}

/** @param {number} milliseconds */
function drawFrame(milliseconds) {
  frameRequest = 0;
  try {
    if (stage.gl.isContextLost()) return showFailure("The WebGL context was lost. Waiting for it to come back.");
    if (failure) return;
    if (needsBake) bake();
    const { file, moves, frames, drawings, placements } = subject();
    const calls = stage.draw(camera.view(stage.extent), isPaused ? undefined : milliseconds / 1000);
    byId("cost").textContent = file ? "" : `${counted((drawings ? frames : placements(0)).length, "sprite")} in ${counted(calls, "draw call")}`;
    zoomSlider.value = String(Math.log2(camera.last.wanted));
    byId("zoom-reading").textContent = `${Math.round(100 * camera.last.drawn)}%`;
    const canMove = moves || (settings.isLayered && (isOn(settings.picture, "breathe") || isOn(settings.picture, "shine")));
    Object.assign(byId("pause"), { hidden: !canMove, textContent: isPaused ? "Play" : "Pause" });
    if (canMove && !isPaused) redraw();
  } catch (problem) {
    showFailure(`Cannot show ${subject().name}. ${causeOf(problem, settings, subject())}`);
  } finally {
    if (!fileBeingRead) showWork();
  }
}

function redraw() {
  byId("stage").ariaBusy = "true";
  if (sprite) frameRequest ||= requestAnimationFrame(drawFrame);
}

/** The texts need no picture, so they are right even when it cannot be drawn. */
function refresh() {
  const { show, zoom, pan, background } = chosen.picture;
  settings = resolve(chosen, show === "sprite" && Boolean(sprite.file?.isPixelArt));
  Object.assign(camera, { zoom: Number(zoom), pan: pan.split(",").map(Number) });
  form.show(settings);
  for (const tab of byId("subjects").children) tab.ariaPressed = String(tab.textContent === show);
  byId("stage").style.backgroundColor = isOn(settings.picture, "opaque") ? "" : `#${background}`;
  byId("undo").toggleAttribute("disabled", !canUndo());
  byId("name").textContent = show === "sprite" ? sprite.name : "";
  byId("for-files").hidden = show !== "sprite";
  byId("command").replaceChildren(...commandParts(settings, sprite.name).flatMap((part) => [" ", make("span", {}, part)]).slice(1));
  byId("code").textContent = cCode(settings);
  byId("script").textContent = jsCode(settings);
  showFailure("");
  showNotice("");
  needsBake = true;
  redraw();
}

/**
 * @param {Chosen} next
 * @param {boolean} [isStep] it can be undone
 */
function choose(next, isStep) {
  if (isStep) rememberStep(chosen, next);
  else remember(next);
  [chosen, addressProblems] = [next, []];
  refresh();
}

/**
 * @param {Chosen} look
 * @param {string[]} kept keys that stay as they are
 */
function chooseLook({ picture, layers }, kept) {
  form.showTopLayer();
  choose({ picture: { ...picture, ...Object.fromEntries(kept.map((key) => [key, chosen.picture[key]])) }, layers }, true);
}

function followCamera() {
  const pan = camera.pan.map((at) => Number(at.toFixed(2))).join();
  remember((chosen = { ...chosen, picture: { ...chosen.picture, zoom: String(camera.zoom), pan } }));
  redraw();
}

function readAddress() {
  forgetPending();
  ({ chosen, problems: addressProblems } = fromAddress(location.hash || OPENING_LOOK));
  refresh();
}

const showWhole = (/** @type {string} */ show) => choose({ ...chosen, picture: { ...chosen.picture, show, zoom: "0", pan: "0,0" } });

/**
 * Of several at once, the last that was asked for wins.
 * @param {File} file
 */
async function openPng(file) {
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
    return showCannotOpen(name, outcome.reason);
  }
  sprite = outcome.value;
  showWhole("sprite");
}

/** @param {File} file */
async function openStyle(file) {
  showWork(`Opening ${file.name}`);
  try {
    const look = readStyle(await file.slice(0, STYLE_BYTES_READ).text());
    chooseLook(look, look.picture.opaque === "1" ? OF_THE_VIEW : [...OF_THE_VIEW, "background"]);
  } catch (problem) {
    showWork();
    showCannotOpen(file.name, problem);
  }
}

async function savePng() {
  const name = resultName(subject().name);
  try {
    if (needsBake) bake();
    download(await writePng(stage.pixels()), name);
  } catch (problem) {
    showNotice(`Cannot save ${name}. ${causeOf(problem, settings, subject())}`);
  }
}

function listen() {
  listenForFiles((file, isStyle) => (isStyle ? openStyle : openPng)(file));
  addEventListener("popstate", readAddress);
  new ResizeObserver(redraw).observe(camera.frame);
  for (const [name, look] of Object.entries(LOOKS)) {
    byId("looks").append(make("button", { onclick: () => chooseLook(fitted(look(), subject().side), OF_THE_ART) }, name));
  }
  for (const show of SHOW.kind.words ?? []) byId("subjects").append(make("button", { onclick: () => showWhole(show) }, show));
  zoomSlider.addEventListener("input", () => camera.zoomTo(2 ** Number(zoomSlider.value)));
  const clicks = {
    fit: () => showWhole(chosen.picture.show),
    "actual-size": () => camera.zoomTo(1),
    pause: () => {
      isPaused = !isPaused;
      redraw();
    },
    undo: () => {
      forgetPending();
      history.back();
    },
    notice: () => showNotice(""),
    "save-png": savePng,
    "save-style": () => download(new Blob([styleFile(settings)]), `${stemOf(subject().name)}.style`),
  };
  for (const [id, onClick] of Object.entries(clicks)) byId(id).addEventListener("click", onClick);
  ["command", "code", "script"].forEach(offerCopy);

  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault(); // or it is never restored
    redraw();
  });
  canvas.addEventListener("webglcontextrestored", refresh);
}

try {
  stage = new Stage(canvas);
  sprite = await spriteSubject(await (await fetch("rocket.png")).blob(), "rocket.png");
  listen();
  readAddress();
} catch (problem) {
  showWork();
  showFailure(messageOf(problem));
}
