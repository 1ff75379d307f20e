// The settings as C.
import { styleText } from "./command.js";
import { changesPaint, filterInCode, hasLiveStroke, isOn } from "./settings.js";
import { SHINE_SECONDS } from "./stage.js";

/** @typedef {import("./settings.js").Settings} Settings */

/** @type {(holds: unknown, ...lines: string[]) => string[]} */
export const when = (holds, ...lines) => (holds ? lines : []);

/** @type {(lines: string[], blanks: number) => string[]} */
export const indented = (lines, blanks) => lines.map((line) => line && " ".repeat(blanks) + line);

const SLICED_LAYER = [
  "item.sliced_width = width;",
  "item.sliced_height = height;",
  "item.slice_left = item.slice_top = item.slice_right = item.slice_bottom = border;",
];

const SLICED_PICTURE = [
  "/* The size and the borders of a baked style take in its effects. */",
  "sepglow_rect box;",
  "sepglow_mask_bounds(mask, NULL, &box, &error);",
  "item.sliced_width = width + (float)(box.width - sprite.width);",
  "item.sliced_height = height + (float)(box.height - sprite.height);",
  "item.slice_left = border - (float)box.x;",
  "item.slice_top = border - (float)box.y;",
  "item.slice_right = border + (float)(box.x + box.width - sprite.width);",
  "item.slice_bottom = border + (float)(box.y + box.height - sprite.height);",
];

/**
 * What is done to an item before it is drawn. The game has an item for each sprite.
 * @param {Settings} settings
 * @param {boolean} byLayer or else the mask is a finished picture
 */
function placing({ picture }, byLayer) {
  const scale = picture.scale.value;
  if (picture.show.value === "game") return ["memcpy(item.transform, transforms[n], sizeof item.transform);"];
  return [
    ...when(scale !== "1", `item.transform[0] = item.transform[3] = ${scale}${scale.includes(".") ? "f" : ""};`),
    "item.transform[4] = x;",
    "item.transform[5] = y;",
    ...when(picture.show.value === "panels", "item.sliced = 1;", ...(byLayer ? SLICED_LAYER : SLICED_PICTURE)),
  ];
}

/**
 * @param {Settings} settings
 * @param {string[]} filling sets up `item`
 * @param {boolean} byLayer it does so for the layer `i`
 */
function drawing(settings, filling, byLayer) {
  const isGame = settings.picture.show.value === "game";
  const eachLayer = (/** @type {string[]} */ lines) =>
    (byLayer ? ["for (size_t i = LAYERS; i-- > 0;) {", ...indented(lines, 4), "}"] : lines);
  const item = ["sepglow_item item;", "sepglow_item_init(&item, sizeof item);", ...filling, ...placing(settings, byLayer)];
  if (!isGame) return eachLayer([...item, "sepglow_draw(context, &target, &item, 1, &error);"]);
  return [
    "size_t count = 0;",
    "for (size_t n = 0; n < sprite_count; n++) {",
    ...indented(eachLayer([...item, "items[count++] = item;"]), 4),
    "}",
    "sepglow_draw(context, &target, items, count, &error);",
  ];
}

/** @type {(settings: Settings) => boolean} */
const isLine = ({ picture }) => isOn(picture, "one-outline");

/** @param {Settings} settings */
function finishedPicture(settings) {
  return [
    "sepglow_mask *mask;",
    "sepglow_mask_create(context, &mask, &error);",
    isLine(settings)
      ? "sepglow_bake_style_drawings(context, style, &line, &mask, 1, &error);"
      : "sepglow_bake_style(context, style, &sprite, &mask, 1, &error);",
    "",
    "/* In each frame: */",
    ...drawing(settings, ["item.mask = mask;"], false),
  ];
}

/**
 * Lines that let the gradients of each layer travel.
 * @param {Settings} settings
 */
function shine({ drawn }) {
  const ramps = drawn.flatMap((layer, i) => ["glow", "stroke", "inner-glow"]
    .filter((effect) => layer[`${effect}-ramp`].value)
    .map((effect) => ({ name: `${effect.replace("-", "_")}_ramp`, i })));
  return {
    once: ramps.flatMap(({ name, i }) => [`sepglow_ramp ${name}_${i} = *paints[${i}].${name};`, `paints[${i}].${name} = &${name}_${i};`]),
    inEachFrame: ramps.map(({ name, i }) => `${name}_${i}.shift = (float)fmod(seconds / ${SHINE_SECONDS}, 1);`),
  };
}

