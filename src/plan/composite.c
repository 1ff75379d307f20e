#include "plan/composite.h"

#include <math.h>

/* The arguments, in the order of the composite's uniforms. */
enum {
    TEXEL,
    FOREGROUND,
    GLOW_COLOR,
    STROKE_COLOR,
    INNER_COLOR,
    STRENGTH,
    HIDES,
    PAGE,
    RING,
    GRID
};

/* Decides for one texel when a pixel of a blocky sprite lies exactly between two. */
#define TIE_BREAK (1.0f / 128)

static bool is_whole(float value, float slack)
{
    return fabsf(value - rintf(value)) <= slack;
}

bool sg_is_aligned(const sepglow_item *item, const sepglow_target *target)
{
    const float *m = target->matrix, *t = item->transform;
    if (m[3] != 0 || m[7] != 0 || m[15] != 1)
        return false;
    for (int axis = 0; axis < 2; axis++) {
        float half = (float)(axis ? target->viewport.height : target->viewport.width) / 2;
        float x = m[axis] * half, y = m[4 + axis] * half;
        /* How many pixels along this axis one texel to the right, and one down, lead. */
        float right = x * t[0] + y * t[1], down = x * t[2] + y * t[3];
        if (!is_whole(right, 5e-7f) || !is_whole(down, 5e-7f) ||
            fabsf(fabsf(right) + fabsf(down) - 1) > 0.5f ||
            !is_whole(x * t[4] + y * t[5] + (m[12 + axis] + 1) * half, 1.0f / 512))
            return false;
    }
    return true;
}

/* The baseline's sprite, grid and ring share one texture, and so one filter. */
static bool baseline_is_bilinear(const sepglow_sprite *sprite, const sepglow_recipe *recipe)
{
    return recipe->stroke || (recipe->resolution != 1 && sprite->filter != SEPGLOW_FILTER_NEAREST);
}

sg_variant sg_composite_variant(const sepglow_sprite *sprite, uint32_t effects,
                                const sepglow_recipe *recipe, sg_manner manner)
{
    static const uint32_t channels[] = {[SEPGLOW_CHANNELS_BGRA] = SG_BGRA,
                                        [SEPGLOW_CHANNELS_ALPHA] = SG_ALPHA,
                                        [SEPGLOW_CHANNELS_RED] = SG_RED};
    uint32_t flags = effects | channels[sprite->channels];
    if (!sprite->premultiplied && !(flags & (SG_ALPHA | SG_RED)))
        flags |= SG_STRAIGHT;
    if (manner.mode == SEPGLOW_MODE_REPLACE_STRAIGHT)
        flags |= SG_UNPREMULTIPLY;

    bool baseline = effects & SG_SINGLE_PASS;
    if (manner.aligned && !baseline)
        flags |= SG_ALIGNED;
    else if (sprite->filter == SEPGLOW_FILTER_NEAREST)
        flags |= SG_NEAREST;
    else if (!manner.highp && !baseline)
        flags |= SG_FOUR_TAPS | SG_UNTOUCHED;
    else if (flags & SG_STRAIGHT || (baseline && !baseline_is_bilinear(sprite, recipe)))
        flags |= SG_FOUR_TAPS;
    return sg_make_variant(SG_COMPOSITE, 0, flags);
}

static sg_vec4 premultiplied(sepglow_color color)
{
    color = premultiply(color);
    return (sg_vec4){color.r, color.g, color.b, color.a};
}

static void set_baseline_args(sg_setup *setup, const sg_drawable *d)
{
    const sepglow_recipe *recipe = &d->mask->recipe;
    bool snap = recipe->resolution == 1 || d->sprite->filter == SEPGLOW_FILTER_NEAREST;
    setup->inputs[0].filter =
        baseline_is_bilinear(d->sprite, recipe) ? SG_FILTER_LINEAR : SG_FILTER_NEAREST;
    setup->args[RING] = (sg_vec4){recipe->stroke_width, sg_ring_cutoff(recipe->threshold), snap, 0};

    sg_point origin = sg_stored_point(d->sprite, 0, 0), taps[10];
    for (int i = 0; i < 10; i++) {
        float along =
            sg_grid_offset(recipe->glow_radius * recipe->resolution, i) / recipe->resolution;
        sg_point tap = sg_stored_point(d->sprite, along - d->paint->glow_offset_x,
                                       along - d->paint->glow_offset_y);
        taps[i] = (sg_point){tap.x - origin.x, tap.y - origin.y};
    }
    for (int i = 0; i < 10; i += 2)
        setup->args[GRID + i / 2] = (sg_vec4){taps[i].x, taps[i].y, taps[i + 1].x, taps[i + 1].y};
}

