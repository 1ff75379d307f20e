#include "context.h"
#include "draw/scene.h"

/* The viewport that is in force, as far as it is known or needed. */
static struct size find_viewport(const sepglow_context *context, const struct saved_state *state,
                                 sepglow_rect given)
{
    const struct gl *gl = &context->runner.gl;
    if (given.width || given.height) {
        gl->Viewport(given.x, given.y, given.width, given.height);
        return (struct size){given.width, given.height};
    }
    int viewport[4] = {0, 0, state->viewport[2], state->viewport[3]};
    if (!state->saved && context->needs_viewport)
        gl->GetIntegerv(GL_VIEWPORT, viewport);
    return (struct size){viewport[2], viewport[3]};
}

static sepglow_status draw_with_depth(struct scene *scene, sepglow_error *error)
{
    const struct gl *gl = &scene->runner->gl;
    if (!gl->DepthFunc)
        return FAIL(error, SEPGLOW_ERROR_GL, "depth writes need glDepthFunc from get_proc_address");
    TRY(prepare_scene(scene, true, error));
    enter_depth_pass(gl);
    scene->view.depth_only = true;
    sepglow_status status = draw_scene(scene, error);
    unsigned test = enter_color_pass(gl);
    scene->view.depth_only = false;
    if (status == SEPGLOW_OK)
        status = draw_scene(scene, error);
    gl->DepthFunc(test);
    return status;
}

static sepglow_status draw_items(struct scene *scene, sepglow_error *error)
{
    TRY(prepare_scene(scene, false, error));
    return draw_scene(scene, error);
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

    struct saved_state state;
    enter_context(context, &state, false);
    struct scene scene = {
        .runner = &context->runner,
        .ramps = &context->ramps,
        .view = {.viewport = find_viewport(context, &state, read.viewport), .mode = read.mode}};
    memcpy(scene.view.matrix, read.matrix, sizeof read.matrix);
    start_reader(&scene.reader, context, items, count);
    sepglow_status status = (read.write_depth ? draw_with_depth : draw_items)(&scene, error);
    end_scene(&scene);
    leave_context(context, &state);
    return status;
}
