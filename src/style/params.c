#include "style/params.h"

#include <float.h>
#include <math.h>
#include <string.h>

ASSERT_ENDS_WITH(sepglow_desc, user);
ASSERT_ENDS_WITH(sepglow_sprite, peak_alpha);
ASSERT_ENDS_WITH(sepglow_recipe, bevel_size);
ASSERT_ENDS_WITH(sepglow_ramp, frame);
ASSERT_ENDS_WITH(sepglow_paint, bevel_shade_color);
ASSERT_ENDS_WITH(sepglow_item, slice_bottom);
ASSERT_ENDS_WITH(sepglow_target, scissor);
ASSERT_ENDS_WITH(sepglow_drawing, untrimmed);
ASSERT_ENDS_WITH(sepglow_atlas, bottom_up);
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
    .bevel_size = 6,
};

static const sepglow_ramp default_ramp = {.size = sizeof(sepglow_ramp)};

static const sepglow_paint default_paint = {
    .size = sizeof(sepglow_paint),
    .foreground = {1, 1, 1, 1},
    .glow_color = {1, 1, 1, 1},
    .glow_strength = 2,
    .stroke_color = {0, 0, 0, 1},
    .inner_glow_color = {1, 1, 1, 1},
    .inner_glow_strength = 2,
    .stroke_width = SEPGLOW_FULL_WIDTH,
    .glow_emission = 1,
    .glow_knockout = 1,
    .bevel_angle = 315,
    .bevel_depth = 1,
    .bevel_light_color = {1, 1, 1, 0.75f},
    .bevel_shade_color = {0, 0, 0, 0.6f},
};

static const sepglow_item default_item = {
    .size = sizeof(sepglow_item),
    .intensity = 1,
    .transform = {1, 0, 0, 1, 0, 0},
    .tint = {1, 1, 1, 1},
};

static const sepglow_target default_target = {
    .size = sizeof(sepglow_target),
    .matrix = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
};

static const sepglow_drawing default_drawing = {.size = sizeof(sepglow_drawing)};

static const sepglow_atlas default_atlas = {
    .size = sizeof(sepglow_atlas), .max_size = 2048, .gutter = 1};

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

void sepglow_ramp_init(sepglow_ramp *ramp, size_t size)
{
    export_struct(ramp, size, &default_ramp, sizeof default_ramp);
}

void sepglow_paint_init(sepglow_paint *paint, size_t size)
{
    export_struct(paint, size, &default_paint, sizeof default_paint);
}

void sepglow_item_init(sepglow_item *item, size_t size)
{
    export_struct(item, size, &default_item, sizeof default_item);
}

void sepglow_target_init(sepglow_target *target, size_t size)
{
    export_struct(target, size, &default_target, sizeof default_target);
}

void sepglow_drawing_init(sepglow_drawing *drawing, size_t size)
{
    export_struct(drawing, size, &default_drawing, sizeof default_drawing);
}

void sepglow_atlas_init(sepglow_atlas *atlas, size_t size)
{
    export_struct(atlas, size, &default_atlas, sizeof default_atlas);
}

