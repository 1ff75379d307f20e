/* Sets aside the memory that any form of a recipe needs. */
#include "bake/fit.h"
#include "bake/keep.h"
#include "bake/layout.h"
#include "forms.h"
#include "warm_up.h"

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
    struct size fields = arrange_fields(largest, lowered, gl->max_size);
    if (mask->look.kept)
        cells[FIELD_TEXTURE] = size_max(cells[FIELD_TEXTURE], fields);
    return size_max(slot, fields);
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
