#include "batch.h"

#include "bake/fit.h"
#include "bake/keep.h"
#include "bake/passes.h"
#include "baseline/baseline.h"
#include "draw/view.h"
#include "drawings.h"
#include "params.h"

#include <limits.h>

static sepglow_status adopt_sprite(const struct batch *batch, sepglow_mask *mask,
                                   const void *sprite, sepglow_error *error)
{
    const struct gl *gl = &batch->context->runner.gl;
    const struct look *look = &batch->context->lowered.look;
    TRY(read_sprite(&mask->sprite, sprite, error));
    mask->recipe = batch->recipe;
    frame_sprite(mask, batch->recipe.resolution);
    TRY(check_size(gl, look, mask->frame, error));
    return look->baseline ? check_baseline(&mask->sprite, gl->highp, error) : SEPGLOW_OK;
}

sepglow_status read_batch(struct batch *batch, const sepglow_recipe *recipe,
                          const sepglow_sprite *sprites, sepglow_error *error)
{
    sepglow_context *context = batch->context;
    if (!context)
        return INVALID(error, "context is NULL");
    TRY(refuse_in_callback(context, error));
    if (batch->count && !batch->masks)
        return INVALID(error, "masks is NULL");
    for (size_t i = 0; i < batch->count; i++)
        if (batch->masks[i] && batch->masks[i]->context == context)
            batch->masks[i]->baked = batch->masks[i]->marked = false;

    TRY(read_recipe(&batch->recipe, recipe, error));
    if (batch->count && !sprites)
        return INVALID(error, "sprites is NULL");
    lower_recipe(&context->lowered, &batch->recipe, context->runner.gl.highp);
    for (size_t i = 0; i < batch->count; i++) {
        sepglow_mask *mask = batch->masks[i];
        if (!mask || mask->context != context)
            return INVALID(error, "masks[%zu] is not a mask of this context", i);
        if (mask->marked)
            return INVALID(error, "masks[%zu] is in the batch twice", i);
        mask->marked = true;
        TRY(blame(adopt_sprite(batch, mask, array_element(sprites, i), error), "sprites", i,
                  error));
    }
    return SEPGLOW_OK;
}

sepglow_status place_batch(const struct batch *batch, sepglow_error *error)
{
    uint64_t to_come = 0;
    for (size_t i = 0; i < batch->count; i++) {
        sepglow_mask *mask = batch->masks[i];
        if (!same_size(mask->wanted, mask->slot.size)) {
            release_slot(&mask->slot);
            to_come += size_area(mask->wanted);
        }
    }
    /* Shelves fill best from the highest slots down. Each sweep takes those of about one height. */
    for (int least = INT_MAX, highest_left = 0; to_come > 0;
         least = highest_left - highest_left / 8) {
        highest_left = 0;
        for (size_t i = 0; i < batch->count; i++) {
            sepglow_mask *mask = batch->masks[i];
            if (mask->slot.page || !mask->wanted.width)
                continue;
            if (mask->wanted.height < least) {
                highest_left = MAX(highest_left, mask->wanted.height);
                continue;
            }
            TRY(require_slot(&batch->context->store, &mask->slot, mask->wanted, to_come, error));
            to_come -= size_area(mask->wanted);
        }
    }
    return SEPGLOW_OK;
}

sepglow_status bake_batch(const struct batch *batch, sepglow_error *error)
{
    sepglow_context *context = batch->context;
    TRY(plan_fields(&context->store, &context->lowered, batch->masks, batch->count, error));
    if (context->lowered.look.kept)
        TRY(plan_keeping(&context->store, batch->masks, batch->count, error));
    for (size_t i = 0; i < batch->count; i++) {
        batch->masks[i]->baked = true;
        context->needs_viewport |= depends_on_zoom(batch->masks[i]);
    }
    return SEPGLOW_OK;
}
