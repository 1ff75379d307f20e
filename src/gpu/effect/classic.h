/* What the classic glow and stroke share with the single-pass method, which draws the same. */
#ifndef SEPGLOW_EFFECT_CLASSIC_H
#define SEPGLOW_EFFECT_CLASSIC_H

#include "gpu/program/arguments.h"

#include <math.h>

/* The grid kernel's offset for k = i - 5. */
static inline float grid_offset(float radius, int i)
{
    return (float)floor((i - 5) * (double)radius / 5 + 0.5);
}

/* The least that a tap of an outside ring must read. Some lie halfway across a hard edge, which a
 * GPU may read as 127 or 128. The last term keeps it off the values that a tap can have. */
static inline float ring_cutoff(float threshold)
{
    return fmaxf(threshold - 1.0f / 255, 0.5f / 255) - 3e-6f;
}

/* For shaders/ring.glsl. GPUs filter in 256ths of a texel, and must not round these their own way.
 */
static inline void add_ring_argument(struct arguments *arguments, float width, float cutoff)
{
    ADD_ARGUMENT(arguments, "u_ring", roundf(256 * width) / 256,
                 roundf(256 * 0.8660254f * width) / 256, roundf(128 * width) / 256, cutoff);
}

#endif
