#ifndef SEPGLOW_MASK_H
#define SEPGLOW_MASK_H

#include "plan/layout.h"
#include "plan/page.h"

struct sepglow_mask {
    sepglow_context *context;
    sepglow_mask *previous, *next; /* the context's live masks */
    bool baked;
    bool reserved; /* its slot never shrinks */
    sg_slot slot;

    sepglow_sprite sprite;
    sepglow_recipe recipe;
    uint32_t effects; /* the composite's flags */
    sg_source_shape source;
    sg_field fields[SG_FIELD_COUNT];

    /* Meaningful only within a bake. */
    bool marked;
    int cell_x, cell_y; /* its place in the scratch textures */
};

#endif