/* A draw reads every item and paint, so each of these has a quick way for the usual case. */
#define IMPORT(kind)                                                                               \
    do {                                                                                           \
        bool whole = in && struct_size(in) == sizeof *out;                                         \
        memcpy(out, whole ? in : &default_##kind, sizeof *out);                                    \
        if (!whole)                                                                                \
            TRY(import_struct(out, sizeof *out, in, #kind, error));                                \
    } while (0)

/* The bits of a float from 0 to 1, and of no other, are at most those of 1. */
static inline bool is_plain_color(const sepglow_color *color)
{
    uint32_t parts[4];
    memcpy(parts, color, sizeof parts);
    return MAX(MAX(parts[0], parts[1]), MAX(parts[2], parts[3])) <= 0x3f800000;
}

#define UNLESS(usual, call) TRY((usual) ? SEPGLOW_OK : (call))

/* These check a field of `out`, and name it in the message as the caller would write it. */
#define RANGE(kind, field, low, high)                                                              \
    UNLESS((float)out->field >= (low) && (float)out->field <= (high),                              \
           check_range((float)out->field, low, high, #kind "." #field, error))
#define ENUM(kind, field, last) TRY(check_enum(out->field, last, #kind "." #field, error))
#define COLOR(kind, field)                                                                         \
    UNLESS(is_plain_color(&out->field), clamp_color(&out->field, #kind "." #field, error))
#define CLAMPED(kind, field, high)                                                                 \
    UNLESS(out->field >= 0 && out->field <= (high),                                                \
           clamp_range(&out->field, high, #kind "." #field, error))
#define FINITE(kind, field) RANGE(kind, field, -FLT_MAX, FLT_MAX)
#define RECT(kind, field) TRY(check_rect(out->field, #kind "." #field, error))

sepglow_status check_rect(sepglow_rect rect, const char *name, sepglow_error *error)
{
    const struct {
        const char *name;
        int32_t value, low;
    } parts[] = {{"x", rect.x, -MAX_SIDE},
                 {"y", rect.y, -MAX_SIDE},
                 {"width", rect.width, 0},
                 {"height", rect.height, 0}};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (parts[i].value < parts[i].low || parts[i].value > MAX_SIDE)
            return INVALID(error, "%s.%s is %d, but must be from %d to %d", name, parts[i].name,
                           parts[i].value, parts[i].low, MAX_SIDE);
    return SEPGLOW_OK;
}

static sepglow_status check_finite(const float *values, size_t count, const char *name,
                                   sepglow_error *error)
{
    for (size_t i = 0; i < count; i++)
        if (!isfinite(values[i]))
            return INVALID(error, "%s[%zu] is %g, but must be finite", name, i, values[i]);
    return SEPGLOW_OK;
}

sepglow_status read_desc(sepglow_desc *out, const void *in, sepglow_error *error)
{
    IMPORT(desc);
    uint32_t unknown =
        out->flags & ~(uint32_t)(SEPGLOW_SKIP_STATE_RESTORE | SEPGLOW_FORCE_MEDIUMP |
                                 SEPGLOW_SKIP_DRAW_STATE_RESTORE | SEPGLOW_FORCE_ES2);
    if (unknown)
        return INVALID(error, "desc.flags has the unknown bits 0x%x", unknown);
    if (!out->get_proc_address)
        return INVALID(error, "desc.get_proc_address is NULL");
    return SEPGLOW_OK;
}

sepglow_status read_sprite(sepglow_sprite *out, const void *in, sepglow_error *error)
{
    IMPORT(sprite);
    if (out->texture == 0)
        return INVALID(error, "sprite.texture is 0, but must name a texture");
    RANGE(sprite, texture_width, 1, MAX_SIDE);
    RANGE(sprite, texture_height, 1, MAX_SIDE);
    RANGE(sprite, x, 0, MAX_SIDE);
    RANGE(sprite, y, 0, MAX_SIDE);
    RANGE(sprite, width, 0, MAX_SIDE);
    RANGE(sprite, height, 0, MAX_SIDE);
    ENUM(sprite, premultiplied, 1);
    ENUM(sprite, filter, SEPGLOW_FILTER_MIPMAP);
    ENUM(sprite, channels, SEPGLOW_CHANNELS_RED);
    ENUM(sprite, rotation, SEPGLOW_ROTATION_CCW);
    ENUM(sprite, bottom_up, 1);
    ENUM(sprite, solid_edges, 1);
    RECT(sprite, untrimmed);
    CLAMPED(sprite, peak_alpha, 1);

    int columns = out->rotation ? out->height : out->width;
    int rows = out->rotation ? out->width : out->height;
    if (out->x + columns > out->texture_width || out->y + rows > out->texture_height)
        return INVALID(error, "the sprite's frame, %d x %d at %d, %d, leaves its %d x %d texture",
                       columns, rows, out->x, out->y, out->texture_width, out->texture_height);
    return SEPGLOW_OK;
}

static sepglow_status check_pixels(uint32_t on, float length, float resolution, float limit,
                                   const char *name, sepglow_error *error)
{
    if (on && fabsf(length) * resolution > limit)
        return FAIL(error, SEPGLOW_ERROR_LIMIT,
                    "%s times the resolution is %g, past the limit of %g", name,
                    length * resolution, limit);
    return SEPGLOW_OK;
}

#define PIXELS(effect, field, limit)                                                               \
    TRY(check_pixels(out->effect, out->field, out->resolution, limit, "recipe." #field, error))
#define LENGTH(effect, field, limit)                                                               \
    do {                                                                                           \
        RANGE(recipe, field, 0, limit);                                                            \
        PIXELS(effect, field, limit);                                                              \
    } while (0)

static sepglow_status check_baseline_recipe(const sepglow_recipe *r, sepglow_error *error)
{
    if (r->glow && r->glow_kernel != SEPGLOW_KERNEL_GRID)
        return INVALID(error, "the single-pass method needs the grid kernel");
    if (r->stroke &&
        (r->stroke_shape != SEPGLOW_SHAPE_RING12 || r->stroke_position != SEPGLOW_POSITION_OUTSIDE))
        return INVALID(error, "the single-pass method draws only an outside ring12 stroke");
    if (r->inner_glow)
        return INVALID(error, "the single-pass method draws no inner glow");
    if (r->bevel)
        return INVALID(error, "the single-pass method draws no bevel");
    if (r->glow && r->glow_source != SEPGLOW_SOURCE_ALPHA)
        return INVALID(error, "the single-pass method takes only alpha as the glow source");
    if (r->keep_sprite)
        return INVALID(error, "the single-pass method cannot keep the sprite");
    return SEPGLOW_OK;
}

static sepglow_status check_combination(const sepglow_recipe *r, sepglow_error *error)
{
    bool grid = r->glow && r->glow_kernel == SEPGLOW_KERNEL_GRID;
    if (grid && r->glow_spread != 0)
        return INVALID(error, "the grid kernel takes no glow spread");
    if (grid && r->glow_source == SEPGLOW_SOURCE_COLOR)
        return INVALID(error, "the grid kernel cannot take color as the glow source");
    if (r->stroke && r->stroke_live && r->method == SEPGLOW_METHOD_SINGLE_PASS)
        return INVALID(error, "the single-pass method draws no live stroke");
    if (r->stroke && r->stroke_shape != SEPGLOW_SHAPE_ROUND && (r->stroke_hollow || r->stroke_live))
        return INVALID(error, "only a round stroke can be %s", r->stroke_live ? "live" : "hollow");
    float grown = (r->glow_spread + r->stroke_width) * r->resolution;
    if (r->glow && r->stroke && r->glow_source == SEPGLOW_SOURCE_STROKE &&
        grown > SEPGLOW_MAX_WIDTH)
        return FAIL(error, SEPGLOW_ERROR_LIMIT,
                    "with the stroke as the glow source, its width and the spread come to %g "
                    "pixels, past the limit of %d",
                    grown, SEPGLOW_MAX_WIDTH);
    return r->method == SEPGLOW_METHOD_SINGLE_PASS ? check_baseline_recipe(r, error) : SEPGLOW_OK;
}

sepglow_status check_recipe(const sepglow_recipe *out, sepglow_error *error)
{
    ENUM(recipe, method, SEPGLOW_METHOD_SINGLE_PASS);
    RANGE(recipe, resolution, 1, 64);
    if (!(out->threshold > 0 && out->threshold < 1))
        return INVALID(error, "recipe.threshold is %g, but must be above 0 and below 1",
                       out->threshold);
    ENUM(recipe, glow, 1);
    ENUM(recipe, glow_kernel, SEPGLOW_KERNEL_GRID);
    LENGTH(glow, glow_radius, SEPGLOW_MAX_RADIUS);
    RANGE(recipe, glow_spread, -SEPGLOW_MAX_WIDTH, SEPGLOW_MAX_WIDTH);
    PIXELS(glow, glow_spread, SEPGLOW_MAX_WIDTH);
    ENUM(recipe, stroke, 1);
    ENUM(recipe, stroke_shape, SEPGLOW_SHAPE_DIAMOND);
    ENUM(recipe, stroke_position, SEPGLOW_POSITION_INSIDE);
    LENGTH(stroke, stroke_width, SEPGLOW_MAX_WIDTH);
    ENUM(recipe, stroke_hollow, 1);
    ENUM(recipe, inner_glow, 1);
    LENGTH(inner_glow, inner_glow_radius, SEPGLOW_MAX_RADIUS);
    RANGE(recipe, inner_glow_offset_x, -SEPGLOW_MAX_OFFSET, SEPGLOW_MAX_OFFSET);
    RANGE(recipe, inner_glow_offset_y, -SEPGLOW_MAX_OFFSET, SEPGLOW_MAX_OFFSET);
    ENUM(recipe, glow_source, SEPGLOW_SOURCE_COLOR);
    ENUM(recipe, stroke_live, 1);
    ENUM(recipe, keep_sprite, 1);
    ENUM(recipe, bevel, 1);
    ENUM(recipe, bevel_shape, SEPGLOW_BEVEL_CHISEL);
    PIXELS(bevel, bevel_size, SEPGLOW_MAX_WIDTH);
    return check_combination(out, error);
}

sepglow_status read_recipe(sepglow_recipe *out, const void *in, sepglow_error *error)
{
    IMPORT(recipe);
    RANGE(recipe, bevel_size, 1, MAX_BEVEL);
    return check_recipe(out, error);
}

static sepglow_status read_ramp(sepglow_ramp *out, const void *in, sepglow_error *error)
{
    IMPORT(ramp);
    RANGE(ramp, stop_count, 1, SEPGLOW_MAX_STOPS);
    for (size_t i = 0; i < out->stop_count; i++) {
        sepglow_stop *stop = &out->stops[i];
        TRY(blame(check_range(stop->place, i ? stop[-1].place : 0, 1, "place", error), "ramp.stops",
                  i, error));
        TRY(blame(clamp_color(&stop->color, "color", error), "ramp.stops", i, error));
    }
    ENUM(ramp, kind, SEPGLOW_RAMP_STRETCHED);
    FINITE(ramp, angle);
    FINITE(ramp, shift);
    RECT(ramp, frame);
    return SEPGLOW_OK;
}

/* Points *ramp, unless that is NULL, at a checked copy. */
static sepglow_status adopt_ramp(const sepglow_ramp **ramp, sepglow_ramp *copy,
                                 sepglow_error *error)
{
    if (!*ramp)
        return SEPGLOW_OK;
    const sepglow_ramp *theirs = *ramp;
    *ramp = copy;
    return read_ramp(copy, theirs, error);
}

sepglow_status read_paint(struct paint *paint, const void *in, sepglow_error *error)
{
    sepglow_paint *out = &paint->values;
    in = in ? in : &default_paint;
    IMPORT(paint);
    ENUM(paint, sprite_mode, SEPGLOW_SPRITE_OVERLAY);
    COLOR(paint, foreground);
    COLOR(paint, glow_color);
    RANGE(paint, glow_strength, 0, SEPGLOW_MAX_STRENGTH);
    RANGE(paint, glow_additive, 0, 1);
    RANGE(paint, glow_offset_x, -SEPGLOW_MAX_OFFSET, SEPGLOW_MAX_OFFSET);
    RANGE(paint, glow_offset_y, -SEPGLOW_MAX_OFFSET, SEPGLOW_MAX_OFFSET);
    COLOR(paint, stroke_color);
    COLOR(paint, inner_glow_color);
    RANGE(paint, inner_glow_strength, 0, SEPGLOW_MAX_STRENGTH);
    COLOR(paint, flash);
    ENUM(paint, glow_offset_fixed, 1);
    CLAMPED(paint, stroke_width, SEPGLOW_FULL_WIDTH);
    CLAMPED(paint, stroke_softness, SEPGLOW_FULL_WIDTH);
    CLAMPED(paint, stroke_gap, SEPGLOW_FULL_WIDTH);
    ENUM(paint, stroke_in_pixels, 1);
    RANGE(paint, glow_emission, 0, 64);
    if (!(out->glow_knockout > 0 && out->glow_knockout <= 1))
        return INVALID(error, "paint.glow_knockout is %g, but must be above 0 and at most 1",
                       out->glow_knockout);
    FINITE(paint, bevel_angle);
    ENUM(paint, bevel_angle_fixed, 1);
    RANGE(paint, bevel_depth, -8, 8);
    COLOR(paint, bevel_light_color);
    COLOR(paint, bevel_shade_color);
    TRY(adopt_ramp(&out->fill_ramp, &paint->ramps[3], error));
    TRY(adopt_ramp(&out->glow_ramp, &paint->ramps[0], error));
    TRY(adopt_ramp(&out->stroke_ramp, &paint->ramps[1], error));
    return adopt_ramp(&out->inner_glow_ramp, &paint->ramps[2], error);
}

static sepglow_status check_slices(const sepglow_item *out, sepglow_error *error)
{
    ENUM(item, sliced, 1);
    RANGE(item, sliced_width, 0, MAX_SIDE);
    RANGE(item, sliced_height, 0, MAX_SIDE);
    RANGE(item, slice_left, 0, MAX_SIDE);
    RANGE(item, slice_top, 0, MAX_SIDE);
    RANGE(item, slice_right, 0, MAX_SIDE);
    RANGE(item, slice_bottom, 0, MAX_SIDE);
    return SEPGLOW_OK;
}

sepglow_status read_item(sepglow_item *out, const void *in, sepglow_error *error)
{
    IMPORT(item);
    if (!out->mask == !out->sprite)
        return INVALID(error, "an item needs either a mask or a sprite, and not both");
    CLAMPED(item, intensity, 1);
    COLOR(item, tint);
    FINITE(item, z);
    if (out->sliced)
        TRY(check_slices(out, error));
    return check_finite(out->transform, COUNT_OF(out->transform), "item.transform", error);
}

sepglow_status read_target(sepglow_target *out, const void *in, sepglow_error *error)
{
    IMPORT(target);
    ENUM(target, mode, SEPGLOW_MODE_ERASE);
    ENUM(target, write_depth, 1);
    ENUM(target, has_scissor, 1);
    RANGE(target, scissor.width, 0, FLT_MAX);
    RANGE(target, scissor.height, 0, FLT_MAX);
    RANGE(target, viewport.width, 0, MAX_SIDE);
    RANGE(target, viewport.height, 0, MAX_SIDE);
    return check_finite(out->matrix, COUNT_OF(out->matrix), "target.matrix", error);
}

sepglow_status read_drawing(sepglow_drawing *out, const void *in, sepglow_error *error)
{
    IMPORT(drawing);
    RANGE(drawing, bounds.x, -MAX_SIDE, MAX_SIDE);
    RANGE(drawing, bounds.y, -MAX_SIDE, MAX_SIDE);
    if (out->bounds.width < 0 || out->bounds.height < 0)
        return INVALID(error, "drawing.bounds is %d x %d, but a side cannot be negative",
                       out->bounds.width, out->bounds.height);
    ENUM(drawing, filter, SEPGLOW_FILTER_MIPMAP);
    ENUM(drawing, linear_light, 1);
    RECT(drawing, untrimmed);
    return out->draw ? SEPGLOW_OK : INVALID(error, "drawing.draw is NULL");
}

sepglow_status read_atlas(sepglow_atlas *out, const void *in, sepglow_error *error)
{
    IMPORT(atlas);
    RANGE(atlas, max_size, 1, 32768);
    ENUM(atlas, power_of_two, 1);
    RANGE(atlas, gutter, 0, 256);
    ENUM(atlas, mipmap_levels, 8);
    ENUM(atlas, straight_alpha, 1);
    ENUM(atlas, bottom_up, 1);
    return SEPGLOW_OK;
}

static sepglow_status check_baseline_paint(const sepglow_recipe *r, const sepglow_paint *p,
                                           sepglow_error *error)
{
    if ((r->glow && p->glow_ramp) || (r->stroke && p->stroke_ramp))
        return INVALID(error, "the single-pass method draws no ramp");
    if ((r->glow || r->stroke) && (p->fill_ramp || p->sprite_mode == SEPGLOW_SPRITE_OVERLAY))
        return INVALID(error, "the single-pass method draws no %s",
                       p->fill_ramp ? "fill" : "overlay");
    if (r->glow && p->glow_knockout != 1)
        return INVALID(error, "the single-pass method takes no glow knockout");
    if (r->glow && p->glow_offset_fixed)
        return INVALID(error, "the single-pass method takes no fixed glow offset");
    if (r->glow && (p->glow_offset_x != floorf(p->glow_offset_x) ||
                    p->glow_offset_y != floorf(p->glow_offset_y)))
        return INVALID(error, "the single-pass method takes only a whole glow offset");
    return SEPGLOW_OK;
}

sepglow_status check_pairing(const sepglow_recipe *r, const sepglow_paint *p, sepglow_error *error)
{
    if (r->method == SEPGLOW_METHOD_SINGLE_PASS)
        TRY(check_baseline_paint(r, p, error));
    if (!r->stroke || r->stroke_live)
        return SEPGLOW_OK;
    bool other_width = p->stroke_width != SEPGLOW_FULL_WIDTH && p->stroke_width != r->stroke_width;
    const char *wanted = p->stroke_ramp && p->stroke_ramp->kind == SEPGLOW_RAMP_ACROSS
                             ? "a ramp across a stroke"
                         : p->stroke_softness > 0 ? "paint.stroke_softness"
                         : p->stroke_gap > 0      ? "paint.stroke_gap"
                         : p->stroke_in_pixels    ? "paint.stroke_in_pixels"
                         : other_width            ? "paint.stroke_width"
                                                  : NULL;
    return wanted ? INVALID(error, "%s needs a live stroke: set recipe.stroke_live", wanted)
                  : SEPGLOW_OK;
}
