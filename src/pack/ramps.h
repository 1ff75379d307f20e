/* The ramps in use, one to a row of a texture. They are found by content, so a shift is free. */
#ifndef SEPGLOW_PACK_RAMPS_H
#define SEPGLOW_PACK_RAMPS_H

#include "gl/runner.h"

struct ramps {
    unsigned texture;
    int count; /* of the rows in use; the first is white */
    struct ramp_row *rows;
};

/* Makes the texture. This and ramp_row() need the state of enter_ramp_state(). */
INTERNAL sepglow_status require_ramps(struct ramps *ramps, const struct gl *gl,
                                      sepglow_error *error);

/* Makes sure that one item's ramps will not push each other out. It may run the plan. */
INTERNAL void make_room_for_ramps(struct ramps *ramps, struct plan *plan);

/* The texture coordinate of the ramp's row. */
INTERNAL float ramp_row(struct ramps *ramps, const struct gl *gl, const sepglow_ramp *ramp);

/* With no `gl`, the texture is left alone. */
INTERNAL void free_ramps(struct ramps *ramps, const struct gl *gl);

#endif
