/* Bakes what callbacks draw: each draws into a cell of the stage, which its mask then keeps. */
#ifndef SEPGLOW_DRAWINGS_H
#define SEPGLOW_DRAWINGS_H

#include "gpu/batch.h"
#include "gpu/callback.h"
#include "gpu/draw.h"

struct act;

struct drawings {
    struct batch batch;
    /* The caller's: one for each of the batch's masks. With NULL, each mask has its drawing
     * already, which has no callback, and `bake` gets its cell clear. */
    const sepglow_drawing *array;
    bool is_group; /* so messages speak of a group, and of no drawing */
    bool snug;     /* most are baked once, so a first slot has no room to spare */
    int gap;       /* between their cells, in pixels */
    /* Bakes what is on the stage, if that takes more than keep_act(). */
    sepglow_status (*bake)(const struct act *act, sepglow_error *error);
    const void *user;
};

/* Reads the recipe into the batch, as one that keeps the sprite. */
INTERNAL sepglow_status read_keeping_recipe(struct batch *batch, const sepglow_recipe *recipe,
                                            sepglow_error *error);

/* Needs that recipe. After a failure, it is for the caller to mark the masks as unbaked. */
INTERNAL sepglow_status bake_drawings(struct drawings *drawings, sepglow_error *error);

/* Makes the mask's drawing, in its cell of the stage, its sprite. */
INTERNAL void frame_drawing(sepglow_mask *mask, float resolution);

/* Bakes the batch's recipe on the drawings that are on the stage. */
INTERNAL sepglow_status keep_act(const struct act *act, sepglow_error *error);

/* A target for `viewport`, which starts at the corner of `bounds`, with so many pixels a unit. */
INTERNAL sepglow_target target_at(sepglow_rect viewport, sepglow_rect bounds, float resolution);

#endif
