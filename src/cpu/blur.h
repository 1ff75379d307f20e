/* The two kernels of a glow. Each frees its input, which counts as 0 outside its own box. */
#ifndef SEPGLOW_CPU_BLUR_H
#define SEPGLOW_CPU_BLUR_H

#include "cpu/plane.h"

/* How far from a pixel either kernel reads. */
INTERNAL int blur_apron(float radius);

/* These return the pixels of `box`. */
INTERNAL struct plane gaussian_plane(struct workspace *work, struct plane input, float radius,
                                     struct box box);
INTERNAL struct plane grid_plane(struct workspace *work, struct plane input, float radius,
                                 struct box box);

#endif
