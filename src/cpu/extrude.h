/* The shape that a layer's effects are made from: the sprite's alpha, swept by an extrusion. */
#ifndef SEPGLOW_CPU_EXTRUDE_H
#define SEPGLOW_CPU_EXTRUDE_H

#include "cpu/art.h"

/* The pixels where the shape may be above 0. `sweep` is in pixels, and may be 0, 0. */
INTERNAL struct box swept_extent(const struct art *art, struct point sweep);

INTERNAL struct plane swept_channel(struct workspace *work, const struct art *art, int channel,
                                    struct point sweep, struct box box);

static inline struct plane swept_alpha(struct workspace *work, const struct art *art,
                                       struct point sweep, struct box box)
{
    return swept_channel(work, art, ALPHA_CHANNEL, sweep, box);
}

#endif
