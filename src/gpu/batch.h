/* What sepglow_bake(), sepglow_reserve() and sepglow_bake_group() have in common. */
#ifndef SEPGLOW_BATCH_H
#define SEPGLOW_BATCH_H

#include "gpu/context.h"

/* A call's arguments, checked and stored in the masks. */
struct batch {
    sepglow_context *context;
    sepglow_recipe recipe;
    sepglow_mask *const *masks;
    size_t count;
};

/* Leaves the masks unbaked, whatever else is wrong, and the recipe lowered in the context. */
INTERNAL sepglow_status read_batch(struct batch *batch, const sepglow_recipe *recipe,
                                   const sepglow_sprite *sprites, sepglow_error *error);

/* Gives each mask a slot of the size in its `wanted`, unless it has just that. */
INTERNAL sepglow_status place_batch(const struct batch *batch, sepglow_error *error);

/* Bakes masks that have been fitted and placed. */
INTERNAL sepglow_status bake_batch(const struct batch *batch, sepglow_error *error);

#endif
