#include "gpu/stack/flatten.h"

#include "gpu/stack/face.h"
#include "gpu/stage.h"
#include "style/reach.h"

/* ---- Where a picture lies ---- */

/* With what an enlargement spills. */
static struct box picture_texels(const struct stack_painting *p)
{
    bool spills = p->resolution > 1 && p->stack->filter != SEPGLOW_FILTER_NEAREST;
    return p->shows.outer || p->shows.face ? painting_reach(p, spills) : (struct box){0};
}

void frame_painting(struct stack_painting *p, float resolution, float zoom)
{
    p->resolution = resolution;
    p->zoom = zoom;
    p->pixels = box_in_pixels(picture_texels(p), resolution);
}

/*
 * The sprite's corner lies on a pixel's. At a fractional resolution the picture's own corner then
 * falls just short of a whole texel, by this much.
 */
static struct point picture_nudge(const struct stack_painting *p)
{
    struct box texels = picture_texels(p);
    float x = (float)p->pixels.x0 / p->resolution - (float)texels.x0;
    float y = (float)p->pixels.y0 / p->resolution - (float)texels.y0;
    return (struct point){x < -PIXEL_SLACK / 64 ? x : 0, y < -PIXEL_SLACK / 64 ? y : 0};
}

static sepglow_rect picture_bounds(const struct stack_painting *p, enum picture_units units)
{
    if (units == IN_PIXELS)
        return box_rect(p->pixels);
    struct box texels = picture_texels(p);
    struct point nudge = picture_nudge(p);
    texels.x1 += nudge.x != 0;
    texels.y1 += nudge.y != 0;
    return box_rect(box_moved(texels, p->stack->frame.x0, p->stack->frame.y0));
}

/* ---- Painting the stage ---- */

struct flattening {
    const struct stack_painting *paintings;
    enum picture_units units;
};

/* False if the drawing of this number has no cell on that stage. */
static bool find_easel(struct easel *easel, const struct act *act, size_t index, int stage)
{
    const struct flattening *f = act->drawings->user;
    const sepglow_mask *mask = act->drawings->batch.masks[index];
    const struct stack_painting *p = &f->paintings[index];
    *easel = (struct easel){p, box_at(mask->cell_x, mask->cell_y, box_size(p->pixels))};
    return mask->drawing.bounds.width && stage_of(mask) == stage;
}

static sepglow_status run_face_pass(const struct act *act, int stage, size_t to_come,
                                    sepglow_error *error)
{
    sepglow_context *context = act->drawings->batch.context;
    struct runner *runner = &context->runner;
    struct face_pass pass = {context, to_come, .stage = &context->store.scratch[stage]};
    struct easel easel;
    sepglow_status status = SEPGLOW_OK;
    if (to_come > 0)
        TRY(require_scratch(&context->store, (int)(to_come - 1) % 2, act->extent, error));
    enter_ramp_state(&pass.ramp_state, &runner->gl, runner->saves_state);
    for (size_t i = act->first; i < act->end && status == SEPGLOW_OK; i++)
        if (find_easel(&easel, act, i, stage) && to_come < count_face_passes(easel.painting))
            status = plan_face(&pass, easel, error);
    finish_plan(&runner->plan);
    leave_ramp_state(&pass.ramp_state, &runner->gl);
    runner->plan.passes += to_come > 0; /* the stage's own has been counted */
    return status;
}

static sepglow_item place_on_easel(struct easel easel)
{
    const struct stack_painting *p = easel.painting;
    sepglow_item place = p->place;
    float *t = place.transform;
    t[0] = t[3] = p->resolution;
    t[1] = t[2] = place.z = 0;
    t[4] = (float)(easel.cell.x0 - p->pixels.x0);
    t[5] = (float)(easel.cell.y0 - p->pixels.y0);
    place.tint = (sepglow_color){1, 1, 1, 1};
    return place;
}

