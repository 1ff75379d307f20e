// The settings as C.
import { styleText } from "./command.js";
import { SHINE_SECONDS, clearColor, isOn, needsStack, shining } from "./settings.js";

/** @typedef {import("./settings.js").Settings} Settings */

/** @type {(holds: unknown, ...lines: string[]) => string[]} */
export const when = (holds, ...lines) => (holds ? lines : []);

/** @type {(lines: string[], blanks: number) => string[]} */
export const indented = (lines, blanks) => lines.map((line) => line && " ".repeat(blanks) + line);

export const clearNumbers = (/** @type {Settings} */ settings) => clearColor(settings).map((part) => String(Number(part.toFixed(3))));

/** Only a sprite that is shrunk needs mipmaps. */
export const needsMipmaps = (/** @type {Settings} */ { picture }) =>
  picture.show.value === "game" && picture.filter.value === "linear" && !isOn(picture, "pixel-art");

const float = (/** @type {string} */ number) => number.replace(/\.\d+$/, "$&f");

const SLICED_STACK = [
  "item.sliced_width = width;",
  "item.sliced_height = height;",
  "item.slice_left = item.slice_top = item.slice_right = item.slice_bottom = border;",
];

const SLICED_PICTURE = [
  "/* The size and the borders of a finished picture take in its effects. */",
  "sepglow_rect box;",
  "sepglow_mask_bounds(mask, NULL, &box, &error);",
  "item.sliced_width = width + (float)(box.width - sprite.width);",
  "item.sliced_height = height + (float)(box.height - sprite.height);",
  "item.slice_left = border - (float)box.x;",
  "item.slice_top = border - (float)box.y;",
  "item.slice_right = border + (float)(box.x + box.width - sprite.width);",
  "item.slice_bottom = border + (float)(box.y + box.height - sprite.height);",
];

const isGame = (/** @type {Settings} */ { picture }) => picture.show.value === "game";
const isLine = (/** @type {Settings} */ { picture }) => isOn(picture, "one-outline");
const eachSprite = (/** @type {string[]} */ lines) => ["for (size_t n = 0; n < count; n++) {", ...indented(lines, 4), "}"];

/** The arguments that pass the items on. */
const itemsOf = (/** @type {Settings} */ settings) => (isGame(settings) ? "items, count" : "&item, 1");

/**
 * Makes the item, or in the game one for each sprite.
 * @param {Settings} settings
 * @param {(place: string) => string[]} item makes it at some x and y
 * @param {string[]} sliced makes it a nine-slice
 */
function placing(settings, item, sliced) {
  if (isGame(settings)) return eachSprite([...item("0, 0"), "memcpy(item.transform, transforms[n], sizeof item.transform);", "items[n] = item;"]);
  const { scale, show } = settings.picture;
  return [
    ...item("x, y"),
    ...when(scale.value !== "1", `item.transform[0] = item.transform[3] = ${float(scale.value)};`),
    ...when(show.value === "panels", "item.sliced = 1;", ...sliced),
  ];
}

const PARSING = ["sepglow_style *style;", "sepglow_style_parse(text, sizeof text - 1, &style, &error);"];

const clearing = (/** @type {Settings} */ settings) =>
  when(isOn(settings.picture, "opaque"), `glClearColor(${clearNumbers(settings).map(float).join(", ")});`, "glClear(GL_COLOR_BUFFER_BIT);");

/** @param {Settings} settings */
function finishedPicture(settings) {
  return [
    "sepglow_mask *mask;",
    ...(isLine(settings)
      ? [...PARSING, "sepglow_mask_create(context, &mask, &error);", "sepglow_bake_style_drawings(context, style, &line, &mask, 1, &error);", "sepglow_style_destroy(style);"]
      : ["sepglow_mask_of(context, text, &sprite, &mask, &error);"]),
    "",
    "/* In each frame: */",
    ...placing(settings, (place) => [`sepglow_item item = sepglow_item_of(mask, ${place});`], SLICED_PICTURE),
    ...clearing(settings),
    `sepglow_draw(context, &target, ${itemsOf(settings)}, &error);`,
  ];
}

/** @param {Settings} settings */
function liveStack(settings) {
  const { picture } = settings;
  const hasColors = isOn(picture, "own-colors");
  const [style, items] = [hasColors ? "styles[n]" : "style", itemsOf(settings)];
  const curve = `SEPGLOW_CURVE_${picture["breathe-curve"].value.toUpperCase()}`;
  const travel = shining(settings).flatMap(({ index, start }) => [
    `float shift${index} = (float)fmod(${start ? `${start} + ` : ""}seconds / ${SHINE_SECONDS}, 1);`,
    `sepglow_style_set_numbers(${style}, ${index}, "ramp-shift", &shift${index}, 1, &error);`,
  ]);
  const item = (/** @type {string} */ place) => [
    ...when(hasColors, ...travel),
    `sepglow_stack_item item = sepglow_stack_item_of(stack, ${style}, ${place});`,
    ...when(isOn(picture, "breathe"), `item.breath = sepglow_breathe(seconds, ${picture.period.value}, ${curve}, ${float(picture["breathe-min"].value)}, 1);`),
  ];
  return [
    ...PARSING,
    "sepglow_stack *stack;",
    "sepglow_stack_create(context, &stack, &error);",
    `sepglow_stack_bake${isLine(settings) ? "_drawings(context, style, &line" : "(context, style, &sprite"}, &stack, 1, &error);`,
    ...when(hasColors, ...eachSprite([
      "sepglow_style_copy(style, 1, &styles[n], &error);",
      'sepglow_style_set(styles[n], 0, "glow-color", colors[n], &error);',
      'sepglow_style_set(styles[n], 0, "stroke-color", colors[n], &error);',
    ])),
    "",
    "/* In each frame, before your main pass: */",
    ...when(!hasColors, ...travel),
    ...placing(settings, item, SLICED_STACK),
    `sepglow_stack_prepare(context, ${items}, &error);`,
    "",
    "/* In your main pass: */",
    ...clearing(settings),
    `sepglow_stack_draw(context, &target, ${items}, &error);`,
    "",
    "/* At the end: */",
    ...when(hasColors, "for (size_t n = 0; n < count; n++)", "    sepglow_style_destroy(styles[n]);"),
    "sepglow_style_destroy(style);",
  ];
}

/** @param {Settings} settings */
export function cCode(settings) {
  const lines = styleText(settings).split("\n").slice(0, -1).map((line) => `    "${line}\\n"`);
  return [
    "/* Include <sepglow/style.h>. Each call that takes &error returns a status: check it. */",
    `static const char text[] =${lines.length ? `\n${lines.join("\n")}` : ' ""'};`,
    "",
    ...when(isLine(settings), "/* `line` is a sepglow_drawing, whose callback draws the letters. */"),
    ...when(needsMipmaps(settings), "sprite.filter = SEPGLOW_FILTER_MIPMAP;"),
    ...(needsStack(settings) ? liveStack(settings) : finishedPicture(settings)),
  ].join("\n");
}
