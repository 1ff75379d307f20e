/* Sets aside the memory that a recipe, or any shorter one, needs. */
#include "gpu/bake/fit.h"
#include "gpu/bake/keep.h"
#include "gpu/bake/layout.h"
#include "gpu/warm_up.h"

/* Grows `cells` to what the lowered recipe needs for a source of this size. */
static void measure_work(struct size cells[SCRATCH_TEXTURES], const struct lowered *lowered,
                         struct size source)
{
    struct field fields[FIELD_COUNT];
    size_fields(fields, lowered, source);
    for (int c = 0; c < lowered->count; c++) {
        struct chain_layout layout;
        lay_out_chain(&layout, &lowered->chains[c], fields, source, true);
        for (int i = 0; i < WORK_TEXTURES; i++)
            cells[i] = size_max(cells[i], layout.cells[i]);
    }
    if (lowered->count && lowered->look.resolution != 1)
        cells[STAGE_TEXTURE] = source;
}

/* Grows the slot that a mask wants. Its fields keep the largest that each has been, since each
 * length may be shortened by itself. */
static void measure_slot(struct size cells[SCRATCH_TEXTURES], const struct lowered *lowered,
                         sepglow_mask *mask)
{
    const struct gl *gl = &mask->context->runner.gl;
    sepglow_mask trial = *mask;
    mask->wanted = size_max(mask->wanted, fit_mask(&trial, lowered, gl));
    measure_keeping(NULL, &trial, cells);
    for (int i = 0; i < FIELD_COUNT; i++)
        mask->fields[i].box =
            box_at(0, 0, size_max(box_size(mask->fields[i].box), box_size(trial.fields[i].box)));
    struct size *home = lowered->look.kept ? &cells[FIELD_TEXTURE] : &mask->wanted;
    *home = size_max(*home, arrange_fields(mask->fields, lowered, gl->max_size));
}

static void measure_batch(struct size cells[SCRATCH_TEXTURES], const struct batch *batch)
{
    struct size source = {0, 0};
    for (size_t i = 0; i < batch->count; i++) {
        sepglow_mask *mask = batch->masks[i];
        mask->reserved = true; /* a new reservation replaces the old, even a larger one */
        mask->wanted = (struct size){0, 0};
        memset(mask->fields, 0, sizeof mask->fields);
        if (has_pixels(mask))
            source = size_max(source, mask->source.size);
    }
    struct lowered *lowered = &batch->context->lowered;
    sepglow_recipe recipe;
    for (int n = 0; source.width && shorter_recipe(&recipe, &batch->recipe, n); n++) {
        lower_recipe(lowered, &recipe, batch->context->runner.gl.highp);
        measure_work(cells, lowered, source);
        for (size_t i = 0; i < batch->count; i++)
            if (has_pixels(batch->masks[i]))
                measure_slot(cells, lowered, batch->masks[i]);
    }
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
    measure_batch(cells, batch);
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
