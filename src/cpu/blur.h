/* The two kernels of a glow. Each frees its input, which counts as 0 outside its own box. */
#ifndef SEPGLOW_CPU_BLUR_H
#define SEPGLOW_CPU_BLUR_H

#include "cpu/plane.h"

/* A wide blur keeps only every few of its rows, and the others are made as they are read. */
struct blurred {
    struct box box;
    struct plane rows; /* row n of these lies at row top + n * pitch of the picture */
    int top, pitch;
};

/* How far from a pixel either kernel reads. */
INTERNAL int blur_apron(float radius);

/* These return the pixels of `box`. */
INTERNAL struct blurred blur_by_gaussian(struct workspace *work, struct plane input, float radius,
                                         struct box box);
INTERNAL struct blurred blur_by_grid(struct workspace *work, struct plane input, float radius,
                                     struct box box);

/* Returns the run's values, which may be in `room`. */
INTERNAL const float *read_blurred(float *room, const struct blurred *blurred,
                                   struct pixel_run run);

/* These free `blurred`. The first gives all its rows, and the second is as moved_plane(). */
INTERNAL struct plane blurred_plane(struct workspace *work, struct blurred blurred);
INTERNAL struct blurred moved_blur(struct workspace *work, struct blurred blurred, struct point by);

#endif
