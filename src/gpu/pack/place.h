/*
 * Which page a mask is on. Masks on one page share a draw call, so whenever a mask finds no room,
 * or two pages could be one, their slots are gathered on a new page. That is also how pages grow.
 * So after any of these calls every slot may have moved. They need the off-screen state.
 */
#ifndef SEPGLOW_PACK_PLACE_H
#define SEPGLOW_PACK_PLACE_H

#include "gpu/pack/mask.h"
#include "gpu/pack/store.h"

/* Gives each mask a slot of its `wanted` size. After a failure, other masks are as they were. */
INTERNAL sepglow_status place_masks(struct store *store, sepglow_mask *const *masks, size_t count,
                                    sepglow_error *error);

/* Leaves the pages little more than this list of masks needs, as far as there is memory to do it
 * in. */
INTERNAL void tighten_pages(struct store *store, sepglow_mask *first);

#endif
