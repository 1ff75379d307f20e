#include "gpu/drawings.h"

#include "gpu/bake/fit.h"
#include "gpu/stage.h"
#include "style/params.h"

#include <math.h>

/* ---- Checking, before anything is allocated or any mask changed ---- */

static sepglow_status too_large(const struct drawings *drawings, sepglow_rect bounds,
                                sepglow_error *error)
{
    double resolution = drawings->batch.recipe.resolution;
    bool is_styled = drawings->bake != NULL;
    const char *lower = is_styled ? "lower the style's scale, or " : "lower recipe.resolution, or ";
    const char *remedy = drawings->is_group
                             ? "put items that lie far apart into groups of their own"
                         : drawings->array ? "make drawing.bounds smaller"
                                           : "use a smaller frame, or shorter effects and offsets";
    return FAIL(error, SEPGLOW_ERROR_LIMIT,
                "the %s takes %.0f x %.0f pixels, past the limit of what this GL can keep, with "
                "its effects, in a texture of %d a side: %s%s",
                drawings->is_group ? "group"
                : drawings->array  ? "drawing"
                                   : "finished picture",
                ceil(bounds.width * resolution), ceil(bounds.height * resolution),
                drawings->batch.context->runner.gl.max_size, resolution > 1 ? lower : "", remedy);
}

void frame_drawing(sepglow_mask *mask, float resolution)
{
    const struct surface *stage = &mask->context->store.scratch[stage_of(mask)];
    sepglow_rect bounds = mask->drawing.bounds;
    struct size pixels = drawing_pixels(&mask->drawing, resolution);
    mask->linear = mask->drawing.linear_light;
    mask->frame = box_at(bounds.x, bounds.y, (struct size){bounds.width, bounds.height});
    mask->source = (struct mask_source){.scale = 1, .size = pixels};
    mask->sprite = (sepglow_sprite){.texture = stage->texture,
                                    .texture_width = stage->size.width,
                                    .texture_height = stage->size.height,
                                    .x = mask->cell_x,
                                    .y = mask->cell_y,
                                    .width = pixels.width,
                                    .height = pixels.height,
                                    .premultiplied = true,
                                    .filter = mask->drawing.filter};
}

/* Returns the slot's size. */
static struct size fit_drawing(sepglow_mask *mask, const struct batch *batch)
{
    mask->recipe = batch->recipe;
    frame_drawing(mask, batch->recipe.resolution);
    return fit_mask(mask, &batch->context->lowered, &batch->context->runner.gl);
}

/* The mask gets a copy, so that a callback may change the caller's array. */
static sepglow_status adopt_drawing(const struct drawings *drawings, size_t index,
                                    sepglow_error *error)
{
    const struct batch *batch = &drawings->batch;
    const struct gl *gl = &batch->context->runner.gl;
    sepglow_drawing *drawing = &batch->masks[index]->drawing;
    if (drawings->array)
        TRY(read_drawing(drawing, array_element(drawings->array, index), error));
    if (drawing->bounds.width == 0 || drawing->bounds.height == 0)
        drawing->bounds = (sepglow_rect){0};
    drawing->linear_light &= gl->srgb_format != 0;

    struct size most = {gl->max_size, gl->max_size};
    sepglow_mask trial = {.context = batch->context, .drawing = *drawing};
    if (!size_fits((struct size){drawing->bounds.width, drawing->bounds.height}, most) ||
        !size_fits(fit_drawing(&trial, batch), most) || check_size(gl, &trial, NULL) != SEPGLOW_OK)
        return too_large(drawings, drawing->bounds, error);
    return SEPGLOW_OK;
}

static sepglow_status check_drawings(const struct drawings *drawings, sepglow_error *error)
{
    const struct batch *batch = &drawings->batch;
    TRY(check_masks(batch->context, batch->masks, batch->count, error));
    for (size_t i = 0; i < batch->count; i++)
        TRY(blame_drawing(adopt_drawing(drawings, i, error), drawings, i, error));
    return SEPGLOW_OK;
}

/* ---- Baking ---- */

