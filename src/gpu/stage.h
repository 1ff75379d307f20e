/* Runs the callbacks of drawings, each in a cell of the stage. */
#ifndef SEPGLOW_STAGE_H
#define SEPGLOW_STAGE_H

#include "gpu/drawings.h"

/* The drawings that share the stage at one time. Those in linear light have theirs in sRGB. */
struct act {
    struct drawings *drawings;
    struct saved_state *host;
    size_t first, end;
    struct size extent; /* of their cells */
};

/* Stages as many drawings as fit, from act->first on, and at least one. Sets act->end, and the
 * cell of each one's mask. */
INTERNAL sepglow_status stage_act(struct act *act, sepglow_error *error);

/* The scratch texture that the mask's drawing goes to. */
INTERNAL int stage_of(const sepglow_mask *mask);

/* A stage is written and read only once, so it may grow larger than the textures of the passes. */
INTERNAL int stage_side(const struct store *store);

INTERNAL struct size drawing_pixels(const sepglow_drawing *drawing, double resolution);

static inline sepglow_status blame_drawing(sepglow_status status, const struct drawings *drawings,
                                           size_t index, sepglow_error *error)
{
    return drawings->is_group || !drawings->array ? status
                                                  : blame(status, "drawings", index, error);
}

#endif
