// The inputs for each kind of setting.
import { make, reportChange } from "./dom.js";
import { evenPlace, hexOf, rampOf, rgbaOf, textOfRamp } from "./kinds.js";
import { readValue } from "./read.js";

/**
 * @typedef {import("./table.js").Row} Row
 *
 * `read` is given the input that was used, and the value that the setting had before it was last switched
 * off. It throws if what was typed is faulty.
 * @typedef {{parts: HTMLElement[], read: (used: EventTarget | null, earlier?: string) => string, write: (text: string) => void}} Widget
 */

const MOST_STOPS = 16;
const FIRST_RAMP = "fff27a,ff4fa3,4f7bff";

/**
 * @param {Row} row
 * @param {string} [detail] tells it from the row's other inputs
 */
function slider({ key, label, kind }, detail) {
  const [min, max, step] = kind.range ?? [];
  const input = make("input", { type: "range", name: detail ? `${key}:${detail}` : key, min: `${min}`, max: `${max}`, step: `${step}` });
  input.ariaLabel = `${label} ${detail ?? ""}`.trim();
  const output = make("span", { className: "reading" });
  let written = "";
  return {
    parts: [input, output],
    // A value from a file may lie between the steps or past the ends, and stays until the slider is moved.
    read: (/** @type {EventTarget | null} */ used) => (used === input ? input.value : written),
    write(/** @type {string} */ text) {
      input.value = written = text;
      output.textContent = detail === "opacity" ? `${text}%` : String(Number(Number(text).toFixed(3)));
    },
  };
}

/**
 * What is being typed is left alone, though the page may spell it otherwise.
 * @param {Row} row
 * @param {string} name
 * @returns {Widget}
 */
function field(row, name) {
  const input = make("input", { type: "text", name, spellcheck: false });
  if (row.kind.range) input.maxLength = row.kind.range[1];
  let written = "";
  input.addEventListener("blur", () => (input.value = written));
  return {
    parts: [input],
    read: () => (written = readValue(row, input.value)),
    write: (text) => text === written || (input.value = written = text),
  };
}

/**
 * @param {string} name
 * @param {string[][]} entries the text of each, and its value if that differs
 * @returns {Widget}
 */
function menu(name, entries) {
  const select = make("select", { name }, ...entries.map((entry) => new Option(...entry)));
  return { parts: [select], read: () => select.value, write: (text) => (select.value = text) };
}

/**
 * A direction, a well for each colour, and the whole gradient as text, for places and opacity.
 * @param {Row} row
 * @returns {Widget}
 */
function ramp(row) {
  const { key, label, initial } = row;
  const ways = [[initial ? "down" : "across", ""], ...(initial ? [] : [["down", "180"]]), ["right", "90"], ["diagonal", "135"]];
  const other = Object.assign(new Option(), { hidden: true });
  const select = make("select", { name: key }, ...(initial ? [] : [new Option("none")]), ...ways.map((way) => new Option(...way)), other);
  const wells = Array.from({ length: MOST_STOPS }, (_, i) => make("input", { type: "color", name: `${key}:${i + 1}`, ariaLabel: `${label} colour ${i + 1}` }));
  const [fewer, more] = [["−", "One colour fewer"], ["+", "One colour more"]].map(([sign, ariaLabel]) => {
    const button = make("button", { type: "button", ariaLabel }, sign);
    button.addEventListener("click", () => reportChange(button));
    return button;
  });
  const typed = field(row, `${key}:text`);
  typed.parts[0].ariaLabel = `${label} as text`;
  let written = "";
  return {
    parts: [select, fewer, more, ...wells, ...typed.parts],
    read(used, earlier) {
      if (used === typed.parts[0]) return typed.read(used);
      if (select.value === "none") return "";
      let { stops } = rampOf(written || earlier || FIRST_RAMP);
      stops = stops.map((stop, i) => (used === wells[i] ? { ...stop, color: wells[i].value.slice(1) + stop.color.slice(6) } : stop));
      if (used === more || used === fewer) {
        stops = used === more ? [...stops, stops[0]] : stops.slice(0, -1);
        stops = stops.map(({ color }, i, all) => ({ color, place: evenPlace(i, all.length) }));
      }
      return textOfRamp({ angle: select.value ? Number(select.value) : undefined, stops });
    },
    write(text) {
      written = text;
      const { angle = "", stops } = text ? rampOf(text) : { stops: [] };
      Object.assign(other, { value: `${angle}`, text: `${angle}°` });
      select.value = text ? `${angle}` : "none";
      wells.forEach((well, i) => Object.assign(well, stops[i] ? { hidden: false, value: `#${stops[i].color.slice(0, 6)}` } : { hidden: true }));
      [fewer.hidden, more.hidden, typed.parts[0].hidden] = [stops.length < 2, !text || stops.length === MOST_STOPS, !text];
      typed.write(text);
    },
  };
}

/** @type {Record<Row["kind"]["type"], (row: Row) => Widget>} */
export const WIDGETS = {
  number: slider,
  text: (row) => field(row, row.key),
  ramp,
  flag({ key }) {
    const input = make("input", { type: "checkbox", name: key });
    return { parts: [input], read: () => (input.checked ? "1" : "0"), write: (text) => (input.checked = text === "1") };
  },
  flagOrAuto: ({ key }) => menu(key, [["auto"], ["yes", "1"], ["no", "0"]]),
  choice: ({ key, kind }) => menu(key, (kind.words ?? []).map((word) => [word])),
  numberOrAuto(row) {
    const [amount, auto] = [slider(row), make("input", { type: "checkbox", name: `${row.key}:auto` })];
    return {
      parts: [...amount.parts, make("label", { className: "auto" }, auto, "auto")],
      read: (used) => (used === auto && auto.checked ? "auto" : amount.read(used)),
      write(text) {
        auto.checked = text === "auto";
        amount.write(auto.checked ? "0.5" : text);
        amount.parts[1].hidden = auto.checked;
      },
    };
  },
  offset(row) {
    const axes = [slider(row, "x"), slider(row, "y")];
    return {
      parts: axes.flatMap(({ parts }) => parts),
      read: (used) => axes.map(({ read }) => read(used)).join(),
      write: (text) => text.split(",").forEach((part, i) => axes[i].write(part)),
    };
  },
  color(row) {
    const well = make("input", { type: "color", name: row.key });
    const opacity = row.kind.range && slider(row, "opacity");
    return {
      parts: [well, ...(opacity?.parts ?? [])],
      read(used) {
        const percent = Number(opacity?.read(used) ?? 100);
        // Whoever picks a colour wants to see it.
        return hexOf([...rgbaOf(well.value.slice(1)).slice(0, 3), used === well && percent === 0 ? 1 : percent / 100]);
      },
      write(text) {
        well.value = `#${text.slice(0, 6)}`;
        opacity?.write(String(Math.round(100 * rgbaOf(text)[3])));
      },
    };
  },
};
