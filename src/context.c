/* The life of a context and of its masks. */
#include "context.h"

#include "gl/surface.h"
#include "plan/params.h"

#include <stdlib.h>

void sg_enter(sepglow_context *context, struct saved_state *state, bool off_screen)
{
    enter_state(state, &context->runner.gl, context->runner.saves_state, off_screen);
}

void sg_leave(sepglow_context *context, const struct saved_state *state)
{
    sg_plan_finish(&context->plan);
    leave_state(state, &context->runner.gl);
}

sepglow_status sg_require_program(sepglow_context *context, sg_variant variant,
                                  sepglow_error *error)
{
    return sg_program_require(&context->runner.programs, &context->runner.gl, variant, error);
}

sepglow_status sepglow_create(const sepglow_desc *desc, sepglow_context **context,
                              sepglow_error *error)
{
    if (!context)
        return INVALID(error, "context is NULL");
    *context = NULL;
    sepglow_desc read;
    struct gl gl;
    TRY(sg_read_desc(&read, desc, error));
    TRY(load_gl(&gl, &read, error));

    sepglow_context *made = calloc(1, sizeof *made);
    if (!made)
        return NO_MEMORY(error);
    made->runner.gl = gl;
    made->runner.saves_state = !(read.flags & SEPGLOW_SKIP_STATE_RESTORE);
    made->plan.run = sg_runner_run;
    made->plan.user = &made->runner;

    struct saved_state state;
    sg_enter(made, &state, false);
    sepglow_status status = sg_runner_create(&made->runner, error);
    sg_leave(made, &state);
    if (status == SEPGLOW_OK)
        *context = made;
    else
        sepglow_destroy(made);
    return status;
}

/* With no `gl`, the GL objects are left alone. */
static void free_context(sepglow_context *context, const struct gl *gl)
{
    for (sepglow_mask *mask = context->masks, *next; mask; mask = next) {
        next = mask->next;
        free(mask);
    }
    for (sg_page *page = context->pages, *next; page; page = next) {
        next = page->next;
        if (gl)
            sg_surface_delete(&page->surface, gl);
        free(page);
    }
    sg_programs_free(context->runner.programs, gl);
    free(context);
}

void sepglow_destroy(sepglow_context *context)
{
    if (!context)
        return;
    sepglow_trim(context);
    sg_runner_delete(&context->runner);
    free_context(context, &context->runner.gl);
}

void sepglow_abandon(sepglow_context *context)
{
    if (context)
        free_context(context, NULL);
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
    if (!mask)
        return;
    sg_page_release(&mask->slot);
    *(mask->previous ? &mask->previous->next : &mask->context->masks) = mask->next;
    if (mask->next)
        mask->next->previous = mask->previous;
    free(mask);
}

int sg_max_padded_size(const sepglow_context *context)
{
    /* In mediump, larger frames have positions too coarse to filter between texels. */
    const struct gl *gl = &context->runner.gl;
    return gl->highp ? gl->max_size - 8 : gl->max_size / 2;
}

void sepglow_get_limits(const sepglow_context *context, sepglow_limits *limits, size_t size)
{
    if (!context)
        return;
    sepglow_limits ours = {0, context->runner.gl.highp, sg_max_padded_size(context)};
    export_struct(limits, size, &ours, sizeof ours);
}

void sepglow_get_stats(const sepglow_context *context, sepglow_stats *stats, size_t size)
{
    if (!context)
        return;
    sepglow_stats ours = {.buffer_bytes = (uint64_t)SG_VERTEX_BYTES + SG_INDEX_BYTES,
                          .passes = context->plan.passes,
                          .draw_calls = context->plan.draw_calls,
                          .samples = context->plan.samples};
    for (const sepglow_mask *mask = context->masks; mask; mask = mask->next) {
        ours.masks++;
        ours.mask_bytes += 4 * sg_area(mask->slot.size);
    }
    for (const sg_page *page = context->pages; page; page = page->next)
        ours.page_bytes += 4 * sg_area(page->surface.size);
    for (int i = 0; i < SG_SCRATCH_COUNT; i++)
        ours.scratch_bytes += 4 * sg_area(context->scratch[i].size);
    for (const sg_program *program = context->runner.programs; program; program = program->next)
        ours.programs++;
    export_struct(stats, size, &ours, sizeof ours);
}
