/* All that the composite is told of one item, but its position. */
#ifndef SEPGLOW_DRAW_INPUTS_H
#define SEPGLOW_DRAW_INPUTS_H

#include "draw/quads.h"

/* `rows` has the texture coordinate of each layer's ramp. */
INTERNAL void put_item(struct lanes *lanes, const struct program_key *key, const struct drawable *d,
                       const struct dressing *dressing, const float rows[MAX_LAYERS]);

#endif
