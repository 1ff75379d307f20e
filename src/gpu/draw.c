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

static void note_overflow(void *user, const struct plan *plan)
{
    (void)plan;
    *(bool *)user = true;
}

/*
 * Plans the items but draws nothing, which does all that can fail. Unless `keep` is set and stays
 * so, it leaves no trace in the plan. It is cleared if they were too many for one plan.
 */
static sepglow_status rehearse(struct reader *reader, const struct view *view, bool *keep,
                               sepglow_error *error)
{
    struct plan *plan = &reader->context->runner.plan;
    void (*run)(void *, const struct plan *) = plan->run;
    void *user = plan->user;
    uint64_t draw_calls = plan->draw_calls, samples = plan->samples;
    bool overflowed = false;
    plan->run = note_overflow;
    plan->user = &overflowed;
    sepglow_status status = plan_items(reader, view, error);
    *keep = *keep && status == SEPGLOW_OK && !overflowed;
    if (!*keep) {
        finish_plan(plan);
        plan->draw_calls = draw_calls;
        plan->samples = samples;
    }
    plan->run = run;
    plan->user = user;
    return status;
}

static sepglow_status perform(struct reader *reader, const struct view *view, sepglow_error *error)
{
    sepglow_status status = plan_items(reader, view, error);
    struct plan *plan = &reader->context->runner.plan;
    if (status != SEPGLOW_OK)
        plan->call_count = 0; /* the last of them have no program */
    finish_plan(plan);
    return status;
}

static sepglow_status draw_items(struct reader *reader, const struct view *view,
                                 sepglow_error *error)
{
    bool planned = true;
    TRY(rehearse(reader, view, &planned, error));
    if (!planned)
        return perform(reader, view, error);
    finish_plan(&reader->context->runner.plan);
    return SEPGLOW_OK;
}

static sepglow_status draw_with_depth(struct reader *reader, const struct view *view,
                                      sepglow_error *error)
{
    const struct gl *gl = &reader->context->runner.gl;
    struct view depth = *view;
    depth.depth_only = true;
    TRY(rehearse(reader, view, &(bool){false}, error));
    enter_depth_pass(gl);
    sepglow_status status = draw_items(reader, &depth, error);
    unsigned test = enter_color_pass(gl);
    if (status == SEPGLOW_OK)
        status = perform(reader, view, error);
    gl->DepthFunc(test);
    return status;
}

sepglow_status sepglow_draw(sepglow_context *context, const sepglow_target *target,
                            const sepglow_item *items, size_t count, sepglow_error *error)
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
    enter_context(context, &state, false);
    if (read.has_scissor) {
        if (state.saved)
            save_scissor(&state.scissor, gl);
        gl->Scissor(read.scissor.x, read.scissor.y, read.scissor.width, read.scissor.height);
        gl->Enable(GL_SCISSOR_TEST);
    }
    struct view view;
    struct reader reader;
    set_view(&view, &read, find_viewport(context, &state, read.viewport));
    start_reader(&reader, context, items, count);
    sepglow_status status =
        (read.write_depth ? draw_with_depth : draw_items)(&reader, &view, error);
    end_reader(&reader);
    if (read.has_scissor && state.saved)
        restore_scissor(&state.scissor, gl);
    leave_context(context, &state);
    return status;
}
