// The page: holds the chosen settings and the open file, and shows them after every change.
import { start, startGl } from "sepglow";
import { fromAddress, toAddress } from "./address.js";
import { Camera } from "./camera.js";
import { cCode } from "./code-c.js";
import { jsCode } from "./code-js.js";
import { commandParts, resultName, stemOf, styleFile } from "./command.js";
import { offerDeviceCheck } from "./device-report.js";
import { afterPaint, byId, make } from "./dom.js";
import { Form } from "./form.js";
import { History } from "./history.js";
import { LOOKS, OF_THE_ART, OPENING_LOOK, fitted } from "./looks.js";
import { causeOf, inPageWords, notesOn } from "./messages.js";
import { showFailure, showNotice, showWarnings, showWork } from "./notices.js";
import { opened } from "./open.js";
import { Plan } from "./plan.js";
import { isOn, resolve } from "./settings.js";
import { spriteSubject, warningsAboutArt } from "./sprite.js";
import { Stage, moves } from "./stage.js";
import { subjectOf } from "./subjects.js";
import { SHOW, nothingChosen, withPicture, withPictureOf } from "./table.js";
import { letSlidersScroll } from "./touch.js";
import { download, listenForFiles, offerCopy } from "./transfer.js";

/** @typedef {import("./table.js").Chosen} Chosen */

/** Browsers limit how often the address may change. */
const ADDRESS_MILLISECONDS = 150;

/** @type {import("./subjects.js").Subject} */
let sprite;
let chosen = nothingChosen(1);
let settings = resolve(chosen, false);
/** @type {Plan | undefined} unless the picture cannot be drawn */
let plan;
/** @type {string[]} about the address or the style file that was read, until the next change */
let remarks = [];
/** @type {File | undefined} */
let latestPicture;
let [frameRequest, addressTimer, isPaused] = [0, 0, matchMedia("(prefers-reduced-motion: reduce)").matches];

const zoomSlider = /** @type {HTMLInputElement} */ (byId("zoom"));
const camera = new Camera(byId("view"), followCamera);
const form = new Form(byId("controls"), () => chosen, choose);
const stage = new Stage(redraw, fail);
const edits = new History(() => ({ chosen, sprite }), restore);

const subject = () => subjectOf(settings.picture, sprite);
const subjectName = () => (chosen.picture.show === "sprite" ? sprite.name : chosen.picture.show);

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {unknown} problem */
function fail(problem) {
  plan = undefined;
  showFailure(`Cannot show ${subjectName()}. ${causeOf(problem, settings)}`);
  showWarnings([]);
  byId("save-png").toggleAttribute("disabled", true);
}

/** @param {number} milliseconds */
function drawFrame(milliseconds) {
  frameRequest = 0;
  try {
    if (!plan) return;
    const cost = stage.show(plan, camera.view(plan), isPaused ? undefined : milliseconds / 1000);
    byId("cost").textContent = cost && !plan.subject.file ? `${counted(cost.sprites, "sprite")} in ${counted(cost.calls, "draw call")}` : "";
    zoomSlider.value = String(Math.log2(camera.last.wanted));
    byId("zoom-reading").textContent = `${Math.round(100 * camera.last.drawn)}%`;
    Object.assign(byId("pause"), { hidden: !moves(plan), textContent: isPaused ? "Play" : "Pause" });
    if (moves(plan) && !isPaused) redraw();
  } catch (problem) {
    fail(problem);
  } finally {
    showWork("frame");
  }
}

function redraw() {
  showWork("frame", "");
  frameRequest ||= requestAnimationFrame(drawFrame);
}

/** The texts need no picture, so they are right even when it cannot be drawn. */
function refresh() {
  const { show, zoom, pan, background } = chosen.picture;
  settings = resolve(chosen, Boolean(sprite.file?.isPixelArt));
  Object.assign(camera, { zoom: Number(zoom), pan: pan.split(",").map(Number) });
  form.show(settings);
  for (const tab of byId("subjects").children) tab.ariaPressed = String(tab.textContent === show);
  byId("stage").style.backgroundColor = `#${background.slice(0, 6)}`;
  byId("stage").classList.toggle("opaque", isOn(settings.picture, "opaque"));
  byId("name").textContent = show === "sprite" ? sprite.name : "";
  byId("for-files").hidden = show !== "sprite";
  byId("command").replaceChildren(...commandParts(settings, sprite.name).flatMap((part) => [" ", make("span", {}, part)]).slice(1));
  byId("code").textContent = cCode(settings);
  byId("script").textContent = jsCode(settings);
  byId("save-png").toggleAttribute("disabled", false);
  showFailure("");
  showNotice("");
  try {
    plan = new Plan(subject(), settings);
    const ofStyle = plan.warnings.map((warning) => inPageWords(warning, settings));
    showWarnings([...remarks, ...ofStyle, ...notesOn(settings), ...warningsAboutArt(subject(), settings)]);
  } catch (problem) {
    fail(problem);
  }
  redraw();
}

