#include "cli/atlas/look.h"

#include <math.h>

/* Takes in an effect that goes `reach` from the art that causes it, and is then moved by x, y. */
static void add_influence(layout_rules *rules, float reach, float x, float y)
{
    const float moved[AXES] = {x, y};
    for (int axis = 0; axis < AXES; axis++) {
        int *influence = rules->influence[axis];
        influence[0] = MAX(influence[0], (int)ceilf(reach + moved[axis]));
        influence[1] = MAX(influence[1], (int)ceilf(reach - moved[axis]));
    }
}

static void add_layer(layout_rules *rules, const sepglow_recipe *r, const sepglow_paint *paint)
{
    /* A chisel is smoothed by 2 pixels, and each bevel's slope takes one more. */
    enum { BEVEL_SMOOTHING = 3 };
    float fringe = r->stroke_shape == SEPGLOW_SHAPE_ROUND ? 0.5f : 0;
    float stroke = r->stroke ? r->stroke_width + fringe : 0;
    add_influence(rules, stroke, 0, 0);
    if (r->glow) {
        /* The hue of a glow in the sprite's colours comes from half as far again. */
        float spread = fabsf(r->glow_spread) * (r->glow_source == SEPGLOW_SOURCE_COLOR ? 1.5f : 1);
        float start = r->glow_source == SEPGLOW_SOURCE_STROKE ? stroke : 0;
        add_influence(rules, start + spread + r->glow_radius, paint->glow_offset_x,
                      paint->glow_offset_y);
    }
    if (r->inner_glow)
        add_influence(rules, r->inner_glow_radius, r->inner_glow_offset_x, r->inner_glow_offset_y);
    if (r->bevel)
        add_influence(rules, r->bevel_size + BEVEL_SMOOTHING, 0, 0);
    rules->has_fill |= paint->fill_ramp && paint->fill_ramp->stop_count > 1;
}

layout_rules rules_of(const options *o)
{
    int32_t pad = 0; /* the options have been checked */
    sepglow_scene_pad(&o->scene, &pad, NULL);
    layout_rules rules = {.pad = pad,
                          .scale = (int)o->scene.scale * o->enlargement,
                          .max_size = o->max_size,
                          .power_of_two = o->power_of_two,
                          .premultiplied = o->scene.premultiplied};
    for (size_t i = 0; i < o->scene.layer_count; i++)
        add_layer(&rules, &o->effects[i].recipe, &o->effects[i].paint);
    return rules;
}

static bool takes_threshold(const layer_options *layer)
{
    const sepglow_recipe *r = &layer->recipe;
    return !layer->has_threshold && (r->stroke || (r->glow && r->glow_spread != 0) ||
                                     (r->bevel && r->bevel_shape == SEPGLOW_BEVEL_CHISEL));
}

bool wants_threshold(const options *o)
{
    for (size_t i = 0; i < o->scene.layer_count; i++)
        if (takes_threshold(&o->effects[i]))
            return true;
    return false;
}

void set_threshold(options *o, float threshold)
{
    sepglow_recipe usual;
    sepglow_recipe_init(&usual, sizeof usual);
    for (size_t i = 0; i < o->scene.layer_count; i++)
        if (takes_threshold(&o->effects[i]))
            o->effects[i].recipe.threshold = threshold > 0 ? threshold : usual.threshold;
}
