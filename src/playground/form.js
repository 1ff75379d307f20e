// Builds the controls from the table, and shows the settings in them. It shows one layer at a time.
import { make } from "./dom.js";
import { GROUPS, LAYER_ROWS, MOST_LAYERS, defaultsOf } from "./table.js";
import { WIDGETS } from "./widgets.js";

/**
 * @typedef {import("./table.js").Chosen} Chosen
 * @typedef {import("./settings.js").Part} Part
 */

/**
 * A new layer lies beneath the others, so it needs a wider stroke than theirs to be seen.
 * @param {import("./table.js").Values[]} layers
 */
function layerBeneath(layers) {
  const widest = Math.max(...layers.map((layer) => (layer["stroke-on"] === "1" ? Number(layer.stroke) : 0)));
  return { ...defaultsOf(LAYER_ROWS), "stroke-on": "1", stroke: String(Math.ceil(widest) + 4), "stroke-color": "4f7bff" };
}

export class Form {
  #layer = 0;
  /** @type {((part: Part) => void)[]} */
  #updates = [];
  #tabs = make("div", { id: "layers", role: "group", ariaLabel: "Layers, from the top one down" });

  /**
   * @param {HTMLElement} form
   * @param {() => Chosen} current
   * @param {(chosen: Chosen, canUndo?: boolean) => void} onChange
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
        value = read(target);
      } catch (problem) {
        why.textContent = `Not used: ${/** @type {Error} */ (problem).message}.`;
        return;
      }
      this.#set(row.key, value);
    });
    this.#updates.push(({ [row.key]: { value, reason } }) => {
      write(value);
      why.textContent = reason ?? "";
      for (const part of parts) part.toggleAttribute("disabled", reason !== undefined);
    });
    return line;
  }

  /** @type {(key: string, value: string) => void} */
  #set(key, value) {
    const chosen = structuredClone(this.current());
    const values = key in chosen.picture ? chosen.picture : chosen.layers[this.#layer];
    // Added light needs something to add to.
    if (key === "glow-additive" && values[key] === "0") chosen.picture.opaque = "1";
    values[key] = value;
    this.onChange(chosen);
  }

  /** @param {number} count */
  #buildTabs(count) {
    /** @type {(layer: number, change?: (layers: Chosen["layers"]) => Chosen["layers"]) => () => void} */
    const goTo = (layer, change) => () => {
      const { picture, layers } = this.current();
      this.#layer = layer;
      this.onChange({ picture, layers: change?.(layers) ?? layers }, Boolean(change));
    };
    const [shown, hadFocus] = [this.#layer, this.#tabs.matches(":focus-within")];
    const tabs = Array.from({ length: count }, (_, i) =>
      make("button", { type: "button", ariaPressed: String(i === shown), ariaLabel: `Layer ${i + 1}`, onclick: goTo(i) }, i ? `${i + 1}` : "Layer 1"));
    const add = goTo(count, (layers) => [...layers, layerBeneath(layers)]);
    const remove = goTo(Math.max(shown - 1, 0), (layers) => layers.filter((_, i) => i !== shown));
    this.#tabs.replaceChildren(make("span", {}, ...tabs),
      make("button", { type: "button", hidden: count === 1, onclick: remove }, "Remove"),
      make("button", { type: "button", disabled: count === MOST_LAYERS, title: "Beneath the others", onclick: add }, "Add layer"));
    if (hadFocus) tabs[shown].focus();
  }

  showTopLayer() {
    this.#layer = 0;
  }

  /** @param {import("./settings.js").Settings} settings */
  show({ picture, layers }) {
    this.#layer = Math.min(this.#layer, layers.length - 1);
    this.#buildTabs(layers.length);
    const part = { ...picture, ...layers[this.#layer], filter: { ...picture.filter, value: this.current().picture.filter } };
    this.#updates.forEach((update) => update(part));
  }
}
