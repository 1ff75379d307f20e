#include "cli/bench/routines.h"

static bool bake(workload *w, sepglow_error *error)
{
    return sepglow_bake(w->context, &w->recipe, w->sprites, w->masks, w->frames, error) ==
           SEPGLOW_OK;
}

static bool bake_then_draw(workload *w, sepglow_error *error)
{
    return bake(w, error) && draw_items(w, error);
}

const routine bake_and_draw = {.frame = bake_then_draw};

static void animate(workload *w)
{
    int time = w->results.ours.runs;
    float intensity = sepglow_breathe(time, 7, SEPGLOW_CURVE_SMOOTH, 0.5f, 1);
    for (size_t i = 0; i < w->item_count; i++)
        w->items[i].intensity = intensity;
    for (int i = 0; i < GAME_PAINTS && w->recipe.stroke_live; i++)
        w->game_paints[i].stroke_width =
            sepglow_breathe(time + i, 7, SEPGLOW_CURVE_SMOOTH, 1, w->recipe.stroke_width);
}

const routine draw_baked = {.prepare = bake, .between = animate, .frame = draw_items};

/* Each mask becomes a group of itself, in one of the paints. */
static bool flatten(workload *w, sepglow_error *error)
{
    sepglow_recipe plain;
    sepglow_recipe_init(&plain, sizeof plain);
    if (!bake(w, error))
        return false;
    for (size_t i = 0; i < w->frames; i++) {
        sepglow_item item;
        sepglow_item_init(&item, sizeof item);
        item.mask = w->masks[i];
        item.paint = w->items[i].paint;
        if (sepglow_bake_group(w->context, &plain, &item, 1, w->masks[i], error) != SEPGLOW_OK)
            return false;
    }
    return true;
}

const routine draw_flattened = {.prepare = flatten, .between = animate, .frame = draw_items};

const routine start_afresh = {.between = end_context, .frame = bake_then_draw, .first_frame = true};

static bool prepare_naive(workload *w, sepglow_error *error)
{
    (void)error;
    w->results.samples_per_pixel = NAIVE_SAMPLES;
    w->results.draw_calls = 1;
    return true;
}

static bool naive_frame(workload *w, sepglow_error *error)
{
    (void)error;
    bind_screen(w);
    naive_draw(w->host, &w->plain, w->recipe.glow_radius);
    return true;
}

const routine draw_naively = {.prepare = prepare_naive, .frame = naive_frame};
