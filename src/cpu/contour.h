/* The contour at which bilinear alpha equals a threshold, as short straight pieces. */
#ifndef SEPGLOW_CPU_CONTOUR_H
#define SEPGLOW_CPU_CONTOUR_H

#include "cpu/plane.h"

/* From x, y to x + dx, y + dy. A pixel's centre has whole coordinates. */
struct chord {
    float x, y, dx, dy;
    float inverse; /* of its squared length, or 0 */
};

struct chords {
    struct chord *list; /* for the caller to free */
    size_t count, room;
};

/* The least alpha in the silhouette. Alpha is in 255ths, and a threshold such as 0.4f means one. */
static inline float silhouette_level(float threshold)
{
    return threshold * (1 - 2e-6f);
}

/* The coordinates count from the pixel at left, top. */
INTERNAL struct chords trace_chords(struct workspace *work, struct plane alpha, float level,
                                    int left, int top);

#endif
