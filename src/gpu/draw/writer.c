#include "gpu/draw/writer.h"

#include "gpu/baseline/baseline.h"
#include "gpu/draw/record.h"
#include "gpu/draw/runs.h"
#include "gpu/draw/variants.h"
#include "gpu/program/composite.h"
#include "gpu/program/item_layout.h"

#include <math.h>

/* What holds of a run's items so far. */
struct tally {
    bool aligned, crisp, untinted, between_levels;
    uint64_t area;
};

/* The run that is being written. */
struct writer {
    sepglow_context *context;
    struct plan *plan;
    const struct view *view;
    struct run run;
    size_t first_item, first_float;
    int first_call;

    struct program_key key; /* of a program of its tier; they all take the same records */
    const struct input_layout *layout;
    struct input_layout own_layout; /* while the program has yet to be compiled */
    bool has_extras, has_arguments;
    struct tally tally;
};

static void start_run(struct writer *w, size_t first_item)
{
    w->run.stored.shader = NULL;
    memset(w->run.kinds, 0, sizeof w->run.kinds);
    w->first_item = first_item;
    w->first_float = w->plan->float_count;
    w->first_call = w->plan->call_count;
}

/* Drops the run's records, and makes ready to write them for its program as that is now. */
static sepglow_status restart_run(struct writer *w, sepglow_error *error)
{
    struct programs *programs = &w->context->runner.programs;
    w->plan->float_count = w->first_float;
    w->plan->call_count = w->first_call;
    /* The depth pass takes the records of the colour pass. */
    w->run.stored.purpose =
        w->view->purpose == FOR_DEPTH ? FOR_ANY_TARGET : (uint8_t)w->view->purpose;
    const struct program *program = find_tier(programs, &w->run.stored, w->run.tier);
    w->key = program ? program->key : variant_key(&w->run.stored, w->run.tier, false);
    w->layout = program ? &program->layout : &w->own_layout;
    if (!program && !fit_variant(&w->key, &w->own_layout, &programs->gpu))
        return refuse_inputs(&programs->gpu, error);

    const struct effect_key *effects = w->key.effects;
    bool baseline = w->key.shader != composite_shader();
    w->has_extras = !baseline && (paints_sprite(&w->key) || w->layout->tint_last ||
                                  effects[GLOW_EFFECT].second || effects[STROKE_EFFECT].second);
    w->has_arguments = w->layout->paint_vectors || w->layout->record_vectors;
    w->tally = (struct tally){.aligned = !baseline,
                              .crisp = !baseline,
                              .untinted = w->key.kept.in_use && w->run.tier == TIER_LEAN};
    return SEPGLOW_OK;
}

/* Gives the run's calls their program and textures, which all its items have had a say in. */
static sepglow_status end_run(struct writer *w, sepglow_error *error)
{
    static const enum blend blends[] = {
        [SEPGLOW_MODE_BLEND] = BLEND_OVER, [SEPGLOW_MODE_ERASE] = BLEND_ERASE};
    struct plan *plan = w->plan;
    if (plan->call_count == w->first_call)
        return SEPGLOW_OK;
    w->run.stored.purpose = (uint8_t)w->view->purpose;
    bool shortcut = w->key.kept.in_use ? !w->tally.between_levels : w->tally.aligned;
    int best =
        shortcut && w->tally.untinted ? UNTINTED_VARIANT : variant_index(w->run.tier, shortcut);
    const struct program *program;
    TRY(choose_variant(&w->context->runner.programs, &w->run.stored, best, w->view->compiling,
                       &program, error));

    for (struct call *c = &plan->calls[w->first_call]; c < &plan->calls[plan->call_count]; c++) {
        struct setup *setup = &c->setup;
        setup->program = program;
        setup->camera = w->tally.aligned ? &w->view->aligned_camera : &w->view->camera;
        setup->blend = blends[w->view->mode];
        setup->output = (struct surface){0};
        setup->sources[0] = w->run.sprite;
        setup->sources[1] = setup->sources[2] = (struct binding){0};
        if (w->tally.aligned)
            setup->sources[0].filter = FILTER_NEAREST;
        if (w->run.page)
            setup->sources[1] = surface_binding(&w->run.page->surface, !w->tally.crisp);
        plan->draw_calls++;
    }
    const struct program_key *key = &program->key;
    plan->samples +=
        w->tally.area * (uint64_t)(key->shader == composite_shader() ? composite_samples(key)
                                                                     : baseline_samples(key));
    return SEPGLOW_OK;
}

