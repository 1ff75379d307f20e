#include "gpu/bake/layers.h"

#include "gpu/bake/fit.h"
#include "gpu/bake/keep.h"
#include "gpu/bake/passes.h"
#include "gpu/batch.h"
#include "gpu/pack/place.h"

static sepglow_status fit_row(sepglow_context *context, const struct style_layer *layer,
                              sepglow_mask *const *masks, size_t count, bool snug,
                              sepglow_error *error)
{
    const struct gl *gl = &context->runner.gl;
    lower_recipe(&context->lowered, &layer->recipe, gl->highp);
    for (size_t i = 0; i < count; i++) {
        sepglow_mask *mask = masks[i];
        mask->baked = false;
        mask->recipe = layer->recipe;
        TRY(check_size(gl, &context->lowered.look, mask->frame, error));
        TRY(check_keeping(mask, &context->lowered, gl, error));
        mask->wanted = roomy_slot(mask, fit_mask(mask, &context->lowered, gl), snug, gl->max_size);
    }
    return SEPGLOW_OK;
}

sepglow_status bake_layers(sepglow_context *context, const struct style_layer *layers,
                           size_t layer_count, sepglow_mask *const *masks, size_t count, bool snug,
                           sepglow_error *error)
{
    for (size_t l = 0; l < layer_count; l++)
        TRY(fit_row(context, &layers[l], masks + l * count, count, snug, error));
    TRY(place_masks(&context->store, masks, layer_count * count, error));
    for (size_t l = 0; l < layer_count; l++) {
        struct batch row = {.context = context, .masks = masks + l * count, .count = count};
        lower_recipe(&context->lowered, &layers[l].recipe, context->runner.gl.highp);
        TRY(bake_batch(&row, error));
    }
    return SEPGLOW_OK;
}

sepglow_status warm_up_layers(sepglow_context *context, const struct style_layer *layers,
                              size_t layer_count, const sepglow_mask *like, use_trial *use,
                              void *user, sepglow_error *error)
{
    struct runner *runner = &context->runner;
    for (size_t l = 0; l < layer_count; l++) {
        sepglow_mask trial = *like;
        for (int n = 0; shorter_recipe(&trial.recipe, &layers[l].recipe, n); n++) {
            lower_recipe(&context->lowered, &trial.recipe, runner->gl.highp);
            fit_mask(&trial, &context->lowered, &runner->gl);
            TRY(require_field_programs(&runner->programs, &context->lowered, &trial, error));
            if (trial.look.kept)
                TRY(require_keeping_programs(runner, &trial, error));
            TRY(use(user, l, &trial, error));
        }
    }
    return SEPGLOW_OK;
}
