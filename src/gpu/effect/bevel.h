/* The bevel. Both shapes end in ENCODING_SLOPES. Sizes are in pixels. */
#ifndef SEPGLOW_EFFECT_BEVEL_H
#define SEPGLOW_EFFECT_BEVEL_H

#include "gpu/effect/chain.h"

INTERNAL void add_smooth_bevel(struct chain *chain, float size);
INTERNAL void add_chisel(struct chain *chain, float size, float threshold);

#endif
