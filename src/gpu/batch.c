#include "gpu/batch.h"

#include "gpu/bake/fit.h"
#include "gpu/bake/keep.h"
#include "gpu/bake/passes.h"
#include "gpu/baseline/baseline.h"
#include "gpu/drawings.h"
#include "gpu/pack/place.h"
#include "style/params.h"

static sepglow_status adopt_sprite(const struct batch *batch, sepglow_mask *mask,
                                   const void *sprite, sepglow_error *error)
{
    const struct gl *gl = &batch->context->runner.gl;
    const struct look *look = &batch->context->lowered.look;
    TRY(read_sprite(&mask->sprite, sprite, error));
    mask->recipe = batch->recipe;
    frame_sprite(mask, batch->recipe.resolution);
    TRY(check_size(gl, mask, error));
    TRY(check_keeping(mask, &batch->context->lowered, gl, error));
    return look->baseline ? check_baseline(&mask->sprite, gl->highp, error) : SEPGLOW_OK;
}

sepglow_status read_batch(struct batch *batch, const sepglow_recipe *recipe,
                          const sepglow_sprite *sprites, sepglow_error *error)
{
    sepglow_context *context = batch->context;
    if (!context)
        return INVALID(error, "context is NULL");
    TRY(refuse_in_callback(context, error));
    unbake_masks(context, batch->masks, batch->count);
    TRY(check_masks(context, batch->masks, batch->count, error));
    TRY(read_recipe(&batch->recipe, recipe, error));
    if (batch->count && !sprites)
        return INVALID(error, "sprites is NULL");
    lower_recipe(&context->lowered, &batch->recipe, context->runner.gl.highp);
    for (size_t i = 0; i < batch->count; i++)
        TRY(blame(adopt_sprite(batch, batch->masks[i], array_element(sprites, i), error), "sprites",
                  i, error));
    return SEPGLOW_OK;
}

sepglow_status place_batch(const struct batch *batch, sepglow_error *error)
{
    return place_masks(&batch->context->store, batch->masks, batch->count, error);
}

sepglow_status bake_batch(const struct batch *batch, sepglow_error *error)
{
    sepglow_context *context = batch->context;
    TRY((context->lowered.look.kept ? plan_keeping : plan_fields)(
        &context->store, &context->lowered, batch->masks, batch->count, error));
    for (size_t i = 0; i < batch->count; i++) {
        batch->masks[i]->baked = true;
        describe_mask(batch->masks[i]);
        context->needs_viewport |= batch->masks[i]->look.live || batch->masks[i]->kept.levels > 1;
    }
    return SEPGLOW_OK;
}
