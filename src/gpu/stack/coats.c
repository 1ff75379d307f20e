#include "gpu/stack/coats.h"

#include <math.h>

/* In the order that they are painted, by one recipe too. */
enum { COAT_FILL, COAT_INNER_GLOW, COAT_BEVEL, COAT_STROKE, COAT_KINDS };

static bool layer_paints(const struct style_layer *layer, size_t kind)
{
    const sepglow_recipe *r = &layer->recipe;
    const bool paints[COAT_KINDS] = {layer->paint.fill_ramp != NULL, r->inner_glow, r->bevel,
                                     r->stroke && r->stroke_position != SEPGLOW_POSITION_OUTSIDE};
    return paints[kind];
}

bool needs_coats(const struct style_layer *layers, size_t count)
{
    bool is_painted = false;
    for (size_t i = 1; i < count; i++)
        for (size_t kind = 0; kind < COAT_KINDS; kind++)
            is_painted |= layer_paints(&layers[i], kind);
    return is_painted && layers[0].paint.sprite_mode == SEPGLOW_SPRITE_SHOW;
}

static void add_inner_glow_to_coat(struct style_layer *to, const struct style_layer *from)
{
    to->recipe.inner_glow = true;
    to->recipe.inner_glow_radius = from->recipe.inner_glow_radius;
    to->recipe.inner_glow_offset_x = from->recipe.inner_glow_offset_x;
    to->recipe.inner_glow_offset_y = from->recipe.inner_glow_offset_y;
    to->paint.inner_glow_color = from->paint.inner_glow_color;
    to->paint.inner_glow_strength = from->paint.inner_glow_strength;
    to->paint.inner_glow_ramp = from->paint.inner_glow_ramp;
}

static void add_bevel_to_coat(struct style_layer *to, const struct style_layer *from)
{
    to->recipe.bevel = true;
    to->recipe.bevel_shape = from->recipe.bevel_shape;
    to->recipe.bevel_size = from->recipe.bevel_size;
    to->recipe.threshold = from->recipe.threshold;
    to->paint.bevel_angle = from->paint.bevel_angle;
    to->paint.bevel_depth = from->paint.bevel_depth;
    to->paint.bevel_light_color = from->paint.bevel_light_color;
    to->paint.bevel_shade_color = from->paint.bevel_shade_color;
}

/* Of a centred stroke, the coat gets the inner half. Its ramp still spans the outer one. */
static void add_stroke_to_coat(struct coat *coat, const struct style_layer *from)
{
    struct style_layer *to = &coat->layer;
    bool is_centred = from->recipe.stroke_position == SEPGLOW_POSITION_CENTER;
    float share = is_centred ? 0.5f : 1;
    to->recipe.stroke = true;
    to->recipe.stroke_position = SEPGLOW_POSITION_INSIDE;
    to->recipe.stroke_shape = from->recipe.stroke_shape;
    to->recipe.stroke_width = from->recipe.stroke_width * share;
    to->recipe.stroke_live = from->recipe.stroke_live;
    to->recipe.threshold = from->recipe.threshold;
    to->paint.stroke_color = from->paint.stroke_color;
    to->paint.stroke_ramp = from->paint.stroke_ramp;
    if (from->recipe.stroke_live) {
        /* A coat is drawn at the resolution, so that is how many pixels a texel has. */
        float unit = from->paint.stroke_in_pixels ? 1 / from->recipe.resolution : 1;
        to->paint.stroke_width = from->paint.stroke_width * share * unit;
        to->paint.stroke_softness = from->paint.stroke_softness * unit;
        to->paint.stroke_gap = from->paint.stroke_gap * unit;
    }
    coat->stroke_margin = is_centred ? (int)ceilf(to->recipe.stroke_width) : 0;
}

/* A recipe has one effect of each kind, and one threshold for them all. */
static bool coat_has_room(const struct style_layer *coat, const struct style_layer *from,
                          size_t kind)
{
    bool shares_threshold = kind == COAT_STROKE && coat->recipe.bevel;
    return !layer_paints(coat, kind) &&
           (!shares_threshold || coat->recipe.threshold == from->recipe.threshold);
}

bool next_coat(struct coat_cursor *cursor, struct coat *coat)
{
    const struct style_layer *first = cursor->layers;
    struct style_layer *to = &coat->layer;
    *coat = (struct coat){.layer.intensity = 1};
    sepglow_recipe_init(&to->recipe, sizeof to->recipe);
    sepglow_paint_init(&to->paint, sizeof to->paint);
    to->recipe.resolution = first->recipe.resolution;
    if (cursor->next == 0)
        to->paint.foreground = first->paint.foreground;

    size_t count = cursor->layer_count;
    for (; cursor->next < COAT_KINDS * count; cursor->next++) {
        size_t kind = cursor->next / count;
        const struct style_layer *from = &first[count - 1 - cursor->next % count];
        if (!layer_paints(from, kind))
            continue;
        if (!coat_has_room(to, from, kind))
            return true;
        if (kind == COAT_FILL)
            to->paint.fill_ramp = from->paint.fill_ramp;
        else if (kind == COAT_INNER_GLOW)
            add_inner_glow_to_coat(to, from);
        else if (kind == COAT_BEVEL)
            add_bevel_to_coat(to, from);
        else
            add_stroke_to_coat(coat, from);
    }
    to->paint.flash = first->paint.flash;
    return false;
}