/* Each layer has a draw of its own. A program that served them all would be much slower. */
static sepglow_status draw_stage_layer(const struct act *act, int stage, size_t layer,
                                       sepglow_error *error)
{
    sepglow_context *context = act->drawings->batch.context;
    const struct gl *gl = &context->runner.gl;
    struct quads *quads = &context->stacks.quads;
    /* The rich program serves any colour, strength or offset that a stack may get later. */
    struct manner manner = {true, COMPILE_USED, TIER_RICH,
                            stage == STAGE_TEXTURE ? FOR_FLATTENING : FOR_ANY_TARGET};
    struct easel easel;
    empty_quads(quads);
    for (size_t i = act->first; i < act->end; i++) {
        if (!find_easel(&easel, act, i, stage) || !(layers_with_items(easel.painting) >> layer & 1))
            continue;
        const sepglow_paint *paint = paint_of_item(&quads->paints, easel.painting, layer, true);
        sepglow_item place = place_on_easel(easel);
        sepglow_item item = layer_item(easel.painting, layer, &place, paint);
        TRY(paint ? add_stack_quad(quads, &item, error) : NO_MEMORY(error));
    }
    if (quads->count == 0)
        return SEPGLOW_OK;
    /* With sides that are powers of two the matrix is exact, wherever a cell lies. */
    sepglow_rect viewport = {0, 0, MIN(power_of_two_from(act->extent.width), gl->max_size),
                             MIN(power_of_two_from(act->extent.height), gl->max_size)};
    sepglow_target target = target_at(viewport, viewport, 1);
    finish_plan(&context->runner.plan);
    gl->BindFramebuffer(gl->framebuffer_target, context->store.scratch[stage].framebuffer);
    return draw_in_manner(context, manner, &target, quads->items.data, quads->count, error);
}

static bool is_white(sepglow_color c)
{
    return c.r + c.g + c.b + c.a == 4;
}

static sepglow_status paint_stage(const struct act *act, int stage, sepglow_error *error)
{
    sepglow_context *context = act->drawings->batch.context;
    const struct surface *surface = &context->store.scratch[stage];
    struct easel e;
    size_t face_passes = 0;
    for (size_t i = act->first; i < act->end; i++)
        if (find_easel(&e, act, i, stage))
            face_passes = MAX(face_passes, count_face_passes(e.painting));
    for (size_t to_come = face_passes; to_come-- > 1;)
        TRY(run_face_pass(act, stage, to_come, error));
    for (size_t layer = SEPGLOW_MAX_LAYERS; layer-- > 0;)
        TRY(draw_stage_layer(act, stage, layer, error));
    for (size_t i = act->first; i < act->end; i++)
        if (find_easel(&e, act, i, stage) && e.painting->shows.cuts &&
            !cuts_in_one_item(e.painting))
            TRY(plan_veil(context, e, true, surface, error));
    if (face_passes > 0)
        TRY(run_face_pass(act, stage, 0, error));
    /* Layers that were faded one by one would show through each other. */
    for (size_t i = act->first; i < act->end; i++)
        if (find_easel(&e, act, i, stage) && !is_white(e.painting->place.tint))
            TRY(plan_veil(context, e, false, surface, error));
    return SEPGLOW_OK;
}

static sepglow_status paint_srgb_stage(const struct act *act, sepglow_error *error)
{
    struct runner *runner = &act->drawings->batch.context->runner;
    bool is_used = false;
    for (size_t i = act->first; i < act->end; i++)
        is_used |= find_easel(&(struct easel){0}, act, i, SRGB_STAGE_TEXTURE);
    if (!is_used)
        return SEPGLOW_OK;
    bool switches = runner->gl.srgb_switch && !runner->gl.IsEnabled(GL_FRAMEBUFFER_SRGB);
    if (switches)
        runner->gl.Enable(GL_FRAMEBUFFER_SRGB);
    sepglow_status status = paint_stage(act, SRGB_STAGE_TEXTURE, error);
    finish_plan(&runner->plan);
    if (switches)
        runner->gl.Disable(GL_FRAMEBUFFER_SRGB);
    return status;
}