/** @param {Settings} settings */
function separateLayers(settings) {
  const { picture, drawn } = settings;
  const travel = isOn(picture, "shine") ? shine(settings) : { once: [], inEachFrame: [] };
  const steady = drawn.flatMap((layer, i) => when(isOn(layer, "steady"), `i == ${i}`)).join(" || ");
  const curve = `SEPGLOW_CURVE_${picture["breathe-curve"].value.toUpperCase()}`;
  const least = picture["breathe-min"].value.replace(/\.\d+/, "$&f");
  return [
    `enum { LAYERS = ${drawn.length} };`,
    "sepglow_mask *masks[LAYERS];",
    "sepglow_paint paints[LAYERS];",
    "float intensities[LAYERS];",
    "for (size_t i = 0; i < LAYERS; i++) {",
    ...indented([
      "sepglow_recipe recipe;",
      "sepglow_recipe_init(&recipe, sizeof recipe);",
      "sepglow_paint_init(&paints[i], sizeof paints[i]);",
      "sepglow_style_get_layer(style, i, &recipe, &paints[i], &intensities[i], &error);",
      ...when(drawn.length > 1, "if (i > 0)", "    paints[i].sprite_mode = SEPGLOW_SPRITE_HIDE;"),
      ...when(isOn(picture, "keep"), "recipe.keep_sprite = 1;"),
      ...when(isOn(picture, "glow-offset-fixed"), "paints[i].glow_offset_fixed = 1;"),
      ...when(isOn(picture, "stroke-in-pixels"), "paints[i].stroke_in_pixels = recipe.stroke_live;"),
      "sepglow_mask_create(context, &masks[i], &error);",
      isLine(settings)
        ? "sepglow_bake_drawings(context, &recipe, &line, &masks[i], 1, &error);"
        : "sepglow_bake(context, &recipe, &sprite, &masks[i], 1, &error);",
    ], 4),
    "}",
    ...travel.once,
    ...when(picture.tint.value !== "ffffff",
      "sepglow_style_option tint;",
      'sepglow_style_get(style, 0, "tint", &tint, sizeof tint, &error);'),
    "",
    "/* In each frame: */",
    ...travel.inEachFrame,
    ...when(isOn(picture, "breathe"), `float breath = sepglow_breathe(seconds, ${picture.period.value}, ${curve}, ${least}, 1);`),
    ...drawing(settings, [
      "item.mask = masks[i];",
      "item.paint = &paints[i];",
      `item.intensity = intensities[i]${isOn(picture, "breathe") ? ` * ${steady ? `(${steady} ? 1 : breath)` : "breath"}` : ""};`,
      ...when(picture.tint.value !== "ffffff", "memcpy(&item.tint, tint.numbers, sizeof item.tint);"),
      ...when(isOn(picture, "own-colors"),
        "if (i == 0) {",
        "    own_paints[n] = paints[0];",
        "    own_paints[n].glow_color = own_paints[n].stroke_color = colors[n];",
        "    item.paint = &own_paints[n];",
        "}"),
    ], true),
  ];
}

/** @param {Settings} settings */
export function cCode(settings) {
  const { picture, drawn, isLayered } = settings;
  const lines = styleText(settings).split("\n").slice(0, -1).map((line) => `    "${line}\\n"`);
  const filter = filterInCode(picture);
  const byLayer = isLayered && (changesPaint(picture) || hasLiveStroke(drawn));
  return [
    "/* Include <sepglow/style.h>. Each call that takes &error returns a status: check it. */",
    `static const char text[] =${lines.length ? `\n${lines.join("\n")}` : ' ""'};`,
    "sepglow_style *style;",
    "sepglow_style_parse(text, sizeof text, &style, &error);",
    "",
    ...when(isLine(settings), "/* `line` is a sepglow_drawing, whose callback draws the letters. */"),
    ...when(filter !== "linear", `${isLine(settings) ? "line" : "sprite"}.filter = SEPGLOW_FILTER_${filter.toUpperCase()};`),
    ...(byLayer ? separateLayers(settings) : finishedPicture(settings)),
    "",
    "/* At the end: */",
    "sepglow_style_destroy(style);",
  ].join("\n");
}
