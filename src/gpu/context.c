/* The life of a context and of its masks. */
#include "gpu/context.h"

#include "gpu/bake/fit.h"
#include "gpu/callback.h"
#include "gpu/pack/place.h"
#include "style/params.h"

#include <stdlib.h>

void enter_context(sepglow_context *context, struct saved_state *state, bool off_screen)
{
    context->runner.saves_state = !(context->flags & SEPGLOW_SKIP_STATE_RESTORE);
    enter_state(state, &context->runner.gl, context->runner.saves_state, off_screen);
    /* Such draws leave pages bound, which this call may delete. */
    state->may_be_stale = off_screen && context->flags & SEPGLOW_SKIP_DRAW_STATE_RESTORE;
}

void enter_drawing(sepglow_context *context, struct saved_state *state, bool in_bake)
{
    uint32_t skips = SEPGLOW_SKIP_STATE_RESTORE | (in_bake ? 0 : SEPGLOW_SKIP_DRAW_STATE_RESTORE);
    context->runner.saves_state = !(context->flags & skips);
    enter_state(state, &context->runner.gl, context->runner.saves_state, false);
}

void leave_context(sepglow_context *context, struct saved_state *state)
{
    finish_plan(&context->runner.plan);
    leave_state(state, &context->runner.gl);
}

sepglow_status check_masks(const sepglow_context *context, sepglow_mask *const *masks, size_t count,
                           sepglow_error *error)
{
    if (count && !masks)
        return INVALID(error, "masks is NULL");
    for (size_t i = 0; i < count; i++) {
        if (!masks[i] || masks[i]->context != context)
            return INVALID(error, "masks[%zu] is not a mask of this context", i);
        masks[i]->marked = false;
    }
    for (size_t i = 0; i < count; i++) {
        if (masks[i]->marked)
            return INVALID(error, "masks[%zu] is in the batch twice", i);
        masks[i]->marked = true;
    }
    return SEPGLOW_OK;
}

void unbake_masks(const sepglow_context *context, sepglow_mask *const *masks, size_t count)
{
    for (size_t i = 0; masks && i < count; i++)
        if (masks[i] && masks[i]->context == context)
            masks[i]->baked = false;
}

sepglow_status sepglow_create(const sepglow_desc *desc, sepglow_context **context,
                              sepglow_error *error)
{
    if (!context)
        return INVALID(error, "context is NULL");
    *context = NULL;
    sepglow_desc read;
    struct gl gl;
    TRY(read_desc(&read, desc, error));
    TRY(load_gl(&gl, &read, error));

    sepglow_context *made = calloc(1, sizeof *made);
    if (!made)
        return NO_MEMORY(error);
    made->runner.gl = gl;
    made->store.runner = &made->runner;

    made->flags = read.flags;
    struct saved_state state;
    enter_context(made, &state, false);
    sepglow_status status = start_runner(&made->runner, error);
    leave_context(made, &state);
    if (status == SEPGLOW_OK)
        *context = made;
    else
        sepglow_destroy(made);
    return status;
}

/* Unless `in_gl`, the GL objects are left alone. */
static void free_context(sepglow_context *context, bool in_gl)
{
    free_stacks(&context->stacks);
    for (sepglow_mask *mask = context->masks, *next; mask; mask = next) {
        next = mask->next;
        free(mask);
    }
    free_store(&context->store, in_gl);
    free_ramps(&context->ramps, in_gl ? &context->runner.gl : NULL);
    free_programs(&context->runner.programs, in_gl);
    if (in_gl)
        delete_buffers(&context->runner);
    free(context);
}

void sepglow_destroy(sepglow_context *context)
{
    if (context && !ignored_in_callback(context, "sepglow_destroy()", NULL))
        free_context(context, true);
}

void sepglow_abandon(sepglow_context *context)
{
    if (context && !ignored_in_callback(context, "sepglow_abandon()", NULL))
        free_context(context, false);
}

void sepglow_trim(sepglow_context *context)
{
    if (!context || ignored_in_callback(context, "sepglow_trim()", NULL))
        return;
    /* These go first, since moving masks takes memory for a moment. */
    trim_stacks(&context->stacks);
    free_scratch(&context->store);
    free_ramps(&context->ramps, &context->runner.gl);
    struct saved_state state;
    enter_context(context, &state, true);
    tighten_pages(&context->store, context->masks);
    leave_context(context, &state);
}

sepglow_status sepglow_mask_create(sepglow_context *context, sepglow_mask **mask,
                                   sepglow_error *error)
{
    if (!mask)
        return INVALID(error, "mask is NULL");
    *mask = NULL;
    if (!context)
        return INVALID(error, "context is NULL");
    sepglow_mask *made = calloc(1, sizeof *made);
    if (!made)
        return NO_MEMORY(error);
    made->context = context;
    made->next = context->masks;
    if (made->next)
        made->next->previous = made;
    *mask = context->masks = made;
    return SEPGLOW_OK;
}

void sepglow_mask_destroy(sepglow_mask *mask)
{
    if (!mask || ignored_in_callback(mask->context, "sepglow_mask_destroy()", mask))
        return;
    release_slot(&mask->slot);
    *(mask->previous ? &mask->previous->next : &mask->context->masks) = mask->next;
    if (mask->next)
        mask->next->previous = mask->previous;
    free(mask);
}

void sepglow_get_limits(const sepglow_context *context, sepglow_limits *limits, size_t size)
{
    if (!context)
        return;
    sepglow_limits ours = {0, context->runner.gl.highp, max_padded_size(&context->runner.gl)};
    export_struct(limits, size, &ours, sizeof ours);
}

void sepglow_get_stats(const sepglow_context *context, sepglow_stats *stats, size_t size)
{
    if (!context)
        return;
    sepglow_stats ours = {.buffer_bytes = (uint64_t)VERTEX_BYTES + INDEX_BYTES,
                          .passes = context->runner.plan.passes,
                          .draw_calls = context->runner.plan.draw_calls,
                          .samples = context->runner.plan.samples};
    for (const sepglow_mask *mask = context->masks; mask; mask = mask->next) {
        ours.masks++;
        ours.mask_bytes += mask->temporary ? 0 : 4 * size_area(mask->slot.size);
    }
    for (const struct page *page = context->store.pages; page; page = page->next)
        *(page->kind & PAGE_TEMPORARY ? &ours.scratch_bytes : &ours.page_bytes) +=
            4 * size_area(page->surface.size);
    for (int i = 0; i < SCRATCH_TEXTURES; i++)
        ours.scratch_bytes += 4 * size_area(context->store.scratch[i].size);
    ours.scratch_bytes += 4 * size_area(context->ramps.binding.size);
    for (const struct program *program = context->runner.programs.list; program;
         program = program->next)
        ours.programs++;
    export_struct(stats, size, &ours, sizeof ours);
}
