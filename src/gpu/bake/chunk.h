/*
 * Masks are baked in chunks: each gets a cell at one place in all the scratch textures, and every
 * step is then one pass for all the masks of the chunk.
 */
#ifndef SEPGLOW_BAKE_CHUNK_H
#define SEPGLOW_BAKE_CHUNK_H

#include "gpu/pack/mask.h"
#include "gpu/pack/store.h"

struct chunk {
    struct store *store;
    sepglow_mask *const *masks;
    size_t count;
    struct size extents[SCRATCH_TEXTURES]; /* how much of each scratch texture it uses */
};

/* Says what a mask needs of each scratch texture. The sizes start as 0. */
typedef void measure_cells(void *user, const sepglow_mask *mask,
                           struct size cells[SCRATCH_TEXTURES]);

/* Gives cells to as many of the masks as fit, at least the first, and makes the scratch for them.
 */
INTERNAL sepglow_status start_chunk(struct chunk *chunk, struct store *store,
                                    sepglow_mask *const *masks, size_t count,
                                    measure_cells *measure, void *user, sepglow_error *error);

/* Empty frames stay in their batch, and every loop over a chunk passes them by. */
static inline bool has_pixels(const sepglow_mask *mask)
{
    return !box_is_empty(mask->frame);
}

/* From a mask's pixels to its sprite's texels. */
INTERNAL struct mapping pixels_to_sprite(const sepglow_mask *mask);

#endif
