#include "gpu/draw.h"

#include "gpu/context.h"
#include "gpu/draw/writer.h"

/* The viewport that is in force, as far as it is known or needed. */
static struct size find_viewport(const sepglow_context *context, const struct saved_state *state,
                                 sepglow_rect given)
{
    const struct gl *gl = &context->runner.gl;
    if (given.width || given.height) {
        gl->Viewport(given.x, given.y, given.width, given.height);
        return (struct size){given.width, given.height};
    }
    if (state->saved)
        return (struct size){state->viewport[2], state->viewport[3]};
    int viewport[4] = {0};
    if (context->needs_viewport)
        gl->GetIntegerv(GL_VIEWPORT, viewport);
    return (struct size){viewport[2], viewport[3]};
}

/*
 * Plans the items but draws nothing, which does all that can fail. Unless `keep` is set and stays
 * so, it leaves no trace in the plan. It is cleared if they must be planned again.
 */
static sepglow_status rehearse(struct reader *reader, const struct view *view, bool *keep,
                               sepglow_error *error)
{
    sepglow_context *context = reader->context;
    struct plan *plan = &context->runner.plan;
    uint64_t draw_calls = plan->draw_calls, samples = plan->samples;
    int ramps_height = context->ramps.height;
    bool overflowed = false;
    sepglow_status status = plan_items(reader, view, &overflowed, error);
    if (status == SEPGLOW_OK && reader->uses_ramps)
        status = upload_ramps(&context->ramps, &context->runner, &reader->ramp_state, error);
    *keep = *keep && status == SEPGLOW_OK && !overflowed && context->ramps.height == ramps_height;
    if (!*keep) {
        drop_plan(plan);
        plan->draw_calls = draw_calls;
        plan->samples = samples;
    }
    return status;
}

static sepglow_status perform(struct reader *reader, const struct view *view, sepglow_error *error)
{
    TRY(plan_items(reader, view, NULL, error));
    return run_items(reader, error);
}

static sepglow_status draw_items(struct reader *reader, const struct view *view,
                                 sepglow_error *error)
{
    bool planned = true;
    TRY(rehearse(reader, view, &planned, error));
    return planned ? run_items(reader, error) : perform(reader, view, error);
}

static sepglow_status draw_with_depth(struct reader *reader, const struct view *view,
                                      sepglow_error *error)
{
    const struct gl *gl = &reader->context->runner.gl;
    struct view depth = *view;
    depth.purpose = FOR_DEPTH;
    TRY(rehearse(reader, view, &(bool){false}, error));
    enter_depth_pass(gl);
    sepglow_status status = draw_items(reader, &depth, error);
    unsigned test = enter_color_pass(gl);
    if (status == SEPGLOW_OK)
        status = perform(reader, view, error);
    gl->DepthFunc(test);
    return status;
}

sepglow_status draw_in_manner(sepglow_context *context, struct manner manner,
                              const sepglow_target *target, const sepglow_item *items, size_t count,
                              sepglow_error *error)
{
    if (!context)
        return INVALID(error, "context is NULL");
    sepglow_target read;
    TRY(read_target(&read, target, error));
    if (count == 0)
        return SEPGLOW_OK;
    if (!items)
        return INVALID(error, "items is NULL");

    const struct gl *gl = &context->runner.gl;
    struct saved_state state;
    struct draw_buffers buffers = {0};
    enter_drawing(context, &state, manner.off_screen);
    if (!manner.off_screen)
        narrow_draw_buffers(&buffers, gl);
    if (read.has_scissor) {
        if (state.saved)
            save_scissor(&state.scissor, gl);
        gl->Scissor(read.scissor.x, read.scissor.y, read.scissor.width, read.scissor.height);
        gl->Enable(GL_SCISSOR_TEST);
    }
    struct view view;
    struct reader reader;
    set_view(&view, &read, find_viewport(context, &state, read.viewport), manner.compiling,
             manner.least);
    view.purpose = manner.purpose;
    start_reader(&reader, context, items, count);
    sepglow_status status =
        (read.write_depth ? draw_with_depth : draw_items)(&reader, &view, error);
    drop_plan(&context->runner.plan); /* what a failure has left */
    end_reader(&reader);
    restore_draw_buffers(&buffers, gl);
    if (read.has_scissor && state.saved)
        restore_scissor(&state.scissor, gl);
    leave_context(context, &state);
    return status;
}

sepglow_status sepglow_draw(sepglow_context *context, const sepglow_target *target,
                            const sepglow_item *items, size_t count, sepglow_error *error)
{
    return draw_in_manner(context, (struct manner){false, COMPILE_ALL, TIER_LEAN, FOR_ANY_TARGET},
                          target, items, count, error);
}
