/*
 * The ramps in use, one to a row of a texture. They are found by content, so a shift is free.
 *
 * Writing to a texture that the frame has read ends a tiling GPU's render pass. So new rows are
 * gathered here, and all rows then go into a new texture, which is no higher than they need.
 */
#ifndef SEPGLOW_PACK_RAMPS_H
#define SEPGLOW_PACK_RAMPS_H

#include "gpu/gl/extras.h"
#include "gpu/gl/runner.h"

struct ramps {
    struct binding binding; /* the texture as it was last uploaded */
    int count;              /* of the rows in use; the first is white */
    int height;             /* of the texture once it has them all */
    bool changed;           /* it lacks some */
    int uploads;            /* since rows were last dropped */
    bool recurring;         /* a dropped one has come back since */
    struct ramp_rows *rows;
};

/* A paint has so many. */
enum { PAINT_RAMPS = 4 };

/* If not, draw what reads the rows, and then call forget_ramps(). */
static inline bool has_room_for_ramps(const struct ramps *ramps)
{
    return ramps->count + PAINT_RAMPS <= RAMP_SIDE;
}

static inline void forget_ramps(struct ramps *ramps)
{
    ramps->count = 1;
}

/* Call this before each list of ramps, while nothing that is planned reads a row. */
INTERNAL void renew_ramps(struct ramps *ramps);

/* Sets *row to the texture coordinate of the ramp's row, which holds until the height changes. */
INTERNAL sepglow_status find_ramp_row(struct ramps *ramps, const sepglow_ramp *ramp, float *row,
                                      sepglow_error *error);

/* Gives the binding a texture with all the rows. That deletes the last, if it lacks one. */
INTERNAL sepglow_status upload_ramps(struct ramps *ramps, struct runner *runner,
                                     struct ramp_state *state, sepglow_error *error);

/* With no `gl`, the texture is left alone. */
INTERNAL void free_ramps(struct ramps *ramps, const struct gl *gl);

#endif
