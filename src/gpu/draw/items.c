#include "gpu/draw/items.h"

void start_reader(struct reader *reader, sepglow_context *context, const sepglow_item *items,
                  size_t count)
{
    reader->context = context;
    reader->items = items;
    reader->count = count;
    reader->uses_ramps = false;
    renew_ramps(&context->ramps);
}

sepglow_status run_items(struct reader *reader, sepglow_error *error)
{
    struct runner *runner = &reader->context->runner;
    struct ramps *ramps = &reader->context->ramps;
    struct plan *plan = &runner->plan;
    if (reader->uses_ramps) {
        TRY(upload_ramps(ramps, runner, &reader->ramp_state, error));
        for (struct call *call = plan->calls; call < plan->calls + plan->call_count; call++)
            if (call->setup.program->key.tier == TIER_FULL)
                call->setup.sources[2] = ramps->binding;
    }
    finish_plan(plan);
    return SEPGLOW_OK;
}

void end_reader(const struct reader *reader)
{
    if (reader->uses_ramps)
        leave_ramp_state(&reader->ramp_state, &reader->context->runner.gl);
}

static sepglow_status read_brush(struct drawable *d, struct reader *reader, sepglow_error *error)
{
    sepglow_context *context = reader->context;
    const struct gl *gl = &context->runner.gl;
    TRY(make_brush(&context->brushes, d->item->paint, &d->brush, error));
    if (!(d->brush->wants & WANTS_RAMPS))
        return SEPGLOW_OK;
    if (!reader->uses_ramps)
        enter_ramp_state(&reader->ramp_state, gl, context->runner.saves_state);
    reader->uses_ramps = true;
    return find_ramp_rows(d->brush, &context->ramps, error);
}

/* Whether read_sprite() would take all that a draw reads just as it is. That is the part before the
 * fields for styles, which a program may have been built without. */
static inline bool is_plain_sprite(const sepglow_sprite *s)
{
    uint32_t size = struct_size(s);
    if (size != sizeof *s && size != offsetof(sepglow_sprite, untrimmed))
        return false;
    uint32_t x = (uint32_t)s->x, columns = (uint32_t)(s->rotation ? s->height : s->width);
    uint32_t y = (uint32_t)s->y, rows = (uint32_t)(s->rotation ? s->width : s->height);
    uint32_t width = (uint32_t)s->texture_width, height = (uint32_t)s->texture_height;
    return s->texture && (x | y | columns | rows | (width - 1) | (height - 1)) < MAX_SIDE &&
           x + columns <= width && y + rows <= height &&
           (s->premultiplied | s->bottom_up | s->solid_edges) <= 1 &&
           s->filter <= SEPGLOW_FILTER_MIPMAP && s->channels <= SEPGLOW_CHANNELS_RED &&
           s->rotation <= SEPGLOW_ROTATION_CCW;
}

static sepglow_status read_bare_sprite(struct reader *reader, const sepglow_sprite *theirs,
                                       sepglow_error *error)
{
    sepglow_sprite sprite;
    if (!is_plain_sprite(theirs)) {
        TRY(read_sprite(&sprite, theirs, error));
        theirs = &sprite;
    }
    describe_sprite(&reader->sprite, theirs, reader->context->runner.gl.highp);
    return SEPGLOW_OK;
}

static sepglow_status check_borders(const sepglow_item *item, const struct subject *subject,
                                    sepglow_error *error)
{
    int width = subject->frame[2], height = subject->frame[3];
    if (!subject->kind || (item->slice_left + item->slice_right <= (float)width &&
                           item->slice_top + item->slice_bottom <= (float)height))
        return SEPGLOW_OK;
    return INVALID(error, "the slice borders overlap in a frame of %d x %d", width, height);
}

static inline sepglow_status read_parts(struct drawable *d, struct reader *reader, size_t index,
                                        sepglow_error *error)
{
    /* The structs of another release have another size, and may be less aligned. */
    uint32_t stride, size;
    memcpy(&stride, reader->items, sizeof stride);
    const void *theirs = (const char *)reader->items + index * stride;
    memcpy(&size, theirs, sizeof size);
    d->item = theirs;
    if (stride != sizeof *d->item || size != stride || !is_plain_item(d->item)) {
        TRY(read_item(&reader->item, theirs, error));
        d->item = &reader->item;
    }

    d->brush = find_brush(&reader->context->brushes, d->item->paint);
    if (!d->brush)
        TRY(read_brush(d, reader, error));

    d->mask = d->item->mask;
    if (!d->mask) {
        d->subject = &reader->sprite;
        TRY(read_bare_sprite(reader, d->item->sprite, error));
    } else {
        d->subject = &d->mask->subject;
        if (d->mask->context != reader->context)
            return INVALID(error, "item.mask belongs to another context");
        if (!d->mask->baked)
            return INVALID(error, "item.mask is not baked");
        if (!surely_pairs(d->brush, d->subject))
            TRY(check_pairing(&d->mask->recipe, &d->brush->paint.values, error));
    }
    return d->item->sliced ? check_borders(d->item, d->subject, error) : SEPGLOW_OK;
}

sepglow_status read_drawable(struct drawable *d, struct reader *reader, size_t index,
                             sepglow_error *error)
{
    sepglow_status status = read_parts(d, reader, index, error);
    return status == SEPGLOW_OK ? status : blame(status, "items", index, error);
}
