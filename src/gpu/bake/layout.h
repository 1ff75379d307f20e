/*
 * Fits a chain to a sprite's size: which part of each picture on the way must exist, and which must
 * be drawn. Boxes are counted as in pack/fields.h.
 */
#ifndef SEPGLOW_BAKE_LAYOUT_H
#define SEPGLOW_BAKE_LAYOUT_H

#include "gpu/pack/fields.h"

struct chain_layout {
    struct box stored[MAX_STEPS];     /* what later steps read */
    struct box drawn[MAX_STEPS];      /* the part of that which may be other than 0 */
    struct size cells[WORK_TEXTURES]; /* each holds any picture in that texture */
};

/* With `generous`, it counts on no emptiness, so the cells serve for shorter lengths too. */
INTERNAL void lay_out_chain(struct chain_layout *layout, const struct chain *chain,
                            const struct field fields[FIELD_COUNT], struct size source,
                            bool generous);

#endif
