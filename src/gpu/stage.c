#include "gpu/stage.h"

#include "gpu/gl/webgl.h"
#include "gpu/pack/shelves.h"

#include <math.h>

struct size drawing_pixels(const sepglow_drawing *drawing, double resolution)
{
    return (struct size){(int)ceil(drawing->bounds.width * resolution),
                         (int)ceil(drawing->bounds.height * resolution)};
}

int stage_of(const sepglow_mask *mask)
{
    return mask->drawing.linear_light ? SRGB_STAGE_TEXTURE : STAGE_TEXTURE;
}

int stage_side(const struct store *store)
{
    const struct gl *gl = &store->runner->gl;
    return MIN(shared_scratch_side(store) * (gl->highp ? 2 : 1), gl->max_size);
}

static void lay_out_act(struct act *act)
{
    const struct batch *batch = &act->drawings->batch;
    int side = stage_side(&batch->context->store);
    int gap = act->drawings->gap;
    struct shelves shelves = {0};
    for (act->end = act->first; act->end < batch->count; act->end++) {
        sepglow_mask *mask = batch->masks[act->end];
        bool is_alone = !shelves.covered.width;
        struct size size = drawing_pixels(&mask->drawing, batch->recipe.resolution);
        struct box cell =
            shelve(&shelves, (struct size){size.width + gap, size.height + gap}, side, 1);
        if (!is_alone && !size_fits(shelves.covered, (struct size){side, side}))
            return;
        mask->cell_x = cell.x0;
        mask->cell_y = cell.y0;
        act->extent = (struct size){shelves.covered.width - gap, shelves.covered.height - gap};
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
static void close_cell(const struct act *act, int stage)
{
    struct runner *runner = &act->drawings->batch.context->runner;
    struct saved_state unsaved;
    enter_state(&unsaved, &runner->gl, false, true);
    if (runner->gl.ClipControl)
        runner->gl.ClipControl(GL_LOWER_LEFT, (unsigned)act->host->clip.depth_mode);
    runner->saves_state = act->host->saved;
    tidy_surface(&act->drawings->batch.context->store.scratch[stage], &runner->gl);
    act->host->vertex_array = if_alive(runner->gl.IsVertexArray, act->host->vertex_array);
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
        reattach_surface(&store->scratch[stage], &store->runner->gl);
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
    struct callback callback;
    begin_callback(&callback, batch->context, error);
    sepglow_status status =
        end_callback(&callback, mask->drawing.draw(mask->drawing.user, &target));
    close_cell(act, stage_of(mask));
    if (switches)
        gl->Disable(GL_FRAMEBUFFER_SRGB);
    return status;
}

static sepglow_status stage_drawings(const struct act *act, sepglow_error *error)
{
    for (size_t i = act->first; i < act->end; i++)
        TRY(blame_drawing(stage_drawing(act, act->drawings->batch.masks[i], error), act->drawings,
                          i, error));
    return SEPGLOW_OK;
}

sepglow_status stage_act(struct act *act, sepglow_error *error)
{
    lay_out_act(act);
    TRY(clear_stages(act, error));
    if (!act->drawings->array)
        return SEPGLOW_OK;
    /* We never bind the framebuffer to read from, but a callback that binds GL_FRAMEBUFFER does. */
    const struct gl *gl = &act->drawings->batch.context->runner.gl;
    bool saves = act->host->saved && gl->framebuffer_target != GL_FRAMEBUFFER;
    int read = saves ? bound_object(gl, GL_READ_FRAMEBUFFER_BINDING) : 0;
    sepglow_status status = stage_drawings(act, error);
    act->host->may_be_stale |= !act->drawings->is_group;
    if (saves)
        gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (unsigned)if_alive(gl->IsFramebuffer, read));
    return status;
}
