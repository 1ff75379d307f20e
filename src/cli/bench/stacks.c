#include "cli/bench/stacks.h"

#include <stdlib.h>

typedef struct styled {
    sepglow_style *styles[GAME_PAINTS]; /* the workload's, in the colours of the game's paints */
    sepglow_stack **stacks;             /* one for each frame */
    sepglow_stack_item *items;
    size_t repaints;
} styled;

static bool set_color(sepglow_style *style, size_t layer, sepglow_color c, sepglow_error *error)
{
    return sepglow_style_set_numbers(style, layer, "stroke-color", (float[]){c.r, c.g, c.b, c.a}, 4,
                                     error) == SEPGLOW_OK;
}

static bool prepare_styles(workload *w, sepglow_error *error)
{
    styled *s = w->own = calloc(1, sizeof *s);
    if (!s || !(s->stacks = calloc(w->frames, sizeof(sepglow_stack *))) ||
        !(s->items = calloc(w->item_count, sizeof *s->items)))
        return refuse(error, "out of memory");
    for (size_t i = 0; i < MIN(w->item_count, (size_t)GAME_PAINTS); i++) {
        const sepglow_paint *paint = &w->game_paints[i];
        if (sepglow_style_parse(w->style, strlen(w->style), &s->styles[i], error) != SEPGLOW_OK)
            return false;
        if (w->game_zoom > 0 && !(set_color(s->styles[i], 0, paint->stroke_color, error) &&
                                  set_color(s->styles[i], 1, paint->glow_color, error)))
            return false;
    }
    return true;
}

/* The stacks go with their context. */
static void release_styles(workload *w)
{
    styled *s = w->own;
    if (!s)
        return;
    for (size_t i = 0; i < GAME_PAINTS; i++)
        sepglow_style_destroy(s->styles[i]);
    free(s->stacks);
    free(s->items);
    free(s);
}

static bool create_stacks(workload *w, sepglow_error *error)
{
    styled *s = w->own;
    for (size_t frame = 0; frame < w->frames; frame++) {
        if (sepglow_stack_create(w->context, &s->stacks[frame], error) != SEPGLOW_OK)
            return false;
        for (size_t i = frame; i < w->item_count; i += w->frames) {
            s->items[i] = sepglow_stack_item_of(s->stacks[frame], s->styles[i % GAME_PAINTS], 0, 0);
            memcpy(s->items[i].transform, w->items[i].transform, sizeof s->items[i].transform);
        }
    }
    return true;
}

static bool prepare_stacks(workload *w, sepglow_error *error)
{
    if (!prepare_styles(w, error) || !create_stacks(w, error))
        return false;
    const styled *s = w->own;
    return sepglow_stack_bake(w->context, s->styles[0], w->sprites, s->stacks, w->frames, error) ==
           SEPGLOW_OK;
}

static bool bake_masks(workload *w, sepglow_error *error)
{
    const styled *s = w->own;
    return sepglow_bake_style(w->context, s->styles[0], w->sprites, w->masks, w->frames, error) ==
           SEPGLOW_OK;
}

const routine bake_style_only = {
    .prepare = prepare_styles, .frame = bake_masks, .release = release_styles};

static bool prepare_masks(workload *w, sepglow_error *error)
{
    return prepare_styles(w, error) && bake_masks(w, error);
}

const routine draw_styled = {
    .prepare = prepare_masks, .frame = draw_items, .release = release_styles};

static bool repaint_masks(workload *w, sepglow_error *error)
{
    styled *s = w->own;
    sepglow_color color = {(float)(s->repaints++ % 256) / 255, 0.1f, 0, 1};
    return set_color(s->styles[0], 0, color, error) &&
           sepglow_stack_flatten(w->context, s->styles[0], s->stacks, w->masks, w->frames, error) ==
               SEPGLOW_OK;
}

const routine repaint_only = {
    .prepare = prepare_stacks, .frame = repaint_masks, .release = release_styles};

static bool show_stacks(workload *w, sepglow_error *error)
{
    const styled *s = w->own;
    if (sepglow_stack_prepare(w->context, s->items, w->item_count, error) != SEPGLOW_OK)
        return false;
    bind_screen(w);
    return sepglow_stack_draw(w->context, &w->target, s->items, w->item_count, error) == SEPGLOW_OK;
}

const routine draw_stacks = {
    .prepare = prepare_stacks, .frame = show_stacks, .release = release_styles};

static bool bake_and_show_masks(workload *w, sepglow_error *error)
{
    return bake_masks(w, error) && draw_items(w, error);
}

const routine start_with_style = {.prepare = prepare_styles,
                                  .between = end_context,
                                  .frame = bake_and_show_masks,
                                  .release = release_styles,
                                  .first_frame = true};

static sepglow_status draw_sprite(void *user, const sepglow_target *target)
{
    const workload *w = user;
    sepglow_item item = sepglow_item_of(NULL, 0, 0);
    plain_quads quads = w->plain;
    quads.items = &item;
    quads.bounds = (sepglow_rect){0, 0, w->sheet.width, w->sheet.height};
    quads.viewport = target->viewport;
    plain_draw(w->host, &quads);
    return SEPGLOW_OK;
}

/* For one frame and one item. */
static bool filter_sprite(workload *w, sepglow_error *error)
{
    const styled *s = w->own;
    sepglow_drawing drawing;
    sepglow_drawing_init(&drawing, sizeof drawing);
    drawing.bounds = (sepglow_rect){0, 0, w->sheet.width, w->sheet.height};
    drawing.draw = draw_sprite;
    drawing.user = w;
    return create_stacks(w, error) &&
           sepglow_stack_bake_drawings(w->context, s->styles[0], &drawing, s->stacks, 1, error) ==
               SEPGLOW_OK &&
           show_stacks(w, error);
}

const routine start_with_filter = {.prepare = prepare_styles,
                                   .between = end_context,
                                   .frame = filter_sprite,
                                   .release = release_styles,
                                   .first_frame = true};
