#include "plan/params.h"

#include <math.h>

ASSERT_ENDS_WITH(sepglow_desc, user);
ASSERT_ENDS_WITH(sepglow_sprite, bottom_up);
ASSERT_ENDS_WITH(sepglow_recipe, inner_glow_radius);
ASSERT_ENDS_WITH(sepglow_paint, inner_glow_strength);
ASSERT_ENDS_WITH(sepglow_item, tint);
ASSERT_ENDS_WITH(sepglow_target, viewport);
ASSERT_ENDS_WITH(sepglow_limits, max_padded_size);
ASSERT_ENDS_WITH(sepglow_stats, samples);

static const sepglow_desc default_desc = {.size = sizeof(sepglow_desc)};
static const sepglow_sprite default_sprite = {.size = sizeof(sepglow_sprite)};

static const sepglow_recipe default_recipe = {
    .size = sizeof(sepglow_recipe),
    .resolution = 1,
    .threshold = 0.5f,
    .glow_radius = 10,
    .stroke_width = 2,
    .inner_glow_radius = 10,
};

static const sepglow_target default_target = {
    .size = sizeof(sepglow_target),
    .matrix = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
};

void sepglow_desc_init(sepglow_desc *desc, size_t size)
{
    export_struct(desc, size, &default_desc, sizeof default_desc);
}

void sepglow_sprite_init(sepglow_sprite *sprite, size_t size)
{
    export_struct(sprite, size, &default_sprite, sizeof default_sprite);
}

void sepglow_recipe_init(sepglow_recipe *recipe, size_t size)
{
    export_struct(recipe, size, &default_recipe, sizeof default_recipe);
}

void sepglow_paint_init(sepglow_paint *paint, size_t size)
{
    export_struct(paint, size, &sg_default_paint, sizeof sg_default_paint);
}

void sepglow_item_init(sepglow_item *item, size_t size)
{
    export_struct(item, size, &sg_default_item, sizeof sg_default_item);
}

void sepglow_target_init(sepglow_target *target, size_t size)
{
    export_struct(target, size, &default_target, sizeof default_target);
}