static sg_filter page_filter(const sg_drawable *d, sg_variant variant)
{
    bool whole = is_whole(d->paint->glow_offset_x, 0) && is_whole(d->paint->glow_offset_y, 0);
    bool full_size =
        !(variant & (SG_GLOW_GAINS | SG_INNER_GAINS)) && d->mask->recipe.resolution == 1;
    return variant & SG_ALIGNED && whole && full_size ? SG_FILTER_NEAREST : SG_FILTER_LINEAR;
}

sg_setup sg_composite_setup(const sg_drawable *d, sg_manner manner)
{
    const sepglow_mask *mask = d->mask;
    const sepglow_paint *paint = d->paint;
    sg_setup setup = {
        .variant = sg_composite_variant(d->sprite, mask ? mask->effects : 0,
                                        mask ? &mask->recipe : NULL, manner),
        .inputs = {{d->sprite->texture, SG_FILTER_NEAREST, true}},
        .blend = manner.mode == SEPGLOW_MODE_BLEND ? SG_BLEND_OVER : SG_BLEND_NONE,
    };
    if (!(setup.variant & (SG_ALIGNED | SG_NEAREST | SG_FOUR_TAPS)))
        setup.inputs[0].filter =
            d->sprite->filter == SEPGLOW_FILTER_MIPMAP ? SG_FILTER_MIPMAP : SG_FILTER_LINEAR;

    sg_vec4 *args = setup.args;
    args[TEXEL] = sg_texel_size((sg_size){d->sprite->texture_width, d->sprite->texture_height});
    if (paint->sprite_mode == SEPGLOW_SPRITE_SHOW) {
        args[FOREGROUND] = premultiplied(paint->foreground);
        args[FOREGROUND].w = 1;
    }
    if (!mask || !mask->effects)
        return setup;

    args[GLOW_COLOR] = premultiplied(paint->glow_color);
    args[STROKE_COLOR] = premultiplied(paint->stroke_color);
    args[INNER_COLOR] = premultiplied(paint->inner_glow_color);
    /* The grid's field holds n / 255 and stands for n / 100. */
    float light =
        paint->glow_strength * (mask->recipe.glow_kernel == SEPGLOW_KERNEL_GRID ? 2.55f : 1);
    args[STRENGTH] =
        (sg_vec4){light, light * (1 - paint->glow_additive), paint->inner_glow_strength, 0};
    args[HIDES] = (sg_vec4){paint->sprite_mode == SEPGLOW_SPRITE_HIDE ? 0.0f : 1.0f,
                            paint->stroke_color.a, 0, 0};
    if (setup.variant & SG_SINGLE_PASS) {
        set_baseline_args(&setup, d);
    } else {
        const sg_surface *page = &mask->slot.page->surface;
        setup.inputs[1] = (sg_input){page->texture, page_filter(d, setup.variant), false};
        args[PAGE] = sg_texel_size(page->size);
    }
    return setup;
}

/* -1 and 1 at the centres of the first and last texels of a span. */
static float across(float texel, int first, int end)
{
    return (2 * texel - (float)(first + end)) / (float)(end - first - 1);
}

/* The varying that field.glsl wants for a point of the sprite; `down` gets its vertical test. */
static sg_vec4 locate(const sepglow_mask *mask, sg_field_id id, sg_point at, sg_vec4 page,
                      float *down)
{
    const sg_field *field = &mask->fields[id];
    float x = (at.x * mask->recipe.resolution + (float)mask->source.margin) / (float)field->pitch;
    float y = (at.y * mask->recipe.resolution + (float)mask->source.margin) / (float)field->pitch;
    float u = x + (float)(mask->slot.x + field->x - field->box.x0);
    float v = (y + (float)(mask->slot.y - field->box.y0)) * page.y;
    *down = across(y, field->box.y0, field->box.y1);
    if (field->pitch > 1)
        return (sg_vec4){u * page.x, v, across(x, field->box.x0, field->box.x1), 0};
    float strip = (float)field->strip;
    return (sg_vec4){(u - 2 * strip) * page.x, v, (x - (float)field->start) / strip - 2,
                     strip * page.x};
}

