/* Bakes what callbacks draw: each draws into a cell of the stage, which its mask then keeps. */
#ifndef SEPGLOW_DRAWINGS_H
#define SEPGLOW_DRAWINGS_H

#include "gpu/batch.h"

struct drawings {
    struct batch batch;
    const sepglow_drawing *array; /* the caller's: one for each of the batch's masks */
    bool is_group;                /* so messages speak of a group, and of no drawing */
    bool snug;                    /* most are baked once, so a first slot has no room to spare */
    const char *misuse;           /* a call that a callback made, and that was ignored */
};

/* Reads the recipe into the batch, as one that keeps the sprite. */
INTERNAL sepglow_status read_keeping_recipe(struct batch *batch, const sepglow_recipe *recipe,
                                            sepglow_error *error);

/* Needs that recipe. After a failure, it is for the caller to mark the masks as unbaked. */
INTERNAL sepglow_status bake_drawings(struct drawings *drawings, sepglow_error *error);

/* A target for `viewport`, which starts at the corner of `bounds`, with so many pixels a unit. */
INTERNAL sepglow_target target_at(sepglow_rect viewport, sepglow_rect bounds, float resolution);

/* sepglow_draw() as a step of an off-screen call, which restores state as a bake does. */
INTERNAL sepglow_status draw_off_screen(sepglow_context *context, const sepglow_target *target,
                                        const sepglow_item *items, size_t count,
                                        sepglow_error *error);

/* Refuses a call that would take the stage or the framebuffer from under a callback. */
INTERNAL sepglow_status refuse_in_callback(const sepglow_context *context, sepglow_error *error);

/*
 * The same for a call that has no status. True if it must do nothing, and the bake then fails with
 * its name. With a mask, that is only if the bake is of that mask.
 */
INTERNAL bool ignored_in_callback(sepglow_context *context, const char *call,
                                  const sepglow_mask *mask);

#endif