/* Only now may the masks change, since a callback can draw the one that it is baked into. */
sepglow_status keep_act(const struct act *act, sepglow_error *error)
{
    struct batch part = act->drawings->batch;
    part.masks += act->first;
    part.count = act->end - act->first;
    for (size_t i = 0; i < part.count; i++) {
        sepglow_mask *mask = part.masks[i];
        mask->wanted = roomy_slot(mask, fit_drawing(mask, &part), act->drawings->snug,
                                  part.context->runner.gl.max_size);
    }
    TRY(place_batch(&part, error));
    return bake_batch(&part, error);
}

/* What moves changes its size a little in every frame, so a scratch texture that had to grow grows
 * by half again. */
static sepglow_status spare_scratch(struct store *store, const struct surface *before,
                                    sepglow_error *error)
{
    for (int i = 0; i < SCRATCH_TEXTURES; i++) {
        bool is_stage = i == STAGE_TEXTURE || i == SRGB_STAGE_TEXTURE;
        int side = is_stage ? stage_side(store) : shared_scratch_side(store);
        struct size size = store->scratch[i].size;
        if (same_size(size, before[i].size) || MAX(size.width, size.height) > side)
            continue;
        size = (struct size){MIN(size.width * 3 / 2, side), MIN(size.height * 3 / 2, side)};
        TRY(require_scratch(store, i, size, error));
    }
    return SEPGLOW_OK;
}

static sepglow_status run_acts(struct act *act, sepglow_error *error)
{
    const struct batch *batch = &act->drawings->batch;
    struct store *store = &batch->context->store;
    struct surface before[SCRATCH_TEXTURES];
    memcpy(before, store->scratch, sizeof before);
    for (; act->first < batch->count; act->first = act->end) {
        TRY(stage_act(act, error));
        TRY((act->drawings->bake ? act->drawings->bake : keep_act)(act, error));
    }
    return spare_scratch(store, before, error);
}

sepglow_status read_keeping_recipe(struct batch *batch, const sepglow_recipe *recipe,
                                   sepglow_error *error)
{
    TRY(read_recipe(&batch->recipe, recipe, error));
    if (batch->recipe.method == SEPGLOW_METHOD_SINGLE_PASS)
        return INVALID(error, "the single-pass method cannot bake a group or a drawing");
    batch->recipe.keep_sprite = true;
    return SEPGLOW_OK;
}

sepglow_status bake_drawings(struct drawings *drawings, sepglow_error *error)
{
    sepglow_context *context = drawings->batch.context;
    lower_recipe(&context->lowered, &drawings->batch.recipe, context->runner.gl.highp);
    TRY(check_drawings(drawings, error));
    struct saved_state state;
    enter_context(context, &state, true);
    hold_masks(drawings->batch.masks, drawings->batch.count);
    sepglow_status status = run_acts(&(struct act){.drawings = drawings, .host = &state}, error);
    release_masks(drawings->batch.masks, drawings->batch.count);
    leave_context(context, &state);
    return status;
}

static sepglow_status read_and_bake(struct drawings *drawings, const sepglow_recipe *recipe,
                                    sepglow_error *error)
{
    size_t count = drawings->batch.count;
    TRY(read_keeping_recipe(&drawings->batch, recipe, error));
    if (count > SEPGLOW_MAX_DRAWINGS)
        return FAIL(error, SEPGLOW_ERROR_LIMIT, "there are %zu drawings, past the limit of %d",
                    count, SEPGLOW_MAX_DRAWINGS);
    if (count && !drawings->array)
        return INVALID(error, "drawings is NULL");
    return count ? bake_drawings(drawings, error) : SEPGLOW_OK;
}

sepglow_status sepglow_bake_drawings(sepglow_context *context, const sepglow_recipe *recipe,
                                     const sepglow_drawing *drawings, sepglow_mask *const *masks,
                                     size_t count, sepglow_error *error)
{
    if (!context)
        return INVALID(error, "context is NULL");
    TRY(refuse_in_callback(context, error));
    struct drawings all = {.batch = {.context = context, .masks = masks, .count = count},
                           .array = drawings};
    sepglow_status status = read_and_bake(&all, recipe, error);
    if (status != SEPGLOW_OK)
        unbake_masks(context, masks, count);
    return status;
}
