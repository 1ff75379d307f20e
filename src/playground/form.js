// Builds the controls from the table, and shows the settings in them.
import { make } from "./dom.js";
import { DIRECTIONS, partsOfRamp, rgbaOf } from "./kinds.js";
import { GROUPS } from "./table.js";

/**
 * @typedef {import("./table.js").Row} Row
 * @typedef {{parts: HTMLElement[], read: () => string, write: (text: string) => void}} Widget
 */

/**
 * @param {Row} row
 * @param {string} [detail] tells it from the row's other inputs
 * @returns {Widget}
 */
function slider({ key, label, kind }, detail) {
  const [min, max, step] = (kind.range ?? []).map(String);
  const input = make("input", { type: "range", name: detail ? `${key}:${detail}` : key, min, max, step });
  input.ariaLabel = `${label} ${detail ?? ""}`.trim();
  const output = make("span", { className: "reading" });
  return {
    parts: [input, output],
    read: () => input.value,
    write(text) {
      input.value = text;
      output.textContent = detail === "opacity" ? `${text}%` : text;
    },
  };
}

/** @type {Record<Row["kind"]["type"], (row: Row) => Widget>} */
const WIDGETS = {
  number: slider,
  flag({ key }) {
    const input = make("input", { type: "checkbox", name: key });
    return { parts: [input], read: () => (input.checked ? "1" : "0"), write: (text) => (input.checked = text === "1") };
  },
  choice({ key, kind }) {
    const select = make("select", { name: key }, ...(kind.words ?? []).map((word) => new Option(word)));
    return { parts: [select], read: () => select.value, write: (text) => (select.value = text) };
  },
  text({ key, kind }) {
    const input = make("input", { type: "text", name: key, maxLength: kind.range?.[1] });
    return { parts: [input], read: () => input.value, write: (text) => input.value === text || (input.value = text) };
  },
  ramp({ key, label }) {
    const ways = Object.entries(DIRECTIONS).map(([name, start]) => new Option(name, start));
    const select = make("select", { name: key }, new Option("none"), ...ways);
    const wells = ["#fff27a", "#ff4fa3", "#4f7bff"].map((value, i) =>
      make("input", { type: "color", name: `${key}:${i + 1}`, value, ariaLabel: `${label} colour ${i + 1}` }));
    return {
      parts: [select, ...wells],
      read: () => (select.value === "none" ? "" : select.value + wells.map((well) => well.value.slice(1)).join()),
      write(text) {
        const { start, colors } = partsOfRamp(text);
        select.value = text ? start : "none";
        wells.forEach((well, i) => Object.assign(well, text ? { hidden: false, value: `#${colors[i]}` } : { hidden: true }));
      },
    };
  },
  offset(row) {
    const axes = [slider(row, "x"), slider(row, "y")];
    return {
      parts: axes.flatMap(({ parts }) => parts),
      read: () => axes.map(({ read }) => read()).join(),
      write: (text) => text.split(",").forEach((part, i) => axes[i].write(part)),
    };
  },
  color(row) {
    const well = make("input", { type: "color", name: row.key });
    const opacity = row.kind.range && slider(row, "opacity");
    const alpha = () => Math.round((255 * Number(opacity?.read() ?? 100)) / 100);
    return {
      parts: [well, ...(opacity?.parts ?? [])],
      read: () => well.value.slice(1) + (alpha() < 255 ? alpha().toString(16).padStart(2, "0") : ""),
      write(text) {
        well.value = `#${text.slice(0, 6)}`;
        opacity?.write(String(Math.round(100 * rgbaOf(text)[3])));
      },
    };
  },
};

/**
 * Returns the function that shows settings in the form.
 * @param {HTMLElement} form
 * @param {(key: string, value: string) => void} onChange
 */
export function buildForm(form, onChange) {
  /** @type {((settings: import("./settings.js").Settings) => void)[]} */
  const updates = [];

  /** @param {Row} row */
  function control(row) {
    const { parts, read, write } = WIDGETS[row.kind.type](row);
    parts[0].id = `control-${row.key}`;
    const label = make("label", { htmlFor: parts[0].id }, row.label);
    const why = make("small", { id: `why-${row.key}` });
    parts[0].setAttribute("aria-describedby", why.id);
    const line = make("div", { className: `row ${row.kind.type}` }, label, make("div", {}, ...parts), why);
    line.addEventListener("input", () => onChange(row.key, read()));
    updates.push(({ [row.key]: { value, reason } }) => {
      write(value);
      why.textContent = reason ?? "";
      for (const part of parts) part.toggleAttribute("disabled", Boolean(reason));
    });
    return line;
  }

  for (const { title, toggle, subject, rows } of GROUPS) {
    const [main, rest] = [true, false].map((isMain) => rows.filter((row) => Boolean(row.main) === isMain).map(control));
    const body = make("div", {}, ...main, make("details", { hidden: rest.length === 0 }, make("summary", {}, "More"), ...rest));
    const heading = toggle ? control(toggle) : make("div", { className: "row", hidden: Boolean(subject) }, title);
    const section = form.appendChild(make("section", { ariaLabel: title }, heading, body));
    updates.push((settings) => ((toggle ? body : section).hidden = settings[rows[0].key].isOff));
  }
  return (/** @type {import("./settings.js").Settings} */ settings) => updates.forEach((update) => update(settings));
}