/* ---- Quads ---- */

static void start_call_for_run(struct writer *w)
{
    struct plan *plan = w->plan;
    struct call *call = &plan->calls[plan->call_count++];
    call->first_float = plan->float_count;
    call->quads = call->setup.arguments.count = call->clear.width = 0;
}

/* Starts a call for what did not travel in the record, unless the current one has the same. */
static void take_arguments(struct writer *w, const struct drawable *d, const float *floats)
{
    struct arguments arguments = {0};
    if (d->subject->baseline) {
        add_baseline_arguments(&arguments, d->mask, &d->brush->paint.values,
                               w->view->mode == SEPGLOW_MODE_REPLACE_STRAIGHT);
    } else {
        add_argument(&arguments, "u_paint", floats + PAINT_OFFSET, 4 * w->layout->paint_vectors);
        add_argument(&arguments, "u_record", floats + RECORD_OFFSET, 4 * w->layout->record_vectors);
    }
    struct call *call = &w->plan->calls[w->plan->call_count - 1];
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-*): 0 against -0 costs a call */
    if (call->quads && memcmp(&call->setup.arguments, &arguments, sizeof arguments) != 0) {
        start_call_for_run(w);
        call++;
    }
    call->setup.arguments = arguments;
}

/* Counts in the record that has been written at the end of the plan. */
static inline void add_quad(struct writer *w, const struct drawable *d)
{
    struct plan *plan = w->plan;
    const struct input_layout *layout = w->layout;
    float *record = &plan->floats[plan->float_count];
    size_t floats = (size_t)layout->floats;
    if (plan->call_count == w->first_call || plan->calls[plan->call_count - 1].quads == CALL_QUADS)
        start_call_for_run(w);
    if (w->has_arguments)
        take_arguments(w, d, record);
    plan->calls[plan->call_count - 1].quads++;
    plan->float_count += floats;
    if (layout->instanced)
        return;
    for (size_t corner = 0; corner < 4; corner++) {
        if (corner > 0)
            memcpy(record + corner * floats, record, floats * sizeof *record);
        record[corner * floats + layout->offsets[INPUT_CORNER]] = (float)corner;
    }
    plan->float_count += 3 * floats;
}

static inline struct record write_record(const struct writer *w, const struct drawable *d,
                                         struct surround around)
{
    struct record record = {&w->plan->floats[w->plan->float_count], w->layout};
    if (w->has_arguments) /* their gaps are compared too */
        memset(record.floats + PAINT_OFFSET, 0, (SPARE_OFFSET - PAINT_OFFSET) * sizeof(float));
    put_basics(record, d, around);
    if (w->has_extras)
        put_extras(record, d, &w->key, w->view);
    return record;
}

static void add_slices(struct writer *w, const struct drawable *d, struct surround around)
{
    const struct subject *s = d->subject;
    /* A smooth sprite fades for half a texel. Smaller levels spread it by up to two screen pixels.
     */
    float spread = 0, fade = 0;
    if (!replaces(w->view)) {
        bool sharp = s->flags & FLAG_KEPT ? w->key.kept.nearest || w->key.kept.solid
                                          : s->sprite.nearest || s->sprite.solid;
        float shrinkage = s->mipmapped ? sqrtf(squared_shrinkage(w->view, d)) : 0;
        fade = sharp ? 0 : 0.5f;
        spread = shrinkage > 1 ? 2 * MIN(shrinkage, 1 << MAX_LEVELS) / s->resolution : 0;
    }
    struct slices slices;
    slice_item(&slices, d->item, (struct size){s->frame[2], s->frame[3]},
               MAX((float)around.reach, fade) + spread, (float)s->glow_reach + spread,
               around.offset);
    for (int row = 0; row < slices.counts[1]; row++) {
        for (int column = 0; column < slices.counts[0]; column++) {
            put_piece(write_record(w, d, around), &slices.spans[0][column], &slices.spans[1][row]);
            add_quad(w, d);
        }
    }
}

