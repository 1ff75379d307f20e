/* What a recipe, a mask or an item covers. None of this needs the GL. */
#ifndef SEPGLOW_BOUNDS_H
#define SEPGLOW_BOUNDS_H

#include "gpu/pack/mask.h"

struct footprint {
    sepglow_item item;     /* checked, and of this release's size */
    sepglow_sprite sprite; /* the item's, or its mask's */
    struct box box;        /* in whole units of the target's space; all 0 if nothing shows */
};

/* For a target with `resolution` pixels a unit. With no context, a mask may be of any. */
INTERNAL sepglow_status measure_item(struct footprint *footprint, const sepglow_context *context,
                                     const void *item, float resolution, sepglow_error *error);

#endif
