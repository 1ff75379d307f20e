// Turns the form into library fields, a command line and C code. Each control's name is its field
// in C, and its data attributes give its option and its enum's prefix.

/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

/**
 * @typedef {object} Setting
 * @property {string} field such as "recipe.glow_radius"
 * @property {number | number[]} value
 * @property {string} code the value in C
 * @property {string | undefined} option
 * @property {string} argument the value on the command line; empty for a flag
 * @property {boolean} isDefault for the library
 */

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 */
export function control(form, name) {
  return /** @type {Control} */ (form.elements.namedItem(name));
}

/**
 * Disables the controls that do not apply, and gives those that are forced their values.
 * @param {HTMLFormElement} form
 */
export function reconcile(form) {
  /** @type {(name: string, applies: boolean, forced?: string) => void} */
  const allow = (name, applies, forced) => {
    control(form, name).disabled = !applies;
    if (!applies && forced) control(form, name).value = forced;
  };
  const twoPass = control(form, "recipe.method").value === "two-pass";
  allow("recipe.glow_kernel", twoPass, "grid");
  allow("recipe.stroke_shape", twoPass, "ring12");
  allow("recipe.stroke_position", twoPass, "outside");
  allow("recipe.inner_glow", twoPass);
  allow("recipe.glow_spread", control(form, "recipe.glow_kernel").value === "gaussian");
  allow("recipe.stroke_hollow", control(form, "recipe.stroke_shape").value === "round");
  for (const group of form.querySelectorAll("fieldset")) {
    const toggle = /** @type {HTMLInputElement | null} */ (group.querySelector("legend input"));
    group.disabled = toggle !== null && (!toggle.checked || toggle.disabled);
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {Control} input
 * @returns {Pick<Setting, "value" | "code" | "argument">}
 */
function read(form, input) {
  if (input instanceof HTMLSelectElement) {
    const word = input.value.toUpperCase().replace("-", "_");
    return { value: input.selectedIndex, code: `SEPGLOW_${input.dataset.enum}_${word}`, argument: input.value };
  }
  if (input.type === "checkbox") {
    return { value: Number(input.checked), code: String(Number(input.checked)), argument: "" };
  }
  if (input.type === "color") {
    const opacity = Math.round(2.55 * Number(control(form, `${input.name}:opacity`).value));
    const hex = input.value.slice(1) + opacity.toString(16).padStart(2, "0");
    const value = [0, 2, 4, 6].map((at) => parseInt(hex.slice(at, at + 2), 16) / 255);
    const parts = value.map((part) => Number(part.toFixed(3))).join(", ");
    return { value, code: `(sepglow_color){${parts}}`, argument: hex.replace(/ff$/, "") };
  }
  return { value: Number(input.value), code: input.value, argument: input.value };
}

/**
 * The settings that apply now.
 * @param {HTMLFormElement} form
 * @returns {Setting[]}
 */
export function settingsOf(form) {
  const inputs = /** @type {NodeListOf<Control>} */ (form.querySelectorAll("[data-default]"));
  return [...inputs]
    // A choice that the method forces is disabled, but still holds.
    .filter((input) => !input.closest("fieldset:disabled") && (!input.disabled || input instanceof HTMLSelectElement))
    .map((input) => {
      const reading = read(form, input);
      const isDefault = (reading.argument || reading.code) === input.dataset.default;
      return { ...reading, field: input.name, option: input.dataset.option, isDefault };
    });
}

/** @param {string} name */
function quoted(name) {
  const path = name.startsWith("-") ? `./${name}` : name;
  return /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}

/**
 * @param {Setting[]} settings
 * @param {string} fileName
 * @param {boolean} breathe
 */
export function commandLine(settings, fileName, breathe) {
  const get = (/** @type {string} */ field) => settings.find((s) => s.field === field);
  const words = ["sepglow render", quoted(fileName), "-o out.png"];
  // --single-pass brings the classic preset, whose values must all be overridden.
  const singlePass = get("recipe.method")?.value === 1 && (get("recipe.glow") || get("recipe.stroke"));
  if (singlePass) words.push("--single-pass");
  for (const { option, argument, isDefault } of settings) {
    const switchesOn = ["--glow", "--stroke", "--inner-glow"].includes(option ?? "");
    if (option && (switchesOn || !isDefault || (singlePass && argument))) {
      words.push(`${option} ${argument}`.trim());
    }
  }
  const [x, y] = [get("paint.glow_offset_x"), get("paint.glow_offset_y")];
  if (x?.value || y?.value) words.push(`--glow-offset ${x?.argument},${y?.argument}`);
  if (breathe && get("recipe.glow")) words.push("--breathe");
  return words.join(" ");
}

/**
 * @param {Setting[]} settings
 * @param {boolean} breathe
 */
export function cCode(settings, breathe) {
  const assignments = (/** @type {string} */ owner) =>
    settings.filter((s) => !s.isDefault && s.field.startsWith(owner)).map((s) => `${s.field} = ${s.code};`);
  const zoom = settings.find((s) => s.field === "recipe.resolution" && !s.isDefault);
  return [
    "sepglow_recipe recipe;",
    "sepglow_recipe_init(&recipe, sizeof recipe);",
    ...assignments("recipe."),
    ...assignments("sprite."),
    "sepglow_bake(context, &recipe, &sprite, &mask, 1, &error);",
    "",
    "sepglow_paint paint;",
    "sepglow_paint_init(&paint, sizeof paint);",
    ...assignments("paint."),
    "",
    "sepglow_item item;",
    "sepglow_item_init(&item, sizeof item);",
    "item.mask = mask;",
    "item.paint = &paint;",
    ...(zoom ? [`item.transform[0] = item.transform[3] = ${zoom.code};`] : []),
    ...(breathe ? ["item.intensity = sepglow_breathe(seconds, SEPGLOW_CLASSIC_PERIOD, SEPGLOW_CURVE_CLASSIC, 0, 1);"] : []),
    "sepglow_draw(context, &target, &item, 1, &error);",
  ].join("\n");
}
