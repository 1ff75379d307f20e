/*
 * A shorter length may need another program, or even more memory, since it is reduced less. So
 * reserving plans a sweep of the recipes within the largest, and takes what any of them needs.
 */
#include "context.h"

#include <math.h>

/* Tap counts change at most once in a pixel of length, and none is new past this length. */
enum { LAST_NEW_PROGRAM = 120 };

/* The length after `length` in a sweep up to `largest`, or a negative one after that. */
static float next_length(float length, float largest, bool fine)
{
    if (length >= largest)
        return -1;
    float next = fine && length < LAST_NEW_PROGRAM ? length + 0.5f : largest;
    for (size_t i = 0; i < COUNT_OF(sg_regime_tops); i++)
        if (sg_regime_tops[i] > length)
            next = fminf(next, sg_regime_tops[i]);
    return fminf(next, largest);
}

typedef struct sweep {
    sepglow_recipe largest, recipe;
    bool fine;           /* it visits every tap count, not only the largest sizes */
    float radius, width; /* caps on the lengths, in mask pixels */
} sweep;

/* Moves to the next recipe, the first one too, and makes its chains. False at the end. */
static bool advance(sweep *s, sepglow_context *context)
{
    const sepglow_recipe *top = &s->largest;
    float n = top->resolution;
    float radius =
        n * fmaxf(top->glow ? top->glow_radius : 0, top->inner_glow ? top->inner_glow_radius : 0);
    float width = n * fmaxf(top->glow ? top->glow_spread : 0, top->stroke ? top->stroke_width : 0);
    if (s->recipe.size) {
        s->radius = next_length(s->radius, radius, s->fine);
        if (s->radius < 0) {
            s->radius = 0;
            s->width = next_length(s->width, width, s->fine);
        }
        if (s->width < 0)
            return false;
    }
    s->recipe = *top;
    if (s->radius < radius) {
        s->recipe.glow_radius = fminf(top->glow_radius, s->radius / n);
        s->recipe.inner_glow_radius = fminf(top->inner_glow_radius, s->radius / n);
    }
    if (s->width < width) {
        s->recipe.glow_spread = fminf(top->glow_spread, s->width / n);
        s->recipe.stroke_width = fminf(top->stroke_width, s->width / n);
    }
    sg_make_chains(&context->chains, &s->recipe, context->runner.gl.highp);
    return true;
}

static sepglow_status compile_sweep(sepglow_context *context, const sepglow_recipe *largest,
                                    const sepglow_sprite *sprite, sepglow_error *error)
{
    sweep s = {.largest = *largest, .fine = true};
    while (advance(&s, context))
        TRY(sg_require_bake_programs(context, sprite, error));

    /* The sweep ends on the largest recipe. Either glow may be reduced or not, by itself. */
    static const uint32_t dropped[] = {0, SG_GLOW_GAINS, SG_INNER_GAINS,
                                       SG_GLOW_GAINS | SG_INNER_GAINS};
    static const uint32_t modes[] = {SEPGLOW_MODE_BLEND, SEPGLOW_MODE_REPLACE_STRAIGHT};
    for (size_t i = 0; i < COUNT_OF(dropped); i++)
        for (size_t m = 0; m < COUNT_OF(modes); m++)
            TRY(sg_require_draw_programs(context, sprite, context->chains.effects & ~dropped[i],
                                         largest, modes[m], error));
    return SEPGLOW_OK;
}

static sepglow_status reserve_programs(const sg_batch *batch, sepglow_error *error)
{
    /* At resolution 1 there is no enlarged copy, so other programs read the sprite. */
    sepglow_recipe unscaled = batch->recipe;
    unscaled.resolution = 1;
    uint32_t kinds_seen = 0;
    for (size_t i = 0; i < batch->count; i++) {
        const sepglow_sprite *sprite = &batch->masks[i]->sprite;
        uint32_t kind = 1u << (sprite->filter * 8 + sprite->channels * 2 + sprite->premultiplied);
        if (kinds_seen & kind)
            continue;
        kinds_seen |= kind;
        TRY(compile_sweep(batch->context, &batch->recipe, sprite, error));
        if (batch->recipe.resolution != 1)
            TRY(compile_sweep(batch->context, &unscaled, sprite, error));
    }
    return SEPGLOW_OK;
}

/* The largest slot and scratch cell that the sweep needs for a source of this size. */
static void measure(const sg_batch *batch, sg_size source, sg_size *slot, sg_size *cell)
{
    const sg_chains *chains = &batch->context->chains;
    sg_size most[SG_FIELD_COUNT] = {{0, 0}};
    sweep s = {.largest = batch->recipe};
    while (advance(&s, batch->context)) {
        sg_field fields[SG_FIELD_COUNT];
        sg_lay_out_fields(fields, chains, source);
        for (int i = 0; i < SG_FIELD_COUNT; i++)
            most[i] = sg_size_max(most[i], sg_box_size(fields[i].box));
        for (int c = 0; c < chains->count; c++) {
            sg_layout layout;
            sg_lay_out_chain(&layout, &chains->chains[c], fields, source);
            *cell = sg_size_max(*cell, layout.cell);
        }
    }
    *slot = (sg_size){0, 0};
    for (int i = 0; i < SG_FIELD_COUNT; i++)
        *slot = (sg_size){slot->width + most[i].width, MAX(slot->height, most[i].height)};
}

/* Room for `count` cells, as far as a shared texture goes, and for one in any case. */
static sg_size room_for(sg_size cell, size_t count, int side)
{
    if (cell.width == 0)
        return cell;
    size_t columns = MIN(count, (size_t)MAX(side / cell.width, 1));
    size_t rows = MIN((count + columns - 1) / columns, (size_t)MAX(side / cell.height, 1));
    return (sg_size){(int)columns * cell.width, (int)rows * cell.height};
}

sepglow_status sg_reserve(const sg_batch *batch, sepglow_error *error)
{
    TRY(reserve_programs(batch, error));

    bool staged = batch->recipe.resolution != 1 && batch->context->chains.count > 0;
    sg_size source = {0, 0}, slot = {0, 0}, cell = {0, 0};
    for (size_t i = 0; i < batch->count; i++) {
        sepglow_mask *mask = batch->masks[i];
        if (source.width != mask->source.size.width || source.height != mask->source.size.height) {
            source = mask->source.size;
            measure(batch, source, &slot, &cell);
        }
        if (staged)
            cell = sg_size_max(cell, source);
        mask->reserved = false; /* a new reservation replaces the old, even a larger one */
        TRY(sg_require_slot(mask, slot, sg_area(slot) * (batch->count - i), error));
        mask->reserved = true;
    }
    sg_size room = room_for(cell, batch->count, sg_shared_side(batch->context));
    const sg_size sizes[SG_SCRATCH_COUNT] = {room, room, staged ? room : (sg_size){0, 0}};
    return sg_require_scratch(batch->context, sizes, error);
}
