#include "gpu/bake/chunk.h"

#include "gpu/pack/shelves.h"
#include "gpu/pack/sprite.h"

#include <limits.h>

/* Where a mask's `cell`, which holds each of its `cells`, must end for all of those to fit their
 * textures. Reserved masks make do with the scratch there is, in more chunks. */
static struct size room_for_cell(const struct store *store, const sepglow_mask *mask,
                                 struct size cell, const struct size cells[SCRATCH_TEXTURES])
{
    int side = shared_scratch_side(store);
    struct size least = {INT_MAX, INT_MAX};
    for (int i = 0; i < SCRATCH_TEXTURES; i++) {
        struct size room = store->scratch[i].size;
        if (!mask->reserved || !room.width) /* or trimmed */
            room = (struct size){side, side};
        if (cells[i].width)
            least = (struct size){MIN(least.width, room.width - cells[i].width + cell.width),
                                  MIN(least.height, room.height - cells[i].height + cell.height)};
    }
    return least;
}

sepglow_status start_chunk(struct chunk *chunk, struct store *store, sepglow_mask *const *masks,
                           size_t count, measure_cells *measure, void *user, sepglow_error *error)
{
    *chunk = (struct chunk){.store = store, .masks = masks};
    struct shelves shelves = {0};
    for (bool fits = true; fits && chunk->count < count; chunk->count++) {
        sepglow_mask *mask = masks[chunk->count];
        struct size cells[SCRATCH_TEXTURES] = {{0, 0}}, cell = {0, 0};
        if (has_pixels(mask))
            measure(user, mask, cells);
        for (int i = 0; i < SCRATCH_TEXTURES; i++)
            cell = size_max(cell, cells[i]);
        struct size room = room_for_cell(store, mask, cell, cells);
        struct box at = shelve(&shelves, cell, room.width, 1);
        fits = size_fits((struct size){at.x1, at.y1}, room);
        if (!fits && (at.x0 || at.y0)) /* a mask that is too large to share has a chunk to itself */
            break;
        mask->cell_x = at.x0;
        mask->cell_y = at.y0;
        for (int i = 0; i < SCRATCH_TEXTURES; i++)
            if (cells[i].width)
                chunk->extents[i] =
                    size_max(chunk->extents[i],
                             (struct size){at.x0 + cells[i].width, at.y0 + cells[i].height});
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
