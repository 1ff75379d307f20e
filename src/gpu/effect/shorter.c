/* The layers that a reservation or a warm-up must serve. */
#include "gpu/effect/look.h"

/* Takes `index` steps of under half a pixel from `longest` towards 0, and returns the fraction of
 * it that is left. If there are too few steps, it uses them up and returns -1. */
static float step_down(int *index, float longest, float resolution)
{
    int steps = ceil_int(longest * resolution * 2) + 1;
    if (*index <= steps)
        return 1 - (float)*index / (float)steps;
    *index -= steps + 1;
    return -1;
}

bool shorter_layer(struct style_layer *layer, const struct style_layer *largest, int index)
{
    *layer = *largest;
    sepglow_recipe *r = &layer->recipe;
    /* Just short of this resolution, a hollow stroke's rim is found at full size. */
    if (r->stroke && r->stroke_hollow && r->resolution >= 2 && index > 0 && --index == 0) {
        r->resolution = 1.99f;
        return true;
    }
    float bevel = r->bevel ? r->bevel_size : 0, spread = r->glow ? fabsf(r->glow_spread) : 0;
    float blur = fmaxf(r->glow ? r->glow_radius : 0, r->inner_glow ? r->inner_glow_radius : 0);
    float part = step_down(&index, fmaxf(blur, bevel), r->resolution);
    if (part >= 0) {
        r->glow_radius *= part;
        r->inner_glow_radius *= part;
        r->bevel_size = fmaxf(r->bevel_size * part, 1 / r->resolution);
        return true;
    }
    /* A spread may be added to the stroke's width. */
    float grown = spread + (r->stroke ? r->stroke_width : 0);
    part = step_down(&index, fmaxf(grown, layer->extras.inner_glow_spread), r->resolution);
    if (part >= 0) {
        r->glow_spread *= part;
        r->stroke_width *= part;
        layer->extras.inner_glow_spread *= part;
        if (part == 0) /* a live stroke's margin is shorter still at a lower resolution */
            r->resolution = 1;
        return true;
    }
    /* A hue's radius comes from both lengths, and it reaches furthest with the least spread. */
    if (spread == 0 || r->glow_source != SEPGLOW_SOURCE_COLOR)
        return false;
    part = step_down(&index, hue_radius(r), r->resolution);
    r->glow_radius = part * hue_radius(r);
    r->glow_spread = copysignf(1e-3f, r->glow_spread);
    return part >= 0;
}

bool shorter_recipe(sepglow_recipe *r, const sepglow_recipe *largest, int index)
{
    struct style_layer layer;
    bool more = shorter_layer(&layer, &(struct style_layer){.recipe = *largest}, index);
    *r = layer.recipe;
    return more;
}
