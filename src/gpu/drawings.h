/* Bakes what callbacks draw: each draws into a cell of the stage, which its mask then keeps. */
#ifndef SEPGLOW_DRAWINGS_H
#define SEPGLOW_DRAWINGS_H

#include "gpu/batch.h"
#include "gpu/callback.h"
#include "gpu/draw.h"

struct drawings {
    struct batch batch;
    const sepglow_drawing *array; /* the caller's: one for each of the batch's masks */
    bool is_group;                /* so messages speak of a group, and of no drawing */
    bool snug;                    /* most are baked once, so a first slot has no room to spare */
};

/* Reads the recipe into the batch, as one that keeps the sprite. */
INTERNAL sepglow_status read_keeping_recipe(struct batch *batch, const sepglow_recipe *recipe,
                                            sepglow_error *error);

/* Needs that recipe. After a failure, it is for the caller to mark the masks as unbaked. */
INTERNAL sepglow_status bake_drawings(struct drawings *drawings, sepglow_error *error);

/* A target for `viewport`, which starts at the corner of `bounds`, with so many pixels a unit. */
INTERNAL sepglow_target target_at(sepglow_rect viewport, sepglow_rect bounds, float resolution);

#endif
