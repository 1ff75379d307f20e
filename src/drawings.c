#include "drawings.h"

#include "bake/fit.h"
#include "params.h"

#include <math.h>

/* ---- What a callback may do ---- */

sepglow_status refuse_in_callback(const sepglow_context *context, sepglow_error *error)
{
    if (!context->calling_back)
        return SEPGLOW_OK;
    return INVALID(error, "a drawing's callback cannot bake, reserve, warm up or draw an atlas: "
                          "do that before sepglow_bake_drawings()");
}

bool ignored_in_callback(sepglow_context *context, const char *call, const sepglow_mask *mask)
{
    struct drawings *drawings = context->calling_back;
    if (!drawings)
        return false;
    bool in_use = !mask;
    for (size_t i = 0; i < drawings->batch.count && !in_use; i++)
        in_use = drawings->batch.masks[i] == mask;
    if (in_use)
        drawings->misuse = call;
    return in_use;
}

sepglow_status draw_off_screen(sepglow_context *context, const sepglow_target *target,
                               const sepglow_item *items, size_t count, sepglow_error *error)
{
    uint32_t flags = context->flags;
    context->flags &= ~(uint32_t)SEPGLOW_SKIP_DRAW_STATE_RESTORE;
    sepglow_status status = sepglow_draw(context, target, items, count, error);
    context->flags = flags;
    return status;
}

/* ---- Checking, before anything is allocated or any mask changed ---- */

static struct size drawing_pixels(const sepglow_drawing *drawing, double resolution)
{
    return (struct size){(int)ceil(drawing->bounds.width * resolution),
                         (int)ceil(drawing->bounds.height * resolution)};
}

static int stage_of(const sepglow_mask *mask)
{
    return mask->drawing.linear_light ? SRGB_STAGE_TEXTURE : STAGE_TEXTURE;
}

static sepglow_status too_large(const struct drawings *drawings, sepglow_rect bounds,
                                sepglow_error *error)
{
    double resolution = drawings->batch.recipe.resolution;
    return FAIL(error, SEPGLOW_ERROR_LIMIT,
                "the %s takes %.0f x %.0f pixels, past the limit of what this GL can keep, with "
                "its effects, in a texture of %d a side: %s%s",
                drawings->is_group ? "group" : "drawing", ceil(bounds.width * resolution),
                ceil(bounds.height * resolution), drawings->batch.context->runner.gl.max_size,
                resolution > 1 ? "lower recipe.resolution, or " : "",
                drawings->is_group ? "put items that lie far apart into groups of their own"
                                   : "make drawing.bounds smaller");
}

/* Makes the drawing, in the mask's cell of the stage, its sprite. Returns the slot's size. */
static struct size fit_drawing(sepglow_mask *mask, const struct batch *batch)
{
    const sepglow_context *context = batch->context;
    const struct surface *stage = &context->store.scratch[stage_of(mask)];
    sepglow_rect bounds = mask->drawing.bounds;
    struct size pixels = drawing_pixels(&mask->drawing, batch->recipe.resolution);
    mask->recipe = batch->recipe;
    mask->linear = mask->drawing.linear_light;
    mask->frame = box_at(bounds.x, bounds.y, (struct size){bounds.width, bounds.height});
    mask->source = (struct mask_source){1, pixels, 0};
    mask->sprite = (sepglow_sprite){.texture = stage->texture,
                                    .texture_width = stage->size.width,
                                    .texture_height = stage->size.height,
                                    .x = mask->cell_x,
                                    .y = mask->cell_y,
                                    .width = pixels.width,
                                    .height = pixels.height,
                                    .premultiplied = true,
                                    .filter = mask->drawing.filter};
    return fit_mask(mask, &context->lowered, &context->runner.gl);
}

/* The mask gets a copy, so that a callback may change the caller's array. */
static sepglow_status adopt_drawing(const struct drawings *drawings, size_t index,
                                    sepglow_error *error)
{
    const struct batch *batch = &drawings->batch;
    const struct gl *gl = &batch->context->runner.gl;
    sepglow_drawing *drawing = &batch->masks[index]->drawing;
    TRY(read_drawing(drawing, array_element(drawings->array, index), error));
    if (drawing->bounds.width == 0 || drawing->bounds.height == 0)
        drawing->bounds = (sepglow_rect){0};
    drawing->linear_light &= gl->srgb_format != 0;

    struct size most = {gl->max_size, gl->max_size};
    sepglow_mask trial = {.drawing = *drawing};
    if (!size_fits((struct size){drawing->bounds.width, drawing->bounds.height}, most) ||
        !size_fits(fit_drawing(&trial, batch), most) ||
        check_size(gl, &trial.look, trial.frame, NULL) != SEPGLOW_OK)
        return too_large(drawings, drawing->bounds, error);
    return SEPGLOW_OK;
}

