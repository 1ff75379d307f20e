/* The ramps in use, one to a row of a texture. They are found by content, so a shift is free. */
#ifndef SEPGLOW_PACK_RAMPS_H
#define SEPGLOW_PACK_RAMPS_H

#include "gpu/gl/runner.h"

struct ramps {
    unsigned texture;
    int count; /* of the rows in use; the first is white */
    struct ramp_row *rows;
};

/* Makes the texture. This and ramp_row() need the state of enter_ramp_state(). */
INTERNAL sepglow_status require_ramps(struct ramps *ramps, const struct gl *gl,
                                      sepglow_error *error);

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

/* The texture coordinate of the ramp's row. */
INTERNAL float ramp_row(struct ramps *ramps, const struct gl *gl, const sepglow_ramp *ramp);

/* With no `gl`, the texture is left alone. */
INTERNAL void free_ramps(struct ramps *ramps, const struct gl *gl);

#endif