/* Of an item's bounds, in texels. */
static uint64_t moved_area(const struct drawable *d, struct point offset)
{
    struct box frame = d->mask->frame;
    struct box glow = box_grown(box_shifted(frame, offset), d->subject->glow_reach);
    return size_area(box_size(box_union(glow, box_grown(frame, d->subject->reach))));
}

static inline struct surround surround_of(const struct drawable *d, const struct view *view,
                                          enum tier tier)
{
    const struct subject *s = d->subject;
    int reach = replaces(view) ? s->reach : s->live_reach;
    /* The lean program cuts short the faint tail of a shrunk glow, but no more of it. */
    if (s->mipmapped && tier == TIER_LEAN)
        reach = MAX(reach, d->brush->strength > WEAK_GLOW ? s->glow_reach : s->core_reach);
    /* An enlarged copy holds what its filter spilled past the frame, which must not show at 1:1,
     * whatever the other items of the run need. */
    bool hides_spill = s->enlarged && is_aligned(view, d->item);
    return (struct surround){reach, hides_spill ? FLAG_ON_GRID : 0, item_offset(d)};
}

static inline void tally_item(struct tally *tally, const struct drawable *d,
                              const struct view *view, struct point offset)
{
    const struct subject *s = d->subject;
    tally->area += d->brush->moves_glow && s->glows != 0 ? moved_area(d, offset) : s->area;
    if (tally->aligned) {
        tally->aligned = is_aligned(view, d->item);
        tally->crisp = tally->crisp && tally->aligned && s->crisp && d->brush->whole_offset;
    }
    if (tally->untinted) {
        const sepglow_color *tint = &d->item->tint;
        tally->untinted = d->brush->untinted && (tint->r + tint->g) + (tint->b + tint->a) == 4;
    }
    if (s->mipmapped && !tally->between_levels)
        tally->between_levels = lies_between_levels(view, d);
}

static void add_item(struct writer *w, const struct drawable *d)
{
    struct surround around = surround_of(d, w->view, w->run.tier);
    if (d->item->sliced) {
        add_slices(w, d, around);
    } else {
        write_record(w, d, around);
        add_quad(w, d);
    }
    tally_item(&w->tally, d, w->view, around.offset);
}

/* Reads an item that has a mask like the run's others, and a known paint that asks for nothing. */
static inline bool read_usual(struct drawable *d, const sepglow_item *item,
                              sepglow_context *context, const struct run *run)
{
    const sepglow_mask *mask = item->mask;
    if (item->size != sizeof *item || !mask || !is_plain_item(item))
        return false;
    *d = (struct drawable){item, mask, &mask->subject, find_brush(&context->brushes, item->paint)};
    return d->brush && mask->context == context && mask->baked && d->subject->kind &&
           !(d->brush->wants & d->subject->heeds) && !d->brush->moves_glow &&
           surely_pairs(d->brush, d->subject) && run_knows(run, d, (enum tier)d->subject->tier);
}

/*
 * Most of a frame is items that only add an instance to the call before them. This takes those from
 * `first` on, and returns where they end. It works on copies, which writing a record cannot change.
 */
