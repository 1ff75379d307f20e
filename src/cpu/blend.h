/* How a coat goes over what is there. */
#ifndef SEPGLOW_CPU_BLEND_H
#define SEPGLOW_CPU_BLEND_H

#include "cpu/effects.h"

/* Lays `count` pixels of the coat over those of `under` from number `at` on. `light` is the coat's
 * own, or its cover. */
INTERNAL void lay_coat(run_colors under, int at, const struct run_coat *coat, const float *light,
                       int count);

/*
 * The same for the sprite's face, with a blend mode. The face's RGB is premultiplied by its own
 * alpha and by the sprite's, `alpha`. This changes the coat.
 */
INTERNAL void blend_coat(run_colors face, int at, struct run_coat *coat, const float *alpha,
                         uint32_t mode, int count);

#endif