/* These check a field of `out`, and name it in the message as the caller would write it. */
#define RANGE(kind, field, low, high)                                                              \
    TRY(check_range((float)out->field, low, high, #kind "." #field, error))
#define ENUM(kind, field, last) TRY(check_enum(out->field, last, #kind "." #field, error))
#define COLOR(kind, field) TRY(check_color(out->field, #kind "." #field, error))

static sepglow_status check_finite(const float *values, size_t count, const char *name,
                                   sepglow_error *error)
{
    for (size_t i = 0; i < count; i++)
        if (!isfinite(values[i]))
            return INVALID(error, "%s[%zu] is %g, but must be finite", name, i, values[i]);
    return SEPGLOW_OK;
}

sepglow_status sg_read_desc(sepglow_desc *out, const void *in, sepglow_error *error)
{
    *out = default_desc;
    TRY(import_struct(out, sizeof *out, in, "desc", error));
    uint32_t unknown = out->flags & ~(uint32_t)(SEPGLOW_SKIP_STATE_RESTORE | SEPGLOW_FORCE_MEDIUMP);
    if (unknown)
        return INVALID(error, "desc.flags has the unknown bits 0x%x", unknown);
    if (!out->get_proc_address)
        return INVALID(error, "desc.get_proc_address is NULL");
    return SEPGLOW_OK;
}

sepglow_status sg_read_sprite(sepglow_sprite *out, const void *in, sepglow_error *error)
{
    *out = default_sprite;
    TRY(import_struct(out, sizeof *out, in, "sprite", error));
    if (out->texture == 0)
        return INVALID(error, "sprite.texture is 0, but must name a texture");
    RANGE(sprite, texture_width, 1, SG_MAX_SIDE);
    RANGE(sprite, texture_height, 1, SG_MAX_SIDE);
    RANGE(sprite, x, 0, SG_MAX_SIDE);
    RANGE(sprite, y, 0, SG_MAX_SIDE);
    RANGE(sprite, width, 1, SG_MAX_SIDE);
    RANGE(sprite, height, 1, SG_MAX_SIDE);
    ENUM(sprite, premultiplied, 1);
    ENUM(sprite, filter, SEPGLOW_FILTER_MIPMAP);
    ENUM(sprite, channels, SEPGLOW_CHANNELS_RED);
    ENUM(sprite, rotation, SEPGLOW_ROTATION_CCW);
    ENUM(sprite, bottom_up, 1);

    int columns = out->rotation ? out->height : out->width;
    int rows = out->rotation ? out->width : out->height;
    if (out->x + columns > out->texture_width || out->y + rows > out->texture_height)
        return INVALID(error, "the sprite's frame, %d x %d at %d, %d, leaves its %d x %d texture",
                       columns, rows, out->x, out->y, out->texture_width, out->texture_height);
    return SEPGLOW_OK;
}

static sepglow_status check_length(uint32_t on, float length, float resolution, float limit,
                                   const char *name, sepglow_error *error)
{
    TRY(check_range(length, 0, limit, name, error));
    if (on && length * resolution > limit)
        return FAIL(error, SEPGLOW_ERROR_LIMIT,
                    "%s times the resolution is %g, past the limit of %g", name,
                    length * resolution, limit);
    return SEPGLOW_OK;
}

#define LENGTH(effect, field, limit)                                                               \
    TRY(check_length(out->effect, out->field, out->resolution, limit, "recipe." #field, error))

static sepglow_status check_combination(const sepglow_recipe *r, sepglow_error *error)
{
    if (r->glow && r->glow_kernel == SEPGLOW_KERNEL_GRID && r->glow_spread > 0)
        return INVALID(error, "the grid kernel takes no glow spread");
    if (r->stroke && r->stroke_hollow && r->stroke_shape != SEPGLOW_SHAPE_ROUND)
        return INVALID(error, "only a round stroke can be hollow");
    if (r->method != SEPGLOW_METHOD_SINGLE_PASS)
        return SEPGLOW_OK;
    if (r->glow && r->glow_kernel != SEPGLOW_KERNEL_GRID)
        return INVALID(error, "the single-pass method needs the grid kernel");
    if (r->stroke &&
        (r->stroke_shape != SEPGLOW_SHAPE_RING12 || r->stroke_position != SEPGLOW_POSITION_OUTSIDE))
        return INVALID(error, "the single-pass method draws only an outside ring12 stroke");
    if (r->inner_glow)
        return INVALID(error, "the single-pass method draws no inner glow");
    return SEPGLOW_OK;
}

sepglow_status sg_read_recipe(sepglow_recipe *out, const void *in, sepglow_error *error)
{
    *out = default_recipe;
    TRY(import_struct(out, sizeof *out, in, "recipe", error));
    ENUM(recipe, method, SEPGLOW_METHOD_SINGLE_PASS);
    RANGE(recipe, resolution, 1, 64);
    if (!(out->threshold > 0 && out->threshold < 1))
        return INVALID(error, "recipe.threshold is %g, but must be above 0 and below 1",
                       out->threshold);
    ENUM(recipe, glow, 1);
    ENUM(recipe, glow_kernel, SEPGLOW_KERNEL_GRID);
    LENGTH(glow, glow_radius, SEPGLOW_MAX_RADIUS);
    LENGTH(glow, glow_spread, SEPGLOW_MAX_WIDTH);
    ENUM(recipe, stroke, 1);
    ENUM(recipe, stroke_shape, SEPGLOW_SHAPE_DIAMOND);
    ENUM(recipe, stroke_position, SEPGLOW_POSITION_INSIDE);
    LENGTH(stroke, stroke_width, SEPGLOW_MAX_WIDTH);
    ENUM(recipe, stroke_hollow, 1);
    ENUM(recipe, inner_glow, 1);
    LENGTH(inner_glow, inner_glow_radius, SEPGLOW_MAX_RADIUS);
    return check_combination(out, error);
}

sepglow_status sg_read_paint(sepglow_paint *out, const void *in, sepglow_error *error)
{
    *out = sg_default_paint;
    if (!in)
        return SEPGLOW_OK;
    TRY(import_struct(out, sizeof *out, in, "paint", error));
    ENUM(paint, sprite_mode, SEPGLOW_SPRITE_KNOCKOUT);
    COLOR(paint, foreground);
    COLOR(paint, glow_color);
    RANGE(paint, glow_strength, 0, SEPGLOW_MAX_STRENGTH);
    RANGE(paint, glow_additive, 0, 1);
    RANGE(paint, glow_offset_x, -SEPGLOW_MAX_OFFSET, SEPGLOW_MAX_OFFSET);
    RANGE(paint, glow_offset_y, -SEPGLOW_MAX_OFFSET, SEPGLOW_MAX_OFFSET);
    COLOR(paint, stroke_color);
    COLOR(paint, inner_glow_color);
    RANGE(paint, inner_glow_strength, 0, SEPGLOW_MAX_STRENGTH);
    return SEPGLOW_OK;
}

sepglow_status sg_read_item(sepglow_item *out, const void *in, sepglow_error *error)
{
    *out = sg_default_item;
    TRY(import_struct(out, sizeof *out, in, "item", error));
    if (!out->mask == !out->sprite)
        return INVALID(error, "an item needs either a mask or a sprite, and not both");
    RANGE(item, intensity, 0, 1);
    COLOR(item, tint);
    return check_finite(out->transform, COUNT_OF(out->transform), "item.transform", error);
}

sepglow_status sg_read_target(sepglow_target *out, const void *in, sepglow_error *error)
{
    *out = default_target;
    TRY(import_struct(out, sizeof *out, in, "target", error));
    ENUM(target, mode, SEPGLOW_MODE_REPLACE_STRAIGHT);
    RANGE(target, viewport.width, 0, SG_MAX_SIDE);
    RANGE(target, viewport.height, 0, SG_MAX_SIDE);
    return check_finite(out->matrix, COUNT_OF(out->matrix), "target.matrix", error);
}

sepglow_status sg_check_pairing(const sepglow_recipe *recipe, const sepglow_paint *paint,
                                sepglow_error *error)
{
    if (recipe->method == SEPGLOW_METHOD_SINGLE_PASS && recipe->glow &&
        (paint->glow_offset_x != floorf(paint->glow_offset_x) ||
         paint->glow_offset_y != floorf(paint->glow_offset_y)))
        return INVALID(error, "the single-pass method takes only a whole glow offset");
    return SEPGLOW_OK;
}
