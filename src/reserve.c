/*
 * A shorter length may need other programs, or even more memory, since it is reduced less. Each
 * chain says how far down its form holds, so reserving visits the longest recipe of every form.
 */
#include "bake/fit.h"
#include "bake/keep.h"
#include "bake/layout.h"
#include "bake/passes.h"
#include "batch.h"
#include "draw/scene.h"
#include "pack/copy.h"
#include "params.h"

struct forms {
    const struct batch *batch;
    float scales[LENGTH_KINDS];
    float next_dilation; /* as a fraction of this one */
    bool started, unspread;
};

static float form_start(const struct lowered *lowered, enum length_kind kind)
{
    float start = 0;
    for (int c = 0; c < lowered->count; c++)
        start = MAX(start, lowered->chains[c].form_starts[kind]);
    return start * (1 - 1e-6f);
}

static bool advance_forms(struct forms *f, const struct lowered *last)
{
    f->next_dilation = MAX(f->next_dilation, form_start(last, DILATION_LENGTH));
    f->scales[BLUR_LENGTH] *= form_start(last, BLUR_LENGTH);
    if (f->scales[BLUR_LENGTH] > 1e-3f)
        return true;
    f->scales[BLUR_LENGTH] = 1;
    f->scales[DILATION_LENGTH] *= f->next_dilation;
    f->next_dilation = 0;
    if (f->scales[DILATION_LENGTH] > 1e-3f)
        return true;
    f->scales[DILATION_LENGTH] = 1;
    f->unspread = !f->unspread;
    return f->unspread && f->batch->recipe.glow && f->batch->recipe.glow_spread > 0;
}

/* Lowers the next recipe in the context, the first one too. False at the end. */
static bool next_form(struct forms *f)
{
    sepglow_context *context = f->batch->context;
    if (!f->started)
        f->scales[BLUR_LENGTH] = f->scales[DILATION_LENGTH] = 1;
    else if (!advance_forms(f, &context->lowered))
        return false;
    f->started = true;
    sepglow_recipe recipe = shorten_recipe(f->batch->recipe, f->scales, f->unspread);
    lower_recipe(&context->lowered, &recipe, context->runner.gl.highp);
    return true;
}

/* ---- Programs ---- */

/* The ways in which each layer is stored, over the forms. Any may meet any of the others'. */
struct storages {
    int counts[MAX_LAYERS];
    struct layer_key keys[MAX_LAYERS][6];
};

static void note_storages(struct storages *storages, const struct look *look)
{
    for (int i = 0; i < MAX_LAYERS; i++) {
        struct layer_key *keys = storages->keys[i];
        int n = 0;
        while (n < storages->counts[i] && memcmp(&keys[n], &look->layers[i].key, sizeof *keys) != 0)
            n++;
        keys[n] = look->layers[i].key;
        storages->counts[i] = MAX(storages->counts[i], n + 1);
    }
}

/* At resolution 1 there is no enlarged copy, so other programs read the sprite. */
static sepglow_status require_baking(sepglow_context *context, sepglow_mask *mask, bool shorter,
                                     sepglow_error *error)
{
    fit_mask(mask, &context->lowered, &context->runner.gl);
    for (int unscaled = 0; unscaled <= shorter; unscaled++) {
        mask->source.scale = unscaled ? 1 : context->lowered.look.resolution;
        TRY(require_field_programs(&context->runner.programs, &context->lowered, mask, shorter,
                                   error));
        if (mask->look.kept)
            TRY(require_keeping_programs(&context->runner, mask, error));
    }
    return SEPGLOW_OK;
}

static sepglow_status require_mixtures(sepglow_context *context, sepglow_mask *mask,
                                       const struct storages *storages, sepglow_error *error)
{
    const sepglow_paint richest = {
        .flash.a = 1, .glow_offset_x = 1, .glow_strength = SEPGLOW_MAX_STRENGTH};
    struct lowered *lowered = &context->lowered;
    lowered->count = 0;
    for (int mixture = 0;; mixture++) {
        int rest = mixture;
        for (int i = 0; i < MAX_LAYERS; rest /= storages->counts[i++])
            lowered->look.layers[i].key = storages->keys[i][rest % storages->counts[i]];
        if (rest)
            return SEPGLOW_OK;
        TRY(require_baking(context, mask, true, error));
        for (enum output output = OUTPUT_PREMULTIPLIED; output <= OUTPUT_STRAIGHT; output++)
            TRY(require_drawing_programs(&context->runner.programs, mask,
                                         paint_wants(&mask->look, &richest), output, error));
    }
}

static sepglow_status reserve_programs(const struct batch *batch, sepglow_error *error)
{
    uint64_t kinds_seen = 0;
    for (size_t i = 0; i < batch->count; i++) {
        sepglow_mask trial = *batch->masks[i];
        const sepglow_sprite *s = &trial.sprite;
        uint64_t kind =
            1ull << (s->filter * 16 + s->channels * 4 + s->premultiplied * 2 + s->solid_edges);
        if (kinds_seen & kind || box_is_empty(trial.frame))
            continue;
        kinds_seen |= kind;
        struct storages storages = {0};
        for (struct forms f = {.batch = batch}; next_form(&f);) {
            TRY(require_baking(batch->context, &trial, true, error));
            note_storages(&storages, &batch->context->lowered.look);
        }
        TRY(require_mixtures(batch->context, &trial, &storages, error));
    }
    return SEPGLOW_OK;
}

/* ---- Memory ---- */

