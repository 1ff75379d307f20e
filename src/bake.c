#include "context.h"

#include "plan/params.h"

#include <math.h>

/* The baseline computes its coordinates, which in mediump miss their texels past this size. */
enum { MEDIUMP_BASELINE_TEXTURE = 512 };

static sepglow_status check_size(const sg_batch *batch, const sepglow_sprite *sprite,
                                 sepglow_error *error)
{
    const sepglow_recipe *recipe = &batch->recipe;
    bool highp = batch->context->runner.gl.highp;
    sg_size padded =
        sg_box_size(sg_bounds(recipe, &sg_default_paint, sprite->width, sprite->height));
    float width = ceilf((float)padded.width * recipe->resolution);
    float height = ceilf((float)padded.height * recipe->resolution);
    int limit = sg_max_padded_size(batch->context);
    if (fmaxf(width, height) > (float)limit)
        return FAIL(error, SEPGLOW_ERROR_LIMIT,
                    "the frame and its effects take %.0f x %.0f pixels, past the limit of %d a "
                    "side %s",
                    width, height, limit, highp ? "of this GL" : "without highp");
    if (!highp && recipe->method == SEPGLOW_METHOD_SINGLE_PASS &&
        MAX(sprite->texture_width, sprite->texture_height) > MEDIUMP_BASELINE_TEXTURE)
        return FAIL(error, SEPGLOW_ERROR_LIMIT,
                    "without highp, the single-pass method is limited to textures of %d a side",
                    MEDIUMP_BASELINE_TEXTURE);
    return SEPGLOW_OK;
}

static sepglow_status adopt_sprite(const sg_batch *batch, sepglow_mask *mask, const void *sprite,
                                   sepglow_error *error)
{
    TRY(sg_read_sprite(&mask->sprite, sprite, error));
    TRY(check_size(batch, &mask->sprite, error));
    mask->recipe = batch->recipe;
    mask->source = sg_shape_source(&mask->sprite, batch->recipe.resolution);
    return SEPGLOW_OK;
}

/* Leaves the masks unbaked, whatever else is wrong. */
static sepglow_status read_batch(sg_batch *batch, const sepglow_recipe *recipe,
                                 const sepglow_sprite *sprites, sepglow_error *error)
{
    if (!batch->context)
        return INVALID(error, "context is NULL");
    if (batch->count && !batch->masks)
        return INVALID(error, "masks is NULL");
    for (size_t i = 0; i < batch->count; i++)
        if (batch->masks[i] && batch->masks[i]->context == batch->context)
            batch->masks[i]->baked = batch->masks[i]->marked = false;

    TRY(sg_read_recipe(&batch->recipe, recipe, error));
    if (batch->count && !sprites)
        return INVALID(error, "sprites is NULL");
    for (size_t i = 0; i < batch->count; i++) {
        sepglow_mask *mask = batch->masks[i];
        if (!mask || mask->context != batch->context)
            return INVALID(error, "masks[%zu] is not a mask of this context", i);
        if (mask->marked)
            return INVALID(error, "masks[%zu] is in the batch twice", i);
        mask->marked = true;
        TRY(blame(adopt_sprite(batch, mask, array_element(sprites, i), error), "sprites", i,
                  error));
    }
    return SEPGLOW_OK;
}

sepglow_status sg_require_bake_programs(sepglow_context *context, const sepglow_sprite *sprite,
                                        sepglow_error *error)
{
    const sg_chains *chains = &context->chains;
    if (chains->count && chains->resolution != 1)
        TRY(sg_require_program(context, sg_stage_variant(sprite, context->runner.gl.highp), error));
    for (int c = 0; c < chains->count; c++)
        for (int i = 0; i < chains->chains[c].count; i++)
            TRY(sg_require_program(
                context, sg_step_variant(&chains->chains[c].steps[i], sprite, chains->resolution),
                error));
    return SEPGLOW_OK;
}

/* The room for a round. Reserved masks make do with the scratch there is, in more rounds. */
static sg_size round_room(const sg_batch *batch)
{
    const sepglow_context *context = batch->context;
    sg_size room = {sg_shared_side(context), sg_shared_side(context)};
    for (size_t i = 0; i < batch->count; i++)
        if (!batch->masks[i]->reserved)
            return room;
    for (int i = 0; i < (batch->recipe.resolution == 1 ? SG_SCRATCH_STAGE : SG_SCRATCH_COUNT);
         i++) {
        sg_size size = context->scratch[i].size;
        if (size.width) /* not trimmed */
            room = (sg_size){MIN(room.width, size.width), MIN(room.height, size.height)};
    }
    return room;
}

static sepglow_status bake(const sg_batch *batch, sepglow_error *error)
{
    sepglow_context *context = batch->context;
    const sg_chains *chains = &context->chains;
    bool highp = context->runner.gl.highp;
    sg_make_chains(&context->chains, &batch->recipe, highp);

    for (size_t i = 0; i < batch->count; i++) {
        sepglow_mask *mask = batch->masks[i];
        const sepglow_sprite *before = i ? &batch->masks[i - 1]->sprite : NULL;
        if (!before || before->channels != mask->sprite.channels ||
            before->filter != mask->sprite.filter)
            TRY(sg_require_bake_programs(context, &mask->sprite, error));
        mask->effects = chains->effects;
        sg_size slot = sg_lay_out_fields(mask->fields, chains, mask->source.size);
        TRY(sg_require_slot(mask, slot, sg_area(slot) * (batch->count - i), error));
    }

    sg_size room = round_room(batch);
    for (int c = 0; c < chains->count; c++) {
        for (size_t done = 0; done < batch->count;) {
            sg_round round =
                sg_make_round(&chains->chains[c], batch->masks + done, batch->count - done, room);
            TRY(sg_require_scratch(context, round.extents, error));
            sg_plan_round(&context->plan, &round, context->scratch, highp);
            done += round.count;
        }
    }
    for (size_t i = 0; i < batch->count; i++)
        batch->masks[i]->baked = true;
    return SEPGLOW_OK;
}

static sepglow_status run_batch(sg_batch *batch, const sepglow_recipe *recipe,
                                const sepglow_sprite *sprites,
                                sepglow_status (*work)(const sg_batch *, sepglow_error *),
                                sepglow_error *error)
{
    TRY(read_batch(batch, recipe, sprites, error));
    if (batch->count == 0)
        return SEPGLOW_OK;
    struct saved_state state;
    sg_enter(batch->context, &state, true);
    sepglow_status status = work(batch, error);
    sg_leave(batch->context, &state);
    return status;
}

sepglow_status sepglow_bake(sepglow_context *context, const sepglow_recipe *recipe,
                            const sepglow_sprite *sprites, sepglow_mask *const *masks, size_t count,
                            sepglow_error *error)
{
    sg_batch batch = {.context = context, .masks = masks, .count = count};
    return run_batch(&batch, recipe, sprites, bake, error);
}

sepglow_status sepglow_reserve(sepglow_context *context, const sepglow_recipe *largest,
                               const sepglow_sprite *sprites, sepglow_mask *const *masks,
                               size_t count, sepglow_error *error)
{
    sg_batch batch = {.context = context, .masks = masks, .count = count};
    return run_batch(&batch, largest, sprites, sg_reserve, error);
}
