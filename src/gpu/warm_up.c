#include "gpu/warm_up.h"

#include "gpu/bake/fit.h"
#include "gpu/bake/keep.h"
#include "gpu/bake/passes.h"
#include "gpu/callback.h"
#include "gpu/draw/variants.h"
#include "gpu/pack/copy.h"
#include "style/params.h"

/* The ways in which each effect is stored, over the forms. Any may meet any of the others'. */
struct storages {
    int counts[EFFECT_COUNT];
    struct effect_key keys[EFFECT_COUNT][6];
};

static void note_storages(struct storages *storages, const struct look *look)
{
    for (int i = 0; i < EFFECT_COUNT; i++) {
        struct effect_key *keys = storages->keys[i];
        int n = 0;
        while (n < storages->counts[i] &&
               memcmp(&keys[n], &look->effects[i].key, sizeof *keys) != 0)
            n++;
        keys[n] = look->effects[i].key;
        storages->counts[i] = MAX(storages->counts[i], n + 1);
    }
}

/* At resolution 1 there is no enlarged copy, so other programs read the sprite. */
static sepglow_status require_baking(sepglow_context *context, sepglow_mask *mask, bool shorter,
                                     sepglow_error *error)
{
    fit_mask(mask, &context->lowered, &context->runner.gl);
    for (int unscaled = 0; unscaled <= shorter; unscaled++) {
        mask->source.scale = unscaled ? 1 : context->lowered.look.resolution;
        TRY(require_field_programs(&context->runner.programs, &context->lowered, mask, error));
        if (mask->look.kept)
            TRY(require_keeping_programs(&context->runner, mask, error));
    }
    return SEPGLOW_OK;
}

static sepglow_status require_mixtures(sepglow_context *context, sepglow_mask *mask,
                                       const struct storages *storages, sepglow_error *error)
{
    struct lowered *lowered = &context->lowered;
    lowered->count = 0;
    int choices[EFFECT_COUNT] = {0};
    for (int turning = 0; turning < EFFECT_COUNT;) {
        for (int i = 0; i < EFFECT_COUNT; i++)
            lowered->look.effects[i].key = storages->keys[i][choices[i]];
        TRY(require_baking(context, mask, true, error));
        TRY(require_variants(&context->runner.programs, &mask->key, TIER_LEAN, error));
        /* The choices count up like an odometer. */
        for (turning = 0; turning < EFFECT_COUNT; choices[turning++] = 0)
            if (++choices[turning] < storages->counts[turning])
                break;
    }
    return SEPGLOW_OK;
}

sepglow_status reserve_programs(const struct batch *batch, sepglow_error *error)
{
    uint64_t kinds_seen = 0;
    for (size_t i = 0; i < batch->count; i++) {
        sepglow_mask trial = *batch->masks[i];
        const sepglow_sprite *s = &trial.sprite;
        uint64_t kind =
            1ull << (s->filter * 16 + s->channels * 4 + s->premultiplied * 2 + s->solid_edges);
        if (kinds_seen & kind || box_is_empty(trial.frame))
            continue;
        kinds_seen |= kind;
        struct storages storages = {0};
        sepglow_recipe recipe;
        for (int n = 0; shorter_recipe(&recipe, &batch->recipe, n); n++) {
            lower_recipe(&batch->context->lowered, &recipe, batch->context->runner.gl.highp);
            TRY(require_baking(batch->context, &trial, true, error));
            note_storages(&storages, &batch->context->lowered.look);
        }
        sketch_look(&batch->context->lowered.look, &batch->recipe);
        TRY(require_mixtures(batch->context, &trial, &storages, error));
    }
    return SEPGLOW_OK;
}

static sepglow_status warm_up(sepglow_context *context, sepglow_mask *trial, sepglow_error *error)
{
    TRY(require_baking(context, trial, false, error));
    TRY(require_copy_program(&context->runner, NULL, error)); /* for when a page grows */
    return require_variants(&context->runner.programs, &trial->key, TIER_LEAN, error);
}

sepglow_status sepglow_warm_up(sepglow_context *context, const sepglow_recipe *recipe,
                               const sepglow_paint *paint, const sepglow_sprite *sprite,
                               sepglow_error *error)
{
    if (!context)
        return INVALID(error, "context is NULL");
    TRY(refuse_in_callback(context, error));
    sepglow_mask trial = {0};
    struct paint read;
    TRY(read_recipe(&trial.recipe, recipe, error));
    TRY(read_paint(&read, paint, error));
    TRY(check_pairing(&trial.recipe, &read.values, error));
    TRY(read_sprite(&trial.sprite, sprite, error));
    trial.sprite.width = trial.sprite.height = 1; /* no program depends on the size */
    frame_sprite(&trial, trial.recipe.resolution);
    lower_recipe(&context->lowered, &trial.recipe, context->runner.gl.highp);

    struct saved_state state;
    enter_context(context, &state, true);
    sepglow_status status = warm_up(context, &trial, error);
    leave_context(context, &state);
    return status;
}
