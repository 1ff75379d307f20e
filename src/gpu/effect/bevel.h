/* The bevel. Both shapes end in ENCODING_SLOPES. Sizes are in pixels. */
#ifndef SEPGLOW_EFFECT_BEVEL_H
#define SEPGLOW_EFFECT_BEVEL_H

#include "gpu/effect/distance.h"

INTERNAL void add_smooth_bevel(struct chain *chain, float size);

/* A chisel is made from a near field of this range, which must be the chain's last picture. */
INTERNAL struct distance chisel_range(float size);
INTERNAL void add_chisel(struct chain *chain, float size);

#endif
