// Builds the controls from the table, and shows the settings in them. It shows one layer at a time.
import { make } from "./dom.js";
import { controlName } from "./messages.js";
import { GROUPS, GROUP_OF, LAYER_ROWS, MOST_LAYERS, defaultsOf } from "./table.js";
import { WIDGETS } from "./widgets.js";

/**
 * @typedef {import("./table.js").Chosen} Chosen
 * @typedef {import("./settings.js").Part} Part
 * @typedef {import("./history.js").Change} Change
 */

/**
 * A new layer lies beneath the others, so it needs a wider stroke than theirs to be seen.
 * @param {import("./table.js").Values[]} layers
 */
function layerBeneath(layers) {
  const widest = Math.max(...layers.map((layer) => (layer["stroke-on"] === "1" ? Number(layer.stroke) : 0)));
  const { extrude } = layers[layers.length - 1];
  return { ...defaultsOf(LAYER_ROWS), "stroke-on": "1", stroke: String(Math.ceil(widest) + 4), "stroke-color": "4f7bff", extrude };
}

/** A gradient that is switched off waits under this key, which is in no address. */
const earlierKey = (/** @type {string} */ key) => `${key} earlier`;

export class Form {
  /** The layer whose controls are shown. */
  layer = 0;
  /** @type {((part: Part) => void)[]} */
  #updates = [];
  #tabs = make("div", { id: "layers", role: "group", ariaLabel: "Layers, from the top one down" });

  /**
   * @param {HTMLElement} form
   * @param {() => Chosen} current
   * @param {(chosen: Chosen, change?: Change) => void} onChange
   */
  constructor(form, current, onChange) {
    this.current = current;
    this.onChange = onChange;
    // Enter in a text field would load the page again.
    form.addEventListener("submit", (event) => event.preventDefault());
    const ofLayer = make("div", { id: "layer" }, this.#tabs);
    for (const group of GROUPS) {
      if (group.inLayer && !ofLayer.isConnected) form.append(ofLayer);
      (group.inLayer ? ofLayer : form).append(this.#section(group));
    }
  }

  /** @param {import("./table.js").Group} group */
  #section({ title, toggle, subject, commandOnly, rows }) {
    const [main, rest] = [true, false].map((isMain) => rows.filter((row) => Boolean(row.main) === isMain).map((row) => this.#control(row)));
    const more = make("details", { hidden: rest.length === 0 }, make("summary", {}, main.length ? "More" : title), ...rest);
    const body = make("div", {}, ...main, more);
    const heading = toggle ? this.#control(toggle) : make("div", { className: "row", hidden: Boolean(subject) || !main.length }, title);
    const section = make("section", { ariaLabel: title }, heading, body);
    this.#updates.push((part) => {
      (toggle ? body : section).hidden = part[rows[0].key].isOff;
      if (!commandOnly) return;
      rows.forEach(({ key, initial }, i) => (main[i].hidden = part[key].value === initial && !main[i].matches(":focus-within")));
      section.hidden = main.every(({ hidden }) => hidden);
    });
    return section;
  }

  /** @param {import("./table.js").Row} row */
  #control(row) {
    const { parts, read, write } = WIDGETS[row.kind.type](row);
    parts[0].id = `control-${row.key}`;
    const label = make("label", { htmlFor: parts[0].id }, row.label);
    const why = make("small", { id: `why-${row.key}` });
    parts[0].setAttribute("aria-describedby", why.id);
    const line = make("div", { className: `row ${row.kind.type}` }, label, make("div", {}, ...parts), why);
    line.addEventListener("input", ({ target }) => {
      let value;
      try {
        value = read(target, this.#valuesOf(this.current(), row.key)[earlierKey(row.key)]);
      } catch (problem) {
        why.textContent = `Not used: ${/** @type {Error} */ (problem).message}.`;
        return;
      }
      this.#set(row.key, value, target);
    });
    this.#updates.push(({ [row.key]: { value, isAuto, isFixed, reason } }) => {
      write(isAuto ? "auto" : value);
      why.textContent = reason ?? "";
      for (const input of line.querySelectorAll("input, select, button")) input.toggleAttribute("disabled", Boolean(isFixed));
    });
    return line;
  }

  /** @type {(chosen: Chosen, key: string) => import("./table.js").Values} */
  #valuesOf({ picture, layers }, key) {
    return key in picture ? picture : layers[this.layer];
  }

  /** @type {(key: string, value: string, input: EventTarget | null) => void} */
  #set(key, value, input) {
    const chosen = structuredClone(this.current());
    const values = this.#valuesOf(chosen, key);
    // Added light needs something to add to.
    if (key === "glow-additive" && values[key] === "0") chosen.picture.opaque = "1";
    if (value === "") values[earlierKey(key)] = values[key];
    values[key] = value;
    this.onChange(chosen, { name: controlName(key), input, layer: this.layer, tab: GROUP_OF.get(key)?.subject });
  }

  /** @param {number} count */
  #buildTabs(count) {
    /** @type {(layer: number, name?: string, change?: (layers: Chosen["layers"]) => Chosen["layers"]) => () => void} */
    const goTo = (layer, name, change) => () => {
      const [{ picture, layers }, touched] = [this.current(), Math.max(this.layer, layer)];
      this.layer = layer;
      this.onChange({ picture, layers: change?.(layers) ?? layers }, name ? { name, layer: touched } : undefined);
    };
    const [shown, hadFocus] = [this.layer, this.#tabs.matches(":focus-within")];
    const tabs = Array.from({ length: count }, (_, i) =>
      make("button", { type: "button", ariaPressed: String(i === shown), ariaLabel: `Layer ${i + 1}`, onclick: goTo(i) }, i ? `${i + 1}` : "Layer 1"));
    const add = goTo(count, "Add layer", (layers) => [...layers, layerBeneath(layers)]);
    const remove = goTo(Math.max(shown - 1, 0), "Remove layer", (layers) => layers.filter((_, i) => i !== shown));
    this.#tabs.replaceChildren(make("span", {}, ...tabs),
      make("button", { type: "button", hidden: count === 1, onclick: remove }, "Remove"),
      make("button", { type: "button", disabled: count === MOST_LAYERS, title: "Beneath the others", onclick: add }, "Add layer"));
    if (hadFocus) tabs[shown].focus();
  }

  /** @param {import("./settings.js").Settings} settings */
  show({ picture, layers }) {
    this.layer = Math.min(this.layer, layers.length - 1);
    this.#buildTabs(layers.length);
    const part = { ...picture, ...layers[this.layer] };
    this.#updates.forEach((update) => update(part));
  }
}