static sepglow_status blame_drawing(sepglow_status status, const struct drawings *drawings,
                                    size_t index, sepglow_error *error)
{
    return drawings->is_group ? status : blame(status, "drawings", index, error);
}

static sepglow_status check_drawings(const struct drawings *drawings, sepglow_error *error)
{
    const struct batch *batch = &drawings->batch;
    for (size_t i = 0; i < batch->count; i++) {
        if (!batch->masks[i] || batch->masks[i]->context != batch->context)
            return INVALID(error, "masks[%zu] is not a mask of this context", i);
        batch->masks[i]->marked = false;
    }
    for (size_t i = 0; i < batch->count; i++) {
        if (batch->masks[i]->marked)
            return INVALID(error, "masks[%zu] is in the batch twice", i);
        batch->masks[i]->marked = true;
        TRY(blame_drawing(adopt_drawing(drawings, i, error), drawings, i, error));
    }
    return SEPGLOW_OK;
}

/* ---- The stage ---- */

/* The drawings that share the stage at one time. Those in linear light have theirs in sRGB. */
struct act {
    struct drawings *drawings;
    const struct saved_state *host;
    size_t first, end;
    struct size extent; /* of their cells */
};

/* A stage is written and read only once, so it is larger than the textures of the passes. */
static int stage_side(const struct store *store)
{
    const struct gl *gl = &store->runner->gl;
    return MIN(shared_scratch_side(store) * (gl->highp ? 2 : 1), gl->max_size);
}

/* Gives cells, in rows, to as many drawings as fit, and to at least one. */
static void lay_out_act(struct act *act)
{
    const struct batch *batch = &act->drawings->batch;
    int side = stage_side(&batch->context->store), x = 0, y = 0;
    act->extent = (struct size){0, 0};
    for (act->end = act->first; act->end < batch->count; act->end++) {
        sepglow_mask *mask = batch->masks[act->end];
        struct size size = drawing_pixels(&mask->drawing, batch->recipe.resolution);
        if (x + size.width > side) {
            x = 0;
            y = act->extent.height;
        }
        if (act->extent.width &&
            !size_fits(size_max(act->extent, (struct size){x + size.width, y + size.height}),
                       (struct size){side, side}))
            return;
        mask->cell_x = x;
        mask->cell_y = y;
        x += size.width;
        act->extent = size_max(act->extent, (struct size){x, y + size.height});
    }
}

sepglow_target target_at(sepglow_rect viewport, sepglow_rect bounds, float resolution)
{
    struct point corner = {(float)bounds.x, (float)bounds.y};
    float x = 2 * resolution / (float)viewport.width, y = 2 * resolution / (float)viewport.height;
    return (sepglow_target){
        .size = sizeof(sepglow_target),
        .matrix = {x, 0, 0, 0, 0, y, 0, 0, 0, 0, 0, 0, -1 - corner.x * x, -1 - corner.y * y, 0, 1},
        .viewport = viewport};
}

