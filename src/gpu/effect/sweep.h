/* An extrusion. */
#ifndef SEPGLOW_EFFECT_SWEEP_H
#define SEPGLOW_EFFECT_SWEEP_H

#include "gpu/effect/chain.h"

/* Sweeps the last picture as the chain's silhouette says. With `invert`, leaves the complement. */
INTERNAL void add_sweep(struct chain *chain, bool invert);

#endif
