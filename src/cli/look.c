#include "cli/look.h"

#include <math.h>

/* It keeps a scale such as 1.1, which as a float is a little more or less, from moving a pixel. */
#define SCALE_SLACK 0.002

sepglow_style_option option_of(const sepglow_style *style, size_t layer, const char *name)
{
    sepglow_style_option option = {0};
    sepglow_style_get(style, layer, name, &option, sizeof option, NULL);
    return option;
}

void set_number(sepglow_style *style, size_t layer, const char *name, float number)
{
    sepglow_style_set_numbers(style, layer, name, &number, 1, NULL);
}

/* Takes in an effect that goes `reach` from the art that causes it, and is then moved by x, y. The
 * art is first swept along `sweep`. */
static void add_influence(look *l, float reach, float x, float y, const float *sweep)
{
    const float moved[2] = {x, y};
    for (int axis = 0; axis < 2; axis++) {
        for (int end = 0; end < 2; end++) {
            float sign = end ? -1 : 1, swept = sweep ? fmaxf(sign * sweep[axis], 0) : 0;
            int *influence = &l->influence[axis][end];
            *influence = MAX(*influence, (int)ceilf(reach + sign * moved[axis] + swept));
        }
    }
}

static void add_effects(look *l, const look_layer *layer, const float sweep[2], float choke)
{
    /* A chisel is smoothed by 2 pixels, and each bevel's slope takes one more. */
    enum { BEVEL_SMOOTHING = 3 };
    const sepglow_recipe *r = &layer->recipe;
    float fringe = r->stroke_shape == SEPGLOW_SHAPE_ROUND ? 0.5f : 0;
    float stroke = r->stroke ? r->stroke_width + fringe : 0;
    if (r->stroke)
        add_influence(l, stroke, 0, 0, sweep);
    if (r->glow) {
        /* The hue of a glow in the sprite's colours comes from half as far again. */
        float spread = fabsf(r->glow_spread) * (r->glow_source == SEPGLOW_SOURCE_COLOR ? 1.5f : 1);
        float start = r->glow_source == SEPGLOW_SOURCE_STROKE ? stroke : 0;
        add_influence(l, start + spread + r->glow_radius, layer->paint.glow_offset_x,
                      layer->paint.glow_offset_y, sweep);
    }
    if (r->inner_glow)
        add_influence(l, r->inner_glow_radius + choke, r->inner_glow_offset_x,
                      r->inner_glow_offset_y, NULL);
    if (r->bevel)
        add_influence(l, r->bevel_size + BEVEL_SMOOTHING, 0, 0, NULL);
}

static bool spans_a_box(const sepglow_paint *p)
{
    const sepglow_ramp *const ramps[] = {p->glow_ramp, p->stroke_ramp, p->inner_glow_ramp};
    for (size_t i = 0; i < LENGTH(ramps); i++)
        if (ramps[i] && ramps[i]->kind == SEPGLOW_RAMP_LINEAR)
            return true;
    return p->fill_ramp && p->fill_ramp->stop_count > 1;
}

static bool study_layer(look *l, size_t index, sepglow_error *error)
{
    look_layer *layer = &l->layers[index];
    sepglow_recipe *r = &layer->recipe;
    sepglow_recipe_init(r, sizeof *r);
    sepglow_paint_init(&layer->paint, sizeof layer->paint);
    if (sepglow_style_get_layer(l->simplified, index, r, &layer->paint, NULL, error) != SEPGLOW_OK)
        return false;
    sepglow_style_option sweep = option_of(l->style, index, "extrude");
    float choke = option_of(l->style, index, "inner-glow-spread").numbers[0];
    add_effects(l, layer, sweep.numbers, choke);
    l->spans_a_box |= spans_a_box(&layer->paint);

    bool has_contour = r->stroke || (r->glow && r->glow_spread != 0) ||
                       (r->inner_glow && choke > 0) ||
                       (r->bevel && r->bevel_shape == SEPGLOW_BEVEL_CHISEL);
    bool is_classic = option_of(l->style, index, "classic").numbers[0] != 0 ||
                      r->method == SEPGLOW_METHOD_SINGLE_PASS ||
                      (r->stroke && r->stroke_shape == SEPGLOW_SHAPE_RING12);
    layer->wants_threshold = has_contour && !option_of(l->style, index, "threshold").is_set;
    layer->follows_peak = layer->wants_threshold && !is_classic;
    return true;
}

static bool study_layers(look *l, sepglow_error *error)
{
    static const char *const beyond_recipes[] = {
        "extrude",           "inner-glow-spread", "inner-glow-blend", "fill-blend",
        "bevel-light-blend", "bevel-shade-blend", "sprite-opacity",   "ramp-box"};
    if (sepglow_style_copy(l->style, 1, &l->simplified, error) != SEPGLOW_OK)
        return false;
    l->layer_count = sepglow_style_layer_count(l->style);
    for (size_t i = 0; i < l->layer_count; i++)
        for (size_t j = 0; j < LENGTH(beyond_recipes); j++)
            sepglow_style_unset(l->simplified, i, beyond_recipes[j], NULL);
    for (size_t i = 0; i < l->layer_count; i++)
        if (!study_layer(l, i, error))
            return false;
    l->spans_ink = l->spans_a_box && option_of(l->style, 0, "ramp-box").numbers[0] != 0;
    return true;
}

/* At scale 1, the bounds are in source pixels. */
static bool find_margin(look *l, sepglow_error *error)
{
    sepglow_rect box;
    sepglow_style *unscaled = NULL;
    bool found = sepglow_style_bounds(l->style, 1, 1, &box, error) == SEPGLOW_OK &&
                 sepglow_style_copy(l->style, 1, &unscaled, error) == SEPGLOW_OK &&
                 sepglow_style_unset(unscaled, 0, "scale", error) == SEPGLOW_OK &&
                 sepglow_style_bounds(unscaled, 1, 1, &box, error) == SEPGLOW_OK;
    sepglow_style_destroy(unscaled);
    if (found)
        l->margin = MAX(-MIN(box.x, box.y), MAX(box.x + box.width, box.y + box.height) - 1);
    return found;
}

bool make_look(look *l, const sepglow_style *style, sepglow_error *error)
{
    *l = (look){.scale = option_of(style, 0, "scale").numbers[0]};
    if (sepglow_style_copy(style, 1, &l->style, error) != SEPGLOW_OK || !find_margin(l, error))
        return false;
    int pad = (int)option_of(style, 0, "pad").numbers[0];
    l->pad = pad == SEPGLOW_PAD_AUTO ? l->margin : pad;
    return study_layers(l, error);
}

void free_look(look *l)
{
    sepglow_style_destroy(l->style);
    sepglow_style_destroy(l->simplified);
    l->style = l->simplified = NULL;
}

bool is_single_pass(const look *l)
{
    for (size_t i = 0; i < l->layer_count; i++)
        if (l->layers[i].recipe.method == SEPGLOW_METHOD_SINGLE_PASS)
            return true;
    return false;
}

int padded_side(const look *l, int side)
{
    return (int)ceil((side + 2 * l->pad) * (double)l->scale - SCALE_SLACK);
}

int padded_corner(const look *l)
{
    return (int)(l->pad * (double)l->scale + SCALE_SLACK);
}