static size_t add_usual_items(struct writer *w, const struct reader *reader, size_t first)
{
    const struct input_layout layout = *w->layout;
    const struct run run = w->run;
    const sepglow_item *items = reader->items;
    const struct view *view = w->view;
    sepglow_context *context = w->context;
    struct tally tally = w->tally;
    struct plan *plan = w->plan;
    struct call *call = &plan->calls[plan->call_count - 1];
    size_t floats = (size_t)layout.floats, i = first;
    size_t room =
        MIN((PLAN_FLOATS - plan->float_count) / floats, (size_t)(CALL_QUADS - call->quads));
    float *next = &plan->floats[plan->float_count];
    struct drawable d;
    for (size_t end = MIN(reader->count, first + room);
         i < end && read_usual(&d, &items[i], context, &run); i++) {
        struct surround around = surround_of(&d, view, TIER_LEAN);
        put_basics((struct record){next, &layout}, &d, around);
        tally_item(&tally, &d, view, around.offset);
        next += floats;
    }
    w->tally = tally;
    call->quads += (int)(i - first);
    plan->float_count += floats * (i - first);
    return i;
}

/* Whether the item at `next` starts such a stretch. A short one would not pay for the copies. */
static bool usual_items_follow(const struct writer *w, const struct reader *reader, size_t next)
{
    struct drawable d;
    if (next + 4 > reader->count || struct_size(reader->items) != sizeof(sepglow_item) ||
        !w->layout->instanced || w->has_extras || w->has_arguments)
        return false;
    return read_usual(&d, &reader->items[next + 1], w->context, &w->run) &&
           read_usual(&d, &reader->items[next], w->context, &w->run);
}

/* For any item: a nine-slice may take a quad and a call for each piece. */
static inline bool plan_has_room(const struct writer *w)
{
    enum { MOST_FLOATS = MAX_PIECES_OF_ITEM * 4 * 4 * MAX_ATTRIBUTES };
    return w->plan->float_count + MOST_FLOATS <= PLAN_FLOATS &&
           w->plan->call_count + MAX_PIECES_OF_ITEM <= PLAN_CALLS &&
           has_room_for_ramps(&w->context->ramps);
}

static sepglow_status make_room(struct writer *w, struct reader *reader, size_t next_item,
                                bool *overflowed, sepglow_error *error)
{
    TRY(end_run(w, error));
    if (overflowed) {
        *overflowed = true;
        drop_plan(w->plan);
    } else {
        TRY(run_items(reader, error));
    }
    if (!has_room_for_ramps(&w->context->ramps)) {
        forget_ramps(&w->context->ramps);
        forget_brushes(&w->context->brushes);
    }
    start_run(w, next_item);
    return SEPGLOW_OK;
}

sepglow_status plan_items(struct reader *reader, const struct view *view, bool *overflowed,
                          sepglow_error *error)
{
    sepglow_context *context = reader->context;
    struct writer w; /* it is too large to fill with zeros in every call */
    w.context = context;
    w.plan = &context->runner.plan;
    w.view = view;
    w.run = (struct run){0};
    forget_brushes(&context->brushes);
    start_run(&w, 0);
    for (size_t i = 0; i < reader->count;) {
        if (!plan_has_room(&w))
            TRY(make_room(&w, reader, i, overflowed, error));
        struct drawable d;
        TRY(read_drawable(&d, reader, i++, error));
        if (!d.subject->kind)
            continue;
        enum tier tier = tier_of(&d, view);
        if (!run_knows(&w.run, &d, tier)) {
            enum joining joining = join_run(&w.run, &d, tier, &context->runner.programs.gpu);
            if (joining == STAYS_APART) {
                TRY(end_run(&w, error));
                start_run(&w, i - 1);
                joining = join_run(&w.run, &d, tier, &context->runner.programs.gpu);
            }
            if (joining == JOINS_AND_GROWS) {
                bool had_records = w.plan->call_count > w.first_call;
                TRY(restart_run(&w, error));
                if (had_records) {
                    i = w.first_item;
                    continue;
                }
            }
        }
        add_item(&w, &d);
        if (d.mask && usual_items_follow(&w, reader, i))
            i = add_usual_items(&w, reader, i);
    }
    return end_run(&w, error);
}