static sepglow_status flatten_act(const struct act *act, sepglow_error *error)
{
    const struct flattening *f = act->drawings->user;
    /* A later tint is only a new colour, and so must compile nothing. */
    if (f->units == IN_TEXELS && !f->paintings->stack->temporary)
        TRY(require_veil_program(&act->drawings->batch.context->runner.programs, NULL, error));
    TRY(paint_stage(act, STAGE_TEXTURE, error));
    TRY(paint_srgb_stage(act, error));
    TRY(keep_act(act, error));
    for (size_t i = act->first; i < act->end && f->units == IN_TEXELS; i++)
        nudge_mask(act->drawings->batch.masks[i], picture_nudge(&f->paintings[i]));
    return SEPGLOW_OK;
}

sepglow_status flatten_paintings(sepglow_context *context, const struct stack_painting *paintings,
                                 sepglow_mask *const *masks, size_t count, enum picture_units units,
                                 sepglow_error *error)
{
    if (count == 0)
        return SEPGLOW_OK;
    struct flattening f = {paintings, units};
    struct drawings all = {.batch = {.context = context, .masks = masks, .count = count},
                           .snug = true,
                           .bake = flatten_act,
                           .user = &f};
    for (size_t i = 0; i < count; i++) {
        const struct stack_painting *p = &paintings[i];
        /* Nothing clips an item to its cell, and a sharp glow may fade for half a texel more. */
        all.gap = MAX(all.gap, ceil_int(p->resolution / 2));
        masks[i]->drawing = (sepglow_drawing){.bounds = picture_bounds(p, units),
                                              .filter = p->stack->filter,
                                              .linear_light = p->stack->masks[0]->linear};
    }
    all.batch.recipe = plain_recipe(units == IN_TEXELS ? paintings->resolution : 1);
    return bake_drawings(&all, error);
}

sepglow_status flatten_stacks(sepglow_context *context, const sepglow_style *style,
                              sepglow_stack *const *stacks, sepglow_mask *const *masks,
                              size_t count, enum picture_units units, sepglow_error *error)
{
    struct list_room *room = &context->stacks.paintings;
    TRY(make_list_room(room, count, sizeof(struct stack_painting), error));
    struct stack_painting *paintings = room->data;
    for (size_t i = 0; i < count; i++) {
        struct stack_painting *p = &paintings[i];
        *p =
            (struct stack_painting){.stack = stacks[i], .style = style, .breath = 1, .strength = 1};
        sepglow_item_init(&p->place, sizeof p->place);
        TRY(blame(start_painting(p, SEPGLOW_PART_ALL, error), "stacks", i, error));
        p->place.tint = p->shows.tint;
        frame_painting(p, stack_resolution(p->stack), stack_resolution(p->stack));
    }
    return flatten_paintings(context, paintings, masks, count, units, error);
}

static sepglow_status check_and_flatten(sepglow_context *context, const sepglow_style *style,
                                        sepglow_stack *const *stacks, sepglow_mask *const *masks,
                                        size_t count, sepglow_error *error)
{
    TRY(check_style(style, error));
    TRY(check_stacks(context, stacks, count, false, error));
    TRY(check_masks(context, masks, count, error));
    return flatten_stacks(context, style, stacks, masks, count, IN_TEXELS, error);
}

sepglow_status sepglow_stack_flatten(sepglow_context *context, const sepglow_style *style,
                                     sepglow_stack *const *stacks, sepglow_mask *const *masks,
                                     size_t count, sepglow_error *error)
{
    if (!context)
        return INVALID(error, "context is NULL");
    TRY(refuse_in_callback(context, error));
    sepglow_status status = check_and_flatten(context, style, stacks, masks, count, error);
    if (status != SEPGLOW_OK)
        unbake_masks(context, masks, count);
    return status;
}
