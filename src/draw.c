#include "context.h"

#include "plan/composite.h"
#include "plan/params.h"

#include <string.h>

/* Reads one item after another, and each paint only when it changes. */
typedef struct reader {
    const sepglow_context *context;
    sg_drawable drawable;
    sepglow_sprite sprite;
    sepglow_paint paint;
    const void *paint_source;
} reader;

static sepglow_status read_item(reader *r, const void *theirs, sepglow_error *error)
{
    sg_drawable *d = &r->drawable;
    TRY(sg_read_item(&d->item, theirs, error));
    if (!d->paint || d->item.paint != r->paint_source)
        TRY(sg_read_paint(&r->paint, d->item.paint, error));
    r->paint_source = d->item.paint;
    d->paint = &r->paint;

    d->mask = d->item.mask;
    if (!d->mask) {
        d->sprite = &r->sprite;
        return sg_read_sprite(&r->sprite, d->item.sprite, error);
    }
    if (d->mask->context != r->context)
        return INVALID(error, "item.mask belongs to another context");
    if (!d->mask->baked)
        return INVALID(error, "item.mask is not baked");
    d->sprite = &d->mask->sprite;
    return sg_check_pairing(&d->mask->recipe, d->paint, error);
}

sepglow_status sg_require_draw_programs(sepglow_context *context, const sepglow_sprite *sprite,
                                        uint32_t effects, const sepglow_recipe *recipe,
                                        uint32_t mode, sepglow_error *error)
{
    /* Both, so that a sprite that moves on or off the pixel grid never waits for the compiler. */
    for (int aligned = 0; aligned < 2; aligned++) {
        sg_manner manner = {mode, context->runner.gl.highp, aligned};
        TRY(sg_require_program(context, sg_composite_variant(sprite, effects, recipe, manner),
                               error));
    }
    return SEPGLOW_OK;
}

/* All that can fail comes first, so that a failed call has drawn nothing. */
static sepglow_status prepare(sepglow_context *context, const sepglow_target *target,
                              const sepglow_item *items, size_t count, sg_manner *manner,
                              sepglow_error *error)
{
    reader r = {.context = context};
    const sg_drawable *d = &r.drawable;
    const sg_manner general = {target->mode, context->runner.gl.highp, false};
    sg_variant ready = 0;
    *manner = general;
    manner->aligned = true;
    for (size_t i = 0; i < count; i++) {
        TRY(blame(read_item(&r, array_element(items, i), error), "items", i, error));
        manner->aligned = manner->aligned && sg_is_aligned(&d->item, target);
        uint32_t effects = d->mask ? d->mask->effects : 0;
        const sepglow_recipe *recipe = d->mask ? &d->mask->recipe : NULL;
        sg_variant variant = sg_composite_variant(d->sprite, effects, recipe, general);
        if (variant != ready)
            TRY(sg_require_draw_programs(context, d->sprite, effects, recipe, target->mode, error));
        ready = variant;
    }
    return SEPGLOW_OK;
}

static sepglow_status draw(sepglow_context *context, const sepglow_target *target,
                           const sepglow_item *items, size_t count, sepglow_error *error)
{
    sg_manner manner;
    TRY(prepare(context, target, items, count, &manner, error));
    memcpy(context->runner.matrix, target->matrix, sizeof target->matrix);

    reader r = {.context = context};
    for (size_t i = 0; i < count; i++) {
        TRY(read_item(&r, array_element(items, i), error));
        sg_setup setup = sg_composite_setup(&r.drawable, manner);
        sg_plan_call(&context->plan, &setup, (sg_size){0, 0});
        sg_plan_composite(&context->plan, &r.drawable, &setup);
    }
    return SEPGLOW_OK;
}

sepglow_status sepglow_draw(sepglow_context *context, const sepglow_target *target,
                            const sepglow_item *items, size_t count, sepglow_error *error)
{
    if (!context)
        return INVALID(error, "context is NULL");
    sepglow_target read;
    TRY(sg_read_target(&read, target, error));
    if (count == 0)
        return SEPGLOW_OK;
    if (!items)
        return INVALID(error, "items is NULL");

    struct saved_state state;
    sg_enter(context, &state, false);
    sepglow_rect *view = &read.viewport;
    if (view->width || view->height)
        context->runner.gl.Viewport(view->x, view->y, view->width, view->height);
    else /* the host's; all 0 if it was not saved, and then no item counts as aligned */
        *view = (sepglow_rect){0, 0, state.viewport[2], state.viewport[3]};
    sepglow_status status = draw(context, &read, items, count, error);
    sg_leave(context, &state);
    return status;
}