function writeAddress() {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", toAddress(chosen)), ADDRESS_MILLISECONDS);
}

/**
 * @param {Chosen} next
 * @param {import("./history.js").Change} [change] without it, only the view changes
 */
function choose(next, change) {
  if (change && toAddress(next) !== toAddress(chosen)) edits.record(change);
  chosen = next;
  if (change) remarks = [];
  writeAddress();
  refresh();
}

/** @param {import("./history.js").Step} step */
function restore({ state, change: { layer, tab = chosen.picture.show } }) {
  [sprite, remarks, form.layer] = [state.sprite, [], layer ?? form.layer];
  choose(withPicture(withPictureOf(state.chosen, chosen, ["zoom", "pan"]), { show: tab }));
}

function followCamera() {
  chosen = withPicture(chosen, { zoom: String(camera.zoom), pan: camera.pan.map((at) => Number(at.toFixed(2))).join() });
  writeAddress();
  redraw();
}

function readAddress() {
  clearTimeout(addressTimer);
  ({ chosen, problems: remarks } = fromAddress(location.hash || OPENING_LOOK));
  refresh();
}

/**
 * Of several pictures at once, the last that was asked for wins.
 * @param {import("./open.js").Files} files
 */
async function open(files) {
  latestPicture = files.picture ?? latestPicture;
  const work = files.picture ? "picture" : "style";
  const names = [files.picture, files.style].flatMap((file) => file?.name ?? []).join(" and ");
  showWork(work, `Opening ${names}`);
  await afterPaint();
  const { state, warnings, failures } = await opened(files, () => ({ chosen, sprite }));
  if (files.picture && files.picture !== latestPicture) return;
  if (state.chosen !== chosen) {
    edits.record({ name: `Open ${names}`, tab: state.sprite === sprite ? undefined : "sprite" });
    [sprite, remarks, form.layer] = [state.sprite, warnings, state.chosen.layers === chosen.layers ? form.layer : 0];
    choose(state.chosen);
  }
  showNotice(failures.join(" "));
  showWork(work);
}

async function savePng() {
  const [name, saved, button] = [resultName(subjectName()), plan, byId("save-png")];
  if (!saved || button.ariaBusy === "true") return;
  const label = button.textContent;
  const report = (/** @type {number} */ share) => showWork("saving", (button.textContent = `Saving: ${Math.round(100 * share)}%`));
  button.ariaBusy = "true";
  report(0);
  try {
    await afterPaint();
    download(await stage.png(saved, report), name);
  } catch (problem) {
    showNotice(`Cannot save ${name}. ${causeOf(problem, saved.settings)}`);
  }
  Object.assign(button, { textContent: label, ariaBusy: "false" });
  showWork("saving");
}

function listen() {
  listenForFiles(open);
  letSlidersScroll();
  offerDeviceCheck();
  addEventListener("popstate", () => {
    edits.record({ name: "New address" });
    readAddress();
  });
  new ResizeObserver(redraw).observe(camera.frame);
  for (const [name, look] of Object.entries(LOOKS)) {
    const onclick = () => {
      form.layer = 0;
      choose(withPictureOf(fitted(look(), subject().side), chosen, OF_THE_ART), { name });
    };
    byId("looks").append(make("button", { onclick }, name));
  }
  for (const show of SHOW.kind.words ?? []) byId("subjects").append(make("button", { onclick: () => choose(withPicture(chosen, { show })) }, show));
  zoomSlider.addEventListener("input", () => camera.zoomTo(2 ** Number(zoomSlider.value)));
  const clicks = {
    fit: () => camera.fit(),
    "actual-size": () => camera.zoomTo(1),
    pause: () => {
      isPaused = !isPaused;
      redraw();
    },
    notice: () => showNotice(""),
    "save-png": savePng,
    "save-style": () => download(new Blob([styleFile(settings)]), `${stemOf(subjectName())}.style`),
  };
  for (const [id, onClick] of Object.entries(clicks)) byId(id).addEventListener("click", onClick);
  ["command", "code", "script", "report"].forEach(offerCopy);

  byId("live").addEventListener("webglcontextlost", (event) => {
    event.preventDefault(); // or it is never restored
    redraw();
  });
  byId("live").addEventListener("webglcontextrestored", refresh);
}

try {
  await Promise.all([start(), startGl()]);
  sprite = await spriteSubject(await (await fetch("rocket.png")).blob(), "rocket.png");
  listen();
  readAddress();
} catch (problem) {
  showWork("frame");
  showFailure(/** @type {Error} */ (problem).message);
}
