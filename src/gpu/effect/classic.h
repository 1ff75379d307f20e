/* What the classic glow and stroke share with the single-pass method, which draws the same. */
#ifndef SEPGLOW_EFFECT_CLASSIC_H
#define SEPGLOW_EFFECT_CLASSIC_H

#include <math.h>

/* The grid kernel's offset for k = i - 5. */
static inline float grid_offset(float radius, int i)
{
    return (float)floor((i - 5) * (double)radius / 5 + 0.5);
}

/* The least that a tap of an outside ring must read. Some lie halfway across a hard edge, which a
 * GPU may read as 127 or 128. */
static inline float ring_cutoff(float threshold)
{
    return fmaxf(threshold - 1.0f / 255, 0.5f / 255);
}

#endif
