/* Plans the passes that bake a mask's fields. */
#ifndef SEPGLOW_BAKE_PASSES_H
#define SEPGLOW_BAKE_PASSES_H

#include "gpu/bake/chunk.h"

/* The masks must have their slots and fields. */
INTERNAL sepglow_status plan_fields(struct store *store, const struct lowered *lowered,
                                    sepglow_mask *const *masks, size_t count, sepglow_error *error);

/* Compiles what that needs for a mask. */
INTERNAL sepglow_status require_field_programs(struct programs *programs,
                                               const struct lowered *lowered,
                                               const sepglow_mask *mask, sepglow_error *error);

#endif
