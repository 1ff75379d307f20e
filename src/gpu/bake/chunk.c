#include "gpu/bake/chunk.h"

#include "gpu/pack/sprite.h"

/* Reserved masks make do with the scratch there is, in more chunks. */
static bool has_room(const struct store *store, const sepglow_mask *mask, int x, int y,
                     const struct size cells[SCRATCH_TEXTURES])
{
    int side = shared_scratch_side(store);
    for (int i = 0; i < SCRATCH_TEXTURES; i++) {
        struct size room = store->scratch[i].size;
        if (!mask->reserved || !room.width) /* or trimmed */
            room = (struct size){side, side};
        if (cells[i].width &&
            !size_fits((struct size){x + cells[i].width, y + cells[i].height}, room))
            return false;
    }
    return true;
}

sepglow_status start_chunk(struct chunk *chunk, struct store *store, sepglow_mask *const *masks,
                           size_t count, measure_cells *measure, void *user, sepglow_error *error)
{
    *chunk = (struct chunk){.store = store, .masks = masks};
    int x = 0, y = 0, shelf = 0;
    for (bool fits = true; fits && chunk->count < count; chunk->count++) {
        sepglow_mask *mask = masks[chunk->count];
        struct size cells[SCRATCH_TEXTURES] = {{0, 0}}, cell = {0, 0};
        if (has_pixels(mask))
            measure(user, mask, cells);
        if (!has_room(store, mask, x, y, cells)) {
            y += shelf;
            x = shelf = 0;
            fits = has_room(store, mask, x, y, cells);
        }
        if (!fits && y > 0) /* a mask that is too large to share has a chunk to itself */
            break;
        mask->cell_x = x;
        mask->cell_y = y;
        for (int i = 0; i < SCRATCH_TEXTURES; i++) {
            cell = size_max(cell, cells[i]);
            if (cells[i].width)
                chunk->extents[i] = size_max(
                    chunk->extents[i], (struct size){x + cells[i].width, y + cells[i].height});
        }
        x += cell.width;
        shelf = MAX(shelf, cell.height);
    }
    for (int i = 0; i < SCRATCH_TEXTURES; i++)
        TRY(require_scratch(store, i, chunk->extents[i], error));
    return SEPGLOW_OK;
}

struct mapping pixels_to_sprite(const sepglow_mask *mask)
{
    float texel = 1 / mask->source.scale, origin = -(float)mask->source.margin * texel;
    if (mask->sprite.filter == SEPGLOW_FILTER_NEAREST && texel != 1)
        origin += 1.0f / TIE_PARTS;
    return (struct mapping){texel,
                            {origin - (float)mask->source.corner.x * texel,
                             origin - (float)mask->source.corner.y * texel}};
}