static sg_vec4 *add_vertex(sg_vec4 *out, const sg_drawable *d, const sg_setup *setup, sg_point at)
{
    const float *t = d->item.transform;
    const sg_vec4 texel = setup->args[TEXEL], page = setup->args[PAGE];
    sg_variant variant = setup->variant;
    float tie = (variant & (SG_NEAREST | SG_SINGLE_PASS)) == SG_NEAREST ? TIE_BREAK : 0;
    sg_point stored = sg_stored_point(d->sprite, at.x + tie, at.y + tie);
    sg_point size = sg_stored_size(d->sprite);

    *out++ = (sg_vec4){t[0] * at.x + t[2] * at.y + t[4], t[1] * at.x + t[3] * at.y + t[5],
                       ((float)d->sprite->x + stored.x) * texel.x,
                       ((float)d->sprite->y + stored.y) * texel.y};
    *out++ = (sg_vec4){stored.x, stored.y, size.x - stored.x, size.y - stored.y};
    *out++ = premultiplied(d->item.tint);
    if (!d->mask)
        return out;

    sg_vec4 misc = {d->item.intensity, 0, 0, 0};
    sg_vec4 *misc_out = variant & (SG_GLOW | SG_STROKE | SG_INSIDE) ? out++ : NULL;
    if (variant & SG_GLOW && !(variant & SG_SINGLE_PASS)) {
        sg_point moved = {at.x - d->paint->glow_offset_x, at.y - d->paint->glow_offset_y};
        *out++ = locate(d->mask, SG_FIELD_GLOW, moved, page, &misc.y);
    }
    if (variant & (SG_STROKE | SG_INSIDE) && !(variant & SG_SINGLE_PASS)) {
        sg_field_id id = variant & SG_STROKE ? SG_FIELD_STROKE : SG_FIELD_INSIDE;
        float nudge = tie / d->mask->recipe.resolution;
        *out++ = locate(d->mask, id, (sg_point){at.x + nudge, at.y + nudge}, page, &misc.z);
        misc.w = (float)(d->mask->fields[SG_FIELD_INSIDE].x - d->mask->fields[id].x) * page.x;
    }
    if (variant & SG_INNER) {
        float unused;
        *out++ = locate(d->mask, SG_FIELD_INNER, at, page, &unused);
    }
    if (misc_out)
        *misc_out = misc;
    return out;
}

static uint64_t samples_per_pixel(sg_variant variant)
{
    bool baseline = variant & SG_SINGLE_PASS;
    int samples =
        (variant & SG_FOUR_TAPS ? 4 : 1) + !!(variant & SG_INSIDE) + !!(variant & SG_INNER);
    if (variant & SG_GLOW)
        samples += baseline ? 100 : 1;
    if (variant & SG_STROKE)
        samples += baseline ? 12 : 1;
    return (uint64_t)samples;
}

void sg_plan_composite(sg_plan *plan, const sg_drawable *d, const sg_setup *setup)
{
    int width = d->sprite->width, height = d->sprite->height;
    sg_box box = d->mask ? sg_bounds(&d->mask->recipe, d->paint, width, height)
                         : (sg_box){0, 0, width, height};
    plan->samples += sg_area(sg_box_size(box)) * samples_per_pixel(setup->variant);

    /* A smooth sprite fades out half a texel past its frame. Replacing keeps to the bounds. */
    float spill =
        setup->blend == SG_BLEND_OVER && !(setup->variant & (SG_NEAREST | SG_ALIGNED)) ? 0.5f : 0;
    float xs[2] = {fminf((float)box.x0, -spill), fmaxf((float)box.x1, (float)width + spill)};
    float ys[2] = {fminf((float)box.y0, -spill), fmaxf((float)box.y1, (float)height + spill)};
    sg_vec4 *out = sg_plan_quad(plan);
    for (int corner = 0; corner < 4; corner++)
        out = add_vertex(out, d, setup, (sg_point){xs[corner & 1], ys[corner >> 1]});
}
