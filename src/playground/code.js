// The settings as C.
import { isGroup } from "./settings.js";

/** @typedef {import("./settings.js").Settings} Settings */

const GROUP = [
  "/* letters[i] is an item with a bare sprite, placed in the line. */",
  "sepglow_bake_group(context, &recipe, letters, count, mask, &error);",
];
const OWN_COLOR = "    paints[i].glow_color = paints[i].stroke_color = colors[i];";
const DRAW_ONE = "sepglow_draw(context, &target, &item, 1, &error);";

/** @type {Record<string, string[]>} */
const ENDINGS = {
  panels: [
    "item.sliced = 1;",
    "item.sliced_width = width;",
    "item.sliced_height = height;",
    "item.slice_left = item.slice_top = item.slice_right = item.slice_bottom = border;",
    DRAW_ONE,
  ],
  game: [
    "for (size_t i = 0; i < count; i++) {",
    "    paints[i] = paint;",
    OWN_COLOR,
    "    items[i] = item;",
    "    items[i].paint = &paints[i];",
    "    memcpy(items[i].transform, transforms[i], sizeof item.transform);",
    "}",
    "sepglow_draw(context, &target, items, count, &error);",
  ],
};

/**
 * A live stroke is baked wide enough for all that the paint asks.
 * @param {Settings} settings
 * @returns {Settings}
 */
function withLiveWidths(settings) {
  const { stroke, "stroke-live": live, "stroke-gap": gap, "stroke-softness": softness } = settings;
  if (live.value === "0") return settings;
  const sides = settings["stroke-position"].value === "center" ? 2 : 1;
  const widest = Number(stroke.value) + sides * (Number(gap.value) + Number(softness.value) / 2);
  const drawn = { ...stroke, row: { ...stroke.row, field: "paint.stroke_width", initial: "" } };
  return { ...settings, stroke: { ...stroke, value: String(Number(widest.toFixed(6))) }, drawn };
}

/** @param {Settings} settings */
export function cCode(settings) {
  const isOn = (/** @type {string} */ key) => settings[key].value === "1";
  const changed = Object.values(withLiveWidths(settings)).filter(({ row, value }) => value !== row.initial);
  const assignments = (/** @type {string} */ owner) =>
    changed.flatMap(({ row, value }) => (row.field?.startsWith(owner) ? row.kind.code(row.field, value) : []));
  const ramps = changed.filter(({ row }) => row.kind.type === "ramp").map(({ row }) => row.key.replaceAll("-", "_"));
  const scale = settings.scale.value;
  return [
    "sepglow_recipe recipe;",
    "sepglow_recipe_init(&recipe, sizeof recipe);",
    ...assignments("recipe."),
    ...assignments("sprite."),
    ...(isOn("keep") && settings.filter.value === "linear" ? ["sprite.filter = SEPGLOW_FILTER_MIPMAP;"] : []),
    ...(isGroup(settings) ? GROUP : ["sepglow_bake(context, &recipe, &sprite, &mask, 1, &error);"]),
    "",
    "sepglow_paint paint;",
    "sepglow_paint_init(&paint, sizeof paint);",
    ...assignments("paint."),
    ...(isOn("shine") ? ramps.map((ramp) => `${ramp}.shift = (float)fmod(seconds / 2, 1);`) : []),
    "",
    "sepglow_item item;",
    "sepglow_item_init(&item, sizeof item);",
    "item.mask = mask;",
    "item.paint = &paint;",
    ...(scale !== "1" ? [`item.transform[0] = item.transform[3] = ${scale};`] : []),
    "item.transform[4] = x;",
    "item.transform[5] = y;",
    ...(isOn("breathe")
      ? ["item.intensity = sepglow_breathe(seconds, SEPGLOW_CLASSIC_PERIOD, SEPGLOW_CURVE_CLASSIC, 0, 1);"]
      : []),
    ...(ENDINGS[settings.show.value] ?? [DRAW_ONE]).filter((line) => line !== OWN_COLOR || isOn("own-colors")),
  ].join("\n");
}
