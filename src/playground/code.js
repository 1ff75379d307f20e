// The settings as C.

/** @param {import("./settings.js").Settings} settings */
export function cCode(settings) {
  const assignments = (/** @type {string} */ owner) =>
    Object.values(settings).flatMap(({ row, value }) =>
      row.field?.startsWith(owner) && value !== row.initial ? row.kind.code(row.field, value) : []);
  const scale = settings.scale.value;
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
    ...(scale !== "1" ? [`item.transform[0] = item.transform[3] = ${scale};`] : []),
    "item.transform[4] = x;",
    "item.transform[5] = y;",
    ...(settings.breathe.value === "1"
      ? ["item.intensity = sepglow_breathe(seconds, SEPGLOW_CLASSIC_PERIOD, SEPGLOW_CURVE_CLASSIC, 0, 1);"]
      : []),
    "sepglow_draw(context, &target, &item, 1, &error);",
  ].join("\n");
}
