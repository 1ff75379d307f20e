#include "gpu/bake/fit.h"
#include "gpu/batch.h"
#include "gpu/light.h"

static sepglow_status find_light(sepglow_mask *mask, const sepglow_mask *before,
                                 sepglow_error *error)
{
    mask->linear = false;
    if (!mask->recipe.keep_sprite || box_is_empty(mask->frame))
        return SEPGLOW_OK;
    TRY(learn_light(&mask->light, before ? &before->light : NULL, &mask->context->runner.gl,
                    &mask->sprite, error));
    mask->linear = mask->light.any_srgb;
    return SEPGLOW_OK;
}

static sepglow_status bake_sprites(const struct batch *batch, sepglow_error *error)
{
    const sepglow_context *context = batch->context;
    for (size_t i = 0; i < batch->count; i++) {
        sepglow_mask *mask = batch->masks[i];
        TRY(find_light(mask, i ? batch->masks[i - 1] : NULL, error));
        mask->wanted = fit_mask(mask, &context->lowered, &context->runner.gl);
        if (mask->reserved)
            mask->wanted = size_max(mask->wanted, mask->slot.size);
    }
    TRY(place_batch(batch, error));
    return bake_batch(batch, error);
}

sepglow_status sepglow_bake(sepglow_context *context, const sepglow_recipe *recipe,
                            const sepglow_sprite *sprites, sepglow_mask *const *masks, size_t count,
                            sepglow_error *error)
{
    struct batch batch = {.context = context, .masks = masks, .count = count};
    TRY(read_batch(&batch, recipe, sprites, error));
    if (count == 0)
        return SEPGLOW_OK;
    struct saved_state state;
    enter_context(context, &state, true);
    sepglow_status status = bake_sprites(&batch, error);
    leave_context(context, &state);
    return status;
}