/* Returns the largest slot that any form needs, and grows `cells` to what any needs of scratch. */
static struct size measure_forms(const struct batch *batch, sepglow_mask *mask,
                                 struct size cells[SCRATCH_TEXTURES])
{
    const struct lowered *lowered = &batch->context->lowered;
    const struct gl *gl = &batch->context->runner.gl;
    struct field largest[FIELD_COUNT] = {0};
    struct size slot = {0, 0}, work = {0, 0};
    int textures = 0;
    for (struct forms f = {.batch = batch}; next_form(&f);) {
        slot = size_max(slot, fit_mask(mask, lowered, gl));
        for (int i = 0; i < FIELD_COUNT; i++)
            largest[i].box =
                box_at(0, 0, size_max(box_size(largest[i].box), box_size(mask->fields[i].box)));
        for (int c = 0; c < lowered->count; c++) {
            struct chain_layout layout;
            lay_out_chain(&layout, &lowered->chains[c], mask->fields, mask->source.size, true);
            for (int i = 0; i < WORK_TEXTURES; i++) {
                work = size_max(work, layout.cells[i]);
                textures = MAX(textures, layout.cells[i].width ? i + 1 : 0);
            }
        }
        measure_keeping(NULL, mask, cells);
    }
    if (!box_is_empty(largest[1].box)) /* without a spread, a hue is the first field */
        largest[1].box = box_union(largest[0].box, largest[1].box);
    for (int i = 0; i < textures; i++)
        cells[i] = size_max(cells[i], work);
    if (textures && mask->source.scale != 1)
        cells[STAGE_TEXTURE] = size_max(cells[STAGE_TEXTURE], mask->source.size);
    return size_max(slot, arrange_fields(largest, lowered, gl->max_size));
}

/* Room for `count` cells, as far as a shared texture goes, and for one in any case. */
static struct size room_for(struct size cell, size_t count, int side)
{
    size_t columns = MIN(count, (size_t)MAX(side / cell.width, 1));
    size_t rows = MIN((count + columns - 1) / MAX(columns, 1), (size_t)MAX(side / cell.height, 1));
    return (struct size){(int)columns * cell.width, (int)rows * cell.height};
}

static sepglow_status reserve_memory(const struct batch *batch, sepglow_error *error)
{
    struct store *store = &batch->context->store;
    struct size cells[SCRATCH_TEXTURES] = {{0, 0}}, cell = {0, 0};
    for (size_t i = 0; i < batch->count; i++) {
        sepglow_mask *mask = batch->masks[i];
        const sepglow_mask *before = i ? batch->masks[i - 1] : NULL;
        if (box_is_empty(mask->frame))
            mask->wanted = (struct size){0, 0};
        else if (before && same_size(before->source.size, mask->source.size) &&
                 before->sprite.filter == mask->sprite.filter &&
                 before->sprite.solid_edges == mask->sprite.solid_edges && before->wanted.width)
            mask->wanted = before->wanted;
        else
            mask->wanted = measure_forms(batch, mask, cells);
        mask->reserved = true; /* a new reservation replaces the old, even a larger one */
    }
    TRY(place_batch(batch, error));

    for (int i = 0; i < SCRATCH_TEXTURES; i++)
        cell = size_max(cell, cells[i]);
    for (int i = 0; i < SCRATCH_TEXTURES; i++) {
        if (!cells[i].width)
            continue;
        struct size room =
            size_max(store->promised[i], room_for(cell, batch->count, shared_scratch_side(store)));
        TRY(require_scratch(store, i, room, error));
        store->promised[i] = room;
    }
    return SEPGLOW_OK;
}

sepglow_status sepglow_reserve(sepglow_context *context, const sepglow_recipe *largest,
                               const sepglow_sprite *sprites, sepglow_mask *const *masks,
                               size_t count, sepglow_error *error)
{
    struct batch batch = {.context = context, .masks = masks, .count = count};
    TRY(read_batch(&batch, largest, sprites, error));
    if (count == 0)
        return SEPGLOW_OK;
    struct saved_state state;
    enter_context(context, &state, true);
    sepglow_status status = reserve_programs(&batch, error);
    if (status == SEPGLOW_OK)
        status = reserve_memory(&batch, error);
    leave_context(context, &state);
    return status;
}

static sepglow_status warm_up(sepglow_context *context, sepglow_mask *trial,
                              const sepglow_paint *paint, sepglow_error *error)
{
    TRY(require_baking(context, trial, false, error));
    TRY(require_copy_program(&context->runner, NULL, error)); /* for when a page grows */
    return require_drawing_programs(&context->runner.programs, trial,
                                    paint_wants(&trial->look, paint), OUTPUT_PREMULTIPLIED, error);
}

sepglow_status sepglow_warm_up(sepglow_context *context, const sepglow_recipe *recipe,
                               const sepglow_paint *paint, const sepglow_sprite *sprite,
                               sepglow_error *error)
{
    if (!context)
        return INVALID(error, "context is NULL");
    sepglow_mask trial = {0};
    struct paint read;
    TRY(read_recipe(&trial.recipe, recipe, error));
    TRY(read_paint(&read, paint, error));
    TRY(check_pairing(&trial.recipe, &read.values, error));
    TRY(read_sprite(&trial.sprite, sprite, error));
    trial.sprite.width = trial.sprite.height = 1; /* no program depends on the size */
    frame_sprite(&trial, trial.recipe.resolution);
    lower_recipe(&context->lowered, &trial.recipe, context->runner.gl.highp);

    struct saved_state state;
    enter_context(context, &state, true);
    sepglow_status status = warm_up(context, &trial, &read.values, error);
    leave_context(context, &state);
    return status;
}
