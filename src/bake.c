#include "bake/fit.h"
#include "batch.h"

static sepglow_status bake_sprites(const struct batch *batch, sepglow_error *error)
{
    const sepglow_context *context = batch->context;
    for (size_t i = 0; i < batch->count; i++) {
        sepglow_mask *mask = batch->masks[i];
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
