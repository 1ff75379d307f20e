// The settings as C.
import { styleText } from "./command.js";
import { rgbaOf } from "./kinds.js";
import { SHINE_SECONDS, isAnimated, isOn, isOnInAnyLayer, isOnePicture } from "./settings.js";

/** @typedef {import("./settings.js").Settings} Settings */

/** @type {(holds: unknown, ...lines: string[]) => string[]} */
export const when = (holds, ...lines) => (holds ? lines : []);

/** @type {(lines: string[], blanks: number) => string[]} */
export const indented = (lines, blanks) => lines.map((line) => line && " ".repeat(blanks) + line);

/** Whether a game needs a stack for it, where a finished picture would not do. */
export const needsStack = (/** @type {Settings} */ settings) =>
  ["panels", "game"].includes(settings.picture.show.value) || isAnimated(settings) || isOnInAnyLayer(settings, "stroke-live");

/** The layers whose gradients travel, and the shift that each starts from. */
export const shining = (/** @type {Settings} */ { drawn }) =>
  drawn.flatMap((layer, index) => (isOn(layer, "shine") ? [{ index, start: Number(layer["ramp-shift"].value) }] : []));

/** As a clear colour, which is premultiplied. */
export function clearColor(/** @type {Settings} */ { picture }) {
  const [r, g, b, a] = rgbaOf(picture.background.value);
  return [r * a, g * a, b * a, a].map((part) => String(Number(part.toFixed(3))));
}

/** Only a sprite that is shrunk needs mipmaps. */
export const needsMipmaps = (/** @type {Settings} */ { picture }) =>
  picture.show.value === "game" && picture.filter.value === "linear" && !isOn(picture, "pixel-art");

const float = (/** @type {string} */ number) => number.replace(/\.\d+$/, "$&f");

/** @param {Settings} settings */
function placing({ picture }) {
  const scale = picture.scale.value;
  return [
    ...when(scale !== "1", `item.transform[0] = item.transform[3] = ${float(scale)};`),
    "item.transform[4] = x;",
    "item.transform[5] = y;",
    ...when(picture.show.value === "panels",
      "item.sliced = 1;",
      "item.sliced_width = width;",
      "item.sliced_height = height;",
      "item.slice_left = item.slice_top = item.slice_right = item.slice_bottom = border;"),
  ];
}

const isLine = (/** @type {Settings} */ { picture }) => picture.show.value === "text" && isOnePicture(picture);

const clearing = (/** @type {Settings} */ settings) =>
  when(isOn(settings.picture, "opaque"), `glClearColor(${clearColor(settings).map(float).join(", ")});`, "glClear(GL_COLOR_BUFFER_BIT);");

/** @param {Settings} settings */
function finishedPicture(settings) {
  return [
    "sepglow_mask *mask;",
    "sepglow_mask_create(context, &mask, &error);",
    `sepglow_bake_style${isLine(settings) ? "_drawings(context, style, &line" : "(context, style, &sprite"}, &mask, 1, &error);`,
    "",
    "/* In each frame: */",
    "sepglow_item item;",
    "sepglow_item_init(&item, sizeof item);",
    "item.mask = mask;",
    ...placing(settings),
    ...clearing(settings),
    "sepglow_draw(context, &target, &item, 1, &error);",
  ];
}

/** @param {Settings} settings */
function liveStack(settings) {
  const { picture } = settings;
  const [isGame, hasColors] = [picture.show.value === "game", isOn(picture, "own-colors")];
  const [style, items] = [hasColors ? "styles[n]" : "style", isGame ? "items, count" : "&item, 1"];
  const eachSprite = (/** @type {string[]} */ lines) => ["for (size_t n = 0; n < count; n++) {", ...indented(lines, 4), "}"];
  const curve = `SEPGLOW_CURVE_${picture["breathe-curve"].value.toUpperCase()}`;
  const travel = shining(settings).flatMap(({ index, start }) => [
    `float shift${index} = (float)fmod(${start ? `${start} + ` : ""}seconds / ${SHINE_SECONDS}, 1);`,
    `sepglow_style_set_numbers(${style}, ${index}, "ramp-shift", &shift${index}, 1, &error);`,
  ]);
  const item = [
    "sepglow_stack_item item;",
    "sepglow_stack_item_init(&item, sizeof item);",
    "item.stack = stack;",
    `item.style = ${style};`,
    ...when(isOn(picture, "breathe"), `item.breath = sepglow_breathe(seconds, ${picture.period.value}, ${curve}, ${float(picture["breathe-min"].value)}, 1);`),
  ];
  return [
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
    ...(isGame
      ? eachSprite([...when(hasColors, ...travel), ...item, "memcpy(item.transform, transforms[n], sizeof item.transform);", "items[n] = item;"])
      : [...item, ...placing(settings)]),
    `sepglow_stack_prepare(context, ${items}, &error);`,
    "",
    "/* In your main pass: */",
    ...clearing(settings),
    `sepglow_stack_draw(context, &target, ${items}, &error);`,
  ];
}

/** @param {Settings} settings */
export function cCode(settings) {
  const lines = styleText(settings).split("\n").slice(0, -1).map((line) => `    "${line}\\n"`);
  return [
    "/* Include <sepglow/style.h>. Each call that takes &error returns a status: check it. */",
    `static const char text[] =${lines.length ? `\n${lines.join("\n")}` : ' ""'};`,
    "sepglow_style *style;",
    "sepglow_style_parse(text, sizeof text - 1, &style, &error);",
    "",
    ...when(isLine(settings), "/* `line` is a sepglow_drawing, whose callback draws the letters. */"),
    ...when(needsMipmaps(settings), "sprite.filter = SEPGLOW_FILTER_MIPMAP;"),
    ...(needsStack(settings) ? liveStack(settings) : finishedPicture(settings)),
    "",
    "/* At the end: */",
    ...when(isOn(settings.picture, "own-colors"), "for (size_t n = 0; n < count; n++)", "    sepglow_style_destroy(styles[n]);"),
    "sepglow_style_destroy(style);",
  ].join("\n");
}