/* Sets the state that the header promises to a callback. */
static void open_cell(const struct act *act, int stage, sepglow_rect cell)
{
    const struct store *store = &act->drawings->batch.context->store;
    const struct gl *gl = &store->runner->gl;
    if (gl->BindVertexArray) /* ours must not be changed, and a core profile needs one */
        gl->BindVertexArray((unsigned)act->host->vertex_array);
    gl->ActiveTexture(GL_TEXTURE0);
    gl->BindFramebuffer(gl->framebuffer_target, store->scratch[stage].framebuffer);
    gl->Viewport(cell.x, cell.y, cell.width, cell.height);
    gl->Scissor(cell.x, cell.y, cell.width, cell.height);
    gl->Enable(GL_SCISSOR_TEST);
    gl->Enable(GL_BLEND);
    gl->BlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

/* Sets the state that our passes rely on again, whatever a callback has done. */
static void close_cell(const struct act *act)
{
    struct runner *runner = &act->drawings->batch.context->runner;
    struct saved_state unsaved;
    enter_state(&unsaved, &runner->gl, false, true);
    if (runner->gl.ClipControl)
        runner->gl.ClipControl(GL_LOWER_LEFT, (unsigned)act->host->clip.depth_mode);
    runner->saves_state = act->host->saved;
}

/* A callback that fails may have given the same `error` to sepglow_draw(): its message is kept. */
static sepglow_status call_back(struct drawings *drawings, const sepglow_drawing *drawing,
                                const sepglow_target *target, sepglow_error *error)
{
    sepglow_error unwanted = {""};
    char *message = (error ? error : &unwanted)->message, first = message[0];
    message[0] = '\0';
    drawings->batch.context->calling_back = drawings;
    sepglow_status status = drawing->draw(drawing->user, target);
    drawings->batch.context->calling_back = NULL;

    if (drawings->misuse)
        return INVALID(error, "its callback called %s, which had to be ignored", drawings->misuse);
    if (!message[0] && status != SEPGLOW_OK)
        return FAIL(error, status, "its callback returned the status %d", (int)status);
    if (status == SEPGLOW_OK)
        message[0] = first;
    return status;
}

static sepglow_status clear_stages(const struct act *act, sepglow_error *error)
{
    const struct batch *batch = &act->drawings->batch;
    struct store *store = &batch->context->store;
    bool cleared[SCRATCH_TEXTURES] = {false};
    finish_plan(&store->runner->plan); /* the act before still reads them */
    for (size_t i = act->first; i < act->end; i++) {
        int stage = stage_of(batch->masks[i]);
        if (cleared[stage] || !batch->masks[i]->drawing.bounds.width)
            continue;
        TRY(require_scratch(store, stage, act->extent, error));
        clear_surface(&store->scratch[stage], &store->runner->gl, act->extent);
        store->runner->plan.passes++;
        cleared[stage] = true;
    }
    return SEPGLOW_OK;
}

static sepglow_status stage_drawing(const struct act *act, const sepglow_mask *mask,
                                    sepglow_error *error)
{
    const struct batch *batch = &act->drawings->batch;
    const struct gl *gl = &batch->context->runner.gl;
    struct size size = drawing_pixels(&mask->drawing, batch->recipe.resolution);
    if (!size.width)
        return SEPGLOW_OK;
    sepglow_rect cell = {mask->cell_x, mask->cell_y, size.width, size.height};
    sepglow_target target = target_at(cell, mask->drawing.bounds, batch->recipe.resolution);
    bool switches =
        mask->drawing.linear_light && gl->srgb_switch && !gl->IsEnabled(GL_FRAMEBUFFER_SRGB);
    if (switches)
        gl->Enable(GL_FRAMEBUFFER_SRGB);
    open_cell(act, stage_of(mask), cell);
    sepglow_status status = call_back(act->drawings, &mask->drawing, &target, error);
    close_cell(act);
    if (switches)
        gl->Disable(GL_FRAMEBUFFER_SRGB);
    return status;
}

/* ---- Baking ---- */

/*
 * What moves changes its size a little in every frame, so its slot has room to spare: an eighth at
 * first, and a quarter once it has outgrown a slot.
 */
static struct size roomy(struct size size, struct size held, bool snug, int limit)
{
    if (size_fits(size, held) && size_area(held) <= 4 * size_area(size) + 4096)
        return held;
    if (!size.width || (snug && !held.width))
        return size;
    int part = held.width ? 4 : 8;
    struct size spare = {MIN(size.width + size.width / part + 8, limit),
                         MIN(size.height + size.height / part + 4, limit)};
    struct size both = size_max(spare, held);
    return size_area(both) <= 4 * size_area(size) ? both : spare;
}

/* Only now may the masks change, since a callback can draw the one that it is baked into. */
static sepglow_status bake_act(const struct act *act, sepglow_error *error)
{
    struct batch part = act->drawings->batch;
    part.masks += act->first;
    part.count = act->end - act->first;
    for (size_t i = 0; i < part.count; i++) {
        sepglow_mask *mask = part.masks[i];
        struct size size = fit_drawing(mask, &part);
        mask->wanted = mask->reserved ? size_max(size, mask->slot.size)
                                      : roomy(size, mask->slot.size, act->drawings->snug,
                                              part.context->runner.gl.max_size);
    }
    TRY(place_batch(&part, error));
    return bake_batch(&part, error);
}

/* For the same reason, a scratch texture that had to grow grows by half again. */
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
        lay_out_act(act);
        TRY(clear_stages(act, error));
        for (size_t i = act->first; i < act->end; i++)
            TRY(blame_drawing(stage_drawing(act, batch->masks[i], error), act->drawings, i, error));
        TRY(bake_act(act, error));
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
    sepglow_status status = run_acts(&(struct act){.drawings = drawings, .host = &state}, error);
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
    if (count && !masks)
        return INVALID(error, "masks is NULL");
    struct drawings all = {.batch = {.context = context, .masks = masks, .count = count},
                           .array = drawings};
    sepglow_status status = read_and_bake(&all, recipe, error);
    for (size_t i = 0; i < count && status != SEPGLOW_OK; i++)
        if (masks[i] && masks[i]->context == context)
            masks[i]->baked = false;
    return status;
}
